//! One shortest route.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};
use std::iter::FusedIterator;

use super::Routes;
use crate::rules::Move;
use crate::table::{QueryError, Table};

/// One move of a [`Path`], and where it leads.
///
/// ```
/// let step = hideseek::classic().path(5, 10)?.unwrap().next().unwrap()?;
/// assert_eq!((step.by.to_string().as_str(), step.position), ("*2", 10));
/// # Ok::<(), hideseek::QueryError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The move.
    pub by: Move,
    /// The position after it.
    pub position: u32,
}

/// The steps of one shortest route, found as they are asked for. See [`Table::path`].
///
/// An item is an error only if the table is damaged, and is then the last.
#[derive(Clone, Debug)]
#[must_use]
pub struct Path<'a> {
    routes: Routes<'a>,
    distance: u32,
    position: u32,
    remaining: u32,
    /// Free steps that are already chosen, last first.
    planned: Vec<Step>,
}

impl Table<'_> {
    /// One shortest route from `start` to `target`, or `None` if there is no route.
    ///
    /// # Errors
    ///
    /// A position is outside the range.
    ///
    /// ```
    /// let path = hideseek::classic().path(5, 17)?.expect("every pair has a route");
    /// assert_eq!(path.distance(), 4);
    /// let positions: Result<Vec<u32>, _> = path.map(|step| step.map(|step| step.position)).collect();
    /// assert_eq!(positions?, [4, 8, 16, 17]);
    /// # Ok::<(), hideseek::QueryError>(())
    /// ```
    pub fn path(&self, start: u32, target: u32) -> Result<Option<Path<'_>>, QueryError> {
        Ok(self.distance(start, target)?.map(|distance| Path {
            routes: Routes { table: self, target },
            distance,
            position: start,
            remaining: distance,
            planned: Vec::new(),
        }))
    }
}

impl Path<'_> {
    /// The cost of the whole route.
    pub fn distance(&self) -> u32 {
        self.distance
    }

    /// A step that costs something shortens what remains, so taking one first cannot loop.
    fn paid_step(&self, from: u32) -> Option<Step> {
        let paid = self.routes.moves_from(from, self.remaining).find(|(by, _)| by.cost() > 0);
        paid.map(|(by, position)| Step { by, position })
    }

    /// Free moves can go round in circles, so this searches among them, nearest the target first,
    /// for the target or a paid step. It plans the way there and returns its first step.
    fn free_step(&mut self) -> Option<Step> {
        let mut came_from: HashMap<u32, (u32, Move)> = HashMap::new();
        let mut open = BinaryHeap::new();
        let mut at = self.position;
        while !self.routes.ends_at(at, self.remaining) && self.paid_step(at).is_none() {
            for (by, next) in self.routes.moves_from(at, self.remaining) {
                if let Entry::Vacant(unvisited) = came_from.entry(next) {
                    unvisited.insert((at, by));
                    open.push(Reverse((next.abs_diff(self.routes.target), next)));
                }
            }
            Reverse((_, at)) = open.pop()?;
        }
        while at != self.position {
            let (previous, by) = *came_from.get(&at)?;
            self.planned.push(Step { by, position: at });
            at = previous;
        }
        self.planned.pop()
    }
}

impl Iterator for Path<'_> {
    type Item = Result<Step, QueryError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.routes.ends_at(self.position, self.remaining) {
            return None;
        }
        let step = self.planned.pop().or_else(|| self.paid_step(self.position));
        let Some(step) = step.or_else(|| self.free_step()) else {
            let error = self.routes.stuck_at(self.position);
            (self.position, self.remaining) = (self.routes.target, 0);
            return Some(Err(error));
        };
        self.position = step.position;
        self.remaining -= step.by.cost();
        Some(Ok(step))
    }
}

impl FusedIterator for Path<'_> {}
