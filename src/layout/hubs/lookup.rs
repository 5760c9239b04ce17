//! The lookup of pairs in a table of hubs.
//!
//! It reads the entries of both ends, and then their records. The distance is the two offsets and
//! the least sum of the two records, times the table's unit.

use core::hint;

use super::entry::Entry;
use super::shape::{HEAD_BYTES, HubShape};
use super::sums::{least_of_heads, least_of_lists};
use crate::bytes::UNREACHABLE;
use crate::bytes::numbers::bytes_at;
use crate::kernel::Kernel;
use crate::kernel::widths::{Arithmetic, Summing, WithArithmetic};
use crate::layout::shared::batch::Batch;
use crate::layout::shared::lookup::LayoutLookup;
use crate::pair::Pair;

/// A batch asks for the records of the pair that comes so much later, and for the entries of the one
/// that comes twice as much later.
const AHEAD: usize = 8;
/// It asks for so much of a record. The processor follows a longer one by itself.
const PREFETCHED_BYTES: u64 = 256;
const CACHE_LINE_BYTES: usize = 64;

// Only damage, or a pair outside the table, makes any of these give `None`.
impl HubShape {
    #[inline(always)]
    fn entries_at(&self, ends: Pair) -> Pair<u64> {
        let directions = u64::from(self.directions);
        let first = ends.map(|node| u64::from(node.wrapping_sub(self.first_node)) * directions);
        let indices = Pair { start: first.start, target: first.target + directions - 1 };
        indices.map(|index| index * u64::from(self.entry_widths.bytes()))
    }

    #[inline(always)]
    fn entries(&self, payload: &[u8], ends: Pair) -> Option<Pair<Entry>> {
        self.entries_at(ends).filter_map(
            #[inline(always)]
            |at| {
                // The records follow the entries, so there is a whole word even at the last.
                let word = bytes_at(payload, at, size_of::<u64>())?.first_chunk()?;
                Some(self.entry_widths.unpack(u64::from_le_bytes(*word)))
            },
        )
    }

    #[inline(always)]
    fn through_hubs(&self, arithmetic: impl Arithmetic, payload: &[u8], ends: Pair) -> Option<u32> {
        let entries = self.entries(payload, ends)?;
        let Pair { start: (start_head, start_list), target: (target_head, target_list) } = entries
            .filter_map(
                #[inline(always)]
                |entry| {
                    let length = HEAD_BYTES + entry.rows as usize * self.items.row_bytes();
                    bytes_at(payload, entry.record_at(), length)?.split_first_chunk()
                },
            )?;
        let heads = Pair { start: start_head, target: target_head };
        let lists = Pair { start: start_list, target: target_list };
        let by_heads = least_of_heads(arithmetic, heads, self.value_bytes);
        let by_lists = least_of_lists(arithmetic, lists, self.items);
        let offsets = entries.start.offset + entries.target.offset;
        Some(Ord::min(by_heads, by_lists).saturating_add(offsets).saturating_mul(self.unit))
    }

    /// The distance between two nodes, for a caller that is already within a kernel.
    #[inline(always)]
    pub(crate) fn distance(&self, arithmetic: impl Arithmetic, payload: &[u8], ends: Pair) -> u32 {
        match self.if_narrowest() {
            Some(narrowest) => narrowest.look_up(arithmetic, payload, ends),
            None => self.look_up(arithmetic, payload, ends),
        }
    }

    /// WebAssembly chooses its instructions when it is compiled, so this need not be inlined there.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn look_up(&self, arithmetic: impl Arithmetic, payload: &[u8], ends: Pair) -> u32 {
        let through_hubs = self.through_hubs(arithmetic, payload, ends).unwrap_or(UNREACHABLE);
        // A node that is no hub of another is not its own either.
        hint::select_unpredictable(ends.start == ends.target, 0, through_hubs)
    }
}

impl LayoutLookup for HubShape {
    #[inline(never)]
    fn single(&self, forced: Option<Kernel>, payload: &[u8], start: u32, target: u32) -> u32 {
        Kernel::run_narrow(
            forced,
            WithArithmetic(Single { shape: self, payload, ends: Pair { start, target } }),
        )
    }

    fn batch(&self, kernel: Kernel, payload: &[u8], batch: Batch<'_>) -> bool {
        kernel.run(WithArithmetic(LookingAhead { shape: *self, payload, batch }))
    }
}

/// Answers one pair.
struct Single<'a> {
    shape: &'a HubShape,
    payload: &'a [u8],
    ends: Pair,
}

impl Summing for Single<'_> {
    type Output = u32;

    #[inline(always)]
    fn run(self, arithmetic: impl Arithmetic) -> u32 {
        self.shape.distance(arithmetic, self.payload, self.ends)
    }
}

/// Answers a batch, and says whether all its pairs lie within the spans.
struct LookingAhead<'a> {
    shape: HubShape,
    payload: &'a [u8],
    batch: Batch<'a>,
}

impl Summing for LookingAhead<'_> {
    type Output = bool;

    #[inline(always)]
    fn run(self, arithmetic: impl Arithmetic) -> bool {
        match self.shape.if_narrowest() {
            Some(shape) => Self { shape, ..self }.answer(arithmetic),
            None => self.answer(arithmetic),
        }
    }
}

impl LookingAhead<'_> {
    #[inline(always)]
    fn answer(self, arithmetic: impl Arithmetic) -> bool {
        let Self { shape, payload, batch } = self;
        let Batch { starts, targets, .. } = batch;
        let pair = |index: usize| {
            Pair { start: starts, target: targets }.filter_map(|ends| ends.get(index).copied())
        };
        for (index, out) in batch.out.iter_mut().enumerate() {
            if let Some(ends) = pair(index + 2 * AHEAD) {
                shape.entries_at(ends).map(|at| arithmetic.prefetch(payload, at));
            }
            if let Some(entries) = pair(index + AHEAD).and_then(|ends| shape.entries(payload, ends))
            {
                for line in (0..PREFETCHED_BYTES).step_by(CACHE_LINE_BYTES) {
                    entries.map(|entry| arithmetic.prefetch(payload, entry.record_at() + line));
                }
            }
            *out = shape.look_up(arithmetic, payload, pair(index).unwrap_or_default());
        }
        batch.is_within_spans()
    }
}
