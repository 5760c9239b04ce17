//! The numbers that the search computes with.
//!
//! A *length* is a distance while it is being searched for. It has 16 bits where that is enough,
//! because twice as many then fit a register, and otherwise 32.

use crate::bytes::UNREACHABLE;
use crate::limits;

/// Stands for any distance past the limit.
pub(crate) const TOO_LONG: u32 = limits::DISTANCE + 1;

pub(crate) trait Length: Copy + Ord + From<u8> + Into<u32> + Send + Sync {
    /// The length at a node that the source has not reached. It is all ones.
    const UNREACHED: Self;

    /// Adds the cost of a link, and leaves `UNREACHED` as it is.
    fn plus(self, cost: u32) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;

    /// The length as a distance, or `UNREACHABLE`.
    #[inline(always)]
    fn widen(self) -> u32 {
        if self == Self::UNREACHED { UNREACHABLE } else { self.into() }
    }

    /// The length plus one. That wraps `UNREACHED` to 0, so that a maximum ignores it.
    #[inline(always)]
    fn wrapping_successor(self) -> Self {
        self.wrapping_sub(Self::UNREACHED)
    }
}

/// A sum that does not fit looks like no route. The longest distance of a search tells whether that
/// might have happened.
impl Length for u16 {
    const UNREACHED: Self = Self::MAX;

    #[inline(always)]
    fn plus(self, cost: u32) -> Self {
        self.saturating_add(cost as Self)
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        Self::wrapping_sub(self, other)
    }
}

/// A sum that does not fit is `TOO_LONG`.
impl Length for u32 {
    const UNREACHED: Self = Self::MAX;

    #[inline(always)]
    fn plus(self, cost: u32) -> Self {
        // `build.rs` runs this without optimisation, where `min` and `max` would be calls.
        let room = TOO_LONG - cost;
        let sum = if self < room { self } else { room } + cost;
        if sum < self { self } else { sum }
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        Self::wrapping_sub(self, other)
    }
}
