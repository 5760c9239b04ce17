//! Gives each different tile a number. The patterns of the cut layout count as tiles here.
//!
//! A *pool* is a hash set of tiles, numbered in the order in which they first came. Tiles are
//! compared whole, so a collision of hashes costs only time. They have several lengths and there
//! may be millions, so all lie in one array of words, each after a *head* that gives its length and
//! its number. The *slots* of the hash table point into that array.

use std::collections::TryReserveError;

use crate::memory::filled;

/// The low bits of a slot are an index into the words, with room for more than any table has. The
/// bits above them come from the tile's hash. An empty slot is 0.
const INDEX_BITS: u32 = 36;

#[derive(Default)]
pub(crate) struct Pool {
    words: Vec<u64>,
    /// These are probed in order, and at most half are in use. Their number is a power of two.
    slots: Vec<u64>,
    count: u32,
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

    /// The tiles in the order of their numbers.
    pub fn tiles(&self) -> impl Iterator<Item = &[u64]> {
        let mut rest = &self.words[..];
        std::iter::from_fn(move || {
            let head = *rest.split_off_first()?;
            rest.split_off(..length_in(head))
        })
    }

    /// The number of a tile, if the pool has it.
    #[inline(always)]
    pub fn find(&self, tile: &[u64]) -> Option<u32> {
        self.find_by_hash(tile, hash(tile))
    }

    #[inline(always)]
    fn find_by_hash(&self, tile: &[u64], hash: u64) -> Option<u32> {
        let mut probe = (hash >> INDEX_BITS) as usize;
        loop {
            let slot = *self.slots.get(probe & self.slots.len().wrapping_sub(1))?;
            if slot == 0 {
                return None;
            }
            if slot >> INDEX_BITS == hash >> INDEX_BITS {
                let at = index_in(slot);
                let head = self.words[at - 1];
                if length_in(head) == tile.len() && are_equal(&self.words[at..][..tile.len()], tile)
                {
                    return Some(head as u32);
                }
            }
            probe = probe.wrapping_add(1);
        }
    }

    /// The number of a tile, which is added first if it is new.
    pub fn find_or_add(&mut self, tile: &[u64]) -> Result<u32, TryReserveError> {
        let hash = hash(tile);
        if let Some(number) = self.find_by_hash(tile, hash) {
            return Ok(number);
        }
        if 2 * self.count as usize >= self.slots.len() {
            self.grow()?;
        }
        let number = self.count;
        self.words.try_reserve(1 + tile.len())?;
        self.words.push((tile.len() as u64) << 32 | u64::from(number));
        insert(&mut self.slots, hash >> INDEX_BITS << INDEX_BITS | self.words.len() as u64);
        self.words.extend_from_slice(tile);
        self.count += 1;
        Ok(number)
    }

    fn grow(&mut self) -> Result<(), TryReserveError> {
        let length = (2 * self.slots.len()).max(64);
        let mut slots = filled(0, length)?;
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            insert(&mut slots, slot);
        }
        self.slots = slots;
        Ok(())
    }
}

fn insert(slots: &mut [u64], slot: u64) {
    let mask = slots.len() - 1;
    let mut probe = (slot >> INDEX_BITS) as usize & mask;
    while slots[probe] != 0 {
        probe = (probe + 1) & mask;
    }
    slots[probe] = slot;
}

#[inline(always)]
fn index_in(slot: u64) -> usize {
    (slot & ((1 << INDEX_BITS) - 1)) as usize
}

#[inline(always)]
fn length_in(head: u64) -> usize {
    (head >> 32) as usize
}

/// Unlike `==`, this is inlined and has no branch.
#[inline(always)]
fn are_equal(known: &[u64], tile: &[u64]) -> bool {
    known.iter().zip(tile).fold(0, |differences, (a, b)| differences | a ^ b) == 0
}

/// A tile's length is a multiple of two words.
#[inline(always)]
fn hash(tile: &[u64]) -> u64 {
    let mix = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    // Each two words get a key of their own. That keeps the products independent of each other, so
    // the processor computes them side by side.
    let mut key = 0x9E37_79B9_7F4A_7C15_u64;
    let mut sum = 0_u64;
    let (twos, _) = tile.as_chunks();
    for &[first, second] in twos {
        sum = sum.wrapping_add(mix(first ^ key, second ^ 0xA076_1D64_78BD_642F));
        key = key.wrapping_add(0xE703_7ED1_A0B4_28DB);
    }
    mix(sum, 0x8EBC_6AF0_9C88_C6E3)
}
