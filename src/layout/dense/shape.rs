//! Where the distance of each pair lies in a dense table.

use crate::format::{Fields, Header, Payload};
use crate::layout::public::Layout;
use crate::limits;
use crate::part::{Coordinates, Part};

/// The number by which a header names this layout.
pub(crate) const NUMBER: u32 = 3;

#[derive(Clone, Copy)]
pub(crate) struct DenseShape {
    pub part: Part,
    pub value_bits: u32,
}

impl DenseShape {
    pub const fn from_header(header: &Header) -> Option<Self> {
        let part = header.stored_part();
        let &[value_bits @ 1..=32] = header.fields.as_slice() else { return None };
        if part.range.len() > limits::VISITED_POSITIONS as u64 {
            return None;
        }
        Some(Self { part, value_bits: value_bits as u32 })
    }

    pub const fn payload(&self) -> Payload {
        Payload {
            layout_number: NUMBER,
            fields: Fields::of(&[self.value_bits as u64]),
            bytes: (self.part.pairs() * self.value_bits as u64).div_ceil(8),
            size_limit: limits::DENSE_TABLE_BYTES,
            holds_every_pair: false,
        }
    }

    pub const fn layout(&self) -> Layout {
        Layout::Dense { value_bits: self.value_bits }
    }

    /// Where a pair's value begins in the payload.
    #[inline(always)]
    pub const fn first_bit(&self, at: Coordinates) -> u64 {
        let pairs_before = at.anchor as u64 * self.part.range.len() + at.place as u64;
        pairs_before * self.value_bits as u64
    }
}
