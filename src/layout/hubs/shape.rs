//! Where the entries and the records of a table of hubs lie.
//!
//! The entries come first, and the records after them. Places are counted in *blocks* of 32 bytes.

use super::entry::EntryWidths;
use crate::format::{Fields, Header, Payload};
use crate::layout::public::Layout;
use crate::limits;
use crate::part::Part;

/// The number by which a header names this layout.
pub(crate) const NUMBER: u32 = 8;

pub(super) const BLOCK_BYTES: usize = 32;
pub(super) const HEAD_BYTES: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct HubShape {
    pub(super) first_node: u32,
    /// The number of entries that a node has, which is 1 or 2.
    pub(super) directions: u32,
    pub(super) entry_widths: EntryWidths,
    /// What every stored distance is multiplied by.
    pub(super) unit: u32,
    /// The width of a distance in a head.
    pub(super) value_bytes: u32,
    pub(super) items: Items,
    longest_list: u32,
    /// The length of the whole payload.
    blocks: u64,
    is_narrowest: bool,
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
            entry_bytes @ (4 | 8),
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
            entry_widths: if entry_bytes == 4 { EntryWidths::NARROW } else { EntryWidths::WIDE },
            unit: unit as u32,
            value_bytes: value_bytes as u32,
            items,
            longest_list: longest_list as u32,
            blocks,
            is_narrowest: matches!(
                [directions, entry_bytes, value_bytes, item_bytes],
                [1, 4, 1, 2]
            ),
        };
        let has_room = blocks > shape.entry_widths.blocks_for(nodes * directions);
        if has_room && distance_bits <= 8 * items.key_bytes() as u64 { Some(shape) } else { None }
    }

    /// The same shape, if it is that of a two-way social network. The compiler then knows its
    /// widths, which takes a fifth off the time of a lookup. WebAssembly keeps to one copy of that.
    #[inline(always)]
    pub(super) fn if_narrowest(&self) -> Option<Self> {
        (self.is_narrowest && !cfg!(target_family = "wasm")).then_some(Self {
            directions: 1,
            entry_widths: EntryWidths::NARROW,
            value_bytes: 1,
            items: Items { bytes: 2, ..self.items },
            ..*self
        })
    }

    pub const fn payload(&self) -> Payload {
        Payload {
            layout_number: NUMBER,
            fields: Fields::of(&[
                self.directions as u64,
                self.entry_widths.bytes() as u64,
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
