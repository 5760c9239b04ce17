//! The largest values that hideseek accepts. Anything past one is refused with an error.
//!
//! ```
//! use hideseek::{Rules, limits};
//!
//! assert!(Rules::new("+1", 0..=limits::POSITION).is_ok());
//! assert!(Rules::new("+1", 0..=limits::POSITION + 1).is_err());
//! ```

/// The highest position, and the largest number in a move.
pub const POSITION: u32 = u32::MAX - 2;

/// The most positions in work that visits each of them or keeps something for each. That is a
/// table not stored by digits, a proof of whole columns, a count of routes, or a route in memory.
/// Of the range of listed moves, only the positions that a move touches count.
pub const VISITED_POSITIONS: usize = 1 << 24;

/// The most positions that the search for a single pair visits.
pub const SEARCHED_POSITIONS: usize = 1 << 22;

/// The most pairs in a dense or tiled table. The search takes about a nanosecond for each.
pub const SEARCHED_PAIRS: u64 = 1 << 42;

/// The most pairs that a proof checks in a sample, or in a window of a very wide table.
pub const SAMPLED_PAIRS: u64 = 1 << 30;

/// The most moves in one set of rules.
pub const MOVES: usize = 32;

/// The most listed moves.
pub const EDGES: usize = 1 << 24;

/// The most nodes in a gate of the [cut layout](crate::Layout::Cuts). It bounds a lookup's time.
pub const GATE: usize = 1024;

/// The most hubs in a list of the [hub layout](crate::Layout::Hubs). It bounds a lookup's time.
pub const HUBS: usize = 8192;

/// The length of the longest name of a listed move, in UTF-8.
pub const NAME_BYTES: usize = 64;

/// The length of the longest label, in UTF-8.
pub const LABEL_BYTES: usize = 255;

/// The highest cost of one move, as the whole number that a table keeps.
pub const COST: u32 = 1_000_000_000;

/// The most decimals of a table.
pub const DECIMALS: u32 = 18;

/// The longest distance. The two values above it mark a refused row and an unreachable target.
pub const DISTANCE: u32 = u32::MAX - 2;

/// The size of the largest band table. Vector kernels address it with 32-bit offsets.
pub const BAND_TABLE_BYTES: u64 = 4 << 30;

/// The size of the largest table of any other layout. A table is generated in memory.
pub const DENSE_TABLE_BYTES: u64 = 64 << 30;

/// The length of the longest line of query text, without its line ending.
pub const LINE_BYTES: usize = 64 << 10;

/// The most threads for one job.
pub const THREADS: usize = 256;

/// The size in bytes of the largest table that a C header can hold. Compilers take long over more,
/// and with this limit the header can count the table's bits in 32.
pub const EXPORTED_BYTES: u64 = 16 << 20;
