//! The largest values that hideseek accepts. Anything past one is refused with an error.
//!
//! ```
//! use hideseek::{Rules, limits};
//!
//! assert!(Rules::new("+1", 0..=limits::POSITION).is_ok());
//! assert!(Rules::new("+1", 0..=limits::POSITION + 1).is_err());
//! ```

/// The highest position, and the largest number in a move. The lookup computes with `f32`,
/// which is exact up to here.
pub const POSITION: u32 = (1 << 24) - 1;

/// The most moves in one set of rules.
pub const MOVES: usize = 32;

/// The highest cost of one move.
pub const COST: u32 = 1_000_000_000;

/// The longest distance. The two values above it mark a refused row and an unreachable target.
pub const DISTANCE: u32 = u32::MAX - 2;

/// The size of the largest band table. Vector kernels address it with 32-bit offsets.
pub const BAND_TABLE_BYTES: u64 = 4 << 30;

/// The size of the largest dense table. A table is generated in memory.
pub const DENSE_TABLE_BYTES: u64 = 64 << 30;

/// The length of the longest line of query text, without its line ending.
pub const LINE_BYTES: usize = 64 << 10;

/// The most threads for one job.
pub const THREADS: usize = 256;
