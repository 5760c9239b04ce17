//! The size of a plain table, which is an array with one number for each pair.
//!
//! For listed moves, a fair rival has no room for walls and gaps, and the narrowest numbers that
//! hold the distances. Finding the longest distance would mean reading every pair, so a few rows
//! and columns are read instead. The width is therefore never too high, and seldom too low.

use std::ops::RangeInclusive;

use hideseek::{Layout, Pair, Table};

use crate::window::{pair_count, whole};

/// So many searches for a long distance begin at starts that are spread over the table.
const SEARCHES: usize = 4;

pub struct Plain {
    pub bytes: u128,
    pub value_bits: u32,
}

/// A `u32` for every pair of positions.
pub fn of_u32(table: &Table<'_>) -> Plain {
    let bytes = u128::from(pair_count(&whole(table))) * size_of::<u32>() as u128;
    Plain { bytes, value_bits: u32::BITS }
}

/// Numbers of 8, 16 or 32 bits for every pair of nodes, if the table's moves are listed.
pub fn narrowest(table: &Table<'_>) -> Option<Plain> {
    table.rules().listed_moves()?;
    let counts = whole(table).map(|positions| nodes(table, positions).count());
    let needed_bits = match table.layout() {
        Layout::Dense { value_bits, .. } => value_bits,
        // The highest value stands for no route.
        _ => (long_distance(table, counts.start) + 1).ilog2() + 1,
    };
    let value_bits = needed_bits.next_power_of_two().max(u8::BITS);
    let pairs = counts.start as u128 * counts.target as u128;
    Some(Plain { bytes: pairs * u128::from(value_bits / u8::BITS), value_bits })
}

fn nodes<'a>(
    table: &'a Table<'_>,
    positions: RangeInclusive<u32>,
) -> Box<dyn Iterator<Item = u32> + 'a> {
    match table.nodes_among(positions.clone()) {
        Some(nodes) => Box::new(nodes),
        None => Box::new(positions),
    }
}

/// Each search goes to the target that is farthest from its start, and then to the start that is
/// farthest from that.
fn long_distance(table: &Table<'_>, start_count: usize) -> u64 {
    let distance = |pair: Pair| table.distance(pair.start, pair.target).ok().flatten();
    let search = |start: u32| {
        let targets = nodes(table, table.targets());
        let target = targets.max_by_key(|&target| distance(Pair { start, target }))?;
        nodes(table, table.starts()).filter_map(|start| distance(Pair { start, target })).max()
    };
    let starts = nodes(table, table.starts()).step_by(start_count.div_ceil(SEARCHES).max(1));
    starts.filter_map(search).max().unwrap_or(0).into()
}
