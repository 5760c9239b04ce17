//! The band layout by digits, for one multiplier `b`.
//!
//! A matrix holds the four costs from `q` and `q + 1` to `q * b^c + v` and the position after it,
//! by exactly `c` multiplications, which are left out of the costs. Those depend only on the chunk
//! `v` of `c` digits. Chaining the matrices for a target's low digits gives its band's cell.

use super::band::BandRules;
use super::bytes::{gap_value, number_at};
use crate::rules::Rules;

/// The most values of one chunk, and so the largest base.
pub(crate) const CHUNK_VALUES: u32 = 1024;

#[derive(Clone, Copy)]
pub(crate) struct DigitShape {
    pub rules: BandRules,
    pub base: u32,
    /// `None` for steps alone, which have one band.
    pub multiply_cost: Option<u32>,
    pub bands: u32,
    pub chunk_digits: u32,
    pub value_bits: u32,
}

impl DigitShape {
    /// `None` unless the rules have bands and at most one multiplier.
    pub const fn from_fields(rules: &Rules, fields: &[u64]) -> Option<Self> {
        let (&[bits @ (8 | 16 | 32), digits @ 1..=10], Some(band_rules)) =
            (fields, BandRules::of(rules))
        else {
            return None;
        };
        let (mut base, mut multiply_cost, mut index) = (2, None, 0);
        while index < rules.moves().len() {
            if let Some(factor) = rules.moves()[index].factor() {
                if multiply_cost.is_some() {
                    return None;
                }
                (base, multiply_cost) = (factor, Some(rules.moves()[index].cost()));
            }
            index += 1;
        }
        let (chunk_digits, value_bits) = (digits as u32, bits as u32);
        if base.saturating_pow(chunk_digits) > CHUNK_VALUES {
            return None;
        }
        let bands = match (multiply_cost, (rules.max() / band_rules.lowest).checked_ilog(base)) {
            (Some(_), Some(power)) => power + 1,
            _ => 1,
        };
        Some(Self { rules: band_rules, base, multiply_cost, bands, chunk_digits, value_bits })
    }

    pub const fn chunk_values(&self) -> u32 {
        self.base.pow(self.chunk_digits)
    }

    /// The matrices of single digits come first, and those of whole chunks from here.
    pub const fn first_chunk(&self) -> u32 {
        self.base
    }

    /// The costs to the floor from the floor and from above, then the same to the position above.
    /// No route is `u32::MAX`.
    pub const fn matrix(&self, payload: &[u8], number: u32) -> [u32; 4] {
        let (mut matrix, mut index, width) = ([0; 4], 0, self.value_bits as usize / 8);
        while index < 4 {
            let value = number_at(payload, (4 * number as usize + index) * width, width) as u32;
            matrix[index] = if value == gap_value(self.value_bits) { u32::MAX } else { value };
            index += 1;
        }
        matrix
    }

    pub const fn payload_bytes(&self) -> u64 {
        (self.base + self.chunk_values()) as u64 * self.value_bits as u64 / 2
    }
}
