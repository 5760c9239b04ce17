//! An entry of a tiled table, while the table is being built.
//!
//! It is the number of a tile and an offset, which is the least distance in the square that the
//! entry stands for. Both are kept in one word, so that a pool can take 64 entries as they are.

use crate::bytes::UNREACHABLE;
use crate::layout::tiles::shape::TILE_ITEMS;

/// The entries of a square of 8 x 8 tiles.
pub(super) type Entries = [Entry; TILE_ITEMS];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry {
    pub word: u64,
}

impl Entry {
    /// Stands for a square with no route in it. Tile 0 of every level is such a square.
    pub const NO_ROUTES: Self = Self::new(0, UNREACHABLE);

    #[inline(always)]
    pub const fn new(tile: u32, offset: u32) -> Self {
        Self { word: (tile as u64) << 32 | offset as u64 }
    }

    #[inline(always)]
    pub const fn tile(self) -> u32 {
        (self.word >> 32) as u32
    }

    #[inline(always)]
    pub const fn offset(self) -> u32 {
        self.word as u32
    }

    /// The entry as it is stored, in a tile whose own offset is `base`. One with no route gets the
    /// offset 0, so that it does not widen the others.
    #[inline(always)]
    pub fn relative_to(self, base: u32) -> Self {
        let word = if self == Self::NO_ROUTES { 0 } else { self.word - u64::from(base) };
        Self { word }
    }
}
