//! The distances to one target from a few nodes that are next to each other, for the next move.
//!
//! Such nodes mostly meet the target in the same region, and often have the same pattern there. So
//! each lookup keeps what it found for the next.

use super::adder::Adder;
use super::record::{Entry, Record};
use super::shape::CutShape;
use crate::bytes::UNREACHABLE;
use crate::pair::{End, Pair};

/// No table has so many regions or patterns.
const NONE: u32 = u32::MAX;

pub(crate) struct Approach<'a> {
    shape: &'a CutShape,
    payload: &'a [u8],
    target: u32,
    /// Where the last node met the target, and the target's entry there.
    region: u32,
    record: Record,
    from_gate: Entry,
    /// The last node's pattern, and its distance apart from its least value.
    pattern: u32,
    sum: u32,
}

impl<'a> Approach<'a> {
    #[inline(always)]
    pub fn new(shape: &'a CutShape, payload: &'a [u8], target: u32) -> Self {
        Self {
            shape,
            payload,
            target,
            region: NONE,
            record: Record::default(),
            from_gate: Entry::default(),
            pattern: NONE,
            sum: UNREACHABLE,
        }
    }

    #[inline(always)]
    pub fn distance_from(&mut self, adder: impl Adder, start: u32) -> u32 {
        self.find(adder, start).unwrap_or(UNREACHABLE)
    }

    #[inline(always)]
    fn find(&mut self, adder: impl Adder, start: u32) -> Option<u32> {
        let payload = self.payload;
        let (region, ranks) =
            self.shape.region_and_ranks(payload, Pair { start, target: self.target })?;
        if region != self.region {
            self.record = Record::read(payload, region)?;
            self.from_gate = self.record.entry(payload, ranks.target, End::Target)?;
            self.region = region;
            self.pattern = NONE;
        }
        let record = &self.record;
        let to_gate = record.entry(payload, ranks.start, End::Start)?;
        if to_gate.pattern != self.pattern {
            let patterns_at = Pair { start: to_gate, target: self.from_gate }
                .map(|entry| record.pattern_at(entry.pattern));
            let sum = adder.least_sum(payload, patterns_at, record.widths);
            self.sum = sum.saturating_add(self.from_gate.least);
            self.pattern = to_gate.pattern;
        }
        Some(self.sum.saturating_add(to_gate.least))
    }
}
