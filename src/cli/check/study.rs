//! Finds out whether a pair can be asked of a program, and what makes it hard.
//!
//! A pair can be asked if it is in scope, hideseek itself can soon answer it, and the answer is of a
//! size that a program could print. Work is counted in visited positions and not in seconds, so that
//! the cases are the same on every machine.

use std::sync::atomic::AtomicUsize;

use hideseek::{Pair, QueryError, Solver, Table};

use super::scope::Scope;
use crate::args::Answer;

/// A program is not asked to print a longer route.
const MOST_STEPS: u32 = 1 << 20;
/// A longer route is not studied, because that would take too long.
const MOST_STUDIED_STEPS: u32 = 2000;
/// One question may take this share of the budget that is left, within the two bounds below. So as
/// the budget runs out, ever fewer hard pairs are accepted, and easy ones always are.
const SHARE_OF_BUDGET: usize = 32;
const FEWEST_VISITS: usize = 1 << 11;
const MOST_VISITS: usize = 1 << 19;

/// The things about a pair that programs get wrong.
pub struct Traits {
    pub pair: Pair,
    pub distance: Option<u32>,
    pub route: Outline,
    pub routes: u64,
}

/// What is kept of a route. All of it is zero where there is none.
#[derive(Default)]
pub struct Outline {
    steps: u32,
    /// How far it goes beyond both of its ends.
    pub overshoot: u32,
    /// Whether it passes through the lowest or the highest position.
    pub touches_bound: bool,
}

pub struct Examiner<'a> {
    solver: Solver<'a>,
    scope: &'a Scope,
    /// About how many positions all further questions may visit.
    budget: usize,
}

impl<'a> Examiner<'a> {
    pub fn new(solver: Solver<'a>, scope: &'a Scope, budget: usize) -> Self {
        Self { solver, scope, budget }
    }

    pub fn can_ask(&mut self, answer: Answer, pair: Pair) -> bool {
        self.scope.allows(pair)
            && self.ask(|solver| is_printable(solver, answer, pair)) == Some(true)
    }

    pub fn study(&mut self, pair: Pair) -> Option<Traits> {
        if !self.scope.allows(pair) {
            return None;
        }
        let Pair { start, target } = pair;
        let distance = self.ask(|solver| solver.distance(start, target))?;
        let has_routes = self.solver.table().is_none_or(Table::has_moves);
        let may_be_short = has_routes
            && distance
                .is_some_and(|distance| fewest_steps(self.solver, distance) < MOST_STUDIED_STEPS);
        let route =
            if may_be_short { self.ask(|solver| outline(solver, pair)).flatten() } else { None };
        let is_short = route.as_ref().is_some_and(|route| route.steps < MOST_STUDIED_STEPS);
        let count = if is_short { self.ask(|solver| solver.count(start, target)) } else { None };
        Some(Traits {
            pair,
            distance,
            route: route.unwrap_or_default(),
            routes: count.map_or(0, |count| count.to_u64().unwrap_or(u64::MAX)),
        })
    }

    /// This gives `None` if the solver has no answer, or none soon enough.
    fn ask<T>(&mut self, question: impl FnOnce(Solver<'_>) -> Result<T, QueryError>) -> Option<T> {
        let allowed = (self.budget / SHARE_OF_BUDGET).clamp(FEWEST_VISITS, MOST_VISITS);
        let allowance = AtomicUsize::new(allowed);
        let answer = question(self.solver.with_allowance(&allowance));
        self.budget = self.budget.saturating_sub(allowed - allowance.into_inner());
        answer.ok()
    }
}

/// Whether a program could print the answer.
pub fn is_printable(solver: Solver<'_>, answer: Answer, pair: Pair) -> Result<bool, QueryError> {
    Ok(match answer {
        Answer::Distance => solver.distance(pair.start, pair.target).map(|_| true)?,
        Answer::Path => outline(solver, pair)?.is_some(),
        Answer::Count => !solver.count(pair.start, pair.target)?.is_infinite(),
    })
}

/// This gives `None` if the route has too many steps to print.
fn outline(solver: Solver<'_>, pair: Pair) -> Result<Option<Outline>, QueryError> {
    let Pair { start, target } = pair;
    let mut outline = Outline::default();
    let Some(path) = solver.path(start, target)? else { return Ok(Some(outline)) };
    if fewest_steps(solver, path.distance()) >= MOST_STEPS {
        return Ok(None);
    }
    let bounds = [solver.rules().min(), solver.rules().max()];
    for leg in path.legs() {
        let leg = leg?;
        outline.steps = outline.steps.saturating_add(leg.times);
        if outline.steps >= MOST_STEPS {
            return Ok(None);
        }
        // A leg goes one way, so a route is furthest out where a leg ends.
        let nearest_between_ends = leg.position.clamp(start.min(target), start.max(target));
        outline.overshoot = outline.overshoot.max(leg.position.abs_diff(nearest_between_ends));
        outline.touches_bound |= leg.position != target && bounds.contains(&leg.position);
    }
    Ok(Some(outline))
}

/// A route of this cost has at least so many steps.
fn fewest_steps(solver: Solver<'_>, distance: u32) -> u32 {
    distance / solver.rules().highest_cost().max(1)
}
