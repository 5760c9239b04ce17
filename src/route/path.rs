//! One shortest route.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::iter::FusedIterator;

use super::routes::Routes;
use super::visits::ByPosition;
use crate::limits;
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
/// An item is an error only if the table is damaged or free moves pass a limit, and is then the last.
#[derive(Clone, Debug)]
#[must_use]
pub struct Path<'a> {
    routes: Routes<'a>,
    position: u32,
    remaining: u32,
    /// Free steps that are already chosen, last first.
    planned: Vec<Step>,
    plateau: Plateau,
}

impl Table<'_> {
    /// One shortest route from `start` to `target`, or `None` if there is no route.
    ///
    /// # Errors
    ///
    /// A position is outside the range or the part.
    ///
    /// ```
    /// let path = hideseek::classic().path(5, 17)?.expect("every pair has a route");
    /// assert_eq!(path.distance(), 4);
    /// let positions: Result<Vec<u32>, _> = path.map(|step| step.map(|step| step.position)).collect();
    /// assert_eq!(positions?, [4, 8, 16, 17]);
    /// # Ok::<(), hideseek::QueryError>(())
    /// ```
    pub fn path(&self, start: u32, target: u32) -> Result<Option<Path<'_>>, QueryError> {
        Ok(Routes::in_table(self, start, target)?.map(Path::new))
    }
}

impl<'a> Path<'a> {
    pub(super) fn new(routes: Routes<'a>) -> Self {
        let (position, remaining) = (routes.start, routes.distance);
        Self { routes, position, remaining, planned: Vec::new(), plateau: Plateau::at(position) }
    }

    /// The cost of the whole route.
    pub fn distance(&self) -> u32 {
        self.routes.distance
    }

    /// Every position that is left, the present one first.
    ///
    /// # Errors
    ///
    /// The table is damaged, or there are more than [`limits::VISITED_POSITIONS`].
    ///
    /// ```
    /// assert_eq!(hideseek::classic().path(5, 17)?.unwrap().positions()?, [5, 4, 8, 16, 17]);
    /// # Ok::<(), hideseek::QueryError>(())
    /// ```
    pub fn positions(self) -> Result<Vec<u32>, QueryError> {
        let (mut positions, limit) = (vec![self.position], limits::VISITED_POSITIONS);
        let fewest_steps = self.remaining / self.routes.graph.rules.highest_cost().max(1);
        let (start, target) = (self.position, self.routes.target);
        for step in self {
            if positions.len().max(fewest_steps as usize) >= limit {
                return Err(QueryError::TooManyPositions { start, target, limit });
            }
            positions.try_reserve(1).map_err(|_| QueryError::OutOfMemory)?;
            positions.push(step?.position);
        }
        Ok(positions)
    }

    /// A step that costs something shortens what remains, so taking one first cannot loop.
    fn paid_step(&self, from: u32) -> Option<Step> {
        let paid = self.routes.moves_from(from, self.remaining).find(|(by, _)| by.cost() > 0);
        paid.map(|(by, position)| Step { by, position })
    }

    fn free_step(&mut self) -> Result<Step, QueryError> {
        let stuck = self.routes.stuck_at(self.position);
        let mut moves = self.routes.moves_from(self.position, self.remaining);
        let ((by, position), has_choice) = (moves.next().ok_or(stuck)?, moves.next().is_some());
        drop(moves);
        if has_choice {
            self.plateau.forced_steps = 0;
            self.plan()?;
            return self.planned.pop().ok_or(stuck);
        }
        // Only a damaged table forces a route round a circle.
        self.plateau.forced_steps += 1;
        if self.plateau.forced_steps < self.routes.graph.rules.positions() {
            Ok(Step { by, position })
        } else {
            Err(stuck)
        }
    }

    /// Free moves can go round in circles, so this searches among them, nearest the target first,
    /// for the target or a paid step. On a wide plateau it settles for any new ground, and the
    /// next search starts from there, so that memory stays small.
    fn plan(&mut self) -> Result<(), QueryError> {
        const ENOUGH: usize = 1 << 18;
        let (routes, stuck) = (&self.routes, self.routes.stuck_at(self.position));
        let (mut came_from, mut open) = (ByPosition::default(), BinaryHeap::new());
        let (mut at, mut visits) = (self.position, routes.visits());
        while !routes.ends_at(at, self.remaining) && self.paid_step(at).is_none() {
            if came_from.len() > ENOUGH && self.plateau.advance(at, routes.target) {
                break;
            }
            visits.count(came_from.len())?;
            for (_, next) in routes.moves_from(at, self.remaining) {
                if let Entry::Vacant(unvisited) = came_from.entry(next) {
                    unvisited.insert(at.into());
                    open.push(Reverse((next.abs_diff(routes.target), next)));
                }
            }
            Reverse((_, at)) = open.pop().ok_or(stuck)?;
        }
        while at != self.position {
            let previous = *came_from.get(&at).ok_or(stuck)? as u32;
            let step = routes.moves_from(previous, self.remaining).find(|&(_, next)| next == at);
            self.planned.try_reserve(1).map_err(|_| QueryError::OutOfMemory)?;
            self.planned.push(Step { by: step.ok_or(stuck)?.0, position: at });
            at = previous;
        }
        Ok(())
    }
}

/// Where searches among free moves have settled since the last paid step.
#[derive(Clone, Debug)]
struct Plateau {
    lowest: u32,
    highest: u32,
    nearest: u32,
    forced_steps: usize,
}

impl Plateau {
    fn at(position: u32) -> Self {
        Self { lowest: position, highest: position, nearest: position, forced_steps: 0 }
    }

    /// Whether `position` is new ground. Records can be broken only so often, so a route ends.
    fn advance(&mut self, position: u32, target: u32) -> bool {
        let is_nearer = position.abs_diff(target) < self.nearest.abs_diff(target);
        let is_new = is_nearer || position < self.lowest || position > self.highest;
        (self.lowest, self.highest) = (self.lowest.min(position), self.highest.max(position));
        if is_nearer {
            self.nearest = position;
        }
        is_new
    }
}

impl Iterator for Path<'_> {
    type Item = Result<Step, QueryError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.routes.ends_at(self.position, self.remaining) {
            return None;
        }
        let step = self.planned.pop().or_else(|| self.paid_step(self.position));
        let step = step.map_or_else(|| self.free_step(), Ok);
        (self.position, self.remaining) = match step {
            Ok(step) => (step.position, self.remaining - step.by.cost()),
            Err(_) => (self.routes.target, 0),
        };
        if step.is_ok_and(|step| step.by.cost() > 0) {
            self.plateau = Plateau::at(self.position);
        }
        Some(step)
    }
}

impl FusedIterator for Path<'_> {}
