//! Routes, read off the table: a move is on a shortest route exactly when its cost and the
//! distance after it add up to the distance before it.

#[cfg(feature = "count")]
mod count;
mod path;

use crate::graph::{Direction, Graph};
use crate::rules::Move;
use crate::table::{QueryError, Table};
#[cfg(feature = "count")]
pub use count::RouteCount;
pub use path::{Path, Step};

/// The shortest routes to one target.
#[derive(Clone, Copy, Debug)]
struct Routes<'a> {
    table: &'a Table<'a>,
    target: u32,
}

impl Routes<'_> {
    /// The moves from `position` that keep to a shortest route, and where each leads.
    fn moves_from(&self, position: u32, distance: u32) -> impl Iterator<Item = (Move, u32)> {
        let graph = Graph { rules: self.table.rules() };
        graph.neighbours(Direction::Forwards, position).filter_map(move |(step, next)| {
            let rest = distance.checked_sub(step.cost())?;
            (self.table.distance(next, self.target) == Ok(Some(rest))).then_some((step, next))
        })
    }

    fn ends_at(&self, position: u32, distance: u32) -> bool {
        position == self.target && distance == 0
    }

    fn stuck_at(&self, position: u32) -> QueryError {
        QueryError::Inconsistent { position, target: self.target }
    }
}
