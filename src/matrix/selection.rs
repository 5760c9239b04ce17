//! Keeps the targets of one start that are wanted, and puts them in order.

use crate::layout::shared::candidate::Candidate;
use crate::limits;
use crate::table::QueryError;

/// A target that is near a start. [`Table::nearest`](crate::Table::nearest) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// The index of the start in its list.
    pub start: usize,
    /// The index of the target in its list.
    pub target: usize,
    /// The distance from the one to the other.
    pub distance: u32,
}

impl Match {
    #[inline]
    pub(super) fn new(start: usize, candidate: Candidate) -> Self {
        Self { start, target: candidate.index() as usize, distance: candidate.distance() }
    }
}

/// At most the `count` nearest targets, and none beyond the `radius`.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub count: usize,
    pub radius: u32,
}

impl Wanted {
    pub const ALL: Self = Self { count: usize::MAX, radius: limits::DISTANCE };
}

pub(super) struct Selection {
    count: usize,
    /// No target that is further than this is wanted. It shrinks once there are enough nearer.
    pub radius: u32,
    candidates: Vec<Candidate>,
}

impl Selection {
    /// At least one target is wanted.
    pub fn new(wanted: Wanted) -> Self {
        let radius = wanted.radius.min(limits::DISTANCE);
        Self { count: wanted.count, radius, candidates: Vec::new() }
    }

    #[inline]
    pub fn offer(&mut self, distance: u32, index: u32) -> Result<(), QueryError> {
        if distance > self.radius {
            return Ok(());
        }
        reserve(&mut self.candidates, 1)?;
        self.candidates.push(Candidate::new(distance, index));
        // Waiting for twice as many keeps the time for each candidate constant.
        if self.candidates.len() == self.count || self.candidates.len() / 2 >= self.count {
            let (_, furthest, _) = self.candidates.select_nth_unstable(self.count - 1);
            self.radius = furthest.distance();
            self.candidates.truncate(self.count);
        }
        Ok(())
    }

    /// Adds the matches of the start with this index.
    pub fn finish(mut self, start: usize, matches: &mut Vec<Match>) -> Result<(), QueryError> {
        self.candidates.sort_unstable();
        self.candidates.truncate(self.count);
        reserve(matches, self.candidates.len())?;
        matches.extend(self.candidates.into_iter().map(|candidate| Match::new(start, candidate)));
        Ok(())
    }
}

/// Makes room for more of an answer.
#[inline]
pub(super) fn reserve<T>(answer: &mut Vec<T>, more: usize) -> Result<(), QueryError> {
    let bytes = (answer.len() as u64 + more as u64) * size_of::<T>() as u64;
    answer.try_reserve(more).map_err(|_| QueryError::AnswerTooLarge { bytes })
}
