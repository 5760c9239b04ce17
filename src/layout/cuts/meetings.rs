//! Finds the regions in which some starts meet some targets.
//!
//! Both are lists of ranks in rising order, so those in any piece of a region are consecutive.

use std::ops::Range;

use super::record::Record;
use super::region::{Piece, Region};
use super::shape::CutShape;
use crate::pair::Pair;

pub(super) const PIECES: [Piece; 3] = [Piece::Lower, Piece::Cut, Piece::Upper];

/// A region that has both starts and targets.
pub(super) struct Meeting {
    pub record: Record,
    /// The indices into each list at which each piece begins, and at which the last ends.
    bounds: Pair<[usize; 4]>,
}

impl Meeting {
    /// The indices of the starts in a piece.
    pub fn starts_in(&self, piece: Piece) -> Range<usize> {
        self.bounds.start[piece as usize]..self.bounds.start[piece as usize + 1]
    }

    pub fn targets_in(&self, piece: Piece) -> Range<usize> {
        self.bounds.target[piece as usize]..self.bounds.target[piece as usize + 1]
    }

    /// The indices of the starts that meet the targets of a piece in this region.
    pub fn starts_meeting(&self, piece: Piece) -> Range<usize> {
        let [first, cut, upper, end] = self.bounds.start;
        match piece {
            Piece::Lower => cut..end,
            Piece::Cut => first..end,
            Piece::Upper => first..upper,
        }
    }
}

/// Each region comes before its sides.
pub(super) fn meetings(shape: &CutShape, payload: &[u8], ranks: Pair<&[u32]>) -> Vec<Meeting> {
    let mut meetings = Vec::new();
    let all = ranks.map(|ranks| 0..ranks.len());
    let mut waiting = Vec::from_iter(Region::top(shape, payload).map(|top| (top, all)));
    while let Some((region, indices)) = waiting.pop() {
        let bounds_of = |ranks: &[u32], indices: Range<usize>| {
            let first_from = |limit: u32| {
                indices.start + ranks[indices.clone()].partition_point(|&rank| rank < limit)
            };
            [indices.start, first_from(region.cut.start), first_from(region.cut.end), indices.end]
        };
        let start = bounds_of(ranks.start, indices.start);
        let target = bounds_of(ranks.target, indices.target);
        let meeting = Meeting { record: region.record, bounds: Pair { start, target } };
        for side in [Piece::Upper, Piece::Lower] {
            let indices = Pair { start: meeting.starts_in(side), target: meeting.targets_in(side) };
            if !indices.start.is_empty() && !indices.target.is_empty() {
                waiting.extend(region.side(shape, payload, side).map(|side| (side, indices)));
            }
        }
        meetings.push(meeting);
    }
    meetings
}
