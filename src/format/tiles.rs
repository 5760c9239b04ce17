//! The tile layout: 8 x 8 distances less their least make a tile, and equal tiles are stored once.
//! 8 x 8 entries of a tile and its offset make a tile of the next level, and the last is a grid.

use super::part::Part;
use crate::limits;

pub(crate) const SIDE: usize = 8;
pub(crate) const TILE_ITEMS: usize = SIDE * SIDE;
/// The levels that are shared. The grid lies above them.
pub(crate) const LEVELS: usize = 3;
/// The side of the square that one entry of the grid stands for.
pub(crate) const GRID_SIDE: u64 = (SIDE as u64).pow(LEVELS as u32);

/// Where an item lies in its tile. The lines come first, as the search finds them side by side.
#[inline(always)]
pub(crate) const fn item(line: usize, place: usize) -> usize {
    place % SIDE * SIDE + line % SIDE
}

/// One array of bit-packed items: the number of a tile below, then a value.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub first_bit: u64,
    pub tile_bits: u32,
    pub item_bits: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct TileShape {
    pub part: Part,
    pub counts: [u64; LEVELS],
    /// The width of a distance, and then of an offset at each level above and in the grid.
    pub value_bits: [u32; LEVELS + 1],
    pub levels: [Level; LEVELS + 1],
    pub payload_bytes: u64,
}

impl TileShape {
    pub const fn new(part: Part, counts: [u64; LEVELS], value_bits: [u32; LEVELS + 1]) -> Self {
        let mut levels = [Level { first_bit: 0, tile_bits: 0, item_bits: 0 }; LEVELS + 1];
        let (mut index, mut first_bit) = (0, 0);
        while index <= LEVELS {
            let tile_bits =
                if index == 0 { 0 } else { u64::BITS - (counts[index - 1] - 1).leading_zeros() };
            // One read of a word must hold an item wherever it begins.
            let bits = tile_bits + value_bits[index];
            let item_bits = if bits > 56 { 64 } else { bits };
            let items = if index < LEVELS {
                counts[index] * TILE_ITEMS as u64
            } else {
                part.lines.len().div_ceil(GRID_SIDE) * part.range.len().div_ceil(GRID_SIDE)
            };
            first_bit = u64::next_multiple_of(first_bit, 8);
            levels[index] = Level { first_bit, tile_bits, item_bits };
            first_bit += items * item_bits as u64;
            index += 1;
        }
        Self { part, counts, value_bits, levels, payload_bytes: first_bit.div_ceil(8) }
    }

    pub const fn from_fields(part: Part, fields: &[u64]) -> Option<Self> {
        const MOST: u64 = 1 << 32;
        match *fields {
            [
                a @ 1..MOST,
                b @ 1..MOST,
                c @ 1..MOST,
                w @ 1..=32,
                x @ 1..=32,
                y @ 1..=32,
                z @ 1..=32,
            ] if part.range.len() <= limits::VISITED_POSITIONS as u64 => {
                Some(Self::new(part, [a, b, c], [w as u32, x as u32, y as u32, z as u32]))
            }
            _ => None,
        }
    }
}
