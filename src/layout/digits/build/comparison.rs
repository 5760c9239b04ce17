//! Compares the lookup in a table of digits with a search for each target.
//!
//! It asks for both ends of every band, since those decide all the answers between them. For speed
//! it asks the best kernel, but only the portable one may rule digits out. A kernel that answers
//! otherwise than the portable one is faulty, and that is an error rather than a reason to take
//! another layout.

use crate::bytes::UNREACHABLE;
use crate::kernel::Kernel;
use crate::layout::digits::lookup::DigitLookup;
use crate::layout::digits::shape::DigitShape;
use crate::layout::shared::batch::Batch;
use crate::layout::shared::lookup::LayoutLookup;
use crate::pair::Pair;
use crate::parallel;
use crate::search::band::bands::Bands;
use crate::search::band::pieces::{piece_count, piece_from_highest};
use crate::search::band::waypoints::{INFINITE, Waypoint};
use crate::search::band::windows::{Cell, Windows};
use crate::span::Span;
use crate::task::{GenerateError, Stop, TableFile, Task};

const TARGETS_PER_JOB: usize = 1 << 10;
// In a range that is too wide to search whole, so many targets are searched at each end.
const LOWEST_TARGETS: u32 = 1 << 20;
const HIGHEST_TARGETS: u32 = 1 << 16;
/// The portable kernel is slow, so it repeats only so many of the answers that were right.
const SPOT_CHECKED_PAIRS: usize = 1 << 11;

struct AnotherLayout;

pub(super) fn lookup_matches_search(
    task: &Task<'_>,
    bands: &Bands,
    shape: DigitShape,
    file: &TableFile,
    is_wide: bool,
) -> Result<bool, GenerateError> {
    let payload = &file.bytes[file.header.payload_at()..];
    let lookup = DigitLookup::new(shape, file.header.part, payload);
    let jobs = targets_of_each_job(bands.range, is_wide);
    let compared = parallel::in_order(
        task.threads,
        jobs.len(),
        || Questions::new(bands),
        |questions, job| {
            questions.search(jobs[job])?;
            let answer =
                |kernel: Kernel, batch: Batch<'_>| _ = lookup.batch(kernel, payload, batch);
            // The first job always asks both kernels, in case the portable one is the faulty one.
            if questions.are_answered_rightly(Kernel::best(), job == 0, answer)? {
                Ok(())
            } else {
                Err(Stop::RetryWith(AnotherLayout))
            }
        },
        |_, job, ()| Ok(task.advance(job, jobs.len())?),
    );
    match compared {
        Ok(()) => Ok(true),
        Err(Stop::RetryWith(AnotherLayout)) => Ok(false),
        Err(Stop::Failed(error)) => Err(error),
    }
}

fn targets_of_each_job(range: Span, is_wide: bool) -> Vec<Span> {
    let spans = if is_wide {
        let lowest = Span { last: range.first + (LOWEST_TARGETS - 1), ..range };
        let highest = Span { first: range.last - (HIGHEST_TARGETS - 1), ..range };
        vec![lowest, highest]
    } else {
        vec![range]
    };
    let pieces = |span: Span| {
        let indices = 0..piece_count(span, TARGETS_PER_JOB);
        indices.map(move |index| piece_from_highest(span, TARGETS_PER_JOB, index))
    };
    spans.into_iter().flat_map(pieces).collect()
}

/// The pairs of one job, as the rules multiply, and their distances.
struct Questions<'a> {
    bands: &'a Bands,
    may_be_too_long: bool,
    windows: Windows<'a>,
    pairs: Pair<Vec<u32>>,
    searched: Vec<u32>,
    looked_up: Vec<u32>,
}

impl<'a> Questions<'a> {
    fn new(bands: &'a Bands) -> Self {
        Self {
            bands,
            may_be_too_long: bands.may_be_too_long(),
            windows: Windows::new(bands),
            pairs: Pair::default(),
            searched: Vec::new(),
            looked_up: Vec::new(),
        }
    }

    fn search(&mut self, targets: Span) -> Result<(), GenerateError> {
        let Self { windows, pairs, searched, .. } = self;
        let max = self.bands.range.last;
        let narrow = |end: Waypoint| match end.distance {
            INFINITE => UNREACHABLE,
            distance => distance as u32,
        };
        pairs.start.clear();
        pairs.target.clear();
        searched.clear();
        windows.each_column(targets, self.may_be_too_long, |target, column| {
            for Cell { ends, .. } in column {
                // The low end of target 0 may lie past a range of one position.
                let low = if ends.low.position <= max { ends.low } else { ends.high };
                pairs.start.extend_from_slice(&[ends.high.position, low.position]);
                searched.extend_from_slice(&[narrow(ends.high), narrow(low)]);
            }
            pairs.target.resize(pairs.start.len(), target);
            Ok(())
        })
    }

    /// Says whether `answer` gives the distances that the search found. It asks the portable kernel
    /// too if `kernel` does not give them, or if `always_ask_both` is set.
    fn are_answered_rightly(
        &mut self,
        kernel: Kernel,
        always_ask_both: bool,
        answer: impl Fn(Kernel, Batch<'_>),
    ) -> Result<bool, GenerateError> {
        let Pair { start: starts, target: targets } = self.bands.rules.orient(self.pairs.as_ref());
        let spans = Pair::both(self.bands.range);
        self.looked_up.resize(starts.len(), 0);
        answer(kernel, Batch { starts, targets, out: &mut self.looked_up, spans });
        let is_right = self.looked_up == self.searched;
        if kernel == Kernel::Portable || (is_right && !always_ask_both) {
            return Ok(is_right);
        }
        let count = if is_right { starts.len().min(SPOT_CHECKED_PAIRS) } else { starts.len() };
        let starts = &starts[..count];
        let targets = &targets[..count];
        let mut portable = vec![0; count];
        answer(Kernel::Portable, Batch { starts, targets, out: &mut portable, spans });
        match self.looked_up.iter().zip(&portable).position(|(own, portable)| own != portable) {
            Some(index) => Err(GenerateError::KernelDisagrees {
                kernel,
                start: starts[index],
                target: targets[index],
            }),
            None => Ok(is_right),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::band::BandRules;

    /// Compares the classic table's answers, of which the `faulty` kernels get one wrong.
    fn compare(faulty: &[Kernel], always_ask_both: bool) -> Result<bool, GenerateError> {
        let table = crate::classic();
        let bands = Bands::new(table.rules(), BandRules::of(table.rules()).unwrap());
        let mut questions = Questions::new(&bands);
        questions.search(Span { first: 17, last: 17 }).unwrap();
        questions.are_answered_rightly(Kernel::Avx2, always_ask_both, |kernel, batch| {
            table.distances_into(batch.starts, batch.targets, batch.out).unwrap();
            batch.out[3] += u32::from(faulty.contains(&kernel));
        })
    }

    #[test]
    fn only_a_mismatch_in_both_kernels_rules_digits_out() {
        let disagreement =
            GenerateError::KernelDisagrees { kernel: Kernel::Avx2, start: 5, target: 17 };
        assert_eq!(compare(&[], true), Ok(true));
        assert_eq!(compare(&[Kernel::Avx2, Kernel::Portable], false), Ok(false));
        assert_eq!(compare(&[Kernel::Avx2], false), Err(disagreement));
        assert_eq!(compare(&[Kernel::Portable], true), Err(disagreement));
    }
}
