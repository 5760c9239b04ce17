//! The distance from any position to one target, for band rules that divide.
//!
//! The band search gives such rules the distances from one start, but a route needs those to its
//! target. From any position, some shortest route either walks all the way, or walks to one of the
//! two nearest multiples of a divisor and divides. So only the positions next to its quotients
//! matter, and positions near each other share nearly all of those.

use std::sync::Mutex;

use super::visits::ByPosition;
use crate::parallel::lock;
use crate::rules::Rules;
use crate::rules::band::BandRules;

/// Past this, the known distances are forgotten. It is a few times what any one position needs.
const MOST_KNOWN: usize = 1 << 19;
/// Sums saturate to this, and no real distance comes near it.
const INFINITE: u64 = u64::MAX;

pub(super) struct ToTarget {
    rules: Rules,
    /// These are the rules as they multiply, so their step up is the real step down.
    reversed: BandRules,
    target: u32,
    /// The distances of the quotients that have been met.
    known: Mutex<ByPosition>,
}

impl ToTarget {
    pub fn new(rules: &Rules, reversed: BandRules, target: u32) -> Self {
        Self { rules: *rules, reversed, target, known: Mutex::default() }
    }

    pub fn distance(&self, position: u32) -> Option<u64> {
        let mut known = lock(&self.known);
        if known.len() > MOST_KNOWN {
            known.clear();
        }
        Some(self.search(position, &mut known)).filter(|&distance| distance != INFINITE)
    }

    fn search(&self, position: u32, known: &mut ByPosition) -> u64 {
        let mut best = self.walk(position, self.target);
        for step in self.rules.moves() {
            let Some(divisor) = step.divisor() else { continue };
            let floor = position / divisor;
            for quotient in [floor, floor + 1].map(|near| near.max(self.reversed.lowest)) {
                let multiple = quotient.saturating_mul(divisor);
                // The walk to the multiple would already have passed a quotient that is no lower.
                if quotient >= position || multiple > self.rules.max() {
                    continue;
                }
                let to_quotient = self.walk(position, multiple).saturating_add(step.cost().into());
                if to_quotient < best {
                    best = best.min(to_quotient.saturating_add(self.recall(quotient, known)));
                }
            }
        }
        best
    }

    fn recall(&self, quotient: u32, known: &mut ByPosition) -> u64 {
        if let Some(&distance) = known.get(&quotient) {
            return distance;
        }
        let distance = self.search(quotient, known);
        // The map only saves time, so a lack of memory is no error.
        if known.try_reserve(1).is_err() {
            known.clear();
        }
        known.insert(quotient, distance);
        distance
    }

    fn walk(&self, from: u32, to: u32) -> u64 {
        let step_cost = if from < to { self.reversed.down } else { self.reversed.up };
        step_cost.map_or(INFINITE, u64::from).saturating_mul(from.abs_diff(to).into())
    }
}
