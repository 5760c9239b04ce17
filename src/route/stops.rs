//! Lets a route or a count skip long walks.
//!
//! With bands, some shortest route multiplies only from next to some `k / P`, and if both steps are
//! paid, every one does. Those positions, where they lead, and the target are the *stops* of a
//! pair. Between two stops a route can just walk on, so the positions there need no visit.

use std::collections::BinaryHeap;

use super::leg::Leg;
use super::routes::{Routes, Stage};
use crate::products::products;
use crate::rules::band::BandRules;
use crate::table::Step;

const MOST_PRODUCTS: usize = 1 << 16;
/// Listing the stops takes about as long as so many steps, so a shorter route does without them.
const STEPS_BEFORE_LISTING: u32 = 32;

#[derive(Clone, Debug)]
pub(super) struct Stops {
    steps_before_listing: u32,
    /// These are in order. There are none for rules without bands.
    positions: Vec<u32>,
}

impl Stops {
    pub fn new() -> Self {
        Self { steps_before_listing: STEPS_BEFORE_LISTING, positions: Vec::new() }
    }

    /// For work that goes to the end of the routes. If those are sure to be long, the stops are
    /// listed at the first step.
    #[cfg(feature = "count")]
    pub fn for_whole(routes: &Routes<'_>) -> Self {
        let is_long = routes.fewest_steps(routes.distance) >= STEPS_BEFORE_LISTING;
        if is_long { Self { steps_before_listing: 1, ..Self::new() } } else { Self::new() }
    }

    /// `step` itself or, if it begins a walk, that walk as far as the next stop.
    #[inline]
    pub fn extend(&mut self, routes: &Routes<'_>, stage: Stage, step: Step) -> Leg {
        if step.by.factor().is_some() {
            return Leg::of(step);
        }
        if self.steps_before_listing == 1 {
            self.positions = list_stops(routes).unwrap_or_default();
        }
        self.steps_before_listing = self.steps_before_listing.saturating_sub(1);
        self.walk_to_stop(routes, stage, step).unwrap_or(Leg::of(step))
    }

    fn walk_to_stop(&self, routes: &Routes<'_>, stage: Stage, step: Step) -> Option<Leg> {
        let index = if step.position > stage.position {
            self.positions.partition_point(|&stop| stop <= stage.position)
        } else {
            self.positions.partition_point(|&stop| stop < stage.position).checked_sub(1)?
        };
        let walk = Leg::walk(step.by, stage.position, *self.positions.get(index)?);
        let is_affordable = walk.times.checked_mul(step.by.cost())? <= stage.remaining;
        (is_affordable && routes.holds(stage.after(walk))).then_some(walk)
    }
}

fn list_stops(routes: &Routes<'_>) -> Option<Vec<u32>> {
    let rules = routes.graph.rules;
    let band_rules = BandRules::of(rules)?;
    let factors: Vec<u32> = rules.moves().iter().filter_map(|step| step.factor()).collect();
    let k = band_rules.orient(routes.pair).target;
    let products = products(&factors, k, MOST_PRODUCTS);
    if products.len() > MOST_PRODUCTS {
        return None;
    }
    let quotients = products.iter().flat_map(|product| [k / product, k / product + 1]);
    // A free walk down may multiply as soon as that stays within the range.
    let highest_to_multiply = factors.iter().map(|factor| rules.max() / factor);
    let to_multiply = 2 * products.len() + 1 + factors.len();
    let mut stops = Vec::with_capacity(1 + to_multiply * (1 + factors.len()));
    stops.push(routes.pair.target);
    for position in quotients.chain([band_rules.lowest]).chain(highest_to_multiply) {
        stops.push(position);
        stops.extend(factors.iter().filter_map(|&factor| position.checked_mul(factor)));
    }
    stops.retain(|&stop| rules.contains(stop));
    // A heap takes far less code than a sort, which matters in WebAssembly.
    Some(BinaryHeap::from(stops).into_sorted_vec())
}
