//! Arithmetic on matrices, for the small tables that base 2 derives when a table is opened.

use crate::format::band::BandRules;

/// No route. Sums saturate to it.
pub(super) const NONE: u32 = u32::MAX;

pub(super) const fn least(a: u32, b: u32) -> u32 {
    if a < b { a } else { b }
}

/// The costs from the floor and from above it, one matrix further from the target.
pub(super) const fn apply(matrix: [u32; 4], [floor, above]: [u32; 2]) -> [u32; 2] {
    [
        least(matrix[0].saturating_add(floor), matrix[2].saturating_add(above)),
        least(matrix[1].saturating_add(floor), matrix[3].saturating_add(above)),
    ]
}

/// What every entry is a multiple of. Counting in it lets dear steps fit a byte.
pub(super) const fn unit(rules: &BandRules) -> u32 {
    let (mut a, mut b) = match (rules.up, rules.down) {
        (Some(up), Some(down)) => (up, down),
        (Some(only), None) | (None, Some(only)) => (only, 0),
        (None, None) => (0, 0),
    };
    while b > 0 {
        (a, b) = (b, a % b);
    }
    if a == 0 { 1 } else { a }
}
