//! Looks for a smaller pair on which the program also fails.
//!
//! Each *round* tries some pairs below the last failure, smallest first. Cuts to either end come
//! first, since they gain the most from a slow program. The tiniest pairs of all come after them.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use hideseek::Pair;

use super::cases::by_size;
use super::checker::Checker;
use super::judge::Verdict;
use super::scope::Scope;
use super::study::Examiner;
use crate::failure::Failure;
use crate::progress::Progress;

/// No case is begun after this.
const TIME: Duration = Duration::from_secs(10);
/// The positions that may be visited to accept pairs.
const BUDGET: usize = 1 << 24;
/// A pair is tiny if its ends lie fewer than so many positions above the lowest, in all.
const TINY_SIZES: u32 = 24;

/// `cases` are in the order of running, so those before the `verdict`'s have passed.
pub fn shrink(
    checker: &Checker<'_>,
    scope: &Scope,
    cases: &[Pair],
    mut verdict: Verdict,
) -> Result<Verdict, Failure> {
    let progress = Progress::new("shrinking");
    let deadline = Instant::now() + TIME;
    let mut examiner = Examiner::new(checker.solver, scope, BUDGET);
    let mut tried = BTreeSet::from_iter(up_to(cases, Some(&verdict)));
    'shrinking: while Instant::now() < deadline {
        for kind in [cuts, tiny_pairs] {
            let mut round = by_size(kind(scope.lowest(), verdict.pair));
            round.retain(|&pair| !tried.contains(&pair) && examiner.can_ask(checker.answer, pair));
            let failure = checker.first_failure(&round, Some(deadline), &progress)?;
            tried.extend(up_to(&round, failure.as_ref()));
            if let Some(smaller) = failure {
                verdict = smaller;
                continue 'shrinking;
            }
        }
        break;
    }
    Ok(verdict)
}

/// The cases up to and including any that failed.
fn up_to(cases: &[Pair], failure: Option<&Verdict>) -> impl Iterator<Item = Pair> {
    let failed_at = failure.and_then(|verdict| cases.iter().position(|&case| case == verdict.pair));
    cases[..failed_at.map_or(cases.len(), |index| index + 1)].iter().copied()
}

/// Large cuts and small ones, to either end or to both.
fn cuts(lowest: Pair, failing: Pair) -> Vec<Pair> {
    let lowered = |start_by: u32, target_by: u32| Pair {
        start: failing.start - start_by,
        target: failing.target - target_by,
    };
    let mut pairs = Vec::new();
    for halvings in 0..=u32::BITS {
        let cut = room(lowest, failing).map(|room| u64::from(room).div_ceil(1 << halvings) as u32);
        let shared = cut.start.min(cut.target);
        pairs.extend([
            lowered(cut.start, cut.target),
            lowered(cut.start, 0),
            lowered(0, cut.target),
            lowered(shared, shared),
        ]);
    }
    pairs
}

fn tiny_pairs(lowest: Pair, failing: Pair) -> Vec<Pair> {
    let room = room(lowest, failing);
    let of_size = |size: u32| {
        (0..=size).map(move |above| Pair {
            start: lowest.start.saturating_add(above),
            target: lowest.target.saturating_add(size - above),
        })
    };
    (0..room.start.saturating_add(room.target).min(TINY_SIZES)).flat_map(of_size).collect()
}

/// How far each end could be lowered.
fn room(lowest: Pair, failing: Pair) -> Pair {
    Pair { start: failing.start - lowest.start, target: failing.target - lowest.target }
}
