//! Lookups in any base, with any small costs.
//!
//! A pair reads the target's digits up to the one that leads to its band's low end. Zeros at the
//! low end change no cost, so every pair of a table can read as many digits as the furthest. They
//! are split into *runs*, and opening the table composes the matrix for each value of a run. The
//! first and the last run cover a range of up to a million. A wider one has middle runs too.
//!
//! A single lookup takes its digits from the fraction of `k / P`, where `P` is the product of the
//! next band. Multiplying a fraction by a power of the base lifts that many digits above its point.
//! Costs are added in 64 bits, so a move that the rules lack can simply be too dear to take.
//!
//! As in the manual, `n` is the start and `k` the target, after any reversal.

mod bands;
mod matrices;

use core::hint::select_unpredictable;
use core::num::NonZeroU32;

use super::chain::{apply, costs_in, matrix_in};
use crate::bytes::UNREACHABLE;
use crate::kernel::vector::Vector;
use crate::layout::digits::shape::{Costs, DigitShape, Matrix};
use crate::layout::shared::walks::Price;
use crate::rules::band::{BandEnds, BandRules};
use bands::Bands;
use matrices::{GAP, Lengths, MOST_END_VALUES, MOST_MIDDLE_RUNS, MOST_MIDDLE_VALUES, Matrices};

#[derive(Clone, Copy)]
pub(super) struct Runs {
    matrices: Matrices,
    bands: Bands,
    // How many values each kind of run can take.
    first_values: u64,
    middle_values: u64,
    last_values: u64,
    middle_runs: usize,
    /// For each middle run from the lowest, how many values all the runs above it can take.
    values_above_middle: [u64; MOST_MIDDLE_RUNS],
    values_above_first: u64,
    /// What an entry of the matrices counts in.
    unit: Price,
    /// The cost for each sum of two entries.
    costs_of_sums: [u32; 1 << u8::BITS],
    up: u64,
    down: u64,
    /// The low end is one step nearer than the start below the band, and multiplies once more than
    /// the high end. This is what those two come to, and it may wrap below 0.
    low_end_extra: u64,
}

/// A number with 64 bits after its point.
struct Fixed {
    whole: u64,
    fraction: u64,
}

#[inline(always)]
fn times(fraction: u64, factor: u64) -> Fixed {
    let product = u128::from(fraction) * u128::from(factor);
    Fixed { whole: (product >> u64::BITS) as u64, fraction: product as u64 }
}

impl Runs {
    pub const BLANK: Self = Self {
        matrices: Matrices::BLANK,
        bands: Bands::BLANK,
        first_values: 0,
        middle_values: 0,
        last_values: 0,
        middle_runs: 0,
        values_above_middle: [0; MOST_MIDDLE_RUNS],
        values_above_first: 0,
        unit: Price::new(None),
        costs_of_sums: [0; 1 << u8::BITS],
        up: 0,
        down: 0,
        low_end_extra: 0,
    };

    /// Gives false if the costs do not fit a byte, or the base is too large for the range. It works
    /// in place, because each copy of so large a value would take that much more of the stack.
    pub const fn fill(&mut self, shape: &DigitShape, payload: &[u8], unit: u32, max: u32) -> bool {
        let base = shape.base as u64;
        // A fraction is too large by up to `k / 2^64`, which must not reach its last digit. The
        // reciprocal of a power of two is exact.
        if !base.is_power_of_two() && base.pow(shape.bands).checked_mul(max as u64).is_none() {
            return false;
        }
        let Some(multiply) = shape.multiply_cost else { return false };
        let Some(lengths) = Lengths::new(shape) else { return false };
        self.bands.fill(base, multiply);
        self.count_values(shape, &lengths);
        self.set_costs(&shape.rules, unit, multiply);
        self.matrices.fill(shape, payload, unit, &lengths)
    }

    const fn count_values(&mut self, shape: &DigitShape, lengths: &Lengths) {
        let base = shape.base as u64;
        self.first_values = base.pow(lengths.first);
        self.middle_values = base.pow(lengths.middle);
        self.last_values = base.pow(lengths.last);
        self.middle_runs = lengths.middle_runs as usize;
        let mut digits_above = shape.bands - lengths.first;
        self.values_above_first = base.pow(digits_above);
        let mut run = 0;
        while run < self.middle_runs {
            digits_above -= lengths.middle;
            self.values_above_middle[run] = base.pow(digits_above);
            run += 1;
        }
    }

    const fn set_costs(&mut self, rules: &BandRules, unit: u32, multiply: u32) {
        self.unit = Price::new(Some(unit)).at_most(GAP - 1);
        self.up = cost_of_step(rules.up);
        self.down = cost_of_step(rules.down);
        self.low_end_extra = (multiply as u64).wrapping_sub(self.down);
        let mut sum = 0;
        while sum < self.costs_of_sums.len() as u32 {
            let cost = if sum < GAP { unit.saturating_mul(sum) } else { UNREACHABLE };
            self.costs_of_sums[sum as usize] = cost;
            sum += 1;
        }
    }

    #[inline(always)]
    pub const fn has_middle(&self) -> bool {
        self.middle_runs > 0
    }

    /// Both ends lie in the range, and `k` is at most the last multiple of the base.
    #[inline(always)]
    pub fn distance(&self, n: u32, k: u32) -> u32 {
        if n == 0 && k == 0 {
            return 0;
        }
        // From 0, a route must first step to 1.
        let first_step = if n == 0 { self.up } else { 0 };
        let rest =
            self.distance_above_zero::<true>(NonZeroU32::new(n).unwrap_or(NonZeroU32::MIN), k);
        rest.saturating_add(first_step).min(UNREACHABLE.into()) as u32
    }

    /// The result is at least `UNREACHABLE` if there is no route. Without `MAY_HAVE_MIDDLE`, the
    /// table must have no middle runs.
    #[inline(always)]
    pub fn distance_above_zero<const MAY_HAVE_MIDDLE: bool>(&self, n: NonZeroU32, k: u32) -> u64 {
        // A start above the target gets band 0, whose high end is the target itself.
        let band = self.bands.of_ratio(k / n);
        let n = u64::from(n.get());
        let k = u64::from(k);

        let below = times(band.next_reciprocal, k);
        let steps_to_below = n.wrapping_sub(below.whole);
        let to_low = steps_to_below.wrapping_mul(self.down).wrapping_add(self.low_end_extra);
        let cell = self.cell::<MAY_HAVE_MIDDLE>(below.fraction);
        let by_low = to_low.wrapping_add(cell.low.into());

        // The 1 makes up for the reciprocal's being too small.
        let high = times(band.reciprocal, k + 1).whole;
        // On the way down, both the steps and their cost are negative.
        let step_cost = select_unpredictable(n > k, self.down.wrapping_neg(), self.up);
        let to_high = high.wrapping_sub(n).wrapping_mul(step_cost);
        let by_high = to_high.wrapping_add(cell.high.into());

        by_high.min(by_low).wrapping_add(band.multiplications)
    }

    /// What the steps from each end of the band cost, for the digits of a fraction.
    #[inline(always)]
    fn cell<const MAY_HAVE_MIDDLE: bool>(&self, digits: u64) -> BandEnds<u32> {
        let Matrices { first, middle, last } = &self.matrices;
        let last_run = times(digits, self.last_values);
        let lowest_digits = if MAY_HAVE_MIDDLE {
            digits.wrapping_mul(self.values_above_first)
        } else {
            last_run.fraction
        };
        let first_value = times(lowest_digits, self.first_values).whole as usize;
        let first_run = &first[first_value % MOST_END_VALUES];
        let mut units = Costs { from_floor: first_run[0].into(), from_above: first_run[1].into() };
        if MAY_HAVE_MIDDLE {
            for &values_above in self.values_above_middle.iter().take(self.middle_runs) {
                let value = times(digits.wrapping_mul(values_above), self.middle_values).whole;
                units = apply_entries(&middle[value as usize % MOST_MIDDLE_VALUES], units);
            }
            units.from_floor = Ord::min(units.from_floor, GAP);
            units.from_above = Ord::min(units.from_above, GAP);
        }
        let units = apply_entries(&last[last_run.whole as usize % MOST_END_VALUES], units);
        let cost_of = |sum: u32| self.costs_of_sums[usize::from(sum as u8)];
        BandEnds { high: cost_of(units.from_floor), low: cost_of(units.from_above) }
    }

    /// The same for a vector of pairs, in a table without middle runs. Here `digits` is a whole
    /// number, with a digit for each band.
    #[inline(always)]
    pub fn cells<V: Vector, const SATURATE: bool>(&self, digits: V) -> BandEnds<V> {
        let first_values = digits.splat(self.first_values as u32);
        let last_value = digits.div(first_values);
        let first_value = digits.sub(last_value.mul(first_values));
        let first = costs_in(first_value.gather(self.matrices.first.as_flattened()));
        // `gather` counts in units of two bytes.
        let last = matrix_in(last_value.add(last_value).gather(self.matrices.last.as_flattened()));
        let units = apply::<V, false>(last, first);
        BandEnds {
            high: self.unit.times::<V, SATURATE>(units.from_floor),
            low: self.unit.times::<V, SATURATE>(units.from_above),
        }
    }
}

const fn cost_of_step(cost: Option<u32>) -> u64 {
    match cost {
        Some(cost) => cost as u64,
        None => UNREACHABLE as u64,
    }
}

/// By reference each entry is one load, where a copy would be taken apart with shifts.
#[inline(always)]
fn apply_entries(entries: &[u8; 4], onwards: Costs) -> Costs {
    let entry = |index: usize| u32::from(entries[index]);
    apply::<u32, false>(Matrix::from_entries([entry(0), entry(1), entry(2), entry(3)]), onwards)
}
