//! The lookup in a table of packed cuts.

use super::shape::{PackedCutShape, REGION_BYTES};
use crate::bytes::UNREACHABLE;
use crate::bytes::numbers::{bits_at, low_bits};
use crate::kernel::Kernel;
use crate::layout::shared::batch::Batch;
use crate::layout::shared::lookup::LayoutLookup;
use crate::pair::Pair;

impl LayoutLookup for PackedCutShape {
    #[inline(never)]
    fn single(&self, _: Option<Kernel>, payload: &[u8], start: u32, target: u32) -> u32 {
        let read = |first_bit: u64, bits: u64| low_bits(bits_at(payload, first_bit), bits as u32);
        let region_bits = u64::from(self.region_bits);
        let rank_bits = u64::from(self.rank_bits);
        let addresses_at = Pair { start, target }.map(|end| {
            self.addresses_at + u64::from(end.wrapping_sub(self.min)) * (region_bits + rank_bits)
        });
        let slots = addresses_at.map(|at| read(at, region_bits));
        let ranks = addresses_at.map(|at| read(at + region_bits, rank_bits));

        let row = ((slots.start ^ slots.target) | 1).ilog2();
        let row_at = self.minima_at + u64::from(row) * u64::from(self.regions) * region_bits;
        let minima = slots.map(|slot| read(row_at + slot * region_bits, region_bits));
        let record_at = 8 * REGION_BYTES as u64 * minima.start.min(minima.target);
        let patterns_at = read(record_at, 48);
        let gate = read(record_at + 48, 16).min(self.widest_gate.into());
        let end_rank = read(record_at + 64, 32);
        let least_bits = read(record_at + 96, 8).min(32);
        let pattern_bits = read(record_at + 104, 8).min(32);
        let value_bits = read(record_at + 112, 8).min(32);

        let entry_bits = least_bits + pattern_bits;
        let bits_per_node = entry_bits * u64::from(self.directions);
        let mut entries_at =
            ranks.map(|rank| patterns_at.saturating_sub(end_rank.abs_diff(rank) * bits_per_node));
        entries_at.target += bits_per_node - entry_bits;
        let least = entries_at.map(|at| read(at, least_bits));
        let values_at = entries_at
            .map(|at| patterns_at + read(at + least_bits, pattern_bits) * gate * value_bits);

        let gap = low_bits(u64::MAX, value_bits as u32);
        let sums = (0..gate).map(|node| {
            let values = values_at.map(|at| read(at + node * value_bits, value_bits));
            if values.any(|value| value == gap) {
                UNREACHABLE.into()
            } else {
                values.start + values.target
            }
        });
        let distance = sums.fold(UNREACHABLE.into(), u64::min) + least.start + least.target;
        u32::try_from(distance).unwrap_or(UNREACHABLE)
    }

    fn batch(&self, _: Kernel, payload: &[u8], mut batch: Batch<'_>) -> bool {
        batch.one_by_one(|start, target| self.single(None, payload, start, target))
    }
}
