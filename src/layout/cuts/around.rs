//! The targets around one start: those within a radius, which may shrink as they are found.
//!
//! No distance is less than the two least values in the region where its ends meet. So each region
//! has its targets sorted by theirs, and a start reads only as far as its radius allows. It passes
//! over a region altogether if its own least value is past the radius.

use std::collections::TryReserveError;
use std::sync::OnceLock;

use super::adder::{Adder, Adding, WithAdder};
use super::meetings::PIECES;
use super::record::Entry;
use super::region::{Piece, Region};
use super::shape::CutShape;
use crate::kernel::Kernel;
use crate::memory::{filled, with_room};
use crate::pair::{End, Pair};

#[derive(Clone, Copy)]
struct Target {
    entry: Entry,
    index: u32,
}

/// The targets in each piece of a region, by rising least value.
type Sorted = Box<[Vec<Target>; 3]>;

pub(crate) struct Surroundings<'a> {
    shape: &'a CutShape,
    payload: &'a [u8],
    /// The ranks of the targets in rising order, and what the answers call each.
    ranks: Vec<u32>,
    indices: Vec<u32>,
    /// A region is sorted when a start first needs it.
    by_region: Vec<OnceLock<Result<Sorted, TryReserveError>>>,
}

/// Takes the distance and the index of a target, and gives the radius from then on.
type Receiver<'a> = &'a mut dyn FnMut(u32, u32) -> u32;

impl<'a> Surroundings<'a> {
    pub fn new(
        shape: &'a CutShape,
        payload: &'a [u8],
        ranks: Vec<u32>,
        indices: Vec<u32>,
    ) -> Result<Self, TryReserveError> {
        let by_region = filled(OnceLock::new(), shape.regions as usize)?;
        Ok(Self { shape, payload, ranks, indices, by_region })
    }

    /// Hands over each target that is within the radius of the start with this rank.
    pub fn visit(
        &self,
        forced: Option<Kernel>,
        rank: u32,
        radius: u32,
        receive: Receiver<'_>,
    ) -> Result<(), TryReserveError> {
        let Self { shape, payload, .. } = *self;
        let below = |region: &Region| region.side(shape, payload, region.piece_with(rank));
        let mut from_top = Vec::with_capacity(32);
        from_top.extend(std::iter::successors(Region::top(shape, payload), below));
        Kernel::run_narrow(
            forced,
            WithAdder(Visit { surroundings: self, from_top: &from_top, rank, radius, receive }),
        )
    }

    fn sorted(&self, region: &Region) -> Result<&Sorted, TryReserveError> {
        let sorted = self.by_region[region.number as usize].get_or_init(|| {
            let [lower, cut, upper] = PIECES.map(|piece| self.sort(region, piece));
            Ok(Box::new([lower?, cut?, upper?]))
        });
        sorted.as_ref().map_err(Clone::clone)
    }

    fn sort(&self, region: &Region, piece: Piece) -> Result<Vec<Target>, TryReserveError> {
        let ranks = region.ranks_of(piece);
        let first_from = |limit: u32| self.ranks.partition_point(|&rank| rank < limit);
        let inside = first_from(ranks.start)..first_from(ranks.end);
        let mut targets = with_room(inside.len())?;
        for (&rank, &index) in self.ranks[inside.clone()].iter().zip(&self.indices[inside]) {
            let entry = region.record.entry(self.payload, rank, End::Target);
            targets.extend(entry.map(|entry| Target { entry, index }));
        }
        targets.sort_unstable_by_key(|target| target.entry.least);
        Ok(targets)
    }
}

struct Visit<'a> {
    surroundings: &'a Surroundings<'a>,
    /// The regions that hold the start.
    from_top: &'a [Region],
    rank: u32,
    radius: u32,
    receive: Receiver<'a>,
}

impl Adding for Visit<'_> {
    type Output = Result<(), TryReserveError>;

    #[inline(always)]
    fn run(self, adder: impl Adder) -> Self::Output {
        let Self { surroundings, from_top, rank, mut radius, receive } = self;
        let payload = surroundings.payload;
        // The nearest targets are mostly in the lowest regions, and may shrink the radius.
        for region in from_top.iter().rev() {
            let record = &region.record;
            let own = record.entry(payload, rank, End::Start);
            let Some(own) = own.filter(|own| own.least <= radius) else { continue };
            // With no gate, no route joins the pieces.
            if record.widths.pattern_bytes == 0 {
                continue;
            }
            let own_piece = region.piece_with(rank);
            for (piece, targets) in PIECES.into_iter().zip(surroundings.sorted(region)?.iter()) {
                if piece == own_piece && piece != Piece::Cut {
                    continue;
                }
                for &Target { entry, index } in targets {
                    let least = own.least.saturating_add(entry.least);
                    if least > radius {
                        break;
                    }
                    let patterns_at = Pair { start: own, target: entry }
                        .map(|entry| record.pattern_at(entry.pattern));
                    let sum = adder.least_sum(payload, patterns_at, record.widths);
                    let distance = sum.saturating_add(least);
                    if distance <= radius {
                        radius = receive(distance, index);
                    }
                }
            }
        }
        Ok(())
    }
}
