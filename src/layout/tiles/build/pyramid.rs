//! All levels of a tiled table, as far as they are built.
//!
//! Each block of a job becomes a tile of level 1. Every eighth job completes the tiles of level 2,
//! whose entries go into the grid. Jobs are added in order, so the numbers of the tiles do not
//! depend on the threads.

use std::collections::TryReserveError;
use std::mem;
use std::sync::{PoisonError, RwLock, RwLockWriteGuard};

use super::cutter::{Cutter, OWN_NUMBER};
use super::entry::{Entries, Entry};
use super::leaves;
use crate::bytes::numbers::all_ones;
use crate::bytes::packing::{self, value_bits_for};
use crate::layout::shared::pool::Pool;
use crate::layout::tiles::shape::{LEVELS, Level, SIDE, TILE_ITEMS, TileShape, item_index};
use crate::part::Part;

pub(super) struct Pyramid<'a> {
    part: Part,
    /// The pool of level 0, which the threads read while they cut.
    leaves: &'a RwLock<Pool>,
    /// The pools of levels 1 and 2.
    upper: [Pool; LEVELS - 1],
    /// The tiles of level 2 whose anchors are not all searched yet.
    unfinished: Vec<Entries>,
    grid: Vec<Entry>,
    /// The largest value at each level and in the grid.
    largest: [u32; LEVELS + 1],
}

impl<'a> Pyramid<'a> {
    /// `blocks` is the number of blocks in a job.
    pub fn new(
        part: Part,
        leaves: &'a RwLock<Pool>,
        blocks: usize,
    ) -> Result<Self, TryReserveError> {
        // Tile 0 of every level has no route in it.
        lock_to_write(leaves).find_or_add(&leaves::NO_ROUTES)?;
        let mut upper = [Pool::default(), Pool::default()];
        for pool in &mut upper {
            pool.find_or_add(&[0; TILE_ITEMS])?;
        }
        let unfinished = vec![[Entry::NO_ROUTES; TILE_ITEMS]; blocks.div_ceil(SIDE)];
        Ok(Self { part, leaves, upper, unfinished, grid: Vec::new(), largest: [0; LEVELS + 1] })
    }

    /// The shape that the table would have if no new tile came. Counts and widths only grow, so the
    /// finished table is no smaller.
    pub fn shape(&self) -> TileShape {
        let leaves = self.leaves.read().unwrap_or_else(PoisonError::into_inner).count();
        let [level_1, level_2] = self.upper.each_ref().map(Pool::count);
        let mut value_bits = self.largest.map(|offset| offset.max(1).ilog2() + 1);
        // Only the values of a leaf need room for a gap.
        value_bits[0] = value_bits_for(self.largest[0]);
        TileShape::new(self.part, [leaves, level_1, level_2].map(u64::from), value_bits)
    }

    pub fn add_job(
        &mut self,
        cutter: &Cutter<'_>,
        job: usize,
        is_last: bool,
    ) -> Result<(), TryReserveError> {
        let shared_numbers = self.share_leaves(&cutter.own)?;
        for (block, entries) in cutter.blocks_with_routes() {
            let mut entries = *entries;
            for entry in entries.iter_mut().filter(|entry| entry.tile() >= OWN_NUMBER) {
                let own_number = (entry.tile() - OWN_NUMBER) as usize;
                *entry = Entry::new(shared_numbers[own_number], entry.offset());
            }
            self.unfinished[block / SIDE][item_index(job, block)] = self.make_tile(1, entries)?;
        }
        if is_last || job % SIDE == SIDE - 1 {
            self.finish_level_2()?;
        }
        Ok(())
    }

    /// Adds a job's own leaves to the shared pool, and returns their numbers there.
    fn share_leaves(&mut self, own: &Pool) -> Result<Vec<u32>, TryReserveError> {
        let mut numbers = Vec::new();
        if own.count() == 0 {
            // Taking the lock would hold up the threads that are cutting.
            return Ok(numbers);
        }
        let mut shared = lock_to_write(self.leaves);
        for leaf in own.tiles() {
            let next_number = shared.count();
            let number = shared.find_or_add(leaf)?;
            if number == next_number {
                self.largest[0] = leaves::unpack(leaf).flatten().fold(self.largest[0], u32::max);
            }
            numbers.push(number);
        }
        Ok(numbers)
    }

    fn finish_level_2(&mut self) -> Result<(), TryReserveError> {
        self.grid.try_reserve(self.unfinished.len())?;
        for index in 0..self.unfinished.len() {
            let entries = mem::replace(&mut self.unfinished[index], [Entry::NO_ROUTES; TILE_ITEMS]);
            let entry = self.make_tile(2, entries)?.relative_to(0);
            self.largest[LEVELS] = self.largest[LEVELS].max(entry.offset());
            self.grid.push(entry);
        }
        Ok(())
    }

    /// Makes a tile of some entries, less their least offset, and returns the entry for that tile.
    fn make_tile(&mut self, level: usize, mut entries: Entries) -> Result<Entry, TryReserveError> {
        let offset = entries.iter().map(|entry| entry.offset()).fold(u32::MAX, u32::min);
        let mut words = [0; TILE_ITEMS];
        for (word, entry) in words.iter_mut().zip(&mut entries) {
            *entry = entry.relative_to(offset);
            *word = entry.word;
        }
        let pool = &mut self.upper[level - 1];
        let next_number = pool.count();
        let number = pool.find_or_add(&words)?;
        if number == next_number {
            let offsets = entries.iter().map(|entry| entry.offset());
            self.largest[level] = offsets.fold(self.largest[level], u32::max);
        }
        Ok(Entry::new(number, offset))
    }

    /// Frees each level once it is written. The file takes memory only as it is filled, so that
    /// keeps the peak low.
    pub fn write(mut self, payload: &mut [u8]) {
        let shape = self.shape();
        let pool = mem::take(&mut *lock_to_write(self.leaves));
        let gap = all_ones(shape.value_bits[0]);
        let values = pool.tiles().flat_map(leaves::unpack).map(|value| value.unwrap_or(gap));
        write_level(payload, shape.levels[0], values.map(|value| Entry::new(0, value)));
        drop(pool);
        for level in 1..LEVELS {
            let pool = mem::take(&mut self.upper[level - 1]);
            let entries = pool.tiles().flatten().map(|&word| Entry { word });
            write_level(payload, shape.levels[level], entries);
        }
        write_level(payload, shape.levels[LEVELS], self.grid.iter().copied());
    }
}

fn write_level(payload: &mut [u8], level: Level, entries: impl Iterator<Item = Entry>) {
    let item =
        |entry: Entry| u64::from(entry.offset()) << level.tile_bits | u64::from(entry.tile());
    packing::write_all(payload, level.first_bit as usize, level.item_bits, entries.map(item));
}

fn lock_to_write(pool: &RwLock<Pool>) -> RwLockWriteGuard<'_, Pool> {
    pool.write().unwrap_or_else(PoisonError::into_inner)
}
