//! The number of pairs at each distance.
//!
//! Neighbouring distances often stay level or step by one. Such a *run* of them is counted at once,
//! by noting only the *changes*: how many more pairs a distance has than the one before. A change
//! may be negative, so they wrap.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, TryReserveError};
use std::ops::{Range, RangeInclusive};
use std::{fmt, mem};

use hideseek::{Pair, UNREACHABLE};

use super::sides::Gaps;
use crate::resources::can_allocate;

/// So many neighbouring pairs are tried as one run.
pub const RUN: usize = 128;
/// Distances from here on are *long*. They are counted in maps, and the others in an array.
const LONG: u32 = 1 << 20;
const MOST_LONG_DISTANCES: usize = 1 << 22;

pub struct Summary {
    /// There is one for each distance that occurs, in order.
    pub bins: Vec<Bin>,
    /// A bin stands for so many distances from its own on.
    pub step: u32,
    /// What the distances add up to beyond those of their bins.
    pub remainders: u128,
    /// Of the pairs at the longest distance, this has the lowest start, and then the lowest target.
    pub longest: Option<Longest>,
}

#[derive(Clone, Copy)]
pub struct Bin {
    pub distance: u32,
    pub pairs: u64,
}

#[derive(Clone, Copy)]
pub struct Longest {
    pub distance: u32,
    pub pair: Pair,
}

pub enum TooMuch {
    Distances,
    Memory,
}

#[derive(Default)]
pub struct Counts {
    /// The change at each distance that is not long.
    changes: Vec<u64>,
    /// The changes that runs of long distances make. Where two runs join, there is none.
    long_changes: BTreeMap<u32, u64>,
    /// The number of further pairs at each long distance.
    long: HashMap<u32, u64>,
    longest: Option<Longest>,
    remainders: u128,
}

/// Long distances that each have the same number of pairs from runs.
struct Stretch {
    distances: Range<u32>,
    pairs: u64,
}

impl Counts {
    pub fn add_block(&mut self, distances: &[u32], ends: Pair<&[u32]>) -> Result<(), TooMuch> {
        if !self.long.is_empty() {
            self.long.try_reserve(distances.len())?;
        }
        let pair_at = |index: usize| ends.map(|positions| positions[index]);
        for (at, run) in (0..).step_by(RUN).zip(distances.chunks(RUN)) {
            let first = run[0];
            let last = run[run.len() - 1];
            let slope = u32::from(first < last).wrapping_sub(u32::from(first > last));
            // This does not stop at the first other step, so that the loop vectorises.
            let steps =
                run.iter().zip(&run[1..]).map(|(before, after)| after.wrapping_sub(*before));
            let is_straight = steps.fold(0, |others, step| others | (step ^ slope)) == 0;
            let is_of_one_kind = (first < LONG) == (last < LONG);
            if is_straight && slope == 0 {
                self.add(first..=first, run.len() as u64, pair_at(at))?;
            } else if is_straight && is_of_one_kind && first.max(last) != UNREACHABLE {
                let highest = if first < last { at + run.len() - 1 } else { at };
                self.add(first.min(last)..=first.max(last), 1, pair_at(highest))?;
            } else {
                for (index, &distance) in (at..).zip(run) {
                    self.add(distance..=distance, 1, pair_at(index))?;
                }
            }
        }
        Ok(())
    }

    /// Counts each distance as the number of whole steps in it. The longest stays exact, since no
    /// such number is above it.
    pub fn add_in_steps(
        &mut self,
        distances: &[u32],
        ends: Pair<&[u32]>,
        step: u32,
    ) -> Result<(), TooMuch> {
        self.long.try_reserve(distances.len())?;
        for (index, &distance) in distances.iter().enumerate() {
            if distance != UNREACHABLE {
                let pair = ends.map(|positions| positions[index]);
                self.offer(Longest { distance, pair });
                self.remainders += u128::from(distance % step);
                self.add(distance / step..=distance / step, 1, pair)?;
            }
        }
        Ok(())
    }

    /// Counts each position in a gap as a pair with itself.
    pub fn add_gaps(&mut self, gaps: Gaps) -> Result<(), TooMuch> {
        self.add(0..=0, gaps.count, Pair::both(gaps.lowest))
    }

    /// Adds `pairs` to each of `distances`, of which `pair` has the last. All are long, or none.
    #[inline(always)]
    fn add(
        &mut self,
        distances: RangeInclusive<u32>,
        pairs: u64,
        pair: Pair,
    ) -> Result<(), TooMuch> {
        let (first, last) = distances.into_inner();
        if last == UNREACHABLE {
            return Ok(());
        }
        self.offer(Longest { distance: last, pair });
        if last < LONG {
            let after = last as usize + 1;
            if self.changes.len() <= after {
                self.lengthen(after + 1)?;
            }
            self.changes[first as usize] = self.changes[first as usize].wrapping_add(pairs);
            self.changes[after] = self.changes[after].wrapping_sub(pairs);
        } else if first == last {
            *self.long.entry(last).or_default() += pairs;
        } else {
            self.change_long(first, pairs)?;
            self.change_long(last + 1, pairs.wrapping_neg())?;
        }
        Ok(())
    }

    #[cold]
    fn lengthen(&mut self, length: usize) -> Result<(), TooMuch> {
        self.changes.try_reserve(length - self.changes.len())?;
        self.changes.resize(length, 0);
        Ok(())
    }

    fn change_long(&mut self, distance: u32, change: u64) -> Result<(), TooMuch> {
        const ENTRIES_AT_ONCE: usize = 1 << 14;
        let total = self.long_changes.remove(&distance).unwrap_or(0).wrapping_add(change);
        if total != 0 {
            self.long_changes.insert(distance, total);
        }
        // This map has no `try_reserve`.
        let is_due = (self.long_changes.len() + 1).is_multiple_of(ENTRIES_AT_ONCE);
        if is_due && !can_allocate(64 * ENTRIES_AT_ONCE) { Err(TooMuch::Memory) } else { Ok(()) }
    }

    #[inline(always)]
    fn offer(&mut self, candidate: Longest) {
        let rank = |longest: Longest| (longest.distance, Reverse(longest.pair));
        if self.longest.is_none_or(|longest| rank(candidate) > rank(longest)) {
            self.longest = Some(candidate);
        }
    }

    fn stretches(&self) -> impl Iterator<Item = Stretch> {
        let mut pairs = 0_u64;
        let with_next = self.long_changes.iter().zip(self.long_changes.keys().skip(1));
        with_next.filter_map(move |((&first, &change), &next)| {
            pairs = pairs.wrapping_add(change);
            (pairs > 0).then_some(Stretch { distances: first..next, pairs })
        })
    }

    fn distances_in_runs(&self) -> usize {
        self.stretches().map(|stretch| stretch.distances.len()).sum()
    }

    /// The two maps may have distances in common, so this finds only what is certain.
    pub fn check_limit(&self) -> Result<(), TooMuch> {
        let at_least = self.long.len().max(self.distances_in_runs());
        if at_least > MOST_LONG_DISTANCES { Err(TooMuch::Distances) } else { Ok(()) }
    }

    pub fn merge(mut self, mut other: Self) -> Result<Self, TooMuch> {
        if self.long.len() < other.long.len() {
            mem::swap(&mut self, &mut other);
        }
        self.lengthen(self.changes.len().max(other.changes.len()))?;
        for (own, change) in self.changes.iter_mut().zip(other.changes) {
            *own = own.wrapping_add(change);
        }
        for (distance, change) in other.long_changes {
            self.change_long(distance, change)?;
        }
        for (distance, pairs) in other.long {
            self.long.try_reserve(1)?;
            *self.long.entry(distance).or_default() += pairs;
        }
        if let Some(longest) = other.longest {
            self.offer(longest);
        }
        self.remainders += other.remainders;
        self.check_limit().map(|()| self)
    }

    pub fn into_summary(self, step: u32) -> Result<Summary, TooMuch> {
        let mut bins = Vec::new();
        bins.try_reserve_exact(self.changes.len() + self.long.len() + self.distances_in_runs())?;
        let mut pairs = 0_u64;
        for (distance, &change) in (0..).zip(&self.changes) {
            pairs = pairs.wrapping_add(change);
            if pairs > 0 {
                bins.push(Bin { distance, pairs });
            }
        }
        let not_long = bins.len();
        for Stretch { distances, pairs } in self.stretches() {
            bins.extend(distances.map(|distance| Bin { distance, pairs }));
        }
        bins.extend(self.long.into_iter().map(|(distance, pairs)| Bin { distance, pairs }));
        bins.sort_unstable_by_key(|bin| bin.distance);
        bins.dedup_by(|later, kept| {
            let is_same = later.distance == kept.distance;
            kept.pairs += if is_same { later.pairs } else { 0 };
            is_same
        });
        if bins.len() - not_long > MOST_LONG_DISTANCES {
            return Err(TooMuch::Distances);
        }
        bins.iter_mut().for_each(|bin| bin.distance *= step);
        Ok(Summary { bins, step, remainders: self.remainders, longest: self.longest })
    }
}

impl From<TryReserveError> for TooMuch {
    fn from(_: TryReserveError) -> Self {
        Self::Memory
    }
}

impl fmt::Display for TooMuch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Distances => {
                write!(
                    f,
                    "there are too many different distances; the limit is {MOST_LONG_DISTANCES}"
                )
            }
            Self::Memory => f.write_str("not enough memory to count so many different distances"),
        }
    }
}
