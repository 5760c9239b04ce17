//! Batches in base 2.
//!
//! A batch is cut into *blocks*, each of which goes through the two [`Passes`] in the form that
//! suits the table. What the passes cannot do is left to single lookups: the few pairs at the end
//! of the batch, and the rare target above the last even position.

use super::passes::{BLOCK, BLOCK_MULTIPLE, FEW_FORMS, Passes};
use super::prepared::DigitLookup;
use super::pricing::{ANY_COSTS, FREE_DOUBLING, UNIT_DOUBLING};
use super::shuffles::Shuffles;
use crate::kernel::Routine;
use crate::kernel::vector::{ByteVector, Vector};
use crate::layout::shared::batch::Batch;
use crate::pair::Pair;

/// Answers a batch, and says whether all its pairs lie within the spans.
pub(super) struct ByBlocks<'a> {
    pub lookup: &'a DigitLookup,
    pub shuffles: Shuffles,
    pub payload: &'a [u8],
    pub batch: Batch<'a>,
}

impl Routine for ByBlocks<'_> {
    type Output = bool;

    fn run<V: Vector>(self, _: V) -> bool {
        self.lookup.one_by_one(self.payload, self.batch)
    }

    #[inline(always)]
    fn run_on_bytes<V: ByteVector>(self, zero: V) -> bool {
        let Self { lookup, shuffles, payload, mut batch } = self;
        let len = batch.out.len();
        let in_blocks = len - len % BLOCK_MULTIPLE;
        let mut is_within = lookup.one_by_one(payload, batch.slice(in_blocks..len));
        if in_blocks == 0 {
            return is_within;
        }

        let chain = &lookup.chain;
        let has_own_form = !FEW_FORMS || (lookup.pricing == UNIT_DOUBLING && !lookup.is_wide);
        let pricing = if has_own_form { lookup.pricing } else { ANY_COSTS };
        // A byte of 255 is a sum that has saturated.
        let unit = lookup.unit.at_most(u32::from(u8::MAX) - 1);
        let spans = chain.shape.rules.orient(batch.spans);
        let limit = Pair {
            start: spans.start.last,
            target: Ord::min(spans.target.last, chain.last_multiple),
        };
        let mut passes = Passes::EMPTY;
        for block in batch.slice(0..in_blocks).blocks(BLOCK) {
            let pairs =
                chain.shape.rules.orient(Pair { start: block.starts, target: block.targets });
            macro_rules! find_bands {
                ($pricing:ident, $wide:literal) => {
                    zero.in_own_frame(
                        #[inline(always)]
                        || passes.find_bands::<V, $pricing, $wide>(zero, chain, pairs, limit),
                    )
                };
            }
            let keeps_to_limit = match (pricing, lookup.is_wide) {
                (UNIT_DOUBLING, false) => find_bands!(UNIT_DOUBLING, false),
                _ if FEW_FORMS => find_bands!(ANY_COSTS, true),
                (UNIT_DOUBLING, true) => find_bands!(UNIT_DOUBLING, true),
                (FREE_DOUBLING, false) => find_bands!(FREE_DOUBLING, false),
                (FREE_DOUBLING, true) => find_bands!(FREE_DOUBLING, true),
                (_, false) => find_bands!(ANY_COSTS, false),
                (_, true) => find_bands!(ANY_COSTS, true),
            };
            // The second pass is the same whether a doubling is free or costs 1.
            if pricing == ANY_COSTS {
                passes.read_digits::<V, ANY_COSTS>(zero, &shuffles, unit, block.out);
            } else {
                passes.read_digits::<V, UNIT_DOUBLING>(zero, &shuffles, unit, block.out);
            }
            if !keeps_to_limit {
                is_within &= mend_and_check(lookup, payload, block);
            } else if spans.start.first > 0 || spans.target.first > 0 {
                is_within &= block.is_within_spans();
            }
        }
        is_within
    }
}

/// Answers again the pairs whose target is above the last multiple, and checks the whole block.
#[cold]
fn mend_and_check(lookup: &DigitLookup, payload: &[u8], block: Batch<'_>) -> bool {
    let chain = &lookup.chain;
    for ((out, &start), &target) in block.out.iter_mut().zip(block.starts).zip(block.targets) {
        if chain.shape.rules.orient(Pair { start, target }).target > chain.last_multiple {
            *out = chain.single(payload, start, target);
        }
    }
    block.is_within_spans()
}
