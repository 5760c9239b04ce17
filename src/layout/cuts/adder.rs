//! Finds the least sum of two patterns, which is the heart of every lookup in cuts.
//!
//! The lanes of a vector are nodes of the gate here, and not pairs, so a single lookup uses a kernel
//! too. Values are added at their own width. The generator makes them so wide that the least sum is
//! below all ones whenever there is a route, so any sum that reaches all ones can be passed over.

use super::record::PatternWidths;
use super::shape::{PADDING_BYTES, from_bytes};
use crate::bytes::UNREACHABLE;
use crate::bytes::numbers::all_ones;
use crate::kernel::Routine;
use crate::kernel::vector::{BEFORE_TRIPLES, ByteVector, Vector};
use crate::pair::Pair;

/// Adds patterns with the instructions of one kernel.
pub(crate) trait Adder: Copy {
    /// The least sum of the patterns that begin at these bytes, or `None` if each sum has a gap.
    fn least_sum(self, payload: &[u8], patterns_at: Pair<u64>, widths: PatternWidths) -> Option<u32>;

    /// Hints that this byte will be wanted.
    fn prefetch(self, payload: &[u8], at: u64);
}

/// Work that is written once for every adder. As in any routine, all that it calls must be inlined.
pub(crate) trait Adding {
    type Output;

    fn run(self, adder: impl Adder) -> Self::Output;
}

/// Makes such work a routine for a kernel.
pub(crate) struct WithAdder<Work>(pub Work);

impl<Work: Adding> Routine for WithAdder<Work> {
    type Output = Work::Output;

    #[inline(always)]
    fn run<V: Vector>(self, _: V) -> Self::Output {
        self.0.run(ByValues)
    }

    #[inline(always)]
    fn run_on_bytes<V: ByteVector>(self, zero: V) -> Self::Output {
        self.0.run(ByVectors { zero })
    }
}

/// Both patterns, each with the bytes that a vector may read after it.
#[inline(always)]
fn padded(payload: &[u8], patterns_at: Pair<u64>, length: usize) -> Option<Pair<&[u8]>> {
    let last = payload.len().checked_sub(length + PADDING_BYTES)?;
    if patterns_at.start > last as u64 || patterns_at.target > last as u64 {
        return None;
    }
    Some(patterns_at.map(
        #[inline(always)]
        |at| &payload[at as usize..][..length + PADDING_BYTES],
    ))
}

#[inline(always)]
fn unless_gap(sum: u32, value_bytes: u32) -> Option<u32> {
    (sum < all_ones(8 * value_bytes)).then_some(sum)
}

/// The adder of the portable kernel.
#[derive(Clone, Copy)]
struct ByValues;

impl ByValues {
    #[inline(always)]
    fn least_sum_of<const BYTES: usize>(patterns: Pair<&[u8]>, length: usize) -> Option<u32> {
        let values = patterns.map(|pattern| pattern[..length].as_chunks::<BYTES>().0.iter().map(from_bytes));
        let sums = values.start.zip(values.target).map(|(to, from)| to.saturating_add(from));
        unless_gap(sums.fold(UNREACHABLE, Ord::min), BYTES as u32)
    }
}

impl Adder for ByValues {
    #[inline(always)]
    fn least_sum(self, payload: &[u8], patterns_at: Pair<u64>, widths: PatternWidths) -> Option<u32> {
        let length = usize::from(widths.pattern_bytes);
        let patterns = padded(payload, patterns_at, length)?;
        match widths.value_bytes {
            1 => Self::least_sum_of::<1>(patterns, length),
            2 => Self::least_sum_of::<2>(patterns, length),
            3 => Self::least_sum_of::<3>(patterns, length),
            _ => Self::least_sum_of::<4>(patterns, length),
        }
    }

    #[inline(always)]
    fn prefetch(self, _: &[u8], _: u64) {}
}

#[derive(Clone, Copy)]
struct ByVectors<V> {
    zero: V,
}

/// Zeros and then ones. A read that begins `n` bytes before the middle hides all that follows the
/// first `n` bytes of a vector.
static PAST_THE_END: [u8; 2 * PADDING_BYTES] = {
    let mut bytes = [0; 2 * PADDING_BYTES];
    let mut index = PADDING_BYTES;
    while index < bytes.len() {
        bytes[index] = u8::MAX;
        index += 1;
    }
    bytes
};

impl<V: ByteVector> ByVectors<V> {
    #[inline(always)]
    fn least_sum_of<const BYTES: usize>(self, payload: &[u8], patterns_at: Pair<u64>, length: usize) -> Option<u32> {
        let skipped = if BYTES == 3 { BEFORE_TRIPLES } else { 0 };
        let patterns = padded(payload, patterns_at.map(|at| at.wrapping_sub(skipped as u64)), length)?;
        let step = if BYTES == 3 { 3 * V::LANES } else { 4 * V::LANES };
        let mut least;
        if length <= step {
            let past_the_end = self.load::<BYTES>(&PAST_THE_END[PADDING_BYTES - skipped - length..]);
            least = self.sums::<BYTES>(patterns, 0).or(past_the_end);
        } else {
            // The last vector overlaps the one before it, which does no harm to a minimum.
            let last = length - step;
            least = self.sums::<BYTES>(patterns, last);
            let mut at = 0;
            loop {
                let sums = self.sums::<BYTES>(patterns, at);
                least = match BYTES {
                    1 => least.min_bytes(sums),
                    2 => least.min_halves(sums),
                    _ => least.min(sums),
                };
                at += step;
                if at >= last {
                    break;
                }
            }
        }
        let least = match BYTES {
            1 => least.least_byte(),
            2 => least.least_half(),
            _ => least.least_lane(),
        };
        unless_gap(least, BYTES as u32)
    }

    /// One vector of sums, from this byte of the patterns on.
    #[inline(always)]
    fn sums<const BYTES: usize>(self, patterns: Pair<&[u8]>, at: usize) -> V {
        let to_gate = self.load::<BYTES>(&patterns.start[at..at + 4 * V::LANES]);
        let from_gate = self.load::<BYTES>(&patterns.target[at..at + 4 * V::LANES]);
        match BYTES {
            1 => to_gate.add_bytes(from_gate),
            2 => to_gate.add_halves(from_gate),
            3 => to_gate.add(from_gate),
            _ => to_gate.saturating_add(from_gate),
        }
    }

    #[inline(always)]
    fn load<const BYTES: usize>(self, bytes: &[u8]) -> V {
        if BYTES == 3 { self.zero.load_triples(bytes) } else { self.zero.load_bytes(bytes) }
    }
}

impl<V: ByteVector> Adder for ByVectors<V> {
    #[inline(always)]
    fn least_sum(self, payload: &[u8], patterns_at: Pair<u64>, widths: PatternWidths) -> Option<u32> {
        let length = usize::from(widths.pattern_bytes);
        match widths.value_bytes {
            1 => self.least_sum_of::<1>(payload, patterns_at, length),
            2 => self.least_sum_of::<2>(payload, patterns_at, length),
            3 => self.least_sum_of::<3>(payload, patterns_at, length),
            _ => self.least_sum_of::<4>(payload, patterns_at, length),
        }
    }

    #[inline(always)]
    fn prefetch(self, payload: &[u8], at: u64) {
        self.zero.prefetch_byte(payload, at);
    }
}
