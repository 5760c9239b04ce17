//! The lookup in a table of hubs.

use std::collections::HashMap;

use super::Reader;

impl Reader<'_> {
    /// The bytes of an entry, of a value in a head, and of an item.
    pub fn hub_widths(&self) -> [u64; 3] {
        [1, 3, 4].map(|field| self.fields[field])
    }

    pub(super) fn in_hubs(&self, start: u64, target: u64) -> Option<u64> {
        if start == target {
            return Some(0);
        }
        let [directions, _, unit, ..] = self.fields[..] else { unreachable!() };
        let to_hubs = self.hubs_of(start * directions);
        let from_hubs = self.hubs_of(target * directions + directions - 1);
        let sums = to_hubs.iter().filter_map(|(hub, to)| Some(to + from_hubs.get(hub)?));
        sums.min().map(|sum| sum * unit)
    }

    /// The distance of each hub of an entry, by its column and its tag. Those of the head have no tag.
    fn hubs_of(&self, entry: u64) -> HashMap<(u64, Option<u64>), u64> {
        let [_, entry_bytes, _, value_bytes, item_bytes, low, longest, _] = self.fields[..] else {
            unreachable!()
        };
        let [block_bits, row_bits, offset_bits] =
            if entry_bytes == 4 { [21, 7, 4] } else { [32, 13, 19] };
        let at = 8 * entry_bytes * entry;
        let record = 256 * self.bits(at, block_bits);
        let rows = self.bits(at + block_bits, row_bits) + 1;
        let offset = self.bits(at + block_bits + row_bits, offset_bits);
        let unless_all_ones = |at: u64, bits: u64| {
            Some(self.bits(at, bits)).filter(|&value| value != (1 << bits) - 1)
        };

        let mut hubs = HashMap::new();
        let key_bits = 8 * item_bytes.min(4);
        let row_length = if item_bytes == 8 { 512 } else { 256 };
        for column in 0..256 / key_bits {
            let mut last_tag = None;
            for row in 0..rows {
                let at = record + 512 + row * row_length + column * key_bits;
                let Some(key) = unless_all_ones(at, key_bits) else { continue };
                let tag = Some(key >> low);
                assert!(std::mem::replace(&mut last_tag, tag) < tag);
                let distance =
                    if item_bytes == 8 { self.bits(at + 256, 32) } else { key % (1 << low) };
                hubs.insert((column, tag), offset + distance);
            }
        }
        assert!(hubs.len() as u64 <= longest);
        for index in 0..64 / value_bytes {
            let distance = unless_all_ones(record + 8 * value_bytes * index, 8 * value_bytes);
            hubs.extend(distance.map(|distance| ((index, None), offset + distance)));
        }
        hubs
    }
}
