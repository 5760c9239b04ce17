//! Keeps a route, a count or a search within bounds.
//!
//! Each keeps something for the positions that it visits, in a [`ByPosition`]. [`Visits`] counts
//! them, and turns too many, or too little memory, into an error.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::memory::can_allocate;
use crate::pair::Pair;
use crate::table::QueryError;

/// Memory and the allowance are looked at once in so many positions.
const BATCH: usize = 1 << 10;

/// A distance, a position or a mark for each position. Using one type of map for all three keeps
/// the WebAssembly module small.
pub(crate) type ByPosition = HashMap<u32, u64, BuildHasherDefault<PositionHasher>>;

/// The standard hasher would take most of a search's time.
#[derive(Default)]
pub(crate) struct PositionHasher {
    state: u64,
}

impl Hasher for PositionHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    fn write_u32(&mut self, value: u32) {
        self.state = (self.state ^ u64::from(value)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }

    fn finish(&self) -> u64 {
        self.state ^ self.state >> 32
    }
}

/// The work that a caller will still wait for, counted in visits. A caller that asks many questions
/// and can do without some answers sets one. Otherwise only the limits apply.
pub(super) type Allowance<'a> = Option<&'a AtomicUsize>;

pub(super) struct Visits<'a> {
    done: usize,
    limit: usize,
    pair: Pair,
    allowance: Allowance<'a>,
    /// Work that has not yet been taken from the allowance.
    owed: usize,
    /// There is known to be memory for so many positions.
    room: usize,
}

impl<'a> Visits<'a> {
    pub fn up_to(limit: usize, pair: Pair, allowance: Allowance<'a>) -> Self {
        Self { done: 0, limit, pair, allowance, owed: 0, room: 16 * BATCH }
    }

    #[inline]
    pub fn count_one(&mut self) -> Result<(), QueryError> {
        self.done += 1;
        if self.done > self.limit { Err(self.too_many()) } else { self.spend(1) }
    }

    /// Takes as much from the allowance as so many visits would.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), QueryError> {
        let Some(allowance) = self.allowance else { return Ok(()) };
        self.owed += work;
        if self.owed < BATCH {
            return Ok(());
        }
        let left = allowance.load(Ordering::Relaxed).saturating_sub(self.owed);
        allowance.store(left, Ordering::Relaxed);
        self.owed = 0;
        if left == 0 { Err(self.too_many()) } else { Ok(()) }
    }

    /// Says that about `held` positions are in memory, and that one more may follow. Collections
    /// abort when they cannot grow, so now and then this asks for the room that they may soon want.
    #[inline]
    pub fn hold(&mut self, held: usize) -> Result<(), QueryError> {
        const BYTES_EACH: usize = 48;
        if held < self.room {
            return Ok(());
        }
        self.room = held.saturating_add(16 * BATCH);
        let has_room = can_allocate(self.room.saturating_mul(BYTES_EACH));
        if has_room { Ok(()) } else { Err(QueryError::OutOfMemory) }
    }

    fn too_many(&self) -> QueryError {
        let Pair { start, target } = self.pair;
        QueryError::TooManyPositions { start, target, limit: self.limit }
    }
}
