//! Helpers for the integration tests.

#![allow(dead_code, reason = "each test file uses a part")]

pub mod compare;
pub mod fixtures;
pub mod format_reader;
pub mod fuzz;
pub mod pieces;
pub mod random;
pub mod reference;

use hideseek::{Generator, Kernel, Rules, Table};
use reference::Puzzle;

pub fn rules(puzzle: &Puzzle) -> Rules {
    Rules::new(&puzzle.moves, puzzle.min..=puzzle.max).unwrap()
}

pub fn table(moves: &str, min: u32, max: u32) -> Table<'static> {
    Generator::new(Rules::new(moves, min..=max).unwrap()).generate().unwrap()
}

/// The table on each kernel that this CPU can run.
pub fn on_every_kernel<'a>(table: &'a Table<'_>) -> impl Iterator<Item = Table<'a>> {
    Kernel::ALL.iter().filter_map(|&kernel| table.with_kernel(kernel))
}

/// A reference distance as a batch lookup writes it.
pub fn as_cell(distance: Option<u64>) -> u32 {
    distance.map_or(u32::MAX, |distance| distance.try_into().unwrap())
}

/// Gives changed bytes a valid checksum again.
pub fn reseal(bytes: &mut [u8]) {
    let (summed, checksum) = bytes.split_at_mut(bytes.len() - 8);
    checksum.copy_from_slice(&xxhash_rust::xxh64::xxh64(summed, 0).to_le_bytes());
}
