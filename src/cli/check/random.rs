//! Draws random pairs, of several kinds, from the window of a scope.
//!
//! People keep a seed to get the same cases again, so the order of the draws should not change.

use std::iter;

use fastrand::Rng;
use hideseek::{Pair, Solver};

use super::scope::Scope;

pub struct RandomPairs<'a> {
    solver: Solver<'a>,
    scope: &'a Scope,
    random: Rng,
}

impl<'a> RandomPairs<'a> {
    pub fn new(solver: Solver<'a>, scope: &'a Scope, seed: u64) -> Self {
        Self { solver, scope, random: Rng::with_seed(seed) }
    }

    pub fn many(&mut self, count: usize, draw: fn(&mut Self) -> Pair) -> Vec<Pair> {
        iter::repeat_with(|| draw(self)).take(count).collect()
    }

    pub fn uniform(&mut self) -> Pair {
        let start = self.random.u32(self.scope.window.start.clone());
        let target = self.random.u32(self.scope.window.target.clone());
        Pair { start, target }
    }

    pub fn near(&mut self) -> Pair {
        let start = self.uniform().start;
        let offset = self.random.i32(-20..=20);
        self.clamped(Pair { start, target: start.saturating_add_signed(offset) })
    }

    /// One end is low, at any scale.
    pub fn far(&mut self) -> Pair {
        let mut pair = self.uniform();
        let rules = self.solver.rules();
        let halvings = self.random.u32(..=rules.positions().ilog2());
        let low_end = if self.usually() { &mut pair.start } else { &mut pair.target };
        *low_end = rules.min() + ((*low_end - rules.min()) >> halvings);
        self.clamped(pair)
    }

    /// One end is at or just below the highest that it may be.
    pub fn beside_highest(&mut self) -> Pair {
        let mut pair = self.far();
        let inwards = self.random.u32(..6);
        let high = self.scope.highest().map(|highest| highest.saturating_sub(inwards));
        if self.usually() {
            pair.target = high.target;
        } else {
            pair.start = high.start;
        }
        self.clamped(pair)
    }

    /// The target is the end of a few random moves, so it has a route however rare those are.
    pub fn walked(&mut self) -> Pair {
        // A node of a graph may have millions of moves.
        const MOST_CHOICES: usize = 1 << 12;
        let start = self.far().start;
        let mut target = start;
        for _ in 0..self.random.u32(1..24) {
            let moves = self.solver.moves_from(target).take(MOST_CHOICES);
            let choices: Vec<u32> = moves.map(|(_, next)| next).collect();
            if !choices.is_empty() {
                target = choices[self.random.u32(..choices.len() as u32) as usize];
            }
        }
        self.clamped(Pair { start, target })
    }

    /// This is true three times in four.
    fn usually(&mut self) -> bool {
        self.random.u8(..4) > 0
    }

    fn clamped(&self, pair: Pair) -> Pair {
        let lowest = self.scope.lowest();
        let highest = self.scope.highest();
        Pair {
            start: pair.start.clamp(lowest.start, highest.start),
            target: pair.target.clamp(lowest.target, highest.target),
        }
    }
}
