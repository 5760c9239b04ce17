//! The roles that the columns of a graph can have, and a row's cell for each.

use std::borrow::Cow;

use super::reading::{Reading, column_title};
use super::ways::Vocabulary;

/// Without names, these are from, to, cost and name.
pub const MOST_UNNAMED_COLUMNS: usize = 4;

/// A cell that names its own column.
pub struct Member<'a> {
    pub key: Cow<'a, str>,
    pub value: &'a [u8],
}

/// One thing for each role that a column can have.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cells<T> {
    pub from: T,
    pub to: T,
    pub cost: T,
    pub name: T,
    /// What this holds depends on the [`Direction`].
    pub direction: T,
    /// This is only for [`Direction::Signs`].
    pub forward_sign: T,
}

/// The cells of one edge. One is `None` if there is no such column, or the row has no such key. One
/// that is there, but has no value, is empty.
pub type Row<'a> = Cells<Option<&'a [u8]>>;

impl<T> Cells<T> {
    #[inline(always)]
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Cells<U> {
        Cells {
            from: change(self.from),
            to: change(self.to),
            cost: change(self.cost),
            name: change(self.name),
            direction: change(self.direction),
            forward_sign: change(self.forward_sign),
        }
    }

    pub fn each(&self) -> [&T; 6] {
        [&self.from, &self.to, &self.cost, &self.name, &self.direction, &self.forward_sign]
    }

    pub fn each_mut(&mut self) -> [&mut T; 6] {
        let Self { from, to, cost, name, direction, forward_sign } = self;
        [from, to, cost, name, direction, forward_sign]
    }
}

/// How a row says which way its edge goes.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Direction {
    #[default]
    Unsaid,
    Words(Vocabulary),
    /// A column has the cost of the way back. A negative cost closes either way, as in pgRouting.
    ReverseCost,
    /// The file has such costs, but others were chosen, so only their signs count.
    Signs,
}

#[derive(Clone, Default)]
pub struct Roles {
    pub columns: Cells<Option<usize>>,
    pub direction: Direction,
    /// If one of these columns holds a number anywhere, it is not known which is the cost.
    pub suspects: Vec<usize>,
    /// These have names for a cost too. An edge that has one of them must not lack its cost.
    pub rivals: Vec<usize>,
}

impl Roles {
    pub fn uses(&self, column: usize) -> bool {
        self.columns.each().contains(&&Some(column))
    }

    pub fn drop_direction(&mut self) {
        self.columns.direction = None;
        self.columns.forward_sign = None;
        self.direction = Direction::Unsaid;
    }

    pub fn describe(&self, names: &[String], reading: &mut Reading) {
        let titles = self.columns.map(|column| column.map(|column| column_title(names, column)));
        Cells {
            from: reading.from,
            to: reading.to,
            cost: reading.cost,
            name: reading.name,
            direction: reading.direction,
            forward_sign: _,
        } = titles;
        let unused = (0..names.len()).filter(|&column| !self.uses(column));
        reading.unused = unused.map(|column| column_title(names, column)).collect();
    }
}
