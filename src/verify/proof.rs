//! What both ways of going through a table's pairs share.
//!
//! A *window* is the starts and the targets that are to be checked. `by_anchors` proves its rows or
//! columns whole. `by_pairs` takes one pair at a time, which only a table of digits allows.

use super::report::VerifyError;
use crate::bytes::UNREACHABLE;
use crate::pair::Pair;
use crate::parallel::{self, Progress};
use crate::span::Span;
use crate::table::Table;

pub(super) struct Proof<'a, Single> {
    pub table: &'a Table<'a>,
    /// The table's single lookup. It is a parameter so that tests can give one with a fault.
    pub single: Single,
    /// In a table with an index of nodes, these are the numbers of nodes.
    pub window: Pair<Span>,
    /// The size of the sample, unless the whole window is checked.
    pub sampled: Option<u64>,
    pub threads: usize,
    pub progress: &'a Progress<'a>,
}

impl<Single: Sync> Proof<'_, Single> {
    /// Runs the jobs on all threads, and returns the error of the first that fails.
    pub fn in_jobs<Scratch: Default>(
        &self,
        jobs: u64,
        work: impl Fn(&mut Scratch, u64) -> Result<(), VerifyError> + Sync,
    ) -> Result<(), VerifyError> {
        parallel::in_order(
            self.threads,
            jobs as usize,
            Scratch::default,
            |scratch, job| work(scratch, job as u64),
            |_, job, ()| {
                (self.progress)(job as u64 + 1, jobs);
                Ok(())
            },
        )
    }
}

/// What a batch writes, as a distance.
pub(super) fn if_reachable(distance: u32) -> Option<u32> {
    (distance != UNREACHABLE).then_some(distance)
}

#[inline]
pub(super) fn compare(pair: Pair, expected: Option<u64>, found: u32) -> Result<(), VerifyError> {
    let found = if_reachable(found);
    if expected == found.map(u64::from) {
        return Ok(());
    }
    Err(VerifyError::WrongDistance { start: pair.start, target: pair.target, expected, found })
}
