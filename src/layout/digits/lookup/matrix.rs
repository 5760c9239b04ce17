//! Arithmetic on digit matrices, for the small arrays that a table derives when it is opened.
//!
//! An embedded table is opened while compiling, so everything here is `const`. Sums saturate, which
//! keeps `UNREACHABLE` as it is.

use crate::bytes::UNREACHABLE;
use crate::layout::digits::shape::{Costs, Matrix};
use crate::rules::band::BandRules;

/// The costs before any digit is read, when the floor is where the route ends.
pub(super) const ENDING_AT_FLOOR: Costs = Costs { from_floor: 0, from_above: UNREACHABLE };
/// The same, when the route ends at the position above the floor.
pub(super) const ENDING_ABOVE: Costs = Costs { from_floor: UNREACHABLE, from_above: 0 };

pub(super) const fn least(a: u32, b: u32) -> u32 {
    if a < b { a } else { b }
}

/// Takes the costs to the target one matrix further away from it.
pub(super) const fn apply(matrix: Matrix, onwards: Costs) -> Costs {
    let Matrix { to_floor, to_above } = matrix;
    Costs {
        from_floor: least(
            to_floor.from_floor.saturating_add(onwards.from_floor),
            to_above.from_floor.saturating_add(onwards.from_above),
        ),
        from_above: least(
            to_floor.from_above.saturating_add(onwards.from_floor),
            to_above.from_above.saturating_add(onwards.from_above),
        ),
    }
}

/// The greatest common divisor of the steps' costs, or 1 if they are free. Every entry of a matrix
/// is a multiple of this *unit*, so counting in units lets dear steps fit a byte.
pub(super) const fn unit(rules: &BandRules) -> u32 {
    let mut divisor = if let Some(up) = rules.up { up } else { 0 };
    let mut other = if let Some(down) = rules.down { down } else { 0 };
    while other > 0 {
        let remainder = divisor % other;
        divisor = other;
        other = remainder;
    }
    if divisor == 0 { 1 } else { divisor }
}
