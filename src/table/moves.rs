//! The moves of a table, and what they are called.
//!
//! A written move is called as in its move list. A listed move may have a name of its own, which
//! only its table knows.

use core::fmt;

use super::{QueryError, Table};
use crate::graph::listing::{Listing, ListingShape};
use crate::graph::{Direction, Graph};
use crate::rules::Move;

impl Table<'_> {
    /// This is false if the table's listed moves were left out. It then gives only distances.
    pub const fn has_moves(&self) -> bool {
        !matches!(self.description.header.listing, ListingShape::LeftOut)
    }

    /// Each move from `position` to another position of the range, and where it leads. There are
    /// none unless the table [has its moves](Self::has_moves).
    ///
    /// ```
    /// let ends = hideseek::classic().moves_from(5).map(|(_, position)| position);
    /// assert!(ends.eq([6, 4, 10]));
    /// ```
    pub fn moves_from(&self, position: u32) -> impl Iterator<Item = (Move, u32)> {
        let neighbours = self.graph().neighbours(Direction::Forwards, position);
        neighbours.map(|neighbour| (neighbour.by, neighbour.position))
    }

    /// The name of a listed move of this table, if it has one.
    pub fn name_of(&self, step: Move) -> Option<&str> {
        self.graph().name(step)
    }

    /// What a route calls a move of this table: its [name](Self::name_of) if it has one, and
    /// otherwise the move itself, such as `*2`, `3->7` or, with labels, `Seoul->Busan`.
    ///
    /// ```
    /// let table = hideseek::classic();
    /// assert_eq!(table.display_move(table.rules().moves()[2]).to_string(), "*2");
    /// ```
    pub fn display_move(&self, step: Move) -> impl fmt::Display {
        self.graph().display_move(step)
    }

    #[inline]
    pub(crate) fn require_moves(&self) -> Result<(), QueryError> {
        if self.has_moves() { Ok(()) } else { Err(QueryError::MovesLeftOut) }
    }

    #[inline]
    pub(crate) fn graph(&self) -> Graph<'_> {
        let graph = Graph::new(self.rules(), self.listing());
        Graph { nodes: self.nodes(), naming: self.naming(), ..graph }
    }

    #[inline]
    pub(crate) fn listing(&self) -> Listing<'_> {
        let bytes = &self.as_bytes()[self.listing_at..];
        Listing::new(&self.description.header.listing, self.rules(), bytes)
    }
}
