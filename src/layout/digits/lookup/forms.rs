//! Batches by shuffles. Each block goes through the two [`Passes`] in the form that suits the table.

use super::blocks::{Blocks, answer_in_blocks};
use super::passes::{FEW_FORMS, Passes};
use super::prepared::DigitLookup;
use super::pricing::{ANY_COSTS, FREE_DOUBLING, Pricing, UNIT_DOUBLING};
use super::shuffles::Shuffles;
use crate::kernel::Routine;
use crate::kernel::vector::{ByteVector, Vector};
use crate::layout::shared::batch::Batch;
use crate::layout::shared::walks::Price;
use crate::pair::Pair;

/// Answers a batch, and says whether all its pairs lie within the spans.
pub(super) struct ByShuffles<'a> {
    pub lookup: &'a DigitLookup,
    pub shuffles: Shuffles,
    pub payload: &'a [u8],
    pub batch: Batch<'a>,
}

impl Routine for ByShuffles<'_> {
    type Output = bool;

    fn run<V: Vector>(self, _: V) -> bool {
        self.lookup.one_by_one(self.payload, self.batch)
    }

    #[inline(always)]
    fn run_on_bytes<V: ByteVector>(self, zero: V) -> bool {
        let Self { lookup, shuffles, payload, batch } = self;
        let has_own_form = !FEW_FORMS || (lookup.pricing == UNIT_DOUBLING && !lookup.is_wide);
        let pricing = if has_own_form { lookup.pricing } else { ANY_COSTS };
        // A byte of 255 is a sum that has saturated.
        let unit = lookup.unit.at_most(u32::from(u8::MAX) - 1);
        answer_in_blocks(
            zero,
            lookup,
            payload,
            batch,
            #[inline(always)]
            || InTwoPasses { lookup, shuffles, pricing, unit, passes: Passes::EMPTY },
        )
    }
}

struct InTwoPasses<'a> {
    lookup: &'a DigitLookup,
    shuffles: Shuffles,
    pricing: Pricing,
    unit: Price,
    passes: Passes,
}

impl<V: ByteVector> Blocks<V> for InTwoPasses<'_> {
    #[inline(always)]
    fn answer(&mut self, zero: V, pairs: Pair<&[u32]>, limit: Pair, out: &mut [u32]) -> bool {
        let Self { lookup, shuffles, pricing, unit, passes } = self;
        // With a copy, the compiler keeps the prices in registers.
        let prices = lookup.chain.prices;
        macro_rules! find_bands {
            ($pricing:ident, $wide:literal) => {
                zero.in_own_frame(
                    #[inline(always)]
                    || passes.find_bands::<V, $pricing, $wide>(zero, prices, pairs, limit),
                )
            };
        }
        let keeps_to_limit = match (*pricing, lookup.is_wide) {
            (UNIT_DOUBLING, false) => find_bands!(UNIT_DOUBLING, false),
            _ if FEW_FORMS => find_bands!(ANY_COSTS, true),
            (UNIT_DOUBLING, true) => find_bands!(UNIT_DOUBLING, true),
            (FREE_DOUBLING, false) => find_bands!(FREE_DOUBLING, false),
            (FREE_DOUBLING, true) => find_bands!(FREE_DOUBLING, true),
            (_, false) => find_bands!(ANY_COSTS, false),
            (_, true) => find_bands!(ANY_COSTS, true),
        };
        // The second pass is the same whether a doubling is free or costs 1.
        if *pricing == ANY_COSTS {
            passes.read_digits::<V, ANY_COSTS>(zero, shuffles, *unit, out);
        } else {
            passes.read_digits::<V, UNIT_DOUBLING>(zero, shuffles, *unit, out);
        }
        keeps_to_limit
    }
}
