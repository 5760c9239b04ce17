//! A node's entry, which says where its record is.
//!
//! Every lookup waits for two entries before it can read anything else. So they are narrow where the
//! table allows, and are then more often in the cache.

use super::shape::BLOCK_BYTES;
use crate::bytes::numbers::{bit_length, low_bits};
use crate::limits;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Where the record begins.
    pub block: u64,
    /// Those of its list. There is at least one, so one less is stored.
    pub rows: u32,
    /// What to add to each distance in the record.
    pub offset: u32,
}

impl Entry {
    #[inline(always)]
    pub const fn record_at(self) -> u64 {
        self.block * BLOCK_BYTES as u64
    }
}

/// The bits that each of those takes, from the lowest up.
#[derive(Clone, Copy)]
pub(super) struct EntryWidths {
    pub block: u32,
    pub rows: u32,
    pub offset: u32,
}

impl EntryWidths {
    pub const NARROW: Self = Self { block: 21, rows: 7, offset: 4 };
    /// Each row has an item in it, so a list has no more rows than hubs.
    pub const WIDE: Self =
        Self { block: 32, rows: bit_length(limits::HUBS as u64 - 1), offset: 19 };

    #[inline(always)]
    pub const fn bytes(self) -> u32 {
        (self.block + self.rows + self.offset) / 8
    }

    /// The blocks that so many entries take.
    pub const fn blocks_for(self, entries: u64) -> u64 {
        (entries * self.bytes() as u64).div_ceil(BLOCK_BYTES as u64)
    }

    /// The entry at the beginning of a word.
    #[inline(always)]
    pub fn unpack(self, word: u64) -> Entry {
        let upper = word >> self.block;
        Entry {
            block: low_bits(word, self.block),
            rows: low_bits(upper, self.rows) as u32 + 1,
            offset: low_bits(upper >> self.rows, self.offset) as u32,
        }
    }

    /// Gives `None` if the entry does not fit.
    #[cfg(feature = "generate")]
    pub fn pack(self, Entry { block, rows, offset }: Entry) -> Option<u64> {
        let rows = u64::from(rows - 1);
        let offset = u64::from(offset);
        let fits = block >> self.block == 0 && rows >> self.rows == 0 && offset >> self.offset == 0;
        fits.then_some((offset << self.rows | rows) << self.block | block)
    }
}
