//! The library's public items, used as its documentation shows.

mod features;
#[cfg(feature = "cli")]
mod generating;
#[cfg(feature = "cli")]
mod graphs;
#[cfg(feature = "cli")]
mod opening;
#[cfg(feature = "cli")]
mod questions;
#[cfg(feature = "cli")]
mod rules;
#[cfg(feature = "cli")]
mod streams;
#[cfg(feature = "cli")]
mod traits;
#[cfg(feature = "cli")]
mod verifying;

#[cfg(feature = "cli")]
mod shared {
    use hideseek::{Rules, Table, include_table};

    pub static OLD: &Table = include_table!("../../fixtures/v1-doubling.hst");
    pub static DIGITS: &Table = include_table!("../../fixtures/v2-digits.hst");
    pub static TILES: &Table = include_table!("../../fixtures/v2-tiles.hst");
    pub static PART: &Table = include_table!("../../fixtures/v2-dense-starts.hst");
    pub static LISTED: &Table = include_table!("../../fixtures/v2-listed.hst");

    pub fn rules(moves: &str, max: u32) -> Rules {
        Rules::new(moves, 0..=max).unwrap()
    }

    /// A copy of the table's bytes with one of them changed.
    pub fn with_byte(table: &Table, at: usize, value: u8) -> Vec<u8> {
        let mut bytes = table.as_bytes().to_vec();
        bytes[at] = value;
        bytes
    }
}
