//! Batches in any base.
//!
//! One pair's way through the `chain` is a long line of divisions and reads, each of which waits
//! for the one before it. So a block of pairs takes each of the three [`Stages`] together, and the
//! processor can overlap the work on several vectors.

use super::chain::{Approached, Band, Stages};
use super::prepared::{DigitLookup, Single};
use crate::kernel::Routine;
use crate::kernel::vector::{ByteVector, Vector};
use crate::layout::shared::batch::Batch;
use crate::pair::Pair;
use crate::rules::band::BandEnds;

/// The most vectors in a block.
const BLOCK: usize = 16;

/// Answers a batch, and says whether all its pairs lie within the spans.
pub(super) struct ByStages<'a, const SATURATE: bool> {
    pub lookup: &'a DigitLookup,
    pub payload: &'a [u8],
    pub batch: Batch<'a>,
}

impl<const SATURATE: bool> Routine for ByStages<'_, SATURATE> {
    type Output = bool;
    const GATHERS: bool = true;

    fn run<V: Vector>(self, _: V) -> bool {
        self.lookup.one_by_one(self.payload, self.batch)
    }

    #[inline(always)]
    fn run_on_bytes<V: ByteVector>(self, zero: V) -> bool {
        let Self { lookup, payload, mut batch } = self;
        let len = batch.out.len();
        let in_vectors = len - len % V::LANES;
        let mut is_within = lookup.one_by_one(payload, batch.slice(in_vectors..len));
        if in_vectors == 0 {
            return is_within;
        }

        let stages = Stages::<SATURATE> { chain: &lookup.chain };
        let mut bands = [Band { number: zero, product: zero, padding: zero }; BLOCK];
        let approaches = BandEnds { high: zero, low: zero };
        let blank = Approached { approaches, last_walk: zero, digits: zero, last_digit: zero };
        let mut approached = [blank; BLOCK];
        for block in batch.slice(0..in_vectors).blocks(BLOCK * V::LANES) {
            is_within &= block.is_within_spans();
            let ends = Pair { start: block.starts, target: block.targets };
            let ends = lookup.chain.shape.rules.orient(ends);
            let vectors = ends.start.chunks_exact(V::LANES).zip(ends.target.chunks_exact(V::LANES));
            for ((n, k), band) in vectors.clone().zip(&mut bands) {
                zero.prefetch_after(n);
                zero.prefetch_after(k);
                *band = stages.find_band(Pair { start: zero.load(n), target: zero.load(k) });
            }
            for (((n, k), &band), approached) in vectors.zip(&bands).zip(&mut approached) {
                let pair = Pair { start: zero.load(n), target: zero.load(k) };
                *approached = stages.approach(pair, band);
            }
            let outputs = block.out.chunks_exact_mut(V::LANES).zip(&approached);
            match &lookup.single {
                // Runs take two gathers, where the stored matrices take three or more.
                Single::Runs(runs) if !runs.has_middle() => {
                    let last_product = zero.splat(lookup.chain.last_product);
                    for (out, &pair) in outputs {
                        let digits = pair.last_digit.mul(last_product).add(pair.digits);
                        stages.better_end(pair, runs.cells::<V, SATURATE>(digits)).store(out);
                    }
                }
                _ => {
                    for (out, &pair) in outputs {
                        stages.finish(payload, pair).store(out);
                    }
                }
            }
        }
        is_within
    }
}
