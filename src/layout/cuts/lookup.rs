//! The lookup of pairs in a table of cuts.
//!
//! It finds the lowest region that holds both ends, and reads their entries there. The distance is
//! the two least values and the least sum of the two patterns.

use super::adder::{Adder, Adding, WithAdder};
use super::record::{PatternWidths, Record};
use super::shape::{CutShape, word_of};
use crate::bytes::UNREACHABLE;
use crate::bytes::numbers::from_bytes;
use crate::kernel::Kernel;
use crate::layout::shared::batch::Batch;
use crate::layout::shared::lookup::LayoutLookup;
use crate::pair::{End, Pair};

/// So many pairs of a batch take each stage together, so that their reads overlap.
const BLOCK: usize = 32;
const CACHE_LINE_BYTES: u64 = 64;

// Each stage reads what the one before it found, and works out where the next reads are.

/// What the addresses of two nodes say.
#[derive(Clone, Copy, Default)]
struct Homes {
    /// The indices of two words of the minima.
    minima: Pair,
    ranks: Pair,
}

impl Homes {
    #[inline(always)]
    fn region<const WORD: usize>(&self, payload: &[u8]) -> Option<u32> {
        let of_start = word_of::<WORD>(payload, self.minima.start)?;
        let of_target = word_of::<WORD>(payload, self.minima.target)?;
        Some(of_start.min(of_target))
    }
}

/// The lowest region that holds two nodes.
#[derive(Clone, Copy, Default)]
struct Meeting {
    entries_at: Pair<u64>,
    region: u32,
}

/// What the entries of two nodes say.
#[derive(Clone, Copy, Default)]
struct Crossing {
    patterns_at: Pair<u64>,
    /// The sum of the least values.
    least: u32,
    widths: PatternWidths,
}

// Only damage makes a stage give `None`.
impl CutShape {
    /// The slot of a node's home, and its rank.
    #[inline(always)]
    fn address_of<const WORD: usize>(&self, payload: &[u8], node: u32) -> Option<[u32; 2]> {
        let (addresses, _) = payload.as_chunks::<WORD>().0.as_chunks::<2>();
        let index = node.wrapping_add(self.address_offset);
        Some(addresses.get(index as usize)?.each_ref().map(from_bytes))
    }

    #[inline(always)]
    pub(crate) fn rank_of(&self, payload: &[u8], node: u32) -> Option<u32> {
        let address = if self.is_wide {
            self.address_of::<4>(payload, node)
        } else {
            self.address_of::<2>(payload, node)
        };
        address.map(|[_, rank]| rank)
    }

    #[inline(always)]
    fn read_addresses<const WORD: usize>(&self, payload: &[u8], ends: Pair) -> Option<Homes> {
        let [start_slot, start_rank] = self.address_of::<WORD>(payload, ends.start)?;
        let [target_slot, target_rank] = self.address_of::<WORD>(payload, ends.target)?;
        let row = ((start_slot ^ target_slot) | 1).ilog2();
        let row_first = self.minima + row * self.regions;
        Some(Homes {
            minima: Pair { start: start_slot, target: target_slot }
                .map(|slot| row_first.wrapping_add(slot)),
            ranks: Pair { start: start_rank, target: target_rank },
        })
    }

    #[inline(always)]
    fn meet<const WORD: usize>(payload: &[u8], homes: &Homes) -> Option<Meeting> {
        let region = homes.region::<WORD>(payload)?;
        let record = Record::read(payload, region)?;
        let entries_at = Pair {
            start: record.entry_at(homes.ranks.start, End::Start),
            target: record.entry_at(homes.ranks.target, End::Target),
        };
        Some(Meeting { entries_at, region })
    }

    /// The first two stages for a block of pairs.
    #[inline(always)]
    fn meet_all<const WORD: usize>(
        &self,
        adder: impl Adder,
        payload: &[u8],
        block: &Batch<'_>,
        meetings: &mut [Meeting; BLOCK],
    ) {
        let mut homes = [Homes::default(); BLOCK];
        for ((homes, &start), &target) in homes.iter_mut().zip(block.starts).zip(block.targets) {
            *homes =
                self.read_addresses::<WORD>(payload, Pair { start, target }).unwrap_or_default();
            homes.minima.map(|index| adder.prefetch(payload, u64::from(index) * WORD as u64));
        }
        for (meeting, homes) in meetings.iter_mut().zip(&homes[..block.out.len()]) {
            *meeting = Self::meet::<WORD>(payload, homes).unwrap_or_default();
            meeting.entries_at.map(|at| adder.prefetch(payload, at));
        }
    }

    /// The number of the region in which two nodes meet, and their ranks.
    #[inline(always)]
    pub(super) fn region_and_ranks(&self, payload: &[u8], ends: Pair) -> Option<(u32, Pair)> {
        if self.is_wide {
            let homes = self.read_addresses::<4>(payload, ends)?;
            Some((homes.region::<4>(payload)?, homes.ranks))
        } else {
            let homes = self.read_addresses::<2>(payload, ends)?;
            Some((homes.region::<2>(payload)?, homes.ranks))
        }
    }

    /// The distance between two nodes, for a caller that is already within a kernel and knows how
    /// many bytes a word has.
    #[inline(always)]
    pub(crate) fn distance<const WORD: usize>(
        &self,
        adder: impl Adder,
        payload: &[u8],
        ends: Pair,
    ) -> u32 {
        let Some(crossing) = self.find_crossing::<WORD>(payload, ends) else { return UNREACHABLE };
        cross(adder, payload, &crossing)
    }

    #[inline(always)]
    fn find_crossing<const WORD: usize>(&self, payload: &[u8], ends: Pair) -> Option<Crossing> {
        let homes = self.read_addresses::<WORD>(payload, ends)?;
        read_entries(payload, &Self::meet::<WORD>(payload, &homes)?)
    }
}

#[inline(always)]
fn read_entries(payload: &[u8], meeting: &Meeting) -> Option<Crossing> {
    let record = Record::read(payload, meeting.region)?;
    let start = record.read_entry(payload, meeting.entries_at.start)?;
    let target = record.read_entry(payload, meeting.entries_at.target)?;
    Some(Crossing {
        patterns_at: Pair { start, target }.map(|entry| record.pattern_at(entry.pattern)),
        // If there is a route, the generator has checked that its length fits.
        least: start.least.wrapping_add(target.least),
        widths: record.widths,
    })
}

#[inline(always)]
fn cross(adder: impl Adder, payload: &[u8], crossing: &Crossing) -> u32 {
    let sum = adder.least_sum(payload, crossing.patterns_at, crossing.widths);
    sum.saturating_add(crossing.least)
}

impl LayoutLookup for CutShape {
    #[inline(never)]
    fn single(&self, forced: Option<Kernel>, payload: &[u8], start: u32, target: u32) -> u32 {
        let ends = Pair { start, target };
        Kernel::run_narrow(forced, WithAdder(Single { shape: self, payload, ends }))
    }

    fn batch(&self, kernel: Kernel, payload: &[u8], batch: Batch<'_>) -> bool {
        kernel.run(WithAdder(ByStages { shape: *self, payload, batch }))
    }
}

/// Answers one pair.
struct Single<'a> {
    shape: &'a CutShape,
    payload: &'a [u8],
    ends: Pair,
}

impl Adding for Single<'_> {
    type Output = u32;

    #[inline(always)]
    fn run(self, adder: impl Adder) -> u32 {
        let Self { shape, payload, ends } = self;
        if shape.is_wide {
            shape.distance::<4>(adder, payload, ends)
        } else {
            shape.distance::<2>(adder, payload, ends)
        }
    }
}

/// Answers a batch a stage at a time, and says whether all its pairs lie within the spans.
struct ByStages<'a> {
    shape: CutShape,
    payload: &'a [u8],
    batch: Batch<'a>,
}

impl Adding for ByStages<'_> {
    type Output = bool;

    #[inline(always)]
    fn run(self, adder: impl Adder) -> bool {
        let Self { shape, payload, mut batch } = self;
        let prefetch = |bytes: Pair<u64>| bytes.map(|at| adder.prefetch(payload, at));
        let mut meetings = [Meeting::default(); BLOCK];
        let mut crossings = [Crossing::default(); BLOCK];
        let mut is_within = true;
        for block in batch.blocks(BLOCK) {
            let count = block.out.len();
            if shape.is_wide {
                shape.meet_all::<4>(adder, payload, &block, &mut meetings);
            } else {
                shape.meet_all::<2>(adder, payload, &block, &mut meetings);
            }
            for (crossing, meeting) in crossings.iter_mut().zip(&meetings[..count]) {
                *crossing = read_entries(payload, meeting).unwrap_or_default();
                prefetch(crossing.patterns_at);
                // A read from a pattern is a whole vector long, so it reaches into the next line.
                prefetch(crossing.patterns_at.map(|at| at.wrapping_add(CACHE_LINE_BYTES)));
            }
            for (out, crossing) in block.out.iter_mut().zip(&crossings) {
                *out = cross(adder, payload, crossing);
            }
            is_within &= block.is_within_spans();
        }
        is_within
    }
}
