//! The next move of a shortest route.
//!
//! A move keeps to a shortest route if its cost and the distance that *remains* after it add up to
//! the distance before it. A *paid* move leaves less to go, so following those must end. A *free*
//! one leaves as much as before, so it is given only where it cannot lead round a cycle.

use super::{QueryError, Table};
use crate::bytes::UNREACHABLE;
use crate::graph::listing::listed::ListedMove;
use crate::kernel::Kernel;
use crate::layout::cuts::adder::{Adder, Adding, WithAdder};
use crate::layout::cuts::approach::Approach;
use crate::layout::cuts::shape::CutShape;
use crate::pair::{End, Pair};
use crate::rules::Move;
use crate::rules::moves::Effect;

/// One move of a route, and where it leads.
///
/// ```
/// let step = hideseek::classic().next_step(5, 10)?.unwrap();
/// assert_eq!((step.by.to_string().as_str(), step.position), ("*2", 10));
/// # Ok::<(), hideseek::QueryError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The move.
    pub by: Move,
    /// The position after it.
    pub position: u32,
}

impl Table<'_> {
    /// The first move of a shortest route, or `None` at the target and where there is no route.
    ///
    /// Following these moves always ends at the target or in an error. Each allocates nothing, and
    /// takes about one lookup for each move from `start`, however long the route is.
    ///
    /// # Errors
    ///
    /// A position is outside the range or the part. The table lacks its moves, or holds only some
    /// starts. Only free moves are left, and they may form a cycle.
    ///
    /// ```
    /// let mut position = 5;
    /// let mut visited = Vec::new();
    /// while let Some(step) = hideseek::classic().next_step(position, 17)? {
    ///     position = step.position;
    ///     visited.push(position);
    /// }
    /// assert_eq!(visited, [4, 8, 16, 17]);
    /// # Ok::<(), hideseek::QueryError>(())
    /// ```
    pub fn next_step(&self, start: u32, target: u32) -> Result<Option<Step>, QueryError> {
        self.require_moves()?;
        self.check_pair(start, target, None)?;
        let ends = Pair { start, target };
        let nodes = self.nodes();
        let node_at = |position| nodes.map_or(Some(position), |nodes| nodes.node_at(position));
        let Some(stored) = ends.filter_map(node_at) else { return Ok(None) };
        let Attempt { remaining, paid_step } = match self.lookup.as_cuts() {
            Some(shape) => Kernel::run_narrow(
                self.forced_kernel,
                WithAdder(InCuts { table: self, shape, nodes: stored }),
            ),
            None => {
                let remaining = self.look_up_nodes(stored);
                let goal = Goal { table: self, target: stored.target, remaining };
                let has_step =
                    start != target && remaining != UNREACHABLE && self.holds_every_start();
                Attempt {
                    remaining,
                    paid_step: has_step.then(|| goal.paid_step(stored.start)).flatten(),
                }
            }
        };
        if start == target || remaining == UNREACHABLE {
            return Ok(None);
        }
        if !self.holds_every_start() {
            return Err(QueryError::OnlySomeStarts);
        }
        let goal = Goal { table: self, target: stored.target, remaining };
        let step = paid_step.map_or_else(|| goal.free_step(stored.start, ends), Ok)?;
        let position = nodes.map_or(step.position, |nodes| nodes.position_of(step.position));
        if !self.rules().contains(position) {
            return Err(QueryError::Inconsistent { position: start, target });
        }
        let mut by = step.by;
        if let Effect::Listed { from, to, .. } = &mut by.effect {
            *from = start;
            *to = position;
        }
        Ok(Some(Step { by, position }))
    }

    /// Whether the payload has the distance from any position to each of the table's targets.
    #[inline]
    pub(crate) fn holds_every_start(&self) -> bool {
        self.spans.start == self.rules().range()
            || self.description.shape.payload().holds_every_pair
    }
}

/// The distance that remains, and the first paid move that keeps to a shortest route.
struct Attempt {
    remaining: u32,
    paid_step: Option<Step>,
}

/// The attempt in cuts, whose lookups share one call of a kernel and much of their work.
struct InCuts<'a> {
    table: &'a Table<'a>,
    shape: &'a CutShape,
    nodes: Pair,
}

impl Adding for InCuts<'_> {
    type Output = Attempt;

    #[inline(always)]
    fn run(self, adder: impl Adder) -> Attempt {
        let Self { table, shape, nodes } = self;
        // The moves are asked for first, so that the wait for them overlaps with the first lookup.
        let mut moves = table.listing().moves_at(End::Start, nodes.start);
        let mut next = moves.next();
        let mut approach = Approach::new(shape, table.payload(), nodes.target);
        let remaining = approach.distance_from(adder, nodes.start);
        while let Some(listed) = next.filter(|_| remaining != UNREACHABLE) {
            if (1..=remaining).contains(&listed.cost)
                && approach.distance_from(adder, listed.to) == remaining - listed.cost
            {
                return Attempt { remaining, paid_step: Some(as_step(listed)) };
            }
            next = moves.next();
        }
        Attempt { remaining, paid_step: None }
    }
}

#[inline(always)]
fn as_step(ListedMove { from, to, cost, name_offset }: ListedMove) -> Step {
    Step { by: Move { effect: Effect::Listed { from, to, name_offset }, cost }, position: to }
}

/// A target, and the distance to it from the positions in question. In a table with an index of
/// nodes, it works with their numbers throughout, which spares two reads for each move.
struct Goal<'a> {
    table: &'a Table<'a>,
    target: u32,
    remaining: u32,
}

impl Goal<'_> {
    /// The first move from `position` that is wanted and keeps to a shortest route.
    #[inline(always)]
    fn find_step(&self, position: u32, mut is_wanted: impl FnMut(Step) -> bool) -> Option<Step> {
        let Self { table, target, remaining } = *self;
        let mut leads_on = |&step: &Step| {
            let after = table.look_up_nodes(Pair { start: step.position, target });
            remaining.checked_sub(step.by.cost()) == Some(after) && is_wanted(step)
        };
        if table.rules().listed.is_none() {
            return table
                .moves_from(position)
                .map(|(by, position)| Step { by, position })
                .find(leads_on);
        }
        for listed in table.listing().moves_at(End::Start, position) {
            let step = as_step(listed);
            if listed.to != position && leads_on(&step) {
                return Some(step);
            }
        }
        None
    }

    fn paid_step(&self, position: u32) -> Option<Step> {
        self.find_step(position, |step| step.by.cost() > 0)
    }

    /// For a position that has no paid step. An error names the `asked` pair.
    #[cold]
    fn free_step(&self, position: u32, asked: Pair) -> Result<Step, QueryError> {
        let Pair { start, target } = asked;
        let may_cycle = self.table.graph().may_have_free_cycle();
        let mut has_step = false;
        let is_safe = |step: Step| {
            has_step = true;
            !may_cycle || step.position == self.target || self.paid_step(step.position).is_some()
        };
        match self.find_step(position, is_safe) {
            Some(step) => Ok(step),
            None if has_step => Err(QueryError::FreeCycle { position: start, target }),
            None => Err(QueryError::Inconsistent { position: start, target }),
        }
    }
}
