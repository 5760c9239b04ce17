//! Packs a region's distances into entries and patterns.
//!
//! A *block* is those bytes. Each region has its own widths, so the many small regions, whose
//! distances are short, take few bytes.

use std::ops::Range;

use super::tree::Region;
use super::vicinity::{LANES, Strip};
use crate::bytes::UNREACHABLE;
use crate::bytes::numbers::{all_ones, bit_length};
use crate::bytes::packing::write_whole_bytes;
use crate::layout::cuts::record::{Entry, PatternWidths, Record};
use crate::layout::shared::pool::Pool;
use crate::memory::filled;
use crate::task::{GenerateError, out_of_memory};

/// The distances in one direction between the gate and each member of the vicinity.
#[derive(Default)]
pub(super) struct Columns {
    pub strips: Vec<Strip>,
}

impl Columns {
    /// A distance for each node of the gate.
    pub fn row(&self, member: usize) -> impl Iterator<Item = u32> {
        self.strips.iter().flat_map(move |strip| strip.row(member)).copied()
    }

    /// The distance for the node of the cut with this index.
    #[inline(always)]
    pub fn of_cut(&self, member: usize, index: usize) -> u32 {
        self.strips[index / LANES].row(member)[index % LANES]
    }
}

pub(super) struct Block {
    /// Its `patterns_at` counts from the beginning of `bytes`.
    pub record: Record,
    pub cut: Range<u32>,
    pub gate: usize,
    pub has_sides: bool,
    pub bytes: Vec<u8>,
    /// No distance in the block is longer.
    pub longest: u32,
}

impl Block {
    pub fn pack(region: &Region, columns: &[Columns]) -> Result<Self, GenerateError> {
        let gate: usize = columns[0].strips.iter().map(|strip| strip.sources).sum();
        let no_room = |_| out_of_memory(region.ranks.len() * gate * size_of::<u32>());
        let mut pool = Pool::default();
        let mut entries = Vec::with_capacity(region.ranks.len() * columns.len());
        let mut row = Vec::with_capacity(gate + 3);
        let mut words = Vec::new();
        let mut highest_least = 0;
        let mut highest_value = 0;
        let mut has_mixed_pattern = false;
        for member in 0..region.ranks.len() {
            for columns in columns {
                row.clear();
                columns.strips.iter().for_each(|strip| row.extend_from_slice(strip.row(member)));
                let least = subtract_least(&mut row);
                // The pool takes words in twos.
                row.resize(gate.next_multiple_of(4), UNREACHABLE);
                words.clear();
                words.extend(
                    row.as_chunks().0.iter().map(|&[a, b]| u64::from(b) << 32 | u64::from(a)),
                );
                let known = pool.count();
                let pattern = pool.find_or_add(&words).map_err(no_room)?;
                if pattern == known {
                    let values =
                        row.iter().map(|&value| if value == UNREACHABLE { 0 } else { value });
                    highest_value = values.fold(highest_value, u32::max);
                    let gaps = row[..gate].iter().filter(|&&value| value == UNREACHABLE).count();
                    has_mixed_pattern |= gaps > 0 && gaps < gate;
                }
                highest_least = highest_least.max(least);
                entries.push(Entry { least, pattern });
            }
        }

        let least_bits = bit_length(highest_least.into());
        let pattern_bits = bit_length((pool.count() - 1).into());
        let entry_bytes = (least_bits + pattern_bits).div_ceil(8) as usize;
        // The start's pattern has a 0, so the least sum is at most the target's value there. Only
        // one-way moves can make that value a gap although there is a route.
        let may_miss_zero = has_mixed_pattern && columns.len() > 1;
        let highest_sum = highest_value.saturating_mul(if may_miss_zero { 2 } else { 1 });
        let value_bytes =
            (1..4).find(|bytes| highest_sum < all_ones(8 * bytes)).unwrap_or(4) as usize;
        let pattern_bytes = gate * value_bytes;
        let patterns_at = entries.len() * entry_bytes;
        let length = patterns_at + pool.count() as usize * pattern_bytes;
        let mut bytes = filled(0, length + size_of::<u64>()).map_err(no_room)?;
        let entries = entries
            .iter()
            .map(|entry| u64::from(entry.pattern) << least_bits | u64::from(entry.least));
        write_whole_bytes(&mut bytes, entry_bytes, entries);
        let values = pool
            .tiles()
            .flat_map(|words| (0..gate).map(|index| words[index / 2] >> (32 * (index % 2))));
        write_whole_bytes(&mut bytes[patterns_at..], value_bytes, values);
        bytes.truncate(length);

        let node_bytes = entry_bytes * columns.len();
        let record = Record {
            patterns_at: patterns_at as u64,
            lead: region.ranks.end * node_bytes as u32,
            widths: PatternWidths {
                pattern_bytes: pattern_bytes as u16,
                value_bytes: value_bytes as u8,
            },
            node_bytes: node_bytes as u8,
            target_offset: (node_bytes - entry_bytes) as u8,
            least_bits: least_bits as u8,
            pattern_bits: pattern_bits as u8,
        };
        let longest = highest_least.saturating_add(highest_value);
        let has_sides = !region.sides.is_empty();
        Ok(Self { record, cut: region.cut.clone(), gate, has_sides, bytes, longest })
    }
}

/// Turns distances into a pattern, and returns the least of them, or 0 if none has a route.
fn subtract_least(row: &mut [u32]) -> u32 {
    let least = row.iter().copied().fold(UNREACHABLE, u32::min);
    for value in row {
        *value -= if *value == UNREACHABLE { 0 } else { least };
    }
    if least == UNREACHABLE { 0 } else { least }
}
