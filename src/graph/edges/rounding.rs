//! Makes whole numbers of costs that have fractions.
//!
//! Such a cost is a float until the decimals are chosen, which takes all the costs. The *exact*
//! costs are kept even then, since only the search can tell whether the distances fit. If they do
//! not, the generator drops a decimal and rounds again.

#![cfg_attr(not(feature = "stream"), allow(dead_code, reason = "only readers have such costs"))]

use std::collections::TryReserveError;

use super::{EdgeError, Edges};
use crate::limits;
use crate::memory::with_room;
use crate::units::ROUNDING_PARTS;

/// By default, the median cost is kept to five significant digits at most.
const LEAST_OF_SIX_DIGITS: f64 = 100_000.0;
/// A float that stands for a short decimal, or for a sum or a product of such, is off by less than
/// this share. So 0.145 times 100 is a half and goes up, and 0.1 plus 0.2 has one decimal.
const NOISE: f64 = 4.0 * f64::EPSILON;

/// Ten to the power of `decimals`, which is exact up to the limit.
pub(crate) fn power_of_ten(decimals: u32) -> f64 {
    10_u64.pow(decimals) as f64
}

/// The nearest whole number. A half goes up.
pub(crate) fn nearest(product: f64) -> f64 {
    (product + product * NOISE).round()
}

/// By how much a cost was changed, in [`ROUNDING_PARTS`] of one, and rounded up.
#[inline]
pub(crate) fn rounding_of(product: f64, kept: u32) -> u32 {
    let change = (product - f64::from(kept)).abs() - product * NOISE;
    (change * f64::from(ROUNDING_PARTS)).ceil() as u32
}

fn out_of_memory(_: TryReserveError) -> EdgeError {
    EdgeError { message: "the costs do not fit in memory".into() }
}

impl Edges {
    pub(crate) fn exact_cost(&self, number: usize) -> f64 {
        let as_kept = || f64::from(self.moves[number].cost) / power_of_ten(self.units.decimals);
        self.exact_costs.get(number).copied().unwrap_or_else(as_kept)
    }

    /// The cost that the move keeps is set once the decimals are chosen.
    #[inline]
    pub(crate) fn set_exact_cost(&mut self, number: usize, cost: f64) -> Result<(), EdgeError> {
        self.list_exact_costs(number + 1)?;
        self.exact_costs[number] = cost;
        Ok(())
    }

    #[inline]
    fn list_exact_costs(&mut self, count: usize) -> Result<(), EdgeError> {
        let listed = self.exact_costs.len();
        self.exact_costs.try_reserve(count.saturating_sub(listed)).map_err(out_of_memory)?;
        (listed..count).for_each(|number| self.exact_costs.push(self.exact_cost(number)));
        Ok(())
    }

    /// Rounds the costs to the decimals that were asked for, or else to the default. Each cost is
    /// within the limit with those that were asked for, or else with none.
    pub(crate) fn choose_decimals(&mut self, asked: Option<u32>) -> Result<(), EdgeError> {
        if self.exact_costs.is_empty() && asked.is_none() {
            return Ok(());
        }
        self.list_exact_costs(self.moves.len())?;
        self.may_drop_decimals = asked.is_none();
        self.round_to(asked.map_or_else(|| default_decimals(&self.exact_costs), Ok)?);
        Ok(())
    }

    /// Whether the generator may have to call [`drop_decimal`](Self::drop_decimal).
    pub(crate) fn may_need_fewer_decimals(&self) -> bool {
        let total = || self.moves.iter().map(|listed| u64::from(listed.cost)).sum::<u64>();
        self.may_drop_decimals && self.units.decimals > 0 && total() > limits::DISTANCE.into()
    }

    pub(crate) fn drop_decimal(&mut self) -> Result<(), EdgeError> {
        self.list_exact_costs(self.moves.len())?;
        self.round_to(self.units.decimals - 1);
        Ok(())
    }

    fn round_to(&mut self, decimals: u32) {
        let factor = power_of_ten(decimals);
        self.units.decimals = decimals;
        self.units.rounding = 0;
        for (listed, &exact) in self.moves.iter_mut().zip(&self.exact_costs) {
            // A free move would change which routes are shortest, and how many there are.
            listed.cost = (nearest(exact * factor) as u32).max((exact > 0.0).into());
            self.units.rounding = self.units.rounding.max(rounding_of(exact * factor, listed.cost));
        }
    }
}

/// The fewest decimals that hold every cost exactly, but no more than the median needs, or than
/// keeps the highest within the limit.
fn default_decimals(costs: &[f64]) -> Result<u32, EdgeError> {
    let mut positive = with_room(costs.len()).map_err(out_of_memory)?;
    positive.extend(costs.iter().copied().filter(|&cost| cost > 0.0));
    let Some(last) = positive.len().checked_sub(1) else { return Ok(0) };
    let (_, &mut median, _) = positive.select_nth_unstable_by(last / 2, f64::total_cmp);
    let highest = positive.iter().copied().fold(0.0, f64::max);
    let are_enough = |&decimals: &u32| {
        let factor = power_of_ten(decimals);
        let is_exact = |&cost: &f64| rounding_of(cost * factor, nearest(cost * factor) as u32) == 0;
        let next_median = median * factor * 10.0;
        next_median + next_median * NOISE >= LEAST_OF_SIX_DIGITS
            || nearest(highest * factor * 10.0) > limits::COST.into()
            || positive.iter().all(is_exact)
    };
    (0..=limits::DECIMALS).find(are_enough).ok_or_else(|| {
        let limit = limits::DECIMALS;
        let message = format!(
            "the costs are too small: their median is {median:e}, and the limit is {limit} decimals"
        );
        EdgeError { message }
    })
}
