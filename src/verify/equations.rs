//! The fast proof of a row or a column.
//!
//! Each position has an *equation*: the anchor's distance is 0, and that of any other position is
//! the least sum of a move's cost and the distance at the move's other end. Unless free moves form
//! a cycle, only the right distances satisfy all the equations. Checking them takes one addition
//! for each move, and no search.

use std::collections::TryReserveError;
use std::mem;
use std::ops::Range;

use super::moves::{Link, Moves};
use crate::bytes::UNREACHABLE;
use crate::graph::Direction;
use crate::kernel::vector::Vector;
use crate::kernel::{Kernel, Routine};
use crate::limits;
use crate::rules::{Affine, Rules};

/// So many positions are checked together, so that their sums stay in the first-level cache.
const BLOCK: usize = 2048;
/// Stands for any finite distance past the limit.
const TOO_LONG: u32 = limits::DISTANCE + 1;

/// Whether the equations prove that these are the distances between `anchor` and each position.
/// `least` is memory that the next call can use again.
pub(super) fn prove(
    moves: &Moves<'_>,
    anchor: u32,
    distances: &[u32],
    least: &mut Vec<u32>,
) -> Result<bool, TryReserveError> {
    let Moves { rules, direction, may_have_free_cycle, .. } = *moves;
    if may_have_free_cycle {
        return Ok(false);
    }
    if rules.listed.is_none() {
        return Ok(Kernel::best().run(WrittenMoves { rules, direction, anchor, distances }));
    }
    least.try_reserve_exact(distances.len() - least.len())?;
    least.resize(distances.len(), UNREACHABLE);
    for &Link { near, far, cost } in &moves.listed {
        lower(&mut least[far as usize], distances[near as usize], cost);
    }
    least[(anchor - rules.min()) as usize] = 0;
    Ok(take_and_compare(least, distances))
}

/// Lowers `least` to `distance + cost`. An `UNREACHABLE` distance lowers nothing.
#[inline(always)]
fn lower(least: &mut u32, distance: u32, cost: u32) {
    let sum = Ord::min(distance, TOO_LONG - cost) + cost;
    *least = Ord::min(*least, Ord::max(sum, distance));
}

/// Whether each distance is its least sum. It also resets the sums for their next use.
#[inline(always)]
fn take_and_compare(least: &mut [u32], distances: &[u32]) -> bool {
    let mut differences = 0;
    for (least, &distance) in least.iter_mut().zip(distances) {
        differences |= mem::replace(least, UNREACHABLE) ^ distance;
        differences |= u32::from(distance == TOO_LONG);
    }
    differences == 0
}

/// Checks the equations of written moves a block at a time. The compiler vectorises its loops.
struct WrittenMoves<'a> {
    rules: &'a Rules,
    direction: Direction,
    anchor: u32,
    distances: &'a [u32],
}

impl Routine for WrittenMoves<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self, _: V) -> bool {
        let mut least = [UNREACHABLE; BLOCK];
        let mut all_hold = true;
        let firsts = self.rules.range().range().step_by(BLOCK);
        for (first, distances) in firsts.zip(self.distances.chunks(BLOCK)) {
            let least = &mut least[..distances.len()];
            for &step in self.rules.moves() {
                if let Some(affine) = step.affine() {
                    self.lower_by_move(affine, step.cost, first, least);
                }
            }
            if let Some(at_anchor) = least.get_mut(self.anchor.wrapping_sub(first) as usize) {
                *at_anchor = 0;
            }
            all_hold &= take_and_compare(least, distances);
        }
        all_hold
    }
}

impl WrittenMoves<'_> {
    /// Lowers `least`, which is for the positions from `first` on, by one move.
    #[inline(always)]
    fn lower_by_move(&self, step: Affine, cost: u32, first: u32, least: &mut [u32]) {
        // For each whole number `i`, the move takes `divisor * i` to `multiplier * i + addend`.
        let before = Progression { stride: step.divisor.into(), origin: 0 };
        let after = Progression { stride: step.multiplier.into(), origin: step.addend };
        // The equation is that of the position further from the anchor.
        let own = if self.direction == Direction::Forwards { after } else { before };
        let other = if self.direction == Direction::Forwards { before } else { after };

        let min = i64::from(self.rules.min());
        let first = i64::from(first);
        let in_block = own.indices_within(first..first + least.len() as i64);
        let in_range = other.indices_within(min..i64::from(self.rules.max()) + 1);
        let Range { start, end } =
            in_block.start.max(in_range.start)..in_block.end.min(in_range.end);
        // A move is left out where it stays in place, which splits the indices in two.
        let runs = match after.stride - before.stride {
            0 if step.addend == 0 => return,
            slope if slope != 0 && step.addend % slope == 0 => {
                let in_place = -step.addend / slope;
                [start..end.min(in_place), start.max(in_place + 1)..end]
            }
            _ => [start..end, end..end],
        };
        for indices in runs {
            if !indices.is_empty() {
                let run = Run {
                    count: (indices.end - indices.start) as usize,
                    least_stride: own.stride as usize,
                    distance_stride: other.stride as usize,
                    cost,
                };
                let least = &mut least[(own.at(indices.start) - first) as usize..];
                run.lower(least, &self.distances[(other.at(indices.start) - min) as usize..]);
            }
        }
    }
}

/// The positions `origin + stride * i`.
#[derive(Clone, Copy)]
struct Progression {
    stride: i64,
    origin: i64,
}

impl Progression {
    #[inline(always)]
    fn at(self, index: i64) -> i64 {
        self.origin + self.stride * index
    }

    #[inline(always)]
    fn indices_within(self, positions: Range<i64>) -> Range<i64> {
        let first_from =
            |position: i64| (position - self.origin + self.stride - 1).div_euclid(self.stride);
        first_from(positions.start)..first_from(positions.end)
    }
}

/// One move, at `count` evenly spaced positions.
struct Run {
    count: usize,
    least_stride: usize,
    distance_stride: usize,
    cost: u32,
}

impl Run {
    /// The two commonest cases have loops of their own, which the compiler can vectorise.
    #[inline(always)]
    fn lower(self, least: &mut [u32], distances: &[u32]) {
        let Self { count, least_stride, distance_stride, cost } = self;
        match (least_stride, distance_stride) {
            (1, 1) => {
                for (least, &distance) in least[..count].iter_mut().zip(distances) {
                    lower(least, distance, cost);
                }
            }
            (1, 2) => {
                // The last distance may have no other after it.
                let (twos, _) = distances.as_chunks::<2>();
                for (least, &[distance, _]) in least[..count - 1].iter_mut().zip(twos) {
                    lower(least, distance, cost);
                }
                lower(&mut least[count - 1], distances[2 * (count - 1)], cost);
            }
            _ => {
                for index in 0..count {
                    lower(
                        &mut least[index * least_stride],
                        distances[index * distance_stride],
                        cost,
                    );
                }
            }
        }
    }
}
