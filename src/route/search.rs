//! Answers one pair without a table, by a search that visits only what it must.
//!
//! Rules with bands take the generator's search for one target. Any others take Dijkstra's search
//! from both ends at once, which keeps only the positions that it has seen. Once that knows the
//! distance, it goes on only to find *ties*, which are other routes that are just as short.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::dividing::ToTarget;
use super::routes::{Remaining, Routes};
use super::trace::{OnRoutes, trace_back};
use super::visits::{Allowance, ByPosition, Visits};
use crate::graph::{Direction, Graph, Neighbour};
use crate::limits;
use crate::pair::Pair;
use crate::products::products;
use crate::rules::band::BandRules;
use crate::rules::{Affine, Rules};
use crate::search::band::search_target;
use crate::table::QueryError;

/// Free moves can make ties without end. For one route, the search sees only so many more positions.
const POSITIONS_FOR_FREE_TIES: usize = 1 << 18;

/// Each of these can take much more work than the one before.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    /// Nothing but the distance is of use in the result.
    Distance,
    /// The result has the route that a table gives, unless free moves make very many ties.
    OneRoute,
    #[cfg_attr(not(feature = "count"), allow(dead_code, reason = "only a count needs them all"))]
    AllRoutes,
}

pub(super) struct Search<'a> {
    pub graph: Graph<'a>,
    pub pair: Pair,
    pub wanted: Wanted,
    pub allowance: Allowance<'a>,
}

pub(super) struct Found<'a> {
    pub routes: Routes<'a>,
    /// Whether any ties may be missing.
    #[cfg_attr(not(feature = "count"), allow(dead_code, reason = "only a count needs them all"))]
    pub lacks_ties: bool,
}

impl<'a> Search<'a> {
    /// Gives `None` if there is no route.
    pub fn run(&self) -> Result<Option<Found<'a>>, QueryError> {
        let rules = self.graph.rules;
        let Some(band_rules) = BandRules::of(rules) else { return self.run_from_both_ends() };
        self.pay_for_bands()?;
        let multiplying = band_rules.orient(self.pair);
        let Some(column) = search_target(rules, band_rules, multiplying.target) else {
            return self.run_from_both_ends();
        };
        let Some(distance) = column(multiplying.start) else { return Ok(None) };
        let remaining = if band_rules.reversed {
            let to_target = ToTarget::new(rules, band_rules, self.pair.target);
            Remaining::Found(Arc::new(move |position| to_target.distance(position)))
        } else {
            Remaining::Found(Arc::new(column))
        };
        let routes = self.routes(within_limit(distance, self.pair)?, remaining);
        Ok(Some(Found { routes, lacks_ties: false }))
    }

    /// The band search cannot be interrupted, so its work is taken from any allowance first.
    fn pay_for_bands(&self) -> Result<(), QueryError> {
        const VISITS_PER_BAND: usize = 8;
        let Some(allowance) = self.allowance else { return Ok(()) };
        let rules = self.graph.rules;
        let factors: Vec<u32> = rules.moves().iter().filter_map(|step| step.factor()).collect();
        let affordable = allowance.load(Ordering::Relaxed) / VISITS_PER_BAND;
        let bands = products(&factors, rules.max(), affordable).len();
        self.visits(limits::SEARCHED_POSITIONS).spend(bands * VISITS_PER_BAND)
    }

    fn run_from_both_ends(&self) -> Result<Option<Found<'a>>, QueryError> {
        if strides_miss_target(self.graph.rules, self.pair) {
            return Ok(None);
        }
        let Some(Meeting { from_start, to_target, best, lacks_ties }) = self.meet()? else {
            return Ok(None);
        };
        let distance = within_limit(best, self.pair)?;
        // Every shortest route begins among the positions of one side, and ends among those of the
        // other. For the first half, the distance that remains has still to be found.
        let mut first_half = OnRoutes::default();
        if self.wanted != Wanted::Distance {
            let mut meeting_points = Vec::new();
            for (&position, so_far) in &from_start {
                if to_target.get(&position).is_some_and(|rest| so_far + rest == best) {
                    meeting_points.try_reserve(1).map_err(|_| QueryError::OutOfMemory)?;
                    meeting_points.push(position);
                }
            }
            let so_far = |position| from_start.get(&position).copied();
            let visits = self.visits(limits::VISITED_POSITIONS);
            first_half = trace_back(self.graph, meeting_points, so_far, visits)?;
        }
        let remaining = move |position| {
            if first_half.contains(position) {
                Some(best - from_start.get(&position)?)
            } else {
                to_target.get(&position).copied()
            }
        };
        let routes = self.routes(distance, Remaining::Found(Arc::new(remaining)));
        Ok(Some(Found { routes, lacks_ties }))
    }

    /// Goes on with the side that has seen less, until no route that is wanted can be left.
    fn meet(&self) -> Result<Option<Meeting>, QueryError> {
        let Self { graph, pair, .. } = *self;
        let mut forwards = Side::new(Direction::Forwards, pair.start);
        let mut backwards = Side::new(Direction::Backwards, pair.target);
        let mut visits = self.visits(limits::SEARCHED_POSITIONS);
        let mut best = (pair.start == pair.target).then_some(0);
        let mut left_for_ties = self.positions_for_ties();
        let mut lacks_ties = false;
        while let Some(ahead) = forwards.radius()
            && let Some(behind) = backwards.radius()
            && best.is_none_or(|best| ahead + behind <= best)
        {
            let knows_distance = best == Some(ahead + behind);
            if knows_distance && left_for_ties == 0 {
                lacks_ties = true;
                break;
            }
            let seen_before = forwards.distances.len() + backwards.distances.len();
            if backwards.distances.len() < forwards.distances.len() {
                backwards.expand(graph, &forwards, &mut visits, &mut best)?;
            } else {
                forwards.expand(graph, &backwards, &mut visits, &mut best)?;
            }
            if knows_distance {
                let seen = forwards.distances.len() + backwards.distances.len();
                left_for_ties = left_for_ties.saturating_sub(seen - seen_before);
            }
        }
        let from_start = forwards.distances;
        let to_target = backwards.distances;
        Ok(best.map(|best| Meeting { from_start, to_target, best, lacks_ties }))
    }

    fn positions_for_ties(&self) -> usize {
        let has_free_move = self.graph.rules.moves().iter().any(|step| step.cost() == 0);
        match self.wanted {
            Wanted::Distance => 0,
            Wanted::OneRoute if has_free_move => POSITIONS_FOR_FREE_TIES,
            Wanted::OneRoute | Wanted::AllRoutes => usize::MAX,
        }
    }

    fn routes(&self, distance: u32, remaining: Remaining<'a>) -> Routes<'a> {
        let Self { graph, pair, allowance, .. } = *self;
        Routes { graph, pair, distance, remaining, allowance }
    }

    fn visits(&self, limit: usize) -> Visits<'a> {
        Visits::up_to(limit, self.pair, self.allowance)
    }
}

/// Moves that only add keep the remainder by their common divisor. A search for a target with
/// another remainder would have to visit the whole range to find no route.
fn strides_miss_target(rules: &Rules, pair: Pair) -> bool {
    let mut common_divisor = 0;
    for step in rules.moves() {
        let Some(Affine { multiplier: 1, divisor: 1, addend }) = step.affine() else {
            return false;
        };
        let mut stride = addend.unsigned_abs();
        while stride != 0 {
            common_divisor %= stride;
            mem::swap(&mut common_divisor, &mut stride);
        }
    }
    !u64::from(pair.start.abs_diff(pair.target)).is_multiple_of(common_divisor)
}

fn within_limit(distance: u64, Pair { start, target }: Pair) -> Result<u32, QueryError> {
    match u32::try_from(distance) {
        Ok(distance @ ..=limits::DISTANCE) => Ok(distance),
        _ => Err(QueryError::DistanceTooLong { start, target }),
    }
}

/// What the two searches have found, once no shorter route can be left.
struct Meeting {
    from_start: ByPosition,
    to_target: ByPosition,
    best: u64,
    lacks_ties: bool,
}

/// Dijkstra's search from one end.
struct Side {
    direction: Direction,
    distances: ByPosition,
    queue: BinaryHeap<Reverse<Queued>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    distance: u64,
    position: u32,
}

impl Side {
    fn new(direction: Direction, position: u32) -> Self {
        Self {
            direction,
            distances: ByPosition::from_iter([(position, 0)]),
            queue: BinaryHeap::from([Reverse(Queued { distance: 0, position })]),
        }
    }

    /// Every position nearer than this is done. It is `None` once all are.
    fn radius(&self) -> Option<u64> {
        self.queue.peek().map(|Reverse(nearest)| nearest.distance)
    }

    /// Takes the nearest position from the queue, and lowers `best` by any route that its moves
    /// complete with the `other` side.
    fn expand(
        &mut self,
        graph: Graph<'_>,
        other: &Self,
        visits: &mut Visits<'_>,
        best: &mut Option<u64>,
    ) -> Result<(), QueryError> {
        const UNSEEN: u64 = u64::MAX;
        let Some(Reverse(nearest)) = self.queue.pop() else { return Ok(()) };
        if self.distances[&nearest.position] < nearest.distance {
            return Ok(());
        }
        for Neighbour { by, position } in graph.neighbours(self.direction, nearest.position) {
            let distance = nearest.distance + u64::from(by.cost());
            let room = self.distances.try_reserve(1).and(self.queue.try_reserve(1));
            room.map_err(|_| QueryError::OutOfMemory)?;
            let known = self.distances.entry(position).or_insert(UNSEEN);
            if distance >= *known {
                continue;
            }
            if mem::replace(known, distance) == UNSEEN {
                visits.count_one()?;
            }
            self.queue.push(Reverse(Queued { distance, position }));
            if let Some(rest) = other.distances.get(&position) {
                *best = Some(best.unwrap_or(u64::MAX).min(distance + rest));
            }
        }
        Ok(())
    }
}
