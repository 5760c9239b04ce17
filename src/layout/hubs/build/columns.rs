//! Gives each hub its column and its tag.
//!
//! A list has as many rows as its fullest column has items, so the columns of every list should fill
//! evenly. Each hub in turn takes the column in which its lists have the most room.

use super::item::Item;
use super::records::{Record, Records};
use crate::bytes::numbers::bit_length;
use crate::layout::hubs::shape::{BLOCK_BYTES, Items};

pub(super) const MOST_COLUMNS: usize = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Code {
    pub column: u32,
    /// The tags of a column rise with the ranks of their hubs.
    pub tag: u32,
}

pub(super) struct Columns {
    pub items: Items,
    /// The code of each rank that is in some list.
    pub codes: Vec<Code>,
    /// The number of rows in the list of each record.
    pub rows: Vec<u16>,
}

/// The narrowest items that tell so many hubs apart, and in which two distances can be added.
pub(super) fn items_for(hubs: usize, longest_sum: u64) -> Items {
    let distance_bits = bit_length(longest_sum + 1);
    let packed = [2, 4].map(|bytes| Items { bytes, distance_bits });
    let has_room = |&items: &Items| hubs.max(1) as u64 <= count_of(items) as u64 * tags_of(items);
    packed.into_iter().find(has_room).unwrap_or(Items { bytes: 8, distance_bits: 1 })
}

fn count_of(items: Items) -> usize {
    BLOCK_BYTES / items.key_bytes()
}

/// The number of tags in one column.
fn tags_of(items: Items) -> u64 {
    (1 << (8 * items.key_bytes())) >> items.distance_bits
}

impl Columns {
    pub fn choose<I: Item>(records: &Records<I>) -> Self {
        let all_items = records.different.iter().flat_map(|record| &record.list);
        let longest = all_items.map(|item| item.distance()).fold(0, u32::max);
        let items = items_for(records.hubs(), 2 * u64::from(longest));
        let count = count_of(items);

        let fewest_rows = |record: &Record<I>| record.list.len().div_ceil(count).max(1) as u16;
        let mut rows: Vec<u16> = records.different.iter().map(fewest_rows).collect();
        let mut loads = vec![[0_u16; MOST_COLUMNS]; rows.len()];
        let mut next_tags = [0_u32; MOST_COLUMNS];
        let mut codes = vec![Code::default(); records.ranks()];
        let mut members = Vec::new();
        for (hub, code) in codes.iter_mut().enumerate() {
            members.clear();
            records.find_with_hub(hub, &mut members);
            if members.is_empty() {
                continue;
            }
            let mut crowding = [0_u32; MOST_COLUMNS];
            for &record in &members {
                add_crowding(&mut crowding, &loads[record], rows[record]);
            }
            let column = (0..count)
                .filter(|&column| u64::from(next_tags[column]) < tags_of(items))
                .min_by_key(|&column| (crowding[column], next_tags[column]))
                .expect("the items have a tag for every hub");
            *code = Code { column: column as u32, tag: next_tags[column] };
            next_tags[column] += 1;
            for &record in &members {
                let load = &mut loads[record][column];
                *load += 1;
                rows[record] = rows[record].max(*load);
            }
        }
        Self { items, codes, rows }
    }
}

/// A full column counts most, and one that is nearly full counts too, for the hubs that will follow.
#[inline(always)]
fn add_crowding(crowding: &mut [u32; MOST_COLUMNS], loads: &[u16; MOST_COLUMNS], rows: u16) {
    const FELT_ROWS: u16 = 4;
    for (crowding, &load) in crowding.iter_mut().zip(loads) {
        let nearness = (load + FELT_ROWS).saturating_sub(rows);
        *crowding += u32::from(nearness * nearness * nearness);
    }
}
