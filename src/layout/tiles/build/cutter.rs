//! Cuts strips into leaves, and looks up their numbers.
//!
//! A job has 64 anchors, and a *block* is those anchors with 64 places, which makes 8 x 8 leaves.
//! Numbers must not depend on the threads, so a job only reads the pool that all share. A leaf that
//! is not there yet goes into the job's own pool, and gets its real number when the job is stored.

use std::collections::TryReserveError;
use std::sync::{PoisonError, RwLock};

use super::entry::{Entries, Entry};
use super::leaves;
use crate::layout::shared::pool::Pool;
use crate::layout::tiles::shape::{SIDE, TILE_ITEMS, item_index};
use crate::search::Length;
use crate::search::strips::{Strip, StripReader};

/// The side of a block, in anchors and in places.
pub(super) const BLOCK_SIDE: usize = SIDE * SIDE;
/// This bit in the number of a leaf says that it is a number in the job's own pool.
pub(super) const OWN_NUMBER: u32 = 1 << 31;

/// After so many places, another thread gets a chance to add to the shared pool.
const PLACES_PER_LOCK: usize = 512;

pub(super) struct Cutter<'a> {
    shared: &'a RwLock<Pool>,
    pub own: Pool,
    /// Only the blocks that `has_routes` marks are up to date.
    blocks: Vec<Entries>,
    has_routes: Vec<bool>,
    pub is_out_of_memory: bool,
}

impl<'a> Cutter<'a> {
    pub fn new(shared: &'a RwLock<Pool>) -> Self {
        Self {
            shared,
            own: Pool::default(),
            blocks: Vec::new(),
            has_routes: Vec::new(),
            is_out_of_memory: false,
        }
    }

    pub fn begin_job(&mut self, blocks: usize) -> Result<(), TryReserveError> {
        self.blocks.try_reserve_exact(blocks.saturating_sub(self.blocks.len()))?;
        self.has_routes.try_reserve_exact(blocks.saturating_sub(self.has_routes.len()))?;
        self.own.clear();
        self.blocks.resize(blocks, [Entry::NO_ROUTES; TILE_ITEMS]);
        self.has_routes.clear();
        self.has_routes.resize(blocks, false);
        Ok(())
    }

    /// The job's blocks that have any route, each with its index.
    pub fn blocks_with_routes(&self) -> impl Iterator<Item = (usize, &Entries)> {
        self.blocks.iter().enumerate().filter(|&(block, _)| self.has_routes[block])
    }

    /// Cuts the `SIDE` places from `first_place` on. Each `SIDE` lanes of them make one leaf.
    #[inline(always)]
    fn cut<T: Length, const LANES: usize>(
        &mut self,
        shared: &Pool,
        strip: &Strip<'_, T, LANES>,
        first_place: usize,
    ) {
        let mut values = [[T::UNREACHED; LANES]; SIDE];
        for (lanes, place) in values.iter_mut().zip(first_place..strip.places()) {
            *lanes = *strip.distances(place);
        }
        let offsets = subtract_offsets(&mut values);

        // Nearly every leaf fits bytes, so all are made that way first, side by side. The compiler
        // vectorises this loop only if `black_box` hides its length.
        let mut bytes = [[0; LANES]; SIDE];
        let mut highest_successor = T::from(0);
        let all_values = std::hint::black_box(values.as_flattened());
        for (byte, &value) in bytes.as_flattened_mut().iter_mut().zip(all_values) {
            *byte = value.into() as u8;
            highest_successor = Ord::max(highest_successor, value.wrapping_successor());
        }
        let fits_bytes = highest_successor.into() <= u8::MAX.into();

        let block = first_place / BLOCK_SIDE;
        if !self.has_routes[block] {
            self.has_routes[block] = true;
            self.blocks[block] = [Entry::NO_ROUTES; TILE_ITEMS];
        }
        for leaf in 0..LANES / SIDE {
            let offset = offsets[leaf * SIDE];
            if offset == T::UNREACHED {
                continue;
            }
            let number = if fits_bytes {
                let mut words = [0; SIDE];
                for (word, lanes) in words.iter_mut().zip(&bytes) {
                    *word = u64::from_le_bytes(lanes_of_leaf(lanes, leaf));
                }
                // The cold call gets a copy, so that the words can otherwise stay in registers.
                shared.find(&words).unwrap_or_else(|| self.own_number(&{ words }))
            } else {
                let wide = values.each_ref().map(|lanes| lanes_of_leaf(lanes, leaf).map(T::widen));
                let mut room = [0; leaves::MOST_WORDS];
                let words = leaves::pack(wide.as_flattened(), &mut room);
                shared.find(words).unwrap_or_else(|| self.own_number(words))
            };
            let item = item_index(strip.anchors.start / SIDE + leaf, first_place / SIDE);
            self.blocks[block][item] = Entry::new(number, offset.into());
        }
    }

    #[cold]
    fn own_number(&mut self, leaf: &[u64]) -> u32 {
        let number = self.own.find_or_add(leaf);
        self.is_out_of_memory |= number.is_err();
        number.unwrap_or(0) | OWN_NUMBER
    }
}

impl StripReader for Cutter<'_> {
    #[inline(always)]
    fn read<T: Length, const LANES: usize>(&mut self, strip: Strip<'_, T, LANES>) {
        for first_locked in (0..strip.places()).step_by(PLACES_PER_LOCK) {
            let end = strip.places().min(first_locked + PLACES_PER_LOCK);
            let shared = self.shared.read().unwrap_or_else(PoisonError::into_inner);
            for first_place in (first_locked..end).step_by(SIDE) {
                if strip.reaches_any(first_place..end.min(first_place + SIDE)) {
                    self.cut(&shared, &strip, first_place);
                }
            }
        }
    }
}

/// Subtracts from each leaf its least value, and returns that offset in each of the leaf's lanes.
#[inline(always)]
fn subtract_offsets<T: Length, const LANES: usize>(values: &mut [[T; LANES]; SIDE]) -> [T; LANES] {
    let mut least = values[0];
    for lanes in &values[1..] {
        least = each_lane(least, *lanes, Ord::min);
    }
    let (leaves, _) = least.as_chunks_mut::<SIDE>();
    for leaf in leaves {
        *leaf = [leaf.iter().copied().fold(T::UNREACHED, Ord::min); SIDE];
    }
    for lanes in values {
        *lanes = each_lane(*lanes, least, |value, offset| {
            if value == T::UNREACHED { value } else { value.wrapping_sub(offset) }
        });
    }
    least
}

#[inline(always)]
fn lanes_of_leaf<T: Copy>(lanes: &[T], leaf: usize) -> [T; SIDE] {
    let (leaves, _) = lanes.as_chunks();
    leaves[leaf]
}

#[inline(always)]
fn each_lane<T: Length, const LANES: usize>(
    mut a: [T; LANES],
    b: [T; LANES],
    combine: impl Fn(T, T) -> T,
) -> [T; LANES] {
    for lane in 0..LANES {
        a[lane] = combine(a[lane], b[lane]);
    }
    a
}
