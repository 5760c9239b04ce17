//! Lookups in a band table that is stored by digits.
//!
//! The `chain` of stored matrices serves every table. Opening a table derives faster forms of it
//! where it can: an `automaton` or `runs` for single lookups, and in base 2 `shuffles` or the
//! automaton's permutes for batches. `prepared` chooses among them. As in the manual, `n` is the start
//! and `k` the target, after any reversal.

pub(super) mod automaton;
mod blocks;
mod chain;
mod forms;
mod matrix;
mod passes;
mod prepared;
mod pricing;
mod runs;
mod shuffles;
mod stages;

use crate::kernel::Kernel;
use crate::layout::shared::batch::Batch;
use crate::layout::shared::lookup::LayoutLookup;
use automaton::permutes::ByPermutes;
use forms::ByShuffles;
pub(crate) use prepared::DigitLookup;
use stages::ByStages;

impl LayoutLookup for DigitLookup {
    #[inline(always)]
    fn single(&self, _: Option<Kernel>, payload: &[u8], start: u32, target: u32) -> u32 {
        self.distance(payload, start, target)
    }

    fn batch(&self, kernel: Kernel, payload: &[u8], mut batch: Batch<'_>) -> bool {
        if let Some(permutes) = self.permutes() {
            let batch = batch.slice(0..batch.out.len());
            let routine = ByPermutes { lookup: self, permutes, payload, batch };
            if let Some(is_within) = kernel.try_permuting(routine) {
                return is_within;
            }
        }
        match self.shuffles {
            Some(shuffles) => kernel.run(ByShuffles { lookup: self, shuffles, payload, batch }),
            // The chain divides, and vectors do that with floats.
            None if self.is_wide => self.one_by_one(payload, batch),
            None if self.chain.may_saturate => {
                kernel.run(ByStages::<true> { lookup: self, payload, batch })
            }
            None => kernel.run(ByStages::<false> { lookup: self, payload, batch }),
        }
    }
}
