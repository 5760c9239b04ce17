//! Numbers tiles so that equal ones, compared whole, get one number.

use std::collections::TryReserveError;

/// Room for more words than the largest table has.
const PLACE_BITS: u32 = 36;

/// Tiles of any length in words, numbered in the order in which they first came.
#[derive(Default)]
pub(super) struct Pool {
    /// Each tile, after a word with its length above its number.
    words: Vec<u64>,
    /// Open addressing: the top bits of a hash above the place of a tile in `words`, or 0.
    slots: Vec<u64>,
    count: u32,
}

/// A tile's length is a multiple of two words.
#[inline(always)]
pub(super) fn hash(tile: &[u64]) -> u64 {
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    // A key for each pair of words keeps the products independent, so that they overlap.
    let (mut key, mut sum) = (0x9E37_79B9_7F4A_7C15_u64, 0_u64);
    for &[a, b] in tile.as_chunks().0 {
        sum = sum.wrapping_add(fold(a ^ key, b ^ 0xA076_1D64_78BD_642F));
        key = key.wrapping_add(0xE703_7ED1_A0B4_28DB);
    }
    fold(sum, 0x8EBC_6AF0_9C88_C6E3)
}

impl Pool {
    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn clear(&mut self) {
        if self.count > 0 {
            self.words.clear();
            self.slots.fill(0);
            self.count = 0;
        }
    }

    /// In the order of their numbers.
    pub fn tiles(&self) -> impl Iterator<Item = &[u64]> {
        let mut rest = &self.words[..];
        std::iter::from_fn(move || {
            let (head, after) = rest.split_first()?;
            let tile;
            (tile, rest) = after.split_at((head >> 32) as usize);
            Some(tile)
        })
    }

    #[inline(always)]
    pub fn find(&self, tile: &[u64], hash: u64) -> Option<u32> {
        let mut index = (hash >> PLACE_BITS) as usize;
        loop {
            let slot = *self.slots.get(index & self.slots.len().wrapping_sub(1))?;
            if slot == 0 {
                return None;
            }
            if slot >> PLACE_BITS == hash >> PLACE_BITS {
                let at = (slot & ((1 << PLACE_BITS) - 1)) as usize;
                let head = self.words[at - 1];
                let differs =
                    |known: &[u64]| known.iter().zip(tile).fold(0, |all, (a, b)| all | a ^ b);
                if head >> 32 == tile.len() as u64 && differs(&self.words[at..][..tile.len()]) == 0
                {
                    return Some(head as u32);
                }
            }
            index = index.wrapping_add(1);
        }
    }

    pub fn number(&mut self, tile: &[u64]) -> Result<u32, TryReserveError> {
        let hash = hash(tile);
        if let Some(number) = self.find(tile, hash) {
            return Ok(number);
        }
        if 2 * self.count as usize >= self.slots.len() {
            self.grow()?;
        }
        self.words.try_reserve(1 + tile.len())?;
        self.words.push((tile.len() as u64) << 32 | u64::from(self.count));
        place(&mut self.slots, hash, self.words.len());
        self.words.extend_from_slice(tile);
        self.count += 1;
        Ok(self.count - 1)
    }

    fn grow(&mut self) -> Result<(), TryReserveError> {
        let (mut slots, length) = (Vec::new(), (2 * self.slots.len()).max(64));
        slots.try_reserve_exact(length)?;
        slots.resize(length, 0);
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            place(&mut slots, slot, (slot & ((1 << PLACE_BITS) - 1)) as usize);
        }
        self.slots = slots;
        Ok(())
    }
}

fn place(slots: &mut [u64], hash: u64, at: usize) {
    let mut index = (hash >> PLACE_BITS) as usize & (slots.len() - 1);
    while slots[index] != 0 {
        index = (index + 1) & (slots.len() - 1);
    }
    slots[index] = hash >> PLACE_BITS << PLACE_BITS | at as u64;
}
