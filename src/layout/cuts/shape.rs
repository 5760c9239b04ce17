//! Where the arrays of a table of cuts lie, and the record of one region.

use crate::bytes::numbers::bit_length;
use crate::format::{Fields, Header, Payload};
use crate::layout::public::Layout;
use crate::limits;
use crate::part::Part;

/// The number by which a header names this layout.
pub(crate) const NUMBER: u32 = 6;

pub(crate) const REGION_BYTES: usize = 16;
/// So many zeros end the payload, so that a whole vector can be read from any pattern.
const PADDING_BYTES: u64 = 64;

#[derive(Clone, Copy)]
pub(crate) struct CutShape {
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
    /// The first bit of the nodes' *addresses*, each the slot of a home and then a rank.
    pub addresses_at: u64,
    /// The first bit of the *minima*, which have a row for each bit of a slot. Row `r` splits the
    /// slots into runs of `2^(r + 1)`, and gives the least number from a slot to its run's middle.
    pub minima_at: u64,
    /// The first byte of the entries and patterns.
    pub body_at: u64,
}

impl CutShape {
    pub const fn from_header(header: &Header) -> Option<Self> {
        if header.version < 3 {
            return None;
        }
        Self::from_fields(header.stored_part(), header.fields.as_slice())
    }

    pub const fn from_fields(part: Part, fields: &[u64]) -> Option<Self> {
        const WIDEST: u64 = limits::GATE as u64;
        const LONGEST: u64 = limits::DENSE_TABLE_BYTES;
        let &[regions, widest_gate @ 1..=WIDEST, directions @ 1..=2, body_bytes @ ..=LONGEST] =
            fields
        else {
            return None;
        };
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

/// Where a region's entries and patterns lie, and how wide their parts are.
#[derive(Clone, Copy, Default)]
pub(crate) struct RegionRecord {
    /// The bit of the payload at which the entries end and the patterns begin.
    pub patterns_at: u64,
    /// The number of nodes in the gate.
    pub gate: u16,
    /// One more than the highest rank in the region.
    pub end_rank: u32,
    pub least_bits: u8,
    pub pattern_bits: u8,
    /// The width of a value in a pattern. All ones is a gap.
    pub value_bits: u8,
}

impl RegionRecord {
    #[inline(always)]
    pub fn from_bytes(bytes: &[u8; REGION_BYTES]) -> Self {
        let all = u128::from_le_bytes(*bytes);
        Self {
            patterns_at: all as u64 & ((1 << 48) - 1),
            gate: (all >> 48) as u16,
            end_rank: (all >> 64) as u32,
            least_bits: bytes[12],
            pattern_bits: bytes[13],
            value_bits: bytes[14],
        }
    }

    #[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "only the generator writes"))]
    pub fn to_bytes(self) -> [u8; REGION_BYTES] {
        let mut bytes = [0; REGION_BYTES];
        bytes[..6].copy_from_slice(&self.patterns_at.to_le_bytes()[..6]);
        bytes[6..8].copy_from_slice(&self.gate.to_le_bytes());
        bytes[8..12].copy_from_slice(&self.end_rank.to_le_bytes());
        bytes[12..15].copy_from_slice(&[self.least_bits, self.pattern_bits, self.value_bits]);
        bytes
    }
}
