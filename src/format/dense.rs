//! The dense layout: one bit-packed distance per pair, line by line.

use super::part::Part;
use crate::limits;

#[derive(Clone, Copy)]
pub(crate) struct DenseShape {
    pub part: Part,
    pub value_bits: u32,
}

impl DenseShape {
    pub const fn from_fields(part: Part, fields: &[u64]) -> Option<Self> {
        match *fields {
            [bits @ 1..=32] if part.range.len() <= limits::VISITED_POSITIONS as u64 => {
                Some(Self { part, value_bits: bits as u32 })
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub const fn first_bit(&self, line: u32, place: u32) -> u64 {
        (line as u64 * self.part.range.len() + place as u64) * self.value_bits as u64
    }

    pub const fn payload_bytes(&self) -> u64 {
        (self.part.pairs() * self.value_bits as u64).div_ceil(8)
    }
}
