//! What the readers of graph files need of [`Edges`] beyond its public methods.
//!
//! A file says which way its edges go, and how many nodes it has, only once all of it has been
//! read.

use std::collections::TryReserveError;

use super::{EdgeError, Edges};
use crate::graph::gaps::build::touched;
use crate::graph::listing::listed::ListedMove;

impl Edges {
    /// The moves in the order in which they were added.
    pub(crate) fn moves(&self) -> &[ListedMove] {
        &self.moves
    }

    pub(crate) fn set_cost(&mut self, number: usize, cost: u32) {
        self.moves[number].cost = cost;
    }

    /// `is_kept` has an item for each move.
    pub(crate) fn retain(&mut self, is_kept: &[bool]) {
        let mut is_kept = is_kept.iter();
        self.moves.retain(|_| is_kept.next() == Some(&true));
    }

    /// Adds the way back for a move, unless that stays in place.
    pub(crate) fn add_opposite(&mut self, number: usize) -> Result<(), EdgeError> {
        let listed = self.moves[number];
        if listed.from == listed.to {
            return Ok(());
        }
        self.push(ListedMove { from: listed.to, to: listed.from, ..listed })
    }

    #[inline]
    pub(crate) fn position_of_bytes(&self, label: &[u8]) -> Option<u32> {
        self.labels.as_ref()?.view().position_of(label)
    }

    /// Says that these labels are about to be looked for. It changes nothing but the speed.
    pub(crate) fn expect_labels<'a>(&self, labels: impl Iterator<Item = &'a [u8]>) {
        if let Some(set) = &self.labels {
            set.bring_into_cache(labels);
        }
    }

    #[inline]
    pub(crate) fn has_label(&self, position: u32, label: &[u8]) -> bool {
        self.labels.as_ref().is_some_and(|labels| labels.view().bytes_of(position) == Some(label))
    }

    /// The number of labels, or else of the positions that a move touches.
    pub(crate) fn node_count(&self) -> Result<usize, TryReserveError> {
        match self.labels {
            Some(_) => Ok(self.range.len() as usize),
            None => Ok(touched(self.range, &self.moves)?.len()),
        }
    }
}
