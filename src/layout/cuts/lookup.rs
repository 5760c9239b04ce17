//! The lookup in a table of cuts.
//!
//! It finds the lowest region that holds both ends, and reads their entries there. The distance is
//! the two least values and the least sum of the two patterns, node by node of the gate. The lanes
//! of a vector are nodes of the gate here, and not pairs, so a single lookup uses a kernel too.

use super::shape::{CutShape, REGION_BYTES, RegionRecord};
use crate::bytes::UNREACHABLE;
use crate::bytes::numbers::{bits_at, low_bits};
use crate::kernel::vector::{MOST_LANES, Vector, Window};
use crate::kernel::{Kernel, Routine};
use crate::layout::shared::batch::Batch;
use crate::layout::shared::lookup::LayoutLookup;
use crate::pair::Pair;

/// So many pairs of a batch take each stage together, so that their reads overlap.
const BLOCK: usize = 32;
const CACHE_LINE_BITS: u64 = 512;

const LANE_NUMBERS: [u32; MOST_LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

// Each stage reads what the one before it found, and works out the first bits of the next reads.

/// What the addresses of two nodes say.
#[derive(Clone, Copy, Default)]
struct Homes {
    minima_at: Pair<u64>,
    ranks: Pair,
}

/// The lowest region that holds two nodes.
#[derive(Clone, Copy, Default)]
struct Meeting {
    entries_at: Pair<u64>,
    region: RegionRecord,
}

/// What the entries of two nodes say.
#[derive(Clone, Copy, Default)]
struct Crossing {
    patterns_at: Pair<u64>,
    /// The sum of the least values.
    least: u32,
    gate: u16,
    value_bits: u8,
}

#[inline(always)]
fn addresses_at(shape: &CutShape, ends: Pair) -> Pair<u64> {
    let address_bits = u64::from(shape.region_bits + shape.rank_bits);
    ends.map(|end| shape.addresses_at + u64::from(end.wrapping_sub(shape.min)) * address_bits)
}

#[inline(always)]
fn read_both(payload: &[u8], first_bits: Pair<u64>) -> Pair<u64> {
    Pair { start: bits_at(payload, first_bits.start), target: bits_at(payload, first_bits.target) }
}

#[inline(always)]
fn read_addresses(shape: &CutShape, payload: &[u8], ends: Pair) -> Homes {
    let region_bits = u64::from(shape.region_bits);
    let addresses = read_both(payload, addresses_at(shape, ends));
    let slots = addresses.map(|address| low_bits(address, shape.region_bits));
    let row = ((slots.start ^ slots.target) | 1).ilog2();
    let row_at = shape.minima_at + u64::from(row) * (u64::from(shape.regions) * region_bits);
    Homes {
        minima_at: slots.map(|slot| row_at + slot * region_bits),
        ranks: addresses.map(|address| low_bits(address >> region_bits, shape.rank_bits) as u32),
    }
}

#[inline(always)]
fn meet(shape: &CutShape, payload: &[u8], homes: &Homes) -> Meeting {
    let minima = read_both(payload, homes.minima_at).map(|word| low_bits(word, shape.region_bits));
    let number = Ord::min(minima.start, minima.target);
    let record = payload.as_chunks().0.get(number as usize).unwrap_or(&[0; REGION_BYTES]);
    let region = RegionRecord::from_bytes(record);
    let entry_bits = u64::from(region.least_bits) + u64::from(region.pattern_bits);
    let bits_per_node = entry_bits * u64::from(shape.directions);
    let first_entries = homes.ranks.map(|rank| {
        let nodes_from_end = u64::from(region.end_rank.wrapping_sub(rank));
        region.patterns_at.wrapping_sub(nodes_from_end * bits_per_node)
    });
    let last_of_target = first_entries.target.wrapping_add(bits_per_node - entry_bits);
    Meeting { entries_at: Pair { target: last_of_target, ..first_entries }, region }
}

#[inline(always)]
fn read_entries(shape: &CutShape, payload: &[u8], meeting: &Meeting) -> Crossing {
    let Meeting { entries_at, region } = *meeting;
    let entries = read_both(payload, entries_at);
    let least = entries.map(|entry| low_bits(entry, region.least_bits.into()) as u32);
    let bits_per_pattern = u64::from(region.gate) * u64::from(region.value_bits);
    let patterns_at = entries.map(|entry| {
        let after_least = entry.wrapping_shr(region.least_bits.into());
        let pattern = low_bits(after_least, region.pattern_bits.into()) as u32;
        region.patterns_at + u64::from(pattern) * bits_per_pattern
    });
    Crossing {
        patterns_at,
        least: least.start.saturating_add(least.target),
        gate: Ord::min(region.gate, shape.widest_gate as u16),
        value_bits: region.value_bits,
    }
}

#[inline(always)]
fn cross<V: Vector>(zero: V, payload: &[u8], crossing: &Crossing) -> u32 {
    let value_bits = u32::from(crossing.value_bits);
    let gap = low_bits(u64::MAX, value_bits) as u32;
    let lane_numbers = zero.load(&LANE_NUMBERS);
    let lane_bits = lane_numbers.mul(zero.splat(value_bits));
    let mut least_sums = zero.splat(UNREACHABLE);
    let mut nodes_done = 0;
    while nodes_done < u32::from(crossing.gate) {
        let bits_done = u64::from(nodes_done * value_bits);
        let to_gate = read_values(payload, crossing.patterns_at.start + bits_done, lane_bits, gap);
        let from_gate =
            read_values(payload, crossing.patterns_at.target + bits_done, lane_bits, gap);
        let has_gap = to_gate.max(from_gate).greater_than(zero.splat(gap.wrapping_sub(1)));
        let last_lane = u32::from(crossing.gate) - nodes_done - 1;
        let is_past_gate = lane_numbers.greater_than(zero.splat(last_lane));
        let sums = to_gate.saturating_add(from_gate);
        least_sums = least_sums.min(sums.or(has_gap.or(is_past_gate)));
        nodes_done += V::LANES as u32;
    }
    least_sums.least_lane().saturating_add(crossing.least)
}

/// A value of a pattern for each lane. `lane_bits` says how far each lies after `first_bit`.
#[inline(always)]
fn read_values<V: Vector>(payload: &[u8], first_bit: u64, lane_bits: V, gap: u32) -> V {
    const LENGTH: usize = size_of::<Window>();
    let at = usize::try_from(first_bit / 8).unwrap_or(usize::MAX - LENGTH);
    let Some(window) = payload.get(at..at + LENGTH).and_then(<[u8]>::first_chunk) else {
        return lane_bits.splat(gap);
    };
    let bits_in_window = lane_bits.add(lane_bits.splat(first_bit as u32 % 8));
    bits_in_window.read_bits(window).and(lane_bits.splat(gap))
}

impl LayoutLookup for CutShape {
    #[inline(never)]
    fn single(&self, forced: Option<Kernel>, payload: &[u8], start: u32, target: u32) -> u32 {
        let kernel = forced.unwrap_or_else(Kernel::best);
        kernel.run(Single { shape: self, payload, ends: Pair { start, target } })
    }

    fn batch(&self, kernel: Kernel, payload: &[u8], batch: Batch<'_>) -> bool {
        kernel.run(ByStages { shape: *self, payload, batch })
    }
}

/// Answers one pair.
struct Single<'a> {
    shape: &'a CutShape,
    payload: &'a [u8],
    ends: Pair,
}

impl Routine for Single<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<V: Vector>(self, zero: V) -> u32 {
        let Self { shape, payload, ends } = self;
        let homes = read_addresses(shape, payload, ends);
        let meeting = meet(shape, payload, &homes);
        cross(zero, payload, &read_entries(shape, payload, &meeting))
    }
}

/// Answers a batch a stage at a time, and says whether all its pairs lie within the spans.
struct ByStages<'a> {
    shape: CutShape,
    payload: &'a [u8],
    batch: Batch<'a>,
}

impl Routine for ByStages<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self, zero: V) -> bool {
        let Self { shape, payload, mut batch } = self;
        let prefetch =
            |first_bits: Pair<u64>| first_bits.map(|bit| zero.prefetch_bit(payload, bit));
        let mut homes = [Homes::default(); BLOCK];
        let mut meetings = [Meeting::default(); BLOCK];
        let mut crossings = [Crossing::default(); BLOCK];
        let mut is_within = true;
        for block in batch.blocks(BLOCK) {
            let count = block.out.len();
            let pairs = block
                .starts
                .iter()
                .zip(block.targets)
                .map(|(&start, &target)| Pair { start, target });
            for ends in pairs.clone() {
                prefetch(addresses_at(&shape, ends));
            }
            for (homes, ends) in homes.iter_mut().zip(pairs) {
                *homes = read_addresses(&shape, payload, ends);
                prefetch(homes.minima_at);
            }
            for (meeting, homes) in meetings.iter_mut().zip(&homes[..count]) {
                *meeting = meet(&shape, payload, homes);
                prefetch(meeting.entries_at);
            }
            for (crossing, meeting) in crossings.iter_mut().zip(&meetings[..count]) {
                *crossing = read_entries(&shape, payload, meeting);
                prefetch(crossing.patterns_at);
                // A read from a pattern is a whole vector long, so it reaches into the next line.
                prefetch(crossing.patterns_at.map(|bit| bit + CACHE_LINE_BITS));
            }
            for (out, crossing) in block.out.iter_mut().zip(&crossings) {
                *out = cross(zero, payload, crossing);
            }
            is_within &= block.is_within_spans();
        }
        is_within
    }
}
