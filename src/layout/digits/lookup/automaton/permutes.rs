//! Batches under the classic moves, where a permute looks up bytes in up to 128 entries.
//!
//! Four vectors of pairs are answered together, with one byte of a vector for each pair. The
//! automaton reads a pair's 16 digits in three steps, of 7, 5 and 4 digits, since the later two
//! need two bits of their index for the state. Targets must lie below `SHORT_TARGETS`, and a
//! doubling must cost 1.

use super::states::{State, States, Transition};
use crate::kernel::permuting::{PermutingRoutine, PermutingVector};
use crate::layout::digits::lookup::blocks::{Blocks, answer_in_blocks};
use crate::layout::digits::lookup::prepared::DigitLookup;
use crate::layout::shared::batch::Batch;
use crate::layout::shared::floats::log2_of_ratio;
use crate::pair::Pair;

/// So many vectors of pairs fill one vector of bytes.
const VECTORS: usize = 4;
/// A cost is in these bits of an entry, and so are four digits in an index.
const LOW_FOUR_BITS: u8 = 0x0F;
/// Where the state lies in the index of the second step, and so in the entries of the first.
const SECOND_STATE_AT: u32 = 5;
/// The same for the last step and the entries of the second.
const LAST_STATE_AT: u32 = 4;

#[derive(Clone, Copy)]
pub(in crate::layout::digits::lookup) struct Permutes {
    first_seven: [u8; 128],
    /// The lowest of these digits comes from another byte, and lies above the other four.
    next_five: [u8; 128],
    from_high: [u8; 64],
    /// This is `low_halves` without what the high end costs.
    extra_halves: [u8; 64],
}

impl Permutes {
    pub(super) const fn new(states: &States) -> Self {
        let mut permutes = Self {
            first_seven: [0; 128],
            next_five: [0; 128],
            from_high: [0; 64],
            extra_halves: [0; 64],
        };
        let mut index = 0;
        while index < 128 {
            let four_digits = index % 16;
            let transition = states.read(State::FIRST, index, 7);
            permutes.first_seven[index] = entry(transition, SECOND_STATE_AT);
            if index >> SECOND_STATE_AT < State::ALL.len() {
                let five_digits = 2 * four_digits + index / 16 % 2;
                let transition = states.read(State::ALL[index >> SECOND_STATE_AT], five_digits, 5);
                permutes.next_five[index] = entry(transition, LAST_STATE_AT);
            }
            if index >> LAST_STATE_AT < State::ALL.len() {
                let transition = states.read(State::ALL[index >> LAST_STATE_AT], four_digits, 4);
                let ending = states.ending(transition);
                permutes.from_high[index] = ending.from_high;
                permutes.extra_halves[index] = ending.low_halves.wrapping_sub(2 * ending.from_high);
            }
            index += 1;
        }
        permutes
    }

    /// Reads the 16 highest digits of each word. Byte `i` of a lane of the result is for that lane
    /// of vector `i`.
    #[inline(always)]
    fn read<V: PermutingVector>(&self, words: [V; VECTORS]) -> Cells<V> {
        const UPPER_HALVES: [u8; 64] = in_each_lane([2, 64 + 2, 3, 64 + 3]);
        const LOWER_DIGITS: [u8; 64] = in_each_lane([0, 1, 64, 64 + 1]);
        const UPPER_DIGITS: [u8; 64] = in_each_lane([2, 3, 64 + 2, 64 + 3]);
        let zero = words[0].splat(0);
        let of_first_two = zero.load_bytes(&UPPER_HALVES).permute_two(words[0], words[1]);
        let of_last_two = zero.load_bytes(&UPPER_HALVES).permute_two(words[2], words[3]);
        let lower = zero.load_bytes(&LOWER_DIGITS).permute_two(of_first_two, of_last_two);
        let upper = zero.load_bytes(&UPPER_DIGITS).permute_two(of_first_two, of_last_two);

        // Whatever a shift brings in from the next byte lands in bits that are replaced or ignored.
        let low_four_bits = zero.splat(u32::from_le_bytes([LOW_FOUR_BITS; 4]));
        let state_bits = zero.splat(u32::from_le_bytes([0b11 << SECOND_STATE_AT; 4]));
        let first = look_up(&self.first_seven, lower);
        let five_digits = low_four_bits.choose(upper, lower.shr(zero.splat(3)));
        let second = look_up(&self.next_five, state_bits.choose(first, five_digits));
        let last_index = low_four_bits.choose(upper.shr(zero.splat(4)), second);
        let last = last_index.permute(zero.load_bytes(&self.from_high));
        Cells {
            from_high: first.add_bytes(second).add_bytes(last).and(low_four_bits),
            extra_halves: last_index.permute(zero.load_bytes(&self.extra_halves)),
        }
    }
}

const fn entry(transition: Transition, state_at: u32) -> u8 {
    (transition.next.number() as u8) << state_at | transition.shared_cost
}

/// Repeats the indices for the first lane in all the others.
const fn in_each_lane(first_lane: [u8; 4]) -> [u8; 64] {
    let mut indices = [0; 64];
    let mut byte = 0;
    while byte < indices.len() {
        indices[byte] = first_lane[byte % 4] + (byte - byte % 4) as u8;
        byte += 1;
    }
    indices
}

#[inline(always)]
fn look_up<V: PermutingVector>(entries: &[u8; 128], indices: V) -> V {
    indices.permute_two(indices.load_bytes(entries), indices.load_bytes(&entries[64..]))
}

/// The cells of four vectors of pairs, as bytes.
struct Cells<V> {
    from_high: V,
    extra_halves: V,
}

/// What is known of a vector of pairs before any digit is read.
#[derive(Clone, Copy)]
struct Approach<V> {
    band: V,
    /// The digits that the band shifts out of the target, with the last as the highest bit.
    word: V,
    to_high: V,
    halves_to_low: V,
    /// The higher end of the pair, or 1.
    highest: V,
}

impl<V: PermutingVector> Approach<V> {
    #[inline(always)]
    fn new(n: V, k: V) -> Self {
        let zero = n.splat(0);
        let above_zero = n.max(n.splat(1));
        // A start above the target gets band 0, whose high end is the target itself.
        let highest = above_zero.max(k);
        let band = log2_of_ratio(highest.float_bits(), above_zero);
        let high = k.shr_from(zero, band);
        // Only a start of 0 lies below the low end, and it gains nothing by that end. Clearing the
        // sign makes that way too dear.
        let halves_to_low = n.sub(high.sub(n)).and(n.splat(i32::MAX as u32));
        Self {
            band,
            word: zero.shr_from(k, band),
            to_high: high.difference(n),
            halves_to_low,
            highest,
        }
    }

    /// The distances, if this is the `vector`th of those that `cells` is for.
    #[inline(always)]
    fn finish(self, cells: &Cells<V>, vector: usize) -> V {
        let by_low =
            self.halves_to_low.add_byte(cells.extra_halves, vector).shr(self.band.splat(1));
        self.to_high.min(by_low).add(self.band.add_byte(cells.from_high, vector))
    }
}

impl<V: PermutingVector> Blocks<V> for &Permutes {
    #[inline(always)]
    fn answer(&mut self, zero: V, pairs: Pair<&[u32]>, limit: Pair, out: &mut [u32]) -> bool {
        let at_once = VECTORS * V::LANES;
        let mut highest = zero;
        let ends = pairs.start.chunks_exact(at_once).zip(pairs.target.chunks_exact(at_once));
        for ((n, k), out) in ends.zip(out.chunks_exact_mut(at_once)) {
            let mut approaches = [Approach::new(zero, zero); VECTORS];
            let mut words = [zero; VECTORS];
            for vector in 0..VECTORS {
                let n = &n[vector * V::LANES..];
                let k = &k[vector * V::LANES..];
                zero.prefetch_after(n);
                zero.prefetch_after(k);
                approaches[vector] = Approach::new(zero.load(n), zero.load(k));
                words[vector] = approaches[vector].word;
                highest = highest.max(approaches[vector].highest);
            }
            let cells = self.read(words);
            for (vector, approach) in approaches.iter().enumerate() {
                let out = &mut out[vector * V::LANES..];
                zero.prefetch_after(out);
                approach.finish(&cells, vector).store(out);
            }
        }
        !highest.greater_than(zero.splat(Ord::min(limit.start, limit.target))).any()
    }
}

/// Answers a batch, and says whether all its pairs lie within the spans.
pub(in crate::layout::digits::lookup) struct ByPermutes<'a> {
    pub lookup: &'a DigitLookup,
    pub permutes: &'a Permutes,
    pub payload: &'a [u8],
    pub batch: Batch<'a>,
}

impl PermutingRoutine for ByPermutes<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: PermutingVector>(self, zero: V) -> bool {
        let Self { lookup, permutes, payload, batch } = self;
        answer_in_blocks(zero, lookup, payload, batch, || permutes)
    }
}
