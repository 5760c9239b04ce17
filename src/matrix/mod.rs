//! Questions about a list of starts and a list of targets.
//!
//! The `whole` *matrix* has the distance from each start to each target. Often only the `nearby`
//! targets of each start are wanted, and those are found without it. Each question can be answered
//! in several ways, which all give the same answer. The choice among them rests on rough *costs*,
//! in nanoseconds, and never on a clock.

mod from_start;
mod from_targets;
pub(crate) mod list;
pub(crate) mod nearby;
mod ranked;
mod scan;
pub(crate) mod selection;
mod tiles;
mod whole;

use crate::memory::can_allocate;
use crate::pair::{End, Pair};
use crate::parallel;
use crate::table::{QueryError, Table};
use list::List;
use nearby::Nearby;
pub use selection::Match;
use selection::{Wanted, reserve};

impl Table<'_> {
    /// Writes the distance from `starts[i]` to `targets[j]` to `out[i * targets.len() + j]`, or
    /// [`UNREACHABLE`](crate::UNREACHABLE). In cuts, this is many times as fast as a batch of the
    /// same pairs. Either list may be empty, or have a position several times.
    ///
    /// # Errors
    ///
    /// The length of `out` is wrong, or a position is outside the range. The error then names its
    /// list and its index there.
    ///
    /// ```
    /// let mut out = [0; 6];
    /// hideseek::classic().matrix_into(&[5, 6], &[17, 3, 5], &mut out)?;
    /// assert_eq!(out, [4, 2, 0, 4, 3, 1]);
    /// # Ok::<(), hideseek::QueryError>(())
    /// ```
    pub fn matrix_into(
        &self,
        starts: &[u32],
        targets: &[u32],
        out: &mut [u32],
    ) -> Result<(), QueryError> {
        QueryError::check_length("out", starts.len().saturating_mul(targets.len()), out.len())?;
        self.check_lists(starts, targets)?;
        whole::fill(self, starts, targets, out)
    }

    /// The `count` nearest targets of each start, or as many as it has a route to. The matches are
    /// in the order of their starts. Those of one start go from the nearest, and where they tie
    /// they keep the order of `targets`.
    ///
    /// # Errors
    ///
    /// A position is outside the range, or the answer does not fit in memory.
    ///
    /// ```
    /// let found = hideseek::classic().nearest(&[5, 40], &[17, 3, 41], 1)?;
    /// assert_eq!((found[0].start, found[0].target, found[0].distance), (0, 1, 2));
    /// assert_eq!((found[1].start, found[1].target, found[1].distance), (1, 2, 1));
    /// # Ok::<(), hideseek::QueryError>(())
    /// ```
    pub fn nearest(
        &self,
        starts: &[u32],
        targets: &[u32],
        count: usize,
    ) -> Result<Vec<Match>, QueryError> {
        self.all_matches(starts, targets, Wanted { count, ..Wanted::ALL })
    }

    /// All the targets at a distance of at most `radius` from each start, in the same order as
    /// [`nearest`](Self::nearest) gives them.
    ///
    /// # Errors
    ///
    /// A position is outside the range, or the answer does not fit in memory.
    ///
    /// ```
    /// let found = hideseek::classic().within(&[5], &[17, 3, 10], 2)?;
    /// assert!(found.iter().map(|found| found.target).eq([2, 1]));
    /// # Ok::<(), hideseek::QueryError>(())
    /// ```
    pub fn within(
        &self,
        starts: &[u32],
        targets: &[u32],
        radius: u32,
    ) -> Result<Vec<Match>, QueryError> {
        self.all_matches(starts, targets, Wanted { radius, ..Wanted::ALL })
    }

    fn check_lists(&self, starts: &[u32], targets: &[u32]) -> Result<(), QueryError> {
        let lowest = self.spans.map(|span| span.first);
        for (end, list) in [(End::Start, starts), (End::Target, targets)] {
            if self.spans.get(end).contains_all(list) {
                continue;
            }
            for (index, &position) in list.iter().enumerate() {
                let Pair { start, target } = match end {
                    End::Start => Pair { start: position, ..lowest },
                    End::Target => Pair { target: position, ..lowest },
                };
                self.check_pair(start, target, Some(index))?;
            }
        }
        Ok(())
    }

    fn all_matches(
        &self,
        starts: &[u32],
        targets: &[u32],
        wanted: Wanted,
    ) -> Result<Vec<Match>, QueryError> {
        self.check_lists(starts, targets)?;
        let nearby = Nearby::new(self, starts.len(), List::Listed(targets), wanted)?;
        check_room(&nearby, starts, wanted.count.min(targets.len()))?;
        let threads = self.threads_for(nearby.cost_in_distances(starts.len()));
        let block = nearby.starts_per_block(starts.len().div_ceil(threads), usize::MAX);
        let block_at = |job: usize| &starts[job * block..starts.len().min((job + 1) * block)];
        let mut all = Vec::new();
        parallel::in_order(
            threads,
            starts.len().div_ceil(block),
            || (),
            |(), job| nearby.matches(block_at(job), job * block),
            |(), _, matches| {
                if all.is_empty() {
                    all = matches;
                } else {
                    reserve(&mut all, matches.len())?;
                    all.extend(matches);
                }
                Ok(())
            },
        )?;
        Ok(all)
    }
}

/// Refuses at once an answer that is far too large. A start has at most `most_each` matches, and
/// if that many would not fit, a few starts show how many there are likely to be.
fn check_room(nearby: &Nearby<'_>, starts: &[u32], most_each: usize) -> Result<(), QueryError> {
    const SAMPLE: usize = 32;
    const SURELY_FITS: u64 = 1 << 24;
    let bytes_for = |matches: u64| matches.saturating_mul(size_of::<Match>() as u64);
    let fits = |bytes: u64| bytes <= SURELY_FITS || bytes.try_into().is_ok_and(can_allocate);
    if fits(bytes_for((starts.len() as u64).saturating_mul(most_each as u64))) {
        return Ok(());
    }
    let stride = starts.len().div_ceil(SAMPLE);
    let mut matches = 0_u64;
    for starts in starts.chunks(stride) {
        let of_first = nearby.matches(&starts[..1], 0)?.len() as u64;
        matches = matches.saturating_add(of_first.saturating_mul(starts.len() as u64));
    }
    let bytes = bytes_for(matches);
    if fits(bytes) { Ok(()) } else { Err(QueryError::AnswerTooLarge { bytes }) }
}
