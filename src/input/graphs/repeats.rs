//! Finds the moves that join the same two nodes as another move does, in either direction.

use std::collections::TryReserveError;

use crate::graph::listing::listed::ListedMove;
use crate::memory::filled;

/// With so many bits for each move, about one move in sixteen is a candidate by chance.
const BITS_FOR_EACH: usize = 16;

/// A copy of a move, which spares a slow read of the move itself once the copies are sorted.
#[derive(Clone, Copy)]
pub struct Repeat {
    from: u32,
    to: u32,
    pub cost: u32,
    /// Its place among all the moves.
    pub index: u32,
}

impl Repeat {
    /// Both ends as one number, which is the same for either direction.
    pub fn nodes(&self) -> u64 {
        u64::from(self.from.min(self.to)) << 32 | u64::from(self.from.max(self.to))
    }

    pub fn goes_up(&self) -> bool {
        self.from < self.to
    }
}

/// Of the moves that are wanted, this gives all that share their nodes, and a few more, sorted by
/// their nodes. Sorting every move would take nearly as long as reading it, so hashes sift them.
pub fn repeats(
    moves: &[ListedMove],
    is_wanted: impl Fn(usize) -> bool,
) -> Result<Vec<Repeat>, TryReserveError> {
    let wanted = || {
        let wanted = moves.iter().enumerate().filter(|&(index, _)| is_wanted(index));
        wanted.map(|(index, &ListedMove { from, to, cost, .. })| Repeat {
            from,
            to,
            cost,
            index: index as u32,
        })
    };
    let bits = (wanted().count() * BITS_FOR_EACH).next_power_of_two().max(64);
    let hash = |repeat: &Repeat| {
        let mixed = (repeat.nodes() ^ repeat.nodes() >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mixed >> (u64::BITS - bits.ilog2())) as usize
    };
    let mut seen = filled(0_u64, bits / 64)?;
    let mut seen_again = filled(0_u64, bits / 64)?;
    for hash in wanted().map(|repeat| hash(&repeat)) {
        let bit = 1 << (hash % 64);
        if seen[hash / 64] & bit != 0 {
            seen_again[hash / 64] |= bit;
        }
        seen[hash / 64] |= bit;
    }
    let mut candidates = Vec::new();
    for repeat in wanted() {
        let hash = hash(&repeat);
        if seen_again[hash / 64] >> (hash % 64) & 1 == 1 {
            candidates.try_reserve(1)?;
            candidates.push(repeat);
        }
    }
    candidates.sort_unstable_by_key(Repeat::nodes);
    Ok(candidates)
}
