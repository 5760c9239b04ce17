//! Where the entries and the records of a table of hubs lie.
//!
//! The entries come first, and the records after them. Places are counted in *blocks* of 32 bytes.

use crate::bytes::numbers::{all_ones, bit_length};
use crate::format::{Fields, Header, Payload};
use crate::layout::public::Layout;
use crate::limits;
use crate::part::Part;

/// The number by which a header names this layout.
pub(crate) const NUMBER: u32 = 8;

pub(super) const BLOCK_BYTES: usize = 32;
pub(super) const HEAD_BYTES: usize = 64;
pub(super) const ENTRY_BYTES: usize = 8;
/// Each row has an item in it, so a list has no more rows than hubs.
const ROW_BITS: u32 = bit_length(limits::HUBS as u64 - 1);

#[derive(Clone, Copy)]
pub(crate) struct HubShape {
    pub(super) first_node: u32,
    /// The number of entries that a node has, which is 1 or 2.
    pub(super) directions: u32,
    /// What every stored distance is multiplied by.
    pub(super) unit: u32,
    /// The width of a distance in a head.
    pub(super) value_bytes: u32,
    pub(super) items: Items,
    longest_list: u32,
    /// The length of the whole payload.
    blocks: u64,
}

/// How the items of all lists are written.
///
/// An item's *key* is its tag above its distance. An item of eight bytes has a key of four, and its
/// distance is in the same column of a second block. An empty place in a row is all ones.
#[derive(Clone, Copy)]
pub(super) struct Items {
    /// 2, 4 or 8.
    pub bytes: u32,
    /// The bits of a key that lie below its tag.
    pub distance_bits: u32,
}

impl Items {
    pub const fn key_bytes(self) -> usize {
        if self.bytes == 2 { 2 } else { 4 }
    }

    pub const fn row_bytes(self) -> usize {
        BLOCK_BYTES / self.key_bytes() * self.bytes as usize
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// Where the record begins.
    pub block: u32,
    /// Those of its list. There is at least one.
    pub rows: u32,
    pub offset: u32,
}

impl Entry {
    #[cfg(feature = "generate")]
    pub const HIGHEST_OFFSET: u32 = u32::MAX >> ROW_BITS;

    #[inline(always)]
    pub fn from_bytes(bytes: &[u8; ENTRY_BYTES]) -> Self {
        let word = u64::from_le_bytes(*bytes);
        let upper = (word >> 32) as u32;
        let rows = (upper & all_ones(ROW_BITS)) + 1;
        Self { block: word as u32, rows, offset: upper >> ROW_BITS }
    }

    #[cfg(feature = "generate")]
    pub fn to_bytes(self) -> [u8; ENTRY_BYTES] {
        let upper = self.offset << ROW_BITS | (self.rows - 1);
        (u64::from(upper) << 32 | u64::from(self.block)).to_le_bytes()
    }

    #[inline(always)]
    pub const fn record_at(self) -> u64 {
        self.block as u64 * BLOCK_BYTES as u64
    }
}

impl HubShape {
    pub const fn from_header(header: &Header) -> Option<Self> {
        if header.version < 4 {
            return None;
        }
        Self::from_fields(header.stored_part(), header.fields.as_slice())
    }

    pub(super) const fn from_fields(part: Part, fields: &[u64]) -> Option<Self> {
        const DEAREST: u64 = limits::COST as u64;
        const LONGEST: u64 = limits::HUBS as u64;
        const MOST_BLOCKS: u64 = u64::MAX / 2 / BLOCK_BYTES as u64;
        let &[
            directions @ 1..=2,
            unit @ 1..=DEAREST,
            value_bytes @ (1 | 2 | 4),
            item_bytes @ (2 | 4 | 8),
            distance_bits @ 1..=32,
            longest_list @ ..=LONGEST,
            blocks @ ..=MOST_BLOCKS,
        ] = fields
        else {
            return None;
        };
        let nodes = part.range.len();
        if !part.is_whole() || nodes > limits::VISITED_POSITIONS as u64 {
            return None;
        }
        let items = Items { bytes: item_bytes as u32, distance_bits: distance_bits as u32 };
        let shape = Self {
            first_node: part.range.first,
            directions: directions as u32,
            unit: unit as u32,
            value_bytes: value_bytes as u32,
            items,
            longest_list: longest_list as u32,
            blocks,
        };
        let has_room = blocks >= entry_blocks(nodes as usize * directions as usize);
        if has_room && distance_bits <= 8 * items.key_bytes() as u64 { Some(shape) } else { None }
    }

    pub const fn payload(&self) -> Payload {
        Payload {
            layout_number: NUMBER,
            fields: Fields::of(&[
                self.directions as u64,
                self.unit as u64,
                self.value_bytes as u64,
                self.items.bytes as u64,
                self.items.distance_bits as u64,
                self.longest_list as u64,
                self.blocks,
            ]),
            bytes: self.blocks * BLOCK_BYTES as u64,
            size_limit: limits::DENSE_TABLE_BYTES,
            holds_every_pair: true,
        }
    }

    pub const fn layout(&self) -> Layout {
        Layout::Hubs { longest_list: self.longest_list }
    }
}

/// The blocks that so many entries take.
pub(super) const fn entry_blocks(entries: usize) -> u64 {
    (entries * ENTRY_BYTES).div_ceil(BLOCK_BYTES) as u64
}
