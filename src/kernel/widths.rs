//! Sums and minima of values that have one to four bytes, with the instructions of one kernel.
//!
//! All ones in a value's width is a *gap*, which stands for no route. Values are added at their own
//! width. The generator makes them so wide that any sum which matters is below all ones, so a sum
//! that reaches all ones can be passed over.

use core::hint;

use super::Routine;
use super::vector::{ByteVector, Vector};
use crate::bytes::UNREACHABLE;
use crate::bytes::numbers::{all_ones, from_bytes};

pub(crate) trait Arithmetic: Copy {
    type Lanes: Vector;
    /// Whether values of one or two bytes are added side by side within a lane.
    const SHARES_LANES: bool;

    fn zero(self) -> Self::Lanes;

    /// Reads values of 1, 2 or 4 bytes from `lower`. A vector of 64 bytes reads its second half from
    /// `upper` instead, and any other ignores that.
    fn load_halves<const BYTES: usize>(self, lower: &[u8], upper: &[u8]) -> Self::Lanes;

    /// The sum of each two values, which is at least a gap if either is one.
    fn add<const BYTES: usize>(a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;

    /// The lesser of each two sums.
    fn lesser<const BYTES: usize>(a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;

    /// The least of all the sums, or `UNREACHABLE` if each is a gap.
    fn least<const BYTES: usize>(sums: Self::Lanes) -> u32;

    /// Hints that this byte will be wanted.
    #[inline(always)]
    fn prefetch<T>(self, items: &[T], at: u64) {
        self.zero().prefetch_byte(items, at);
    }
}

/// Work that is written once for every arithmetic. As in any routine, all that it calls must be
/// inlined.
pub(crate) trait Summing {
    type Output;

    fn run(self, arithmetic: impl Arithmetic) -> Self::Output;
}

/// Makes such work a routine for a kernel.
pub(crate) struct WithArithmetic<Work>(pub Work);

impl<Work: Summing> Routine for WithArithmetic<Work> {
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

#[inline(always)]
pub(crate) fn unless_gap(sum: u32, value_bits: u32) -> u32 {
    hint::select_unpredictable(sum < all_ones(value_bits), sum, UNREACHABLE)
}

/// The arithmetic of the portable kernel.
#[derive(Clone, Copy)]
pub(crate) struct ByValues;

impl Arithmetic for ByValues {
    type Lanes = u32;
    const SHARES_LANES: bool = false;

    #[inline(always)]
    fn zero(self) -> u32 {
        0
    }

    #[inline(always)]
    fn load_halves<const BYTES: usize>(self, lower: &[u8], _: &[u8]) -> u32 {
        lower.first_chunk::<BYTES>().map_or(0, from_bytes)
    }

    #[inline(always)]
    fn add<const BYTES: usize>(a: u32, b: u32) -> u32 {
        if BYTES < 4 { a.wrapping_add(b) } else { a.saturating_add(b) }
    }

    #[inline(always)]
    fn lesser<const BYTES: usize>(a: u32, b: u32) -> u32 {
        Ord::min(a, b)
    }

    #[inline(always)]
    fn least<const BYTES: usize>(sum: u32) -> u32 {
        unless_gap(sum, 8 * BYTES as u32)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ByVectors<V> {
    pub zero: V,
}

impl<V: ByteVector> Arithmetic for ByVectors<V> {
    type Lanes = V;
    const SHARES_LANES: bool = true;

    #[inline(always)]
    fn zero(self) -> V {
        self.zero
    }

    #[inline(always)]
    fn load_halves<const BYTES: usize>(self, lower: &[u8], upper: &[u8]) -> V {
        self.zero.load_halves(lower, upper)
    }

    #[inline(always)]
    fn add<const BYTES: usize>(a: V, b: V) -> V {
        match BYTES {
            1 => a.add_bytes(b),
            2 => a.add_halves(b),
            3 => a.add(b),
            _ => a.saturating_add(b),
        }
    }

    #[inline(always)]
    fn lesser<const BYTES: usize>(a: V, b: V) -> V {
        match BYTES {
            1 => a.min_bytes(b),
            2 => a.min_halves(b),
            _ => a.min(b),
        }
    }

    #[inline(always)]
    fn least<const BYTES: usize>(sums: V) -> u32 {
        let least = match BYTES {
            1 => sums.least_byte(),
            2 => sums.least_half(),
            _ => sums.least_lane(),
        };
        unless_gap(least, 8 * BYTES as u32)
    }
}
