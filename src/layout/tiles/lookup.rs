//! The lookup in a tiled table.
//!
//! It reads the pair's entry in the grid, and then one item at each of the three levels. Each read
//! finds the next, and the distance is the sum of the offsets and the last value.

use super::shape::{GRID_SIDE, LEVELS, SIDE, TILE_ITEMS, TileShape, item_index};
use crate::bytes::UNREACHABLE;
use crate::bytes::numbers::{all_ones, bits_at};
use crate::kernel::vector::Vector;
use crate::kernel::{Kernel, Routine};
use crate::layout::shared::batch::Batch;
use crate::layout::shared::lookup::LayoutLookup;
use crate::part::Coordinates;

/// So many pairs of a batch go down the levels together, so that their reads overlap.
const BLOCK: usize = 128;

/// What an entry says about one pair.
struct Descent {
    /// What the entry adds to the distance.
    offset: u32,
    /// Where the pair's item in the entry's tile begins.
    next_bit: u64,
}

/// Where a pair's entry in the grid begins.
#[inline(always)]
fn first_bit_in_grid(shape: &TileShape, at: Coordinates) -> u64 {
    let grid = shape.levels[LEVELS];
    let grid_width = shape.part.range.len().div_ceil(GRID_SIDE);
    let index = u64::from(at.anchor) / GRID_SIDE * grid_width + u64::from(at.place) / GRID_SIDE;
    grid.first_bit + index * u64::from(grid.item_bits)
}

/// Follows an entry to its tile, which is of level `LEVEL`.
#[inline(always)]
fn descend<const LEVEL: usize>(shape: &TileShape, entry: u64, at: Coordinates) -> Descent {
    let tile_bits = shape.levels[LEVEL + 1].tile_bits;
    let tile = entry & ((1 << tile_bits) - 1);
    let offset = (entry >> tile_bits) as u32 & all_ones(shape.value_bits[LEVEL + 1]);
    let item_side = SIDE.pow(LEVEL as u32);
    let item = item_index(at.anchor as usize / item_side, at.place as usize / item_side);
    let index = tile * TILE_ITEMS as u64 + item as u64;
    let level = shape.levels[LEVEL];
    Descent { offset, next_bit: level.first_bit + index * u64::from(level.item_bits) }
}

/// Adds the value in the low bits of `word`, which is an item of level 0, to the offsets above it.
#[inline(always)]
fn total(shape: &TileShape, offsets: u32, word: u64) -> u32 {
    let gap = all_ones(shape.value_bits[0]);
    let value = word as u32 & gap;
    if value == gap { UNREACHABLE } else { value.wrapping_add(offsets) }
}

impl LayoutLookup for TileShape {
    #[inline(never)]
    fn single(&self, _: Option<Kernel>, payload: &[u8], start: u32, target: u32) -> u32 {
        let at = self.part.locate(start, target);
        let upper = descend::<2>(self, bits_at(payload, first_bit_in_grid(self, at)), at);
        let middle = descend::<1>(self, bits_at(payload, upper.next_bit), at);
        let lower = descend::<0>(self, bits_at(payload, middle.next_bit), at);
        let offsets = upper.offset.wrapping_add(middle.offset).wrapping_add(lower.offset);
        total(self, offsets, bits_at(payload, lower.next_bit))
    }

    fn batch(&self, kernel: Kernel, payload: &[u8], batch: Batch<'_>) -> bool {
        kernel.run(ByLevels { shape: *self, payload, batch })
    }
}

/// Answers a batch a level at a time, and says whether all its pairs lie within the spans.
struct ByLevels<'a> {
    shape: TileShape,
    payload: &'a [u8],
    batch: Batch<'a>,
}

/// The loops that compute are vectorised by the compiler, and those that read do nothing else.
impl Routine for ByLevels<'_> {
    type Output = bool;
    const GATHERS: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self, _: V) -> bool {
        let Self { shape, payload, mut batch } = self;
        let mut coordinates = BlockCoordinates { anchors: [0; BLOCK], places: [0; BLOCK] };
        // Each is first the number of the next bit to read for a pair, and then what was read.
        let mut words = [0; BLOCK];
        let mut is_within = true;
        for block in batch.blocks(BLOCK) {
            let words = &mut words[..block.out.len()];
            let ends = block.starts.iter().zip(block.targets);
            let slots = coordinates.anchors.iter_mut().zip(&mut coordinates.places);
            for (((anchor, place), word), (&start, &target)) in slots.zip(&mut *words).zip(ends) {
                let at = shape.part.locate(start, target);
                *anchor = at.anchor;
                *place = at.place;
                *word = first_bit_in_grid(&shape, at);
            }
            block.out.fill(0);
            descend_all::<2>(&shape, payload, &coordinates, words, block.out);
            descend_all::<1>(&shape, payload, &coordinates, words, block.out);
            descend_all::<0>(&shape, payload, &coordinates, words, block.out);
            read_all(payload, words);
            for (sum, &word) in block.out.iter_mut().zip(&*words) {
                *sum = total(&shape, *sum, word);
            }
            // This comes last because that leaves a register more for the reads above.
            is_within &= block.is_within_spans();
        }
        is_within
    }
}

/// The coordinates of a block's pairs, in two arrays so that vectors can load them.
struct BlockCoordinates {
    anchors: [u32; BLOCK],
    places: [u32; BLOCK],
}

#[inline(always)]
fn read_all(payload: &[u8], words: &mut [u64]) {
    for word in words {
        *word = bits_at(payload, *word);
    }
}

#[inline(always)]
fn descend_all<const LEVEL: usize>(
    shape: &TileShape,
    payload: &[u8],
    coordinates: &BlockCoordinates,
    words: &mut [u64],
    sums: &mut [u32],
) {
    read_all(payload, words);
    let coordinates = coordinates.anchors.iter().zip(&coordinates.places);
    for ((word, sum), (&anchor, &place)) in words.iter_mut().zip(sums).zip(coordinates) {
        let descent = descend::<LEVEL>(shape, *word, Coordinates { anchor, place });
        *sum = sum.wrapping_add(descent.offset);
        *word = descent.next_bit;
    }
}
