//! Distance tables for the hide-and-seek puzzle and its relatives: search once, then answer any
//! pair in constant time.
//!
//! From `n`, reach `k` in the fewest moves `x-1`, `x+1` and `2x`, on `0..=100_000`. That table is
//! part of the crate:
//!
//! ```
//! let table = hideseek::classic();
//! assert_eq!(table.distance(5, 17)?, Some(4));
//!
//! let mut out = [0; 2];
//! table.distances_into(&[5, 0], &[17, 100_000], &mut out)?;
//! assert_eq!(out, [4, 22]);
//!
//! assert_eq!(table.next_step(5, 17)?.unwrap().position, 4);
//! # Ok::<(), hideseek::QueryError>(())
//! ```
//!
//! For other moves, costs and ranges, write [`Rules`] and generate a [`Table`].
//!
//! # Features
//!
//! Without any, the crate is `no_std`, needs no allocator and links no other crate.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` | CPU detection at run time, `Table::path`, `Solver`, `Verifier`; still no other crate |
//! | `files` | `Table::read`, `Table::map` |
//! | `generate` | `Generator`, `Edges`, `Table::save`, `Solver::searching` |
//! | `count` | `Table::count` |
//! | `stream` | `stream`: queries from any `Read`, answers to any `Write`; includes `count`. With `generate`, `stream::GraphReader` for graph files |
//! | `cli` (default) | the `hideseek` command, and all of the above |

#![cfg_attr(not(any(feature = "std", test)), no_std)]

// The reader. Each module uses only those before it.
pub mod limits;
mod pair;
mod span;

mod rules;

mod kernel;

mod format;

mod graph;
mod lookup;

mod table;

pub use format::{Layout, LoadError, UNREACHABLE};
pub use kernel::Kernel;
pub use rules::{Move, Preset, Rules, RulesError};
#[cfg(feature = "files")]
pub use table::FileError;
pub use table::{QueryError, Step, Table, classic};

// Built on the reader.
#[cfg(any(feature = "files", feature = "generate", feature = "stream"))]
mod controls;
#[cfg(feature = "std")]
mod cycles;
#[cfg(feature = "cli")]
mod export;
#[cfg(feature = "generate")]
mod generate;
#[cfg(feature = "std")]
mod memory;
#[cfg(feature = "std")]
mod parallel;
#[cfg(feature = "std")]
mod products;
#[cfg(feature = "std")]
mod route;
#[cfg(feature = "stream")]
pub mod stream;
#[cfg(feature = "stream")]
mod text;
#[cfg(feature = "std")]
mod verify;

#[cfg(feature = "generate")]
pub use generate::{Edge, EdgeError, Edges, GenerateError, Generator, LayoutKind};
#[cfg(feature = "count")]
pub use route::RouteCount;
#[cfg(feature = "std")]
pub use {
    route::{Leg, Path, Solver},
    verify::{Verified, Verifier, VerifyError},
};

/// Plumbing that the `hideseek` command and the Python package share with the library. It is no
/// part of the public interface, and any release may change it.
#[cfg(all(feature = "generate", feature = "stream"))]
#[doc(hidden)]
pub mod internal {
    pub use crate::controls::escape_controls;
    pub use crate::stream::graphs::frame::{Cell, Frame};
    pub use crate::stream::messages::{CostChoices, Doubt, GraphDoubt, with_labels};
    pub use crate::stream::names::Column;
    #[cfg(feature = "cli")]
    pub use crate::{
        export::{EXPORTED_BYTES, ExportError, Identifier, c_header},
        format::MAGIC,
        memory::can_allocate,
        pair::Pair,
        parallel::{in_order, lock, on_threads, thread_count},
        stream::answers::escape::as_word,
        table::replace::Replacement,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
