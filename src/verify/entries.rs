//! Checks every value that a table of digits stores.
//!
//! Each is a distance on a ladder of multiplications, whatever the range. This works the ladder out
//! one rung at a time, in the plainest way, and compares.

use super::arithmetic::Arithmetic;
use super::report::VerifyError;
use crate::bytes::UNREACHABLE;
use crate::layout::digits::shape::{Costs, DigitShape, MATRIX_ENTRIES, Matrix};
use crate::limits;

/// Returns the number of entries.
pub(super) fn check_entries(
    arithmetic: &Arithmetic,
    shape: &DigitShape,
    payload: &[u8],
) -> Result<u64, VerifyError> {
    let expected = [matrices(arithmetic, 1), matrices(arithmetic, shape.chunk_digits)].concat();
    for (number, expected) in (0..).zip(expected) {
        let stored = shape.matrix(payload, number).entries();
        let differs = |&entry: &usize| stored[entry] != expected.entries()[entry];
        if let Some(entry) = (0..stored.len()).find(differs) {
            let index = u64::from(number * MATRIX_ENTRIES) + entry as u64;
            return Err(VerifyError::WrongEntry { index });
        }
    }
    Ok(shape.entry_count())
}

/// The matrix for each value of a chunk of `digits` digits.
fn matrices(arithmetic: &Arithmetic, digits: u32) -> Vec<Matrix> {
    let from_floor = last_rung(arithmetic, 0, digits);
    let from_above = last_rung(arithmetic, 1, digits);
    let as_stored = |cost: Option<u64>| match cost {
        Some(cost) if cost <= limits::DISTANCE.into() => cost as u32,
        _ => UNREACHABLE,
    };
    let costs_to = |position: usize| Costs {
        from_floor: as_stored(from_floor[position]),
        from_above: as_stored(from_above[position]),
    };
    let chunks = 0..from_floor.len() - 1;
    chunks
        .map(|chunk| Matrix { to_floor: costs_to(chunk), to_above: costs_to(chunk + 1) })
        .collect()
}

/// The costs of the steps from `source`, which is 0 or 1, to each position from 0 to `base^digits`
/// by exactly `digits` multiplications.
fn last_rung(arithmetic: &Arithmetic, source: u64, digits: u32) -> Vec<Option<u64>> {
    let base = arithmetic.base() as usize;
    let mut rung = vec![arithmetic.walk(source, 0), arithmetic.walk(source, 1)];
    for _ in 0..digits {
        let last = (rung.len() - 1) * base;
        let by_multiplying = |position: usize| {
            if position.is_multiple_of(base) { rung[position / base] } else { None }
        };
        rung = (0..=last).map(by_multiplying).collect();
        let mut step = |from: usize, to: usize| {
            let cost = arithmetic.walk(from as u64, to as u64);
            let by_stepping = rung[from].zip(cost).map(|(so_far, cost)| so_far + cost);
            rung[to] = rung[to].into_iter().chain(by_stepping).min();
        };
        for position in 0..last {
            step(position, position + 1);
        }
        for position in (0..last).rev() {
            step(position + 1, position);
        }
    }
    rung
}
