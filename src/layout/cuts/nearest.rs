//! The nearest target of each of many starts.
//!
//! Of all the targets that a start meets in one region, only the nearest to each node of the gate
//! can be its nearest. So the time for a start does not depend on the number of targets. The regions
//! are taken from the bottom up, and a start passes over most of the higher ones, because their
//! gates alone are further than a target that it already has.

use std::ops::Range;

use super::meetings::{Meeting, PIECES, meetings};
use super::memo::Memo;
use super::record::Record;
use super::shape::CutShape;
use crate::bytes::numbers::all_ones;
use crate::bytes::numbers::from_bytes;
use crate::layout::shared::candidate::Candidate;
use crate::pair::{End, Pair};

impl CutShape {
    /// The `ranks` of the starts and of the targets are each in rising order, and `target_indices`
    /// are what the answers call those targets. `nearest` has a place for each start, and must be
    /// filled with [`Candidate::NONE`].
    pub(crate) fn nearest(
        &self,
        payload: &[u8],
        ranks: Pair<&[u32]>,
        target_indices: &[u32],
        nearest: &mut [Candidate],
    ) {
        let mut search = Search {
            payload,
            ranks,
            target_indices,
            nearest,
            by_gate_node: Default::default(),
            by_pattern: Memo::new(),
        };
        for meeting in meetings(self, payload, ranks).iter().rev() {
            match meeting.record.widths.value_bytes {
                1 => search.meet::<1>(meeting),
                2 => search.meet::<2>(meeting),
                3 => search.meet::<3>(meeting),
                _ => search.meet::<4>(meeting),
            }
        }
    }
}

struct Search<'a> {
    payload: &'a [u8],
    ranks: Pair<&'a [u32]>,
    target_indices: &'a [u32],
    nearest: &'a mut [Candidate],
    /// The nearest target from each node of the gate, among those of one piece.
    by_gate_node: Vec<Candidate>,
    /// The nearest of those for a start with some pattern, apart from its least value.
    by_pattern: Memo<Candidate>,
}

impl Search<'_> {
    fn meet<const BYTES: usize>(&mut self, meeting: &Meeting) {
        for piece in PIECES {
            let starts = meeting.starts_meeting(piece);
            let targets = meeting.targets_in(piece);
            if !starts.is_empty() && !targets.is_empty() {
                self.find_nearest_to_gate::<BYTES>(&meeting.record, targets);
                self.offer_to_starts::<BYTES>(&meeting.record, starts);
            }
        }
    }

    fn find_nearest_to_gate<const BYTES: usize>(&mut self, record: &Record, targets: Range<usize>) {
        self.by_gate_node.clear();
        self.by_gate_node.resize(usize::from(record.widths.pattern_bytes) / BYTES, Candidate::NONE);
        for (&rank, &index) in
            self.ranks.target[targets.clone()].iter().zip(&self.target_indices[targets])
        {
            let Some(entry) = record.entry(self.payload, rank, End::Target) else { continue };
            let at_gate = Candidate::new(entry.least, index);
            let values = values::<BYTES>(self.payload, record, entry.pattern);
            for (nearest, value) in self.by_gate_node.iter_mut().zip(values) {
                *nearest = further_by::<BYTES>(at_gate, value).min(*nearest);
            }
        }
    }

    fn offer_to_starts<const BYTES: usize>(&mut self, record: &Record, starts: Range<usize>) {
        let Some(&at_best) = self.by_gate_node.iter().min() else { return };
        self.by_pattern.clear(record.pattern_bits);
        for (&rank, nearest) in
            self.ranks.start[starts.clone()].iter().zip(&mut self.nearest[starts])
        {
            let Some(entry) = record.entry(self.payload, rank, End::Start) else { continue };
            if at_best.further_by(entry.least) >= *nearest {
                continue;
            }
            let through_gate = self.by_pattern.get_or_find(entry.pattern, || {
                let values = values::<BYTES>(self.payload, record, entry.pattern);
                let each = self.by_gate_node.iter().zip(values);
                each.fold(Candidate::NONE, |best, (&beyond, value)| {
                    best.min(further_by::<BYTES>(beyond, value))
                })
            });
            *nearest = through_gate.further_by(entry.least).min(*nearest);
        }
    }
}

/// The values of a pattern, and whatever follows them.
#[inline(always)]
fn values<'a, const BYTES: usize>(
    payload: &'a [u8],
    record: &Record,
    pattern: u32,
) -> impl Iterator<Item = u32> + use<'a, BYTES> {
    record
        .pattern(payload, pattern)
        .unwrap_or_default()
        .as_chunks::<BYTES>()
        .0
        .iter()
        .map(from_bytes)
}

/// The same candidate by way of one more value of a pattern, which may be a gap.
#[inline(always)]
fn further_by<const BYTES: usize>(candidate: Candidate, value: u32) -> Candidate {
    if value == all_ones(8 * BYTES as u32) { Candidate::NONE } else { candidate.further_by(value) }
}
