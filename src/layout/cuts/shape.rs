//! Where the arrays of a table of cuts lie.
//!
//! The regions' records come first, and their entries and patterns last. The arrays between them are
//! made of *words*, which are ranks, slots and numbers of regions or nodes. A word has two bytes, or
//! four in a *wide* table.

use crate::bytes::numbers::{bit_length, from_bytes};
use crate::format::{Fields, Header, Payload};
use crate::layout::public::Layout;
use crate::limits;
use crate::part::Part;

/// The number by which a header names this layout.
pub(crate) const NUMBER: u32 = 7;

pub(crate) const RECORD_BYTES: usize = 16;
/// So many zeros end the payload, so that a whole vector can be read from any pattern.
pub(crate) const PADDING_BYTES: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct CutShape {
    pub nodes: u32,
    pub regions: u32,
    pub widest_gate: u32,
    /// The number of entries that a node has in a region, which is 1 or 2.
    pub directions: u32,
    /// The length of all entries and patterns.
    body_bytes: u64,
    // These follow from the others.
    pub is_wide: bool,
    // Each array is given by the index of its first word in the payload.
    /// Each node's *address*, which is the slot of its home and then its rank.
    #[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "a lookup uses the offset"))]
    pub addresses: u32,
    /// What to add to a position, with wrapping, for the index of its address among pairs of words.
    pub address_offset: u32,
    /// The *minima* have a row for each bit of a slot. Row `r` splits the slots into runs of
    /// `2^(r + 1)`, and gives the least number from a slot to its run's middle.
    pub minima: u32,
    /// The three words of each region's outline.
    pub outlines: u32,
    /// The node that has each rank, counted from the first.
    pub ranked: u32,
}

/// The word with this index, in a table whose words have so many bytes.
#[inline(always)]
pub(super) fn word_of<const BYTES: usize>(payload: &[u8], index: u32) -> Option<u32> {
    payload.as_chunks::<BYTES>().0.get(index as usize).map(from_bytes)
}

impl CutShape {
    pub const fn from_header(header: &Header) -> Option<Self> {
        if header.version < 4 {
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
        let is_wide = nodes > u16::MAX as u64 || regions > u16::MAX as u64;
        let addresses = regions * RECORD_BYTES as u64 / if is_wide { 4 } else { 2 };
        let minima = addresses + 2 * nodes;
        let outlines = minima + bit_length(regions) as u64 * regions;
        let ranked = outlines + 3 * regions;
        Some(Self {
            nodes: nodes as u32,
            regions: regions as u32,
            widest_gate: widest_gate as u32,
            directions: directions as u32,
            body_bytes,
            is_wide,
            addresses: addresses as u32,
            address_offset: (addresses as u32 / 2).wrapping_sub(part.range.first),
            minima: minima as u32,
            outlines: outlines as u32,
            ranked: ranked as u32,
        })
    }

    pub const fn word_bytes(&self) -> usize {
        if self.is_wide { 4 } else { 2 }
    }

    #[inline(always)]
    pub fn word(&self, payload: &[u8], index: u32) -> Option<u32> {
        if self.is_wide { word_of::<4>(payload, index) } else { word_of::<2>(payload, index) }
    }

    /// The first byte of the entries and patterns.
    pub const fn body_at(&self) -> u64 {
        (self.ranked + self.nodes) as u64 * self.word_bytes() as u64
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
            bytes: self.body_at() + body_bytes + PADDING_BYTES as u64,
            size_limit: limits::DENSE_TABLE_BYTES,
            holds_every_pair: true,
        }
    }

    pub const fn layout(&self) -> Layout {
        Layout::Cuts { regions: self.regions, widest_gate: self.widest_gate }
    }
}
