//! What the readers of graph files need of [`Edges`] beyond its public methods.
//!
//! A file says which way its edges go, and how many nodes it has, only once all of it has been
//! read.

use std::collections::TryReserveError;
use std::mem;

use super::{EdgeError, Edges};
use crate::graph::gaps::build::touched;
use crate::graph::listing::listed::ListedMove;
use crate::graph::naming::owned::NodeNames;

impl Edges {
    /// The moves in the order in which they were added.
    pub(crate) fn moves(&self) -> &[ListedMove] {
        &self.moves
    }

    /// Gives a move the sum of the costs of several, and says whether that is at most `highest`.
    pub(crate) fn add_up_costs(
        &mut self,
        number: usize,
        summed: impl Iterator<Item = usize>,
        highest: f64,
    ) -> Result<bool, EdgeError> {
        let sum: f64 = summed.map(|other| self.exact_cost(other)).sum();
        self.moves[number].cost = sum as u32;
        if !self.exact_costs.is_empty() {
            self.set_exact_cost(number, sum)?;
        }
        Ok(sum <= highest)
    }

    /// Changes both ends of each move, in order.
    pub(crate) fn renumber<E>(
        &mut self,
        mut change: impl FnMut(u32) -> Result<u32, E>,
    ) -> Result<(), E> {
        self.moves.iter_mut().try_for_each(|listed| {
            listed.from = change(listed.from)?;
            listed.to = change(listed.to)?;
            Ok(())
        })
    }

    /// The ends of the moves are indices into `ids`, and become the positions of those.
    pub(crate) fn name_by_ids(&mut self, ids: &[i64]) -> Result<(), EdgeError> {
        self.set_ids(ids)?;
        let mut moves = mem::take(&mut self.moves);
        let naming = self.naming();
        let position = |index: u32| naming.position_of_id(ids[index as usize]).expect("it is set");
        for listed in &mut moves {
            *listed =
                ListedMove { from: position(listed.from), to: position(listed.to), ..*listed };
        }
        self.moves = moves;
        Ok(())
    }

    /// `is_kept` has an item for each move.
    pub(crate) fn retain(&mut self, is_kept: &[bool]) {
        let mut is_move_kept = is_kept.iter();
        self.moves.retain(|_| is_move_kept.next() == Some(&true));
        let mut is_cost_kept = is_kept.iter();
        self.exact_costs.retain(|_| is_cost_kept.next() == Some(&true));
    }

    /// Adds the way back for a move, unless that stays in place.
    pub(crate) fn add_opposite(&mut self, number: usize) -> Result<(), EdgeError> {
        let listed = self.moves[number];
        if listed.from == listed.to {
            return Ok(());
        }
        self.push(ListedMove { from: listed.to, to: listed.from, ..listed })?;
        match self.exact_costs.get(number) {
            Some(&cost) => self.set_exact_cost(self.moves.len() - 1, cost),
            None => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn position_of_bytes(&self, label: &[u8]) -> Option<u32> {
        self.naming().labels()?.position_of(label)
    }

    /// Says that these labels are about to be looked for. It changes nothing but the speed.
    pub(crate) fn expect_labels<'a>(&self, labels: impl Iterator<Item = &'a [u8]>) {
        if let NodeNames::Labels(set) = &self.node_names {
            set.bring_into_cache(labels);
        }
    }

    #[inline]
    pub(crate) fn has_label(&self, position: u32, label: &[u8]) -> bool {
        self.naming().labels().is_some_and(|labels| labels.bytes_of(position) == Some(label))
    }

    /// The number of labels or ids, or else of the positions that a move touches.
    pub(crate) fn node_count(&self) -> Result<usize, TryReserveError> {
        match self.node_names {
            NodeNames::None => Ok(touched(self.range, &self.moves)?.len()),
            NodeNames::Labels(_) | NodeNames::Section { .. } => Ok(self.range.len() as usize),
        }
    }
}
