//! Finds the least sum of two patterns, which is the heart of every lookup in cuts.
//!
//! The lanes of a vector are nodes of the gate here, and not pairs, so a single lookup uses a kernel
//! too.

use super::record::PatternWidths;
use super::shape::PADDING_BYTES;
use crate::bytes::UNREACHABLE;
use crate::bytes::numbers::{bytes_at, from_bytes};
use crate::kernel::Routine;
use crate::kernel::vector::{BEFORE_TRIPLES, ByteVector, Vector};
use crate::kernel::widths::{Arithmetic, ByValues, ByVectors, unless_gap};
use crate::pair::Pair;

/// Adds patterns with the instructions of one kernel.
pub(crate) trait Adder: Arithmetic {
    /// The least sum of the patterns that begin at these bytes, or `UNREACHABLE` if each sum has a gap.
    ///
    /// WebAssembly chooses its instructions when it is compiled, so this need not be inlined there.
    /// One copy keeps the module small.
    fn least_sum(self, payload: &[u8], patterns_at: Pair<u64>, widths: PatternWidths) -> u32;

    /// The same for one pattern and many others, each of which is given by its first byte.
    #[inline(always)]
    fn holding<const BYTES: usize>(
        self,
        payload: &[u8],
        at: u64,
        length: usize,
    ) -> impl Fn(u64) -> u32 {
        let widths = PatternWidths { pattern_bytes: length as u16, value_bytes: BYTES as u8 };
        #[inline(always)]
        move |other_at| self.least_sum(payload, Pair { start: at, target: other_at }, widths)
    }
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

/// Both patterns, each with the bytes that a vector may read `before` it and after it.
#[inline(always)]
fn padded(
    payload: &[u8],
    patterns_at: Pair<u64>,
    before: usize,
    length: usize,
) -> Option<Pair<&[u8]>> {
    let padded =
        |at: u64| bytes_at(payload, at.checked_sub(before as u64)?, length + PADDING_BYTES);
    Some(Pair { start: padded(patterns_at.start)?, target: padded(patterns_at.target)? })
}

/// Narrow values are taken in blocks of so many bytes. A loop of fixed length is one that the
/// compiler turns into whatever vector instructions its target has.
const BLOCK_BYTES: usize = 16;

/// Defines the least sum for values of one type.
macro_rules! least_sum_by_blocks {
    ($name:ident, $value:ty) => {
        #[inline(always)]
        fn $name(patterns: Pair<&[u8]>, length: usize) -> u32 {
            const BYTES: usize = size_of::<$value>();
            const VALUES: usize = BLOCK_BYTES / BYTES;
            let block = |bytes: &[u8], at: usize| -> [$value; VALUES] {
                let (values, _) = bytes[at..at + BLOCK_BYTES].as_chunks();
                core::array::from_fn(|index| <$value>::from_le_bytes(values[index]))
            };
            let mut least = [<$value>::MAX; VALUES];
            for at in (0..length).step_by(BLOCK_BYTES) {
                let to_gate = block(patterns.start, at);
                let from_gate = block(patterns.target, at);
                let gaps = block(&PAST_THE_END, PADDING_BYTES - BLOCK_BYTES.min(length - at));
                for index in 0..VALUES {
                    let sum = to_gate[index].saturating_add(from_gate[index]);
                    least[index] = Ord::min(least[index], sum | gaps[index]);
                }
            }
            unless_gap(least.into_iter().fold(<$value>::MAX, Ord::min).into(), <$value>::BITS)
        }
    };
}

impl ByValues {
    least_sum_by_blocks!(least_sum_of_bytes, u8);
    least_sum_by_blocks!(least_sum_of_halves, u16);

    #[inline(always)]
    fn least_sum_of<const BYTES: usize>(patterns: Pair<&[u8]>, length: usize) -> u32 {
        let values =
            patterns.map(|pattern| pattern[..length].as_chunks::<BYTES>().0.iter().map(from_bytes));
        let sums = values.start.zip(values.target).map(|(to, from)| Self::add::<BYTES>(to, from));
        Self::least::<BYTES>(sums.fold(UNREACHABLE, Ord::min))
    }
}

impl Adder for ByValues {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn least_sum(self, payload: &[u8], patterns_at: Pair<u64>, widths: PatternWidths) -> u32 {
        let length = usize::from(widths.pattern_bytes);
        let Some(patterns) = padded(payload, patterns_at, 0, length) else { return UNREACHABLE };
        match widths.value_bytes {
            1 => Self::least_sum_of_bytes(patterns, length),
            2 => Self::least_sum_of_halves(patterns, length),
            3 => Self::least_sum_of::<3>(patterns, length),
            _ => Self::least_sum_of::<4>(patterns, length),
        }
    }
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
    /// A vector is read from so many bytes before its first value.
    const fn skipped(value_bytes: usize) -> usize {
        if value_bytes == 3 { BEFORE_TRIPLES } else { 0 }
    }

    /// The bytes of a pattern that one vector holds.
    const fn step(value_bytes: usize) -> usize {
        if value_bytes == 3 { 3 * V::LANES } else { 4 * V::LANES }
    }

    #[inline(always)]
    fn least_sum_of<const BYTES: usize>(
        self,
        payload: &[u8],
        patterns_at: Pair<u64>,
        length: usize,
    ) -> u32 {
        let Some(patterns) = padded(payload, patterns_at, Self::skipped(BYTES), length) else {
            return UNREACHABLE;
        };
        let step = Self::step(BYTES);
        if length <= step {
            return Self::least::<BYTES>(
                self.sums::<BYTES>(patterns, 0).or(self.gaps_after::<BYTES>(length)),
            );
        }
        // The last vector overlaps the one before it, which does no harm to a minimum.
        let last = length - step;
        let mut least = Self::lesser::<BYTES>(
            self.sums::<BYTES>(patterns, 0),
            self.sums::<BYTES>(patterns, last),
        );
        // With two at a time, gates of similar widths take the same branches.
        let mut at = step;
        while at < last {
            let sums = Self::lesser::<BYTES>(
                self.sums::<BYTES>(patterns, at),
                self.sums::<BYTES>(patterns, last.min(at + step)),
            );
            least = Self::lesser::<BYTES>(least, sums);
            at += 2 * step;
        }
        Self::least::<BYTES>(least)
    }

    /// One vector of sums, from this byte of the patterns on.
    #[inline(always)]
    fn sums<const BYTES: usize>(self, patterns: Pair<&[u8]>, at: usize) -> V {
        Self::add::<BYTES>(
            self.load::<BYTES>(patterns.start, at),
            self.load::<BYTES>(patterns.target, at),
        )
    }

    /// Zeros for up to one vector's bytes of a pattern, and gaps after them.
    #[inline(always)]
    fn gaps_after<const BYTES: usize>(self, length: usize) -> V {
        self.load::<BYTES>(&PAST_THE_END, PADDING_BYTES - Self::skipped(BYTES) - length)
    }

    #[inline(always)]
    fn load<const BYTES: usize>(self, bytes: &[u8], at: usize) -> V {
        let bytes = &bytes[at..at + 4 * V::LANES];
        if BYTES == 3 { self.zero.load_triples(bytes) } else { self.zero.load_bytes(bytes) }
    }
}

impl<V: ByteVector> Adder for ByVectors<V> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn least_sum(self, payload: &[u8], patterns_at: Pair<u64>, widths: PatternWidths) -> u32 {
        let length = usize::from(widths.pattern_bytes);
        match widths.value_bytes {
            1 => self.least_sum_of::<1>(payload, patterns_at, length),
            2 => self.least_sum_of::<2>(payload, patterns_at, length),
            3 => self.least_sum_of::<3>(payload, patterns_at, length),
            _ => self.least_sum_of::<4>(payload, patterns_at, length),
        }
    }

    /// A pattern of a few vectors is read only once, and kept with gaps after its end.
    #[inline(always)]
    fn holding<const BYTES: usize>(
        self,
        payload: &[u8],
        at: u64,
        length: usize,
    ) -> impl Fn(u64) -> u32 {
        const HELD: usize = 4;
        let step = Self::step(BYTES);
        let skipped = Self::skipped(BYTES);
        let mut held = [self.gaps_after::<BYTES>(0); HELD];
        let own = padded(payload, Pair::both(at), skipped, length);
        for (vector, done) in held.iter_mut().zip((0..length).step_by(step)) {
            if let Some(own) = own {
                *vector = self
                    .load::<BYTES>(own.start, done)
                    .or(self.gaps_after::<BYTES>(step.min(length - done)));
            }
        }
        #[inline(always)]
        move |other_at: u64| {
            let window =
                bytes_at(payload, other_at.wrapping_sub(skipped as u64), HELD * 4 * V::LANES);
            let Some(other) = window.filter(|_| (1..=HELD * step).contains(&length)) else {
                let widths =
                    PatternWidths { pattern_bytes: length as u16, value_bytes: BYTES as u8 };
                return self.least_sum(payload, Pair { start: at, target: other_at }, widths);
            };
            let mut least = Self::add::<BYTES>(self.load::<BYTES>(other, 0), held[0]);
            for (index, &own) in held.iter().enumerate().skip(1) {
                if length <= index * step {
                    break;
                }
                let sums = Self::add::<BYTES>(self.load::<BYTES>(other, index * step), own);
                least = Self::lesser::<BYTES>(least, sums);
            }
            Self::least::<BYTES>(least)
        }
    }
}
