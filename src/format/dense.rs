//! The dense layout: one bit-packed distance per pair, start by start.

use crate::rules::Rules;

#[derive(Clone, Copy)]
pub(crate) struct DenseShape {
    pub min: u32,
    pub positions: u64,
    pub value_bits: u32,
}

impl DenseShape {
    pub const fn new(rules: &Rules, value_bits: u32) -> Self {
        Self { min: rules.min(), positions: rules.positions() as u64, value_bits }
    }

    /// The stored value that stands for an unreachable target.
    #[inline]
    pub const fn gap_value(&self) -> u32 {
        u32::MAX >> (32 - self.value_bits)
    }

    /// Where the value of a pair within the range begins.
    #[inline]
    pub const fn first_bit(&self, start: u32, target: u32) -> u64 {
        let cell = (start - self.min) as u64 * self.positions + (target - self.min) as u64;
        cell * self.value_bits as u64
    }

    pub const fn payload_bytes(&self) -> u64 {
        (self.positions * self.positions * self.value_bits as u64).div_ceil(8)
    }
}
