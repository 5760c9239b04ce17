//! Chooses pairs that catch real mistakes.
//!
//! Each *kind* of case is aimed at one sort of mistake, and the kinds take turns to give a pair.
//! The same rules and seed give the same pairs. A pair's *size* is the sum of its ends.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use hideseek::{Pair, Solver};

use super::random::RandomPairs;
use super::scope::Scope;
use super::study::{Examiner, Traits};
use crate::args::Answer;

/// The positions that may be visited to study pairs, and to accept each case. Either takes a few
/// seconds at most with the default number of cases.
const BUDGET_FOR_STUDY: usize = 1 << 24;
const BUDGET_PER_CASE: usize = 1 << 15;
/// Choosing holds several candidates for each case, and takes less memory than this.
pub const BYTES_PER_CASE: usize = 80;

/// Up to `count` pairs, smallest first.
pub fn choose(
    solver: Solver<'_>,
    scope: &Scope,
    answer: Answer,
    count: usize,
    seed: u64,
) -> Vec<Pair> {
    let mut kinds: Vec<_> =
        kinds(solver, scope, count, seed).into_iter().map(Vec::into_iter).collect();
    let budget = count.saturating_mul(BUDGET_PER_CASE).max(BUDGET_FOR_STUDY);
    let mut examiner = Examiner::new(solver, scope, budget);
    let mut chosen = BTreeSet::new();
    while chosen.len() < count && !kinds.is_empty() {
        // A kind drops out once it has no new pair to give.
        kinds.retain_mut(|kind| {
            let next = kind.find(|&pair| {
                chosen.len() < count && !chosen.contains(&pair) && examiner.can_ask(answer, pair)
            });
            chosen.extend(next);
            next.is_some()
        });
    }
    by_size(chosen)
}

/// The pairs of each kind, with its best first.
fn kinds(solver: Solver<'_>, scope: &Scope, count: usize, seed: u64) -> Vec<Vec<Pair>> {
    let lowest = |range: RangeInclusive<u32>| Vec::from_iter(range.take(count.isqrt() + 1));
    let small = by_size(every_pair(scope.window.clone().map(lowest)));
    let bounds = every_pair(scope.window.clone().map(|side| landmarks(side).into()));

    let mut random = RandomPairs::new(solver, scope, seed);
    let uniform = random.many(count, RandomPairs::uniform);
    let near = random.many(count, RandomPairs::near);
    let far = random.many(count, RandomPairs::far);
    let walked = random.many(count, RandomPairs::walked);
    let equal =
        bounds.iter().chain(uniform.iter().take(8)).map(|pair| Pair::both(pair.start)).collect();
    let going_down = |&pair: &Pair| if pair.start < pair.target { pair.swapped() } else { pair };
    let downwards = uniform.iter().rev().map(going_down).take(count / 20 + 1).collect();

    let to_study = if is_quick(solver) { 2000 } else { 100 };
    let mut candidates = bounds.clone();
    candidates.extend(random.many(to_study / 4, RandomPairs::beside_highest));
    for pairs in [&small, &far, &walked, &uniform] {
        candidates.extend(pairs.iter().take(to_study / 5));
    }
    let mut examiner = Examiner::new(solver, scope, BUDGET_FOR_STUDY);
    let studied: Vec<Traits> =
        candidates.into_iter().filter_map(|pair| examiner.study(pair)).collect();
    let best = |score: fn(&Traits) -> u64| {
        let mut ranked: Vec<_> = studied.iter().filter(|traits| score(traits) > 0).collect();
        ranked.sort_by_key(|traits| Reverse(score(traits)));
        ranked.into_iter().map(|traits| traits.pair).take(count / 16 + 1).collect()
    };

    // Small pairs show most mistakes, and in their plainest form, so they get three turns.
    let third_of_small = |first: usize| small.iter().copied().skip(first).step_by(3).collect();
    vec![
        bounds,
        equal,
        best(|traits| traits.distance.is_none().into()),
        best(|traits| traits.distance.map_or(0, u64::from)),
        best(|traits| traits.route.overshoot.into()),
        best(|traits| traits.route.touches_bound.into()),
        best(|traits| traits.routes.saturating_sub(1)),
        third_of_small(0),
        third_of_small(1),
        third_of_small(2),
        far,
        near,
        walked,
        downwards,
        uniform,
    ]
}

/// Whether thousands of routes can soon be found.
fn is_quick(solver: Solver<'_>) -> bool {
    const MANY_MOVES: usize = 1 << 16;
    let rules = solver.rules();
    if let Some(moves) = rules.listed_moves() {
        // A route looks at every move of each node that it passes.
        let is_hub = |position: u32| solver.moves_from(position).nth(MANY_MOVES).is_some();
        let mut range = rules.min()..=rules.max();
        let nodes = solver.table().and_then(|table| table.nodes_among(range.clone()));
        return moves <= MANY_MOVES
            || !nodes.map_or_else(|| range.any(is_hub), |mut nodes| nodes.any(is_hub));
    }
    // On a wide range, a search without bands is slow.
    solver.table().is_some() || solver.has_bands() || rules.positions() <= 1 << 19
}

pub fn by_size(pairs: impl IntoIterator<Item = Pair>) -> Vec<Pair> {
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_unstable_by_key(|pair| (u64::from(pair.start) + u64::from(pair.target), pair.start));
    pairs.dedup();
    pairs
}

fn every_pair(ends: Pair<Vec<u32>>) -> Vec<Pair> {
    let from = |&start| ends.target.iter().map(move |&target| Pair { start, target });
    ends.start.iter().flat_map(from).collect()
}

/// The bounds and the middle, and their neighbours.
fn landmarks(range: RangeInclusive<u32>) -> [u32; 8] {
    let (min, max) = range.into_inner();
    let landmarks =
        [max, min, max.saturating_sub(1), min + 1, max / 2, max / 2 + 1, max / 3, min + 2];
    landmarks.map(|position| position.clamp(min, max))
}
