//! The two passes that answer a block of pairs in base 2.
//!
//! The first pass finds each pair's band, its approach to both ends of that band, and its word of
//! digits. The second reads the words with shuffles. It reads only as many digits as the block's
//! furthest pair has, so near pairs are quick.
//!
//! Both passes come in several *forms*, which `const` parameters choose. As in the manual, `n` is
//! the start and `k` the target, after any reversal.

use super::blocks::BLOCK;
use super::chain::Prices;
use super::pricing::{ANY_COSTS, Pricing, UNIT_DOUBLING};
use super::shuffles::{Shuffles, spread};
use crate::kernel::vector::{ByteVector, Vector};
use crate::layout::shared::floats::log2_of_ratio;
use crate::layout::shared::walks::Price;
use crate::pair::Pair;
use crate::rules::band::BandEnds;

/// A web page loads every form, so it gets only that for the classic rules and the general one.
pub(super) const FEW_FORMS: bool = cfg!(target_family = "wasm");

/// What the first pass leaves for the second.
#[repr(align(64))]
pub(super) struct Passes {
    words: [u32; BLOCK],
    approaches: BandEnds<[u32; BLOCK]>,
    /// The most digits in any word.
    digits: u32,
}

impl Passes {
    pub const EMPTY: Self = Self {
        words: [0; BLOCK],
        approaches: BandEnds { high: [0; BLOCK], low: [0; BLOCK] },
        digits: 0,
    };

    /// The first pass. It says whether every start and every target is at most its `limit`. `WIDE`
    /// is for positions that an `f32` may round.
    #[inline(always)]
    pub fn find_bands<V: Vector, const PRICING: Pricing, const WIDE: bool>(
        &mut self,
        zero: V,
        prices: Prices,
        pairs: Pair<&[u32]>,
        limit: Pair,
    ) -> bool {
        let one = zero.splat(1);
        let mut highest = Pair::both(zero);
        let mut all_words = zero;
        let ends = pairs.start.chunks_exact(V::LANES).zip(pairs.target.chunks_exact(V::LANES));
        let to_high = self.approaches.high.chunks_exact_mut(V::LANES);
        let to_low = self.approaches.low.chunks_exact_mut(V::LANES);
        let outputs = to_high.zip(to_low).zip(self.words.chunks_exact_mut(V::LANES));
        for ((n, k), ((to_high, to_low), words)) in ends.zip(outputs) {
            zero.prefetch_after(n);
            zero.prefetch_after(k);
            let n = zero.load(n);
            let k = zero.load(k);
            highest = Pair { start: highest.start.max(n), target: highest.target.max(k) };

            let inside = n.max(one).min(k);
            let band =
                if WIDE { wide_band(inside, k) } else { log2_of_ratio(k.float_bits(), inside) };
            // This changes nothing within the range, but it spares every shift a check.
            let band = band.and(zero.splat(31));
            let high = k.shr(band);
            let below = high.shr(one);
            let word = k.shl(band.xor(zero.splat(31)));
            all_words = all_words.or(word);
            word.store(words);

            let approaches = if PRICING == ANY_COSTS {
                prices.approaches::<V, true>(n, band, high, below)
            } else {
                // From the nearest start within the band, each end lies in a known direction.
                let walk_inside =
                    if WIDE { n.max(inside).sub(n.min(inside)) } else { n.difference(inside) };
                let doublings = if PRICING == UNIT_DOUBLING { band } else { zero };
                let shared = walk_inside.add(doublings);
                // The low end is one step nearer than `below`, and doubles once more.
                let to_low = shared.add(inside).sub(below);
                BandEnds {
                    high: shared.add(high).sub(inside),
                    low: if PRICING == UNIT_DOUBLING { to_low } else { to_low.sub(one) },
                }
            };
            approaches.high.store(to_high);
            approaches.low.store(to_low);
        }
        let all_words = all_words.lanes().into_iter().fold(1 << 31, |all, word| all | word);
        self.digits = u32::BITS - all_words.trailing_zeros();
        let start_is_past = highest.start.greater_than(zero.splat(limit.start));
        let target_is_past = highest.target.greater_than(zero.splat(limit.target));
        !start_is_past.or(target_is_past).any()
    }

    /// The second pass. `unit` is the price of what a byte counts.
    #[inline(always)]
    pub fn read_digits<V: ByteVector, const PRICING: Pricing>(
        &self,
        zero: V,
        shuffles: &Shuffles,
        unit: Price,
        out: &mut [u32],
    ) {
        if PRICING == ANY_COSTS && !shuffles.in_bytes {
            for (at, out) in (0..BLOCK).step_by(V::LANES).zip(out.chunks_exact_mut(V::LANES)) {
                let words = zero.load(&self.words[at..]);
                let cell = shuffles.by_two_digits(words, self.digits.div_ceil(2));
                self.distance::<V, PRICING>(at, cell).store(out);
            }
            return;
        }
        macro_rules! read_chunks {
            ($chunks:literal) => {
                zero.in_own_frame(
                    #[inline(always)]
                    || self.read_chunks::<V, PRICING, $chunks>(zero, shuffles, unit, out),
                )
            };
        }
        match self.digits.div_ceil(4) {
            1 if !FEW_FORMS => read_chunks!(1),
            2 | 3 if !FEW_FORMS => read_chunks!(3),
            4 if !FEW_FORMS => read_chunks!(4),
            ..=5 if !FEW_FORMS || PRICING != ANY_COSTS => read_chunks!(5),
            _ => read_chunks!(8),
        }
    }

    #[inline(always)]
    fn read_chunks<V: ByteVector, const PRICING: Pricing, const CHUNKS: usize>(
        &self,
        zero: V,
        shuffles: &Shuffles,
        unit: Price,
        out: &mut [u32],
    ) {
        let at_once = 4 * V::LANES;
        for (round, out) in (0..BLOCK / at_once).zip(out.chunks_exact_mut(at_once)) {
            let first = round * at_once;
            let mut words = [zero; 4];
            for (vector, words) in words.iter_mut().enumerate() {
                *words = zero.load(&self.words[first + vector * V::LANES..]);
            }
            zero.prefetch_after(out);
            zero.prefetch_after(&out[2 * V::LANES..]);
            let bytes = shuffles.by_four_digits::<V, CHUNKS>(words);
            for vector in 0..4 {
                let mut cell =
                    BandEnds { high: spread(bytes.high, vector), low: spread(bytes.low, vector) };
                if PRICING == ANY_COSTS {
                    cell.high = unit.saturating_times(cell.high);
                    cell.low = unit.saturating_times(cell.low);
                }
                let distances = self.distance::<V, PRICING>(first + vector * V::LANES, cell);
                distances.store(&mut out[vector * V::LANES..]);
            }
        }
    }

    /// Adds the approaches of the pairs from `at` on to their cells, and takes the better end.
    #[inline(always)]
    fn distance<V: Vector, const PRICING: Pricing>(&self, at: usize, cell: BandEnds<V>) -> V {
        let to_high = cell.high.load(&self.approaches.high[at..]);
        let to_low = cell.low.load(&self.approaches.low[at..]);
        if PRICING == ANY_COSTS {
            to_high.saturating_add(cell.high).min(to_low.saturating_add(cell.low))
        } else {
            to_high.add(cell.high).min(to_low.add(cell.low))
        }
    }
}

/// Finds the band where floats are rounded, and convert only below 2^31. It estimates the band a
/// little high, and takes one off if the start turns out to lie above that band.
#[inline(always)]
fn wide_band<V: Vector>(n: V, k: V) -> V {
    // Adding this to the bits of a float doubles it, and then outweighs any rounding.
    const TWICE_AND_A_LITTLE: u32 = (1 << 23) + 64;
    let one = n.splat(1);
    let n = n.max(one);
    let half_of_k = k.shr(one).add(one);
    let k_bits = half_of_k.float_bits().add(n.splat(TWICE_AND_A_LITTLE));
    let estimate = log2_of_ratio(k_bits, n.min(n.splat(i32::MAX as u32))).min(n.splat(31));
    let is_too_high = n.greater_than(k.shr(estimate.and(n.splat(31))));
    // A mask is -1 where it holds.
    estimate.add(is_too_high)
}
