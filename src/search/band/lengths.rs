//! Finds out whether any distance of a band table is past the limit.
//!
//! A table stores only the distances at the ends of its bands, but a start between them may be
//! further from the target than either. Checking every band for that is slow, so a cheap bound
//! first says whether it is needed at all.

use super::bands::{Bands, Multiplier};
use super::waypoints::{INFINITE, Waypoint};
use super::windows::Cell;
use crate::limits;
use crate::pair::Pair;
use crate::rules::band::BandEnds;
use crate::span::Span;
use crate::task::GenerateError;

impl Bands {
    /// Checks the starts above their target. Of those, the whole range is the longest walk down.
    pub fn check_walk_down(&self) -> Result<(), GenerateError> {
        let Span { first: min, last: max } = self.range;
        let walk = self.steps.down_to(max, Waypoint { position: min, distance: 0 });
        if is_too_long(walk) {
            Err(self.too_long(Pair { start: max, target: min }))
        } else {
            Ok(())
        }
    }

    /// This is false only if no start below its target can be past the limit.
    pub fn may_be_too_long(&self) -> bool {
        let step_costs = || [self.rules.up, self.rules.down].into_iter().flatten().map(u64::from);
        let cheapest_step = step_costs().min().unwrap_or(0);
        let dearest_step = step_costs().max().unwrap_or(0);
        let Span { first: min, last: max } = self.range;
        let width = u64::from(max - min);

        // A shortest route visits no position twice.
        let multiplier_costs = self.multipliers.iter().map(|multiplier| multiplier.cost.into());
        let by_any_route = multiplier_costs.fold(dearest_step, u64::max) * width;
        let by_walking_up = self.rules.up.map(|up| u64::from(up) * width);
        // A start can walk to an end of its band, which is no wider than the first, and then
        // multiply with a few steps after each multiplication.
        let by_multiplying = match self.multipliers[..] {
            [] => Some(by_walking_up.unwrap_or(0)),
            [Multiplier { factor, cost }] if self.rules.lowest == 1 => {
                let walk = cheapest_step * u64::from(max - max / factor);
                let each_multiplication = u64::from(cost) + u64::from(factor) * dearest_step;
                Some(walk + (self.count() as u64 + 1) * each_multiplication)
            }
            _ => None,
        };
        let bounds = [by_walking_up, by_multiplying].into_iter().flatten();
        is_too_long(bounds.fold(by_any_route, u64::min))
    }

    /// Checks every start below one target.
    pub fn check_lengths(&self, target: u32, column: &[Cell]) -> Result<(), GenerateError> {
        match column.iter().find_map(|cell| self.start_too_far(&cell.ends)) {
            Some(start) => Err(self.too_long(Pair { start, target })),
            None => Ok(()),
        }
    }

    /// A start in the band, or 0 beside it, whose distance is past the limit.
    fn start_too_far(&self, ends: &BandEnds<Waypoint>) -> Option<u32> {
        let low = ends.low.position;
        let high = ends.high.position;
        if high < low {
            return None;
        }
        // The longest distance is at an end, next to one, or where the two walks cost the same.
        let mut last_going_down = low;
        let mut first_going_up = high;
        while first_going_up - last_going_down > 1 {
            let middle = last_going_down.midpoint(first_going_up);
            if self.steps.down_to(middle, ends.low) < self.steps.up_to(middle, ends.high) {
                last_going_down = middle;
            } else {
                first_going_up = middle;
            }
        }
        let lowest = if low == 1 { self.range.first } else { low };
        let after_low = high.min(low + 1);
        let before_high = low.max(high - 1);
        [lowest, low, after_low, last_going_down, first_going_up, before_high, high]
            .into_iter()
            .find(|&start| is_too_long(ends.distance(self.steps, start)))
    }

    fn too_long(&self, pair: Pair) -> GenerateError {
        let Pair { start, target } = self.rules.orient(pair);
        GenerateError::DistanceTooLong { start, target }
    }
}

fn is_too_long(distance: u64) -> bool {
    distance > limits::DISTANCE.into() && distance != INFINITE
}
