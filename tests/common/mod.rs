//! Helpers for the integration tests.

#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "fewer features have fewer tests"))]

#[cfg(all(feature = "files", feature = "generate", feature = "stream"))]
pub mod compare;
pub mod fixtures;
pub mod format_reader;
#[cfg(all(feature = "files", feature = "generate", feature = "stream"))]
pub mod fuzz;
#[cfg(all(feature = "files", feature = "generate", feature = "stream"))]
pub mod pieces;
#[cfg(all(feature = "files", feature = "generate", feature = "stream"))]
pub mod random;
pub mod reference;
#[cfg(all(feature = "files", feature = "generate", feature = "stream"))]
pub mod roads;

use hideseek::{Kernel, Rules, Table};
use reference::Puzzle;

pub fn rules(puzzle: &Puzzle) -> Rules {
    Rules::new(&puzzle.moves, puzzle.min..=puzzle.max).unwrap()
}

#[cfg(feature = "generate")]
pub fn table(moves: &str, min: u32, max: u32) -> Table<'static> {
    hideseek::Generator::new(Rules::new(moves, min..=max).unwrap()).generate().unwrap()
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
