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
        match self.lookup.as_cuts() {
            Some(shape) => Kernel::run_brief(
                self.forced_kernel,
                WithAdder(InCuts { table: self, shape, ends }),
            ),
            None => self.next_step_by(ends, |nodes| self.look_up_nodes(nodes)),
        }
    }

    /// `distance` answers for two nodes as the payload numbers them.
    #[inline(always)]
    fn next_step_by(
        &self,
        ends: Pair,
        distance: impl Fn(Pair) -> u32,
    ) -> Result<Option<Step>, QueryError> {
        let Pair { start, target } = ends;
        let nodes = self.nodes();
        let Some(stored) = ends.filter_map(
            #[inline(always)]
            |position| match nodes {
                Some(nodes) => nodes.node_at(position),
                None => Some(position),
            },
        ) else {
            return Ok(None);
        };
        let remaining = distance(stored);
        if start == target || remaining == UNREACHABLE {
            return Ok(None);
        }
        if !self.holds_every_start() {
            return Err(QueryError::OnlySomeStarts);
        }
        let goal = Goal { table: self, target: stored.target, remaining };
        let step = match goal.find_step(stored.start, distance, is_paid) {
            Some(step) => step,
            None => goal.free_step(stored.start, ends)?,
        };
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

/// The next move in cuts, whose lookups share one call of a kernel.
struct InCuts<'a> {
    table: &'a Table<'a>,
    shape: &'a CutShape,
    ends: Pair,
}

impl Adding for InCuts<'_> {
    type Output = Result<Option<Step>, QueryError>;

    #[inline(always)]
    fn run(self, adder: impl Adder) -> Self::Output {
        let Self { table, shape, ends } = self;
        let payload = table.payload();
        table.next_step_by(
            ends,
            #[inline(always)]
            |nodes| shape.distance(adder, payload, nodes),
        )
    }
}

fn is_paid(step: Step) -> bool {
    step.by.cost() > 0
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
    fn find_step(
        &self,
        position: u32,
        distance: impl Fn(Pair) -> u32,
        mut is_wanted: impl FnMut(Step) -> bool,
    ) -> Option<Step> {
        let Self { table, target, remaining } = *self;
        if table.rules().listed.is_none() {
            return self.find_written_step(position, &mut is_wanted);
        }
        for ListedMove { from, to, cost, name_offset } in
            table.listing().moves_at(End::Start, position)
        {
            if to != position
                && remaining.checked_sub(cost) == Some(distance(Pair { start: to, target }))
            {
                let by = Move { effect: Effect::Listed { from, to, name_offset }, cost };
                let step = Step { by, position: to };
                if is_wanted(step) {
                    return Some(step);
                }
            }
        }
        None
    }

    #[inline(never)]
    fn find_written_step(
        &self,
        position: u32,
        is_wanted: &mut dyn FnMut(Step) -> bool,
    ) -> Option<Step> {
        let Self { table, target, remaining } = *self;
        let leads_on = |&step: &Step| {
            let after = table.look_up_nodes(Pair { start: step.position, target });
            remaining.checked_sub(step.by.cost()) == Some(after) && is_wanted(step)
        };
        table.moves_from(position).map(|(by, position)| Step { by, position }).find(leads_on)
    }

    /// For a position that has no paid step. An error names the `asked` pair.
    #[cold]
    fn free_step(&self, position: u32, asked: Pair) -> Result<Step, QueryError> {
        let Pair { start, target } = asked;
        let may_cycle = self.table.graph().may_have_free_cycle();
        let mut has_step = false;
        let distance = |nodes| self.table.look_up_nodes(nodes);
        let has_paid_step = |position| self.find_step(position, distance, is_paid).is_some();
        let is_safe = |step: Step| {
            has_step = true;
            !may_cycle || step.position == self.target || has_paid_step(step.position)
        };
        match self.find_step(position, distance, is_safe) {
            Some(step) => Ok(step),
            None if has_step => Err(QueryError::FreeCycle { position: start, target }),
            None => Err(QueryError::Inconsistent { position: start, target }),
        }
    }
}
