//! Composes the stored matrices of single digits into those of whole runs.
//!
//! An entry here is one byte, and counts [units](super::super::matrix::unit). An embedded table is
//! opened while compiling, so everything is `const`, and each matrix takes one step from another.

use crate::bytes::UNREACHABLE;
use crate::layout::digits::lookup::matrix::{ENDING_ABOVE, ENDING_AT_FLOOR, apply, least};
use crate::layout::digits::shape::{DigitShape, Matrix};

pub(super) const MOST_END_VALUES: usize = 1 << 10;
pub(super) const MOST_MIDDLE_VALUES: usize = 1 << 7;
pub(super) const MOST_MIDDLE_RUNS: usize = 4;
/// This entry is a gap, and so is any sum that reaches it. Two of them still fit a byte.
pub(super) const GAP: u32 = 127;

/// The number of digits in each kind of run. Together they have one for each band.
pub(super) struct Lengths {
    pub first: u32,
    pub middle: u32,
    pub middle_runs: u32,
    pub last: u32,
}

impl Lengths {
    /// Gives `None` if the runs cannot hold so many digits of this base.
    pub const fn new(shape: &DigitShape) -> Option<Self> {
        let longest_end = (MOST_END_VALUES as u32).ilog(shape.base);
        let longest_middle = (MOST_MIDDLE_VALUES as u32).ilog(shape.base);
        let left_over = shape.bands.saturating_sub(2 * longest_end);
        if left_over > longest_middle * MOST_MIDDLE_RUNS as u32 {
            return None;
        }
        let middle = least(left_over, longest_middle);
        let middle_runs = if left_over == 0 { 0 } else { left_over.div_ceil(middle) };
        let in_ends = shape.bands - middle_runs * middle;
        Some(Self { first: in_ends / 2, middle, middle_runs, last: in_ends.div_ceil(2) })
    }
}

/// For each value of a run, the entries of its matrix in the order of a file.
#[derive(Clone, Copy)]
pub(super) struct Matrices {
    /// The route ends at the floor, so the first run needs only that half of its matrix. The spare
    /// item lets a gather read four bytes at the last value.
    pub first: [[u8; 2]; MOST_END_VALUES + 1],
    pub middle: [[u8; 4]; MOST_MIDDLE_VALUES],
    /// The band's high end is the floor before the last digit. So in the last run, the costs from
    /// the floor leave that digit out.
    pub last: [[u8; 4]; MOST_END_VALUES],
}

impl Matrices {
    pub const BLANK: Self = Self {
        first: [[0; 2]; MOST_END_VALUES + 1],
        middle: [[0; 4]; MOST_MIDDLE_VALUES],
        last: [[0; 4]; MOST_END_VALUES],
    };

    /// Gives false if the entries of some pair could add up to a gap.
    pub const fn fill(
        &mut self,
        shape: &DigitShape,
        payload: &[u8],
        unit: u32,
        lengths: &Lengths,
    ) -> bool {
        let mut composer = Composer { shape, payload, unit, highest: 0 };
        // The room of the last run is free as yet, and holds whole matrices.
        let highest_first = composer.fill(&mut self.last, lengths.first, lengths.first);
        let mut value = 0;
        while value < shape.base.pow(lengths.first) as usize {
            let [from_floor, from_above, ..] = self.last[value];
            self.first[value] = [from_floor, from_above];
            value += 1;
        }
        let highest_middle = composer.fill(&mut self.middle, lengths.middle, lengths.middle);
        let highest_last = composer.fill(&mut self.last, lengths.last, lengths.last - 1);
        highest_first + lengths.middle_runs * highest_middle + highest_last < GAP
    }
}

struct Composer<'a> {
    shape: &'a DigitShape,
    payload: &'a [u8],
    unit: u32,
    /// The highest entry of the current run that stands for a route, or `GAP` if one did not fit.
    highest: u32,
}

impl Composer<'_> {
    /// Fills in the matrices for a run of `digits`, of which the costs from the floor read only
    /// `floor_digits`. It returns their highest entry.
    const fn fill(&mut self, matrices: &mut [[u8; 4]], digits: u32, floor_digits: u32) -> u32 {
        self.highest = 0;
        matrices[0] = self.narrow(Matrix { to_floor: ENDING_AT_FLOOR, to_above: ENDING_ABOVE });
        let mut digits_read = 0;
        while digits_read < digits {
            let shorter_values = self.shape.base.pow(digits_read) as usize;
            // Digit 0 comes last, because its matrices replace the shorter ones.
            let mut digit = self.shape.base;
            while digit > 0 {
                digit -= 1;
                let of_digit = self.shape.matrix(self.payload, digit);
                let mut shorter = 0;
                while shorter < shorter_values {
                    let before = self.widen(matrices[shorter]);
                    let mut to_floor = apply(of_digit, before.to_floor);
                    let mut to_above = apply(of_digit, before.to_above);
                    if digits_read == floor_digits {
                        to_floor.from_floor = before.to_floor.from_floor;
                        to_above.from_floor = before.to_above.from_floor;
                    }
                    let value = digit as usize * shorter_values + shorter;
                    matrices[value] = self.narrow(Matrix { to_floor, to_above });
                    shorter += 1;
                }
            }
            digits_read += 1;
        }
        self.highest
    }

    const fn widen(&self, entries: [u8; 4]) -> Matrix {
        Matrix::from_entries([
            self.cost(entries[0]),
            self.cost(entries[1]),
            self.cost(entries[2]),
            self.cost(entries[3]),
        ])
    }

    const fn cost(&self, entry: u8) -> u32 {
        if entry as u32 == GAP { UNREACHABLE } else { self.unit.saturating_mul(entry as u32) }
    }

    const fn narrow(&mut self, matrix: Matrix) -> [u8; 4] {
        let costs = matrix.entries();
        [self.entry(costs[0]), self.entry(costs[1]), self.entry(costs[2]), self.entry(costs[3])]
    }

    const fn entry(&mut self, cost: u32) -> u8 {
        if cost == UNREACHABLE {
            return GAP as u8;
        }
        let units = least(cost / self.unit, GAP);
        if units > self.highest {
            self.highest = units;
        }
        units as u8
    }
}
