//! Chooses pairs that catch real mistakes. The same rules and seed give the same pairs.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use fastrand::Rng;
use hideseek::{QueryError, Solver};

use crate::args::Answer;

pub type Pair = (u32, u32);

/// A program is not asked to print a longer route.
const MOST_STEPS: usize = 1 << 20;
/// A search that passes its limit takes a second, so far pairs are given up after so many.
const MOST_REFUSALS: u32 = 3;

fn by_size(pairs: impl IntoIterator<Item = Pair>) -> Vec<Pair> {
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_unstable_by_key(|&(n, k)| (u64::from(n) + u64::from(k), n));
    pairs.dedup();
    pairs
}

/// Up to `count` pairs, smallest first. Each kind of case gives its best in turn.
pub fn choose(solver: Solver<'_>, answer: Answer, count: usize, seed: u64) -> Vec<Pair> {
    let mut picker = Picker { solver, random: Rng::with_seed(seed), refusals: 0 };
    let (starts, targets) = (solver.starts(), solver.targets());
    let small = |range: &RangeInclusive<u32>| range.clone().take(count.isqrt() + 1);
    let small = by_size(small(&starts).flat_map(|n| small(&targets).map(move |k| (n, k))));
    let bounds: Vec<Pair> = (0..8)
        .flat_map(|a| (0..8).map(move |b| (a, b)))
        .map(|(a, b)| (landmark(&starts, a), landmark(&targets, b)))
        .collect();
    let mut some = |make: fn(&mut Picker<'_>) -> Pair| {
        (0..count).map(|_| make(&mut picker)).collect::<Vec<_>>()
    };
    let (uniform, near, far, walked) =
        (some(|p| p.uniform()), some(|p| p.near()), some(|p| p.far()), some(|p| p.walked()));
    let equal = bounds.iter().chain(uniform.iter().take(8)).map(|&(n, _)| (n, n)).collect();
    let downwards =
        uniform.iter().rev().map(|&(n, k)| (n.max(k), n.min(k))).take(count / 20 + 1).collect();

    let studied = if solver.table().is_some() { 2000 } else { 100 };
    let at_the_ends: Vec<Pair> = (0..studied / 4).map(|_| picker.beside_a_bound()).collect();
    let pool = bounds.iter().chain(&at_the_ends).chain(
        [&small, &far, &walked, &uniform]
            .into_iter()
            .flat_map(|pairs| pairs.iter().take(studied / 5)),
    );
    let traits: Vec<Traits> = pool.filter_map(|&pair| picker.study(pair)).collect();
    let best = |score: fn(&Traits) -> u64| {
        let mut ranked: Vec<_> = traits.iter().filter(|traits| score(traits) > 0).collect();
        ranked.sort_by_key(|traits| Reverse(score(traits)));
        ranked.into_iter().map(|traits| traits.pair).take(count / 16 + 1).collect::<Vec<_>>()
    };
    let hard = [
        best(|traits| traits.distance.is_none().into()),
        best(|traits| traits.distance.map_or(0, u64::from)),
        best(|traits| traits.overshoot.into()),
        best(|traits| traits.touches_bound.into()),
        best(|traits| traits.routes.saturating_sub(1)),
    ];

    // Small pairs show most mistakes, and in their plainest form, so they get three turns.
    let thirds = [0, 1, 2].map(|first| small.iter().copied().skip(first).step_by(3).collect());
    let kinds = [bounds, equal]
        .into_iter()
        .chain(hard)
        .chain(thirds)
        .chain([far, near, walked, downwards, uniform]);
    let (mut kinds, mut chosen): (Vec<_>, _) =
        (kinds.map(Vec::into_iter).collect(), BTreeSet::new());
    while chosen.len() < count && !kinds.is_empty() {
        kinds.retain_mut(|kind| {
            let next = kind.find(|pair| {
                chosen.len() < count && !chosen.contains(pair) && picker.can_ask(answer, *pair)
            });
            next.map(|pair| chosen.insert(pair)).is_some()
        });
    }
    by_size(chosen)
}

/// Pairs below a failing one: large cuts and small, and every pair if there are few.
pub fn smaller(solver: Solver<'_>, answer: Answer, (n, k): Pair) -> Vec<Pair> {
    let (low_n, low_k) = (*solver.starts().start(), *solver.targets().start());
    let (a, b) = (n - low_n, k - low_k);
    let cuts = (0..33).map(|shift| [a, b].map(|size| u64::from(size).div_ceil(1 << shift) as u32));
    let cut = cuts
        .flat_map(|[a, b]| [(n - a, k - b), (n - a, k), (n, k - b), (n - a.min(b), k - a.min(b))]);
    let sums = 0..a.saturating_add(b).min(24);
    let all = sums.flat_map(|sum| {
        (0..=sum).map(move |a| (low_n.saturating_add(a), low_k.saturating_add(sum - a)))
    });
    let mut picker = Picker { solver, random: Rng::with_seed(0), refusals: 0 };
    by_size(cut.chain(all))
        .into_iter()
        .filter(|&pair| pair != (n, k) && picker.can_ask(answer, pair))
        .collect()
}

/// The bounds and the middle, and their neighbours.
fn landmark(range: &RangeInclusive<u32>, index: usize) -> u32 {
    let (min, max) = (*range.start(), *range.end());
    [max, min, max.saturating_sub(1), min + 1, max / 2, max / 2 + 1, max / 3, min + 2][index]
        .clamp(min, max)
}

struct Traits {
    pair: Pair,
    distance: Option<u32>,
    /// How far a route goes beyond both of its ends.
    overshoot: u32,
    touches_bound: bool,
    routes: u64,
}

struct Picker<'a> {
    solver: Solver<'a>,
    random: Rng,
    refusals: u32,
}

impl Picker<'_> {
    fn uniform(&mut self) -> Pair {
        (self.random.u32(self.solver.starts()), self.random.u32(self.solver.targets()))
    }

    fn within(&self, (n, k): Pair) -> Pair {
        let clamp = |end: u32, range: RangeInclusive<u32>| end.clamp(*range.start(), *range.end());
        (clamp(n, self.solver.starts()), clamp(k, self.solver.targets()))
    }

    fn near(&mut self) -> Pair {
        let (n, offset) = (self.uniform().0, self.random.i32(-20..=20));
        self.within((n, n.saturating_add_signed(offset)))
    }

    /// One end is small, at any scale.
    fn far(&mut self) -> Pair {
        let ((n, k), min) = (self.uniform(), self.solver.rules().min());
        let shift = self.random.u32(..=self.solver.rules().positions().ilog2());
        let pair = if self.random.u8(..4) > 0 {
            (min + ((n - min) >> shift), k)
        } else {
            (n, min + ((k - min) >> shift))
        };
        self.within(pair)
    }

    fn beside_a_bound(&mut self) -> Pair {
        let ((n, k), max, inwards) = (self.far(), self.solver.rules().max(), self.random.u32(..6));
        let pair = if self.random.u8(..4) > 0 {
            (n, max.saturating_sub(inwards))
        } else {
            (max.saturating_sub(inwards), k)
        };
        self.within(pair)
    }

    /// The end of a few random moves, which has a route however rare those are.
    fn walked(&mut self) -> Pair {
        let start = self.far().0;
        let mut position = start;
        for _ in 0..self.random.u32(1..24) {
            let moves: Vec<u32> = self.solver.moves_from(position).map(|(_, next)| next).collect();
            position = if moves.is_empty() {
                position
            } else {
                moves[self.random.u32(..moves.len() as u32) as usize]
            };
        }
        self.within((start, position))
    }

    fn ask<T>(
        &mut self,
        (n, k): Pair,
        question: impl FnOnce(Solver<'_>) -> Result<T, QueryError>,
    ) -> Option<T> {
        if self.refusals >= MOST_REFUSALS && n.abs_diff(k) > 1000 {
            return None;
        }
        let answer = question(self.solver);
        self.refusals += u32::from(matches!(answer, Err(QueryError::TooManyPositions { .. })));
        answer.ok()
    }

    /// The positions of a route that is not too long to print; empty if there is no route.
    fn route(&mut self, (n, k): Pair) -> Option<Vec<u32>> {
        let steps = |solver: Solver<'_>| {
            let Some(path) = solver.path(n, k)? else { return Ok(Some(Vec::new())) };
            if (path.distance() / solver.rules().highest_cost().max(1)) as usize >= MOST_STEPS {
                return Ok(None);
            }
            path.take(MOST_STEPS).map(|step| Ok(step?.position)).collect::<Result<_, _>>().map(Some)
        };
        self.ask((n, k), steps)?.filter(|route| route.len() < MOST_STEPS)
    }

    fn can_ask(&mut self, answer: Answer, (n, k): Pair) -> bool {
        match answer {
            Answer::Distance => self.ask((n, k), |solver| solver.distance(n, k)).is_some(),
            Answer::Path => self.route((n, k)).is_some(),
            Answer::Count => self
                .ask((n, k), |solver| solver.count(n, k))
                .is_some_and(|count| !count.is_infinite()),
        }
    }

    fn study(&mut self, (n, k): Pair) -> Option<Traits> {
        const SHORT: u32 = 2000;
        let (rules, distance) =
            (self.solver.rules(), self.ask((n, k), |solver| solver.distance(n, k))?);
        let is_short =
            distance.is_some_and(|distance| distance / rules.highest_cost().max(1) < SHORT);
        let route = is_short.then(|| self.route((n, k))).flatten().unwrap_or_default();
        let count = (is_short && route.len() < SHORT as usize)
            .then(|| self.ask((n, k), |solver| solver.count(n, k)))
            .flatten();
        let beyond = |&position: &u32| {
            position.saturating_sub(n.max(k)).max(n.min(k).saturating_sub(position))
        };
        Some(Traits {
            pair: (n, k),
            distance,
            overshoot: route.iter().map(beyond).max().unwrap_or(0),
            touches_bound: route
                .iter()
                .any(|&position| position != k && [rules.min(), rules.max()].contains(&position)),
            routes: count.map_or(0, |count| count.to_u64().unwrap_or(u64::MAX)),
        })
    }
}
