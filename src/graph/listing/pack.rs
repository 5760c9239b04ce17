//! Packs a plain listing, as a file holds it.

use std::collections::{HashMap, TryReserveError};

use super::listed::ListedMove;
use super::packed::{KIND_BYTES, PackedShape};
use super::plain::Plain;
use crate::bytes::numbers::bit_length;
use crate::bytes::packing::write_all;
use crate::memory::filled;
use crate::pair::End;
use crate::rules::Rules;

pub(crate) struct PackedListing {
    pub shape: PackedShape,
    pub bytes: Vec<u8>,
}

/// `rules` have the range in which the moves are stored.
pub(crate) fn pack(
    plain: Plain<'_>,
    rules: &Rules,
    has_order_by_end: bool,
    has_free_cycle: bool,
) -> Result<PackedListing, TryReserveError> {
    let kind_of = |listed: ListedMove| u64::from(listed.name_offset) << 32 | u64::from(listed.cost);
    let mut kind_numbers: HashMap<u64, u64> = HashMap::new();
    let mut deepest_fall = 0;
    let mut highest_rise = 0;
    for listed in plain.moves() {
        let next_number = kind_numbers.len() as u64;
        kind_numbers.try_reserve(1)?;
        kind_numbers.entry(kind_of(listed)).or_insert(next_number);
        deepest_fall = listed.from.saturating_sub(listed.to).max(deepest_fall);
        highest_rise = listed.to.saturating_sub(listed.from).max(highest_rise);
    }
    let orders = 1 + u32::from(has_order_by_end);
    let kinds = kind_numbers.len() as u32;
    let rise_bits = bit_length((deepest_fall + highest_rise).into());
    let record = [orders, kinds, deepest_fall, rise_bits, has_free_cycle.into()].map(u64::from);
    let shape = PackedShape::from_record(rules, record).expect("the moves are within the limits");

    // The last write may reach a word further.
    let mut bytes = filled(0, shape.bytes() + size_of::<u64>())?;
    for (kind, &number) in &kind_numbers {
        bytes[number as usize * KIND_BYTES..][..KIND_BYTES].copy_from_slice(&kind.to_le_bytes());
    }
    bytes[shape.names_at()..][..plain.names.len()].copy_from_slice(plain.names);
    for &end in shape.ends() {
        let order = &mut bytes[shape.order_at(end)..];
        write_all(order, 0, shape.rank_bits, first_ranks(plain, rules, end));
        let item = |listed: ListedMove| {
            let rise = listed.to.wrapping_sub(listed.from).wrapping_add(deepest_fall);
            kind_numbers[&kind_of(listed)] << rise_bits | u64::from(rise)
        };
        let items = (0..).map_while(|rank| plain.get(end, rank)).map(item);
        write_all(&mut order[shape.rank_bytes..], 0, shape.item_bits, items);
    }
    bytes.truncate(shape.bytes());
    Ok(PackedListing { shape, bytes })
}

/// For each position, and one past the last, how many moves have this end below it.
fn first_ranks(plain: Plain<'_>, rules: &Rules, end: End) -> impl Iterator<Item = u64> {
    let mut rank = 0;
    (rules.min()..=rules.max() + 1).map(move |position| {
        while plain.get(end, rank).is_some_and(|listed| listed.end(end) < position) {
            rank += 1;
        }
        rank as u64
    })
}
