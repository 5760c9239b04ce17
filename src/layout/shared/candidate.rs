//! A target and its distance, in the order in which the nearest are chosen.

/// The distance is above the target's index, so that of two equally near the earlier is the lesser.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate(u64);

impl Candidate {
    /// This has no route, and comes after every other.
    pub const NONE: Self = Self(u64::MAX);

    #[inline(always)]
    pub fn new(distance: u32, index: u32) -> Self {
        Self(u64::from(distance) << 32 | u64::from(index))
    }

    #[inline(always)]
    pub fn distance(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub fn index(self) -> u32 {
        self.0 as u32
    }

    /// A distance that would overflow gives [`NONE`](Self::NONE).
    #[inline(always)]
    pub fn further_by(self, length: u32) -> Self {
        Self(self.0.saturating_add(u64::from(length) << 32))
    }
}
