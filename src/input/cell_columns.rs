//! Finds the four columns of two cells among the names of a header, or the two of one cell.
//!
//! Such a name is a word for an *axis* before or after a word for an end, as in `x1`, `start_y`,
//! `goalRow` or `sx`.

use super::columns::{FAMILIES, all_bare, family};
use crate::pair::Pair;

/// These name an end only beside an axis.
const SHORT_FAMILIES: [Pair<&str>; 6] = [
    family("1", "2"),
    family("0", "1"),
    family("s", "g"),
    family("s", "t"),
    family("s", "e"),
    family("a", "b"),
];

struct Axes {
    x: &'static str,
    y: &'static str,
}

const AXES: [Axes; 4] = [
    Axes { x: "x", y: "y" },
    Axes { x: "col", y: "row" },
    Axes { x: "column", y: "row" },
    Axes { x: "c", y: "r" },
];

/// The columns of each coordinate of the start and the target.
#[derive(Clone, Copy)]
pub struct CellColumns {
    pub xs: Pair<usize>,
    pub ys: Pair<usize>,
}

/// This is `None` unless the names give exactly one start and one target.
pub fn named_cells(names: &[String]) -> Option<CellColumns> {
    let joined: Vec<String> = all_bare(names).iter().map(|name| name.replace(' ', "")).collect();
    let column_of = |axis: &str, end: &str| {
        let is_wanted = |name: &str| {
            name.strip_prefix(axis) == Some(end) || name.strip_suffix(axis) == Some(end)
        };
        only_one((0..joined.len()).filter(|&column| is_wanted(&joined[column])))
    };
    let columns_of = |family: Pair<&str>, axes: &Axes| {
        let xs = family.filter_map(|end| column_of(axes.x, end))?;
        let ys = family.filter_map(|end| column_of(axes.y, end))?;
        Some(CellColumns { xs, ys })
    };
    let families = FAMILIES.into_iter().chain(SHORT_FAMILIES);
    only_one(
        families.flat_map(|family| AXES.iter().filter_map(move |axes| columns_of(family, axes))),
    )
}

#[derive(Clone, Copy)]
pub enum Axis {
    X,
    Y,
}

/// Which axis comes first, if these two names in lower case are those of one cell's numbers.
pub fn first_axis(first: &str, second: &str) -> Option<Axis> {
    let are_axes = |x: &str, y: &str| AXES.iter().any(|axes| axes.x == x && axes.y == y);
    if are_axes(first, second) { Some(Axis::X) } else { are_axes(second, first).then_some(Axis::Y) }
}

fn only_one<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
