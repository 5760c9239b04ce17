//! Which pairs a table holds.
//!
//! A table holds the distances between some *anchors* and every position of the range. The anchors
//! are a span of starts, each with its row, or a span of targets, each with its column. A table is
//! *whole* if every position is an anchor, and otherwise it is a *part*.

use crate::pair::{End, Pair};
use crate::rules::Rules;
use crate::span::Span;

#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub range: Span,
    pub anchors: Span,
    /// Whether the anchors are starts or targets.
    pub anchored_end: End,
}

/// Where a pair lies among those that a table holds. Both numbers count from 0.
#[derive(Clone, Copy)]
pub(crate) struct Coordinates {
    /// The number of its anchor.
    pub anchor: u32,
    /// The *place* of its other end in the range.
    pub place: u32,
}

impl Part {
    pub const fn whole(rules: &Rules) -> Self {
        Self { range: rules.range(), anchors: rules.range(), anchored_end: End::Start }
    }

    pub const fn is_whole(&self) -> bool {
        self.anchors.len() == self.range.len()
    }

    /// The starts and the targets that the table holds.
    pub const fn spans(&self) -> Pair<Span> {
        match self.anchored_end {
            End::Start => Pair { start: self.anchors, target: self.range },
            End::Target => Pair { start: self.range, target: self.anchors },
        }
    }

    pub const fn pairs(&self) -> u64 {
        self.anchors.len() * self.range.len()
    }

    /// A pair that the table does not hold gets some coordinates, and causes no panic.
    #[inline(always)]
    pub const fn locate(&self, start: u32, target: u32) -> Coordinates {
        let anchors_are_starts = matches!(self.anchored_end, End::Start);
        let anchor = if anchors_are_starts { start } else { target };
        let other = if anchors_are_starts { target } else { start };
        Coordinates {
            anchor: anchor.wrapping_sub(self.anchors.first),
            place: other.wrapping_sub(self.range.first),
        }
    }
}
