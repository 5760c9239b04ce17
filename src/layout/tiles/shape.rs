//! Where each level of a tiled table lies, and how wide its items are.

use crate::bytes::numbers::bit_length;
use crate::format::{Fields, Header, Payload};
use crate::layout::public::Layout;
use crate::limits;
use crate::part::Part;

/// The number by which a header names this layout.
pub(crate) const NUMBER: u32 = 5;

pub(crate) const SIDE: usize = 8;
pub(crate) const TILE_ITEMS: usize = SIDE * SIDE;
/// The number of levels of tiles. Where the grid is counted as a level, this is its number.
pub(crate) const LEVELS: usize = 3;
/// The side of the square that one entry of the grid stands for.
pub(crate) const GRID_SIDE: u64 = (SIDE as u64).pow(LEVELS as u32);
/// One read of a word holds an item of this many bits wherever it begins.
pub(crate) const WIDEST_PACKED_ITEM: u32 = 56;

/// Where an item lies in its tile. Neighbouring anchors are side by side, as the search finds them.
#[inline(always)]
pub(crate) const fn item_index(anchor: usize, place: usize) -> usize {
    place % SIDE * SIDE + anchor % SIDE
}

/// One array of bit-packed items. Each is the number of a tile one level down, then a value.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub first_bit: u64,
    /// The width of the tile's number, which is 0 at level 0.
    pub tile_bits: u32,
    pub item_bits: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct TileShape {
    pub part: Part,
    /// The number of different tiles at each level.
    pub tile_counts: [u64; LEVELS],
    /// The width of a distance, and then of an offset at each level above and in the grid.
    pub value_bits: [u32; LEVELS + 1],
    pub levels: [Level; LEVELS + 1],
    pub payload_bytes: u64,
}

impl TileShape {
    pub const fn new(
        part: Part,
        tile_counts: [u64; LEVELS],
        value_bits: [u32; LEVELS + 1],
    ) -> Self {
        let mut levels = [Level { first_bit: 0, tile_bits: 0, item_bits: 0 }; LEVELS + 1];
        let mut bits_used = 0_u64;
        let mut level = 0;
        while level <= LEVELS {
            let highest_tile = if level == 0 { 0 } else { tile_counts[level - 1] - 1 };
            let tile_bits = bit_length(highest_tile);
            let packed_bits = tile_bits + value_bits[level];
            let item_bits = if packed_bits > WIDEST_PACKED_ITEM { u64::BITS } else { packed_bits };
            let items = if level < LEVELS {
                tile_counts[level] * TILE_ITEMS as u64
            } else {
                part.anchors.len().div_ceil(GRID_SIDE) * part.range.len().div_ceil(GRID_SIDE)
            };
            let first_bit = bits_used.next_multiple_of(8);
            levels[level] = Level { first_bit, tile_bits, item_bits };
            bits_used = first_bit + items * item_bits as u64;
            level += 1;
        }
        Self { part, tile_counts, value_bits, levels, payload_bytes: bits_used.div_ceil(8) }
    }

    pub const fn from_header(header: &Header) -> Option<Self> {
        const MOST: u64 = u32::MAX as u64;
        let part = header.stored_part();
        let &[
            tiles_0 @ 1..=MOST,
            tiles_1 @ 1..=MOST,
            tiles_2 @ 1..=MOST,
            bits_0 @ 1..=32,
            bits_1 @ 1..=32,
            bits_2 @ 1..=32,
            grid_bits @ 1..=32,
        ] = header.fields.as_slice()
        else {
            return None;
        };
        if part.range.len() > limits::VISITED_POSITIONS as u64 {
            return None;
        }
        let value_bits = [bits_0 as u32, bits_1 as u32, bits_2 as u32, grid_bits as u32];
        Some(Self::new(part, [tiles_0, tiles_1, tiles_2], value_bits))
    }

    pub const fn payload(&self) -> Payload {
        let [tiles_0, tiles_1, tiles_2] = self.tile_counts;
        let [bits_0, bits_1, bits_2, grid_bits] = self.value_bits;
        Payload {
            layout_number: NUMBER,
            fields: Fields::of(&[
                tiles_0,
                tiles_1,
                tiles_2,
                bits_0 as u64,
                bits_1 as u64,
                bits_2 as u64,
                grid_bits as u64,
            ]),
            bytes: self.payload_bytes,
            size_limit: limits::DENSE_TABLE_BYTES,
            holds_every_pair: false,
        }
    }

    pub const fn layout(&self) -> Layout {
        Layout::Tiles { tiles: self.tile_counts[0], value_bits: self.value_bits[0] }
    }
}
