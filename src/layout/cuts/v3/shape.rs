//! Where the arrays of a table of packed cuts lie.

use crate::bytes::numbers::bit_length;
use crate::format::{Fields, Header, Payload};
use crate::layout::public::Layout;
use crate::limits;

/// The number by which a header names this layout.
pub(crate) const NUMBER: u32 = 6;

pub(crate) const REGION_BYTES: usize = 16;
/// So many zeros end the payload.
const PADDING_BYTES: u64 = 64;

#[derive(Clone, Copy)]
pub(crate) struct PackedCutShape {
    /// The position of the first node.
    pub min: u32,
    pub regions: u32,
    pub widest_gate: u32,
    /// The number of entries that a node has in a region, which is 1 or 2.
    pub directions: u32,
    /// The length of all entries and patterns.
    body_bytes: u64,
    // These follow from the others.
    /// The width of a region's number, and of its slot.
    pub region_bits: u32,
    pub rank_bits: u32,
    /// The first bit of the addresses.
    pub addresses_at: u64,
    /// The first bit of the minima.
    pub minima_at: u64,
    /// The first byte of the entries and patterns.
    body_at: u64,
}

impl PackedCutShape {
    pub const fn from_header(header: &Header) -> Option<Self> {
        const WIDEST: u64 = limits::GATE as u64;
        const LONGEST: u64 = limits::DENSE_TABLE_BYTES;
        let &[regions, widest_gate @ 1..=WIDEST, directions @ 1..=2, body_bytes @ ..=LONGEST] =
            header.fields.as_slice()
        else {
            return None;
        };
        if header.version != 3 {
            return None;
        }
        let part = header.stored_part();
        let nodes = part.range.len();
        if !part.is_whole() || nodes > limits::VISITED_POSITIONS as u64 {
            return None;
        }
        if regions == 0 || regions >= 2 * nodes {
            return None;
        }
        let region_bits = bit_length(regions);
        let rank_bits = bit_length(nodes);
        let addresses_at = 8 * REGION_BYTES as u64 * regions;
        let address_bits = nodes * (region_bits + rank_bits) as u64;
        let minima_at = (addresses_at + address_bits).next_multiple_of(8);
        let row_bits = regions * region_bits as u64;
        Some(Self {
            min: part.range.first,
            regions: regions as u32,
            widest_gate: widest_gate as u32,
            directions: directions as u32,
            body_bytes,
            region_bits,
            rank_bits,
            addresses_at,
            minima_at,
            body_at: (minima_at + region_bits as u64 * row_bits).div_ceil(8),
        })
    }

    pub const fn payload(&self) -> Payload {
        let Self { regions, widest_gate, directions, body_bytes, .. } = *self;
        Payload {
            layout_number: NUMBER,
            fields: Fields::of(&[
                regions as u64,
                widest_gate as u64,
                directions as u64,
                body_bytes,
            ]),
            bytes: self.body_at + body_bytes + PADDING_BYTES,
            size_limit: limits::DENSE_TABLE_BYTES,
            holds_every_pair: true,
        }
    }

    pub const fn layout(&self) -> Layout {
        Layout::Cuts { regions: self.regions, widest_gate: self.widest_gate }
    }
}
