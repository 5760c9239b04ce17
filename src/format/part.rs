//! Which pairs a table holds.

use core::ops::RangeInclusive;

use crate::rules::Rules;

/// Positions from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub first: u32,
    pub last: u32,
}

impl Span {
    pub const fn of(rules: &Rules) -> Self {
        Self { first: rules.min(), last: rules.max() }
    }

    #[inline(always)]
    pub const fn contains(self, position: u32) -> bool {
        position.wrapping_sub(self.first) <= self.last - self.first
    }

    /// Written without a branch, so that it vectorises.
    #[inline(always)]
    pub fn contains_all(self, positions: &[u32]) -> bool {
        positions.iter().fold(true, |all, &position| all & self.contains(position))
    }

    pub const fn len(self) -> u64 {
        (self.last - self.first) as u64 + 1
    }

    pub const fn range(self) -> RangeInclusive<u32> {
        self.first..=self.last
    }
}

/// One end of a pair lies in `lines`, and the other anywhere in `range`. A whole table has a line
/// for every start.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub range: Span,
    pub lines: Span,
    /// Each line is a target's column rather than a start's row.
    pub by_target: bool,
}

impl Part {
    pub const fn whole(rules: &Rules) -> Self {
        Self { range: Span::of(rules), lines: Span::of(rules), by_target: false }
    }

    pub const fn starts(&self) -> Span {
        if self.by_target { self.range } else { self.lines }
    }

    pub const fn targets(&self) -> Span {
        if self.by_target { self.lines } else { self.range }
    }

    pub const fn pairs(&self) -> u64 {
        self.lines.len() * self.range.len()
    }

    /// The number of a pair's line, and its place in that line.
    #[inline(always)]
    pub const fn locate(&self, start: u32, target: u32) -> (u32, u32) {
        let (line, place) = if self.by_target { (target, start) } else { (start, target) };
        (line.wrapping_sub(self.lines.first), place.wrapping_sub(self.range.first))
    }
}
