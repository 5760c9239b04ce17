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
//! | `std` | CPU detection at run time, `Table::path`, `Table::matrix_into`, `Table::nearest`, `Table::within`, `Solver`, `Verifier`; still no other crate |
//! | `files` | `Table::read`, `Table::map` |
//! | `generate` | `Generator`, `Edges`, `Table::save`, `Table::c_header`, `Solver::searching` |
//! | `count` | `Table::count` |
//! | `stream` | `stream`: queries from any `Read`, answers to any `Write`; includes `count`. With `generate`, `stream::GraphReader` for graph files |
//! | `cli` (default) | the `hideseek` command, and all of the above |

#![cfg_attr(not(any(feature = "std", test)), no_std)]

// Each module uses only those in the groups before it. `docs/contributing.md` says what each does.
mod bytes;
#[cfg(any(feature = "files", feature = "generate", feature = "stream"))]
mod escape;
mod kernel;
pub mod limits;
#[cfg(feature = "std")]
mod memory;
mod pair;
#[cfg(feature = "std")]
mod products;
mod span;
mod units;

#[cfg(feature = "std")]
mod parallel;
#[cfg(feature = "generate")]
mod replace;
mod rules;

mod graph;
mod part;

mod format;

#[cfg(feature = "generate")]
mod task;

#[cfg(feature = "generate")]
mod search;

mod layout;

mod table;

#[cfg(feature = "generate")]
mod export;
#[cfg(feature = "generate")]
mod generate;
#[cfg(feature = "std")]
mod route;
#[cfg(feature = "std")]
mod verify;

#[cfg(feature = "std")]
mod matrix;

#[cfg(feature = "stream")]
mod input;

#[cfg(feature = "stream")]
mod answer;

#[cfg(feature = "stream")]
pub mod stream;

pub use bytes::UNREACHABLE;
#[cfg(any(feature = "files", feature = "generate", feature = "stream"))]
pub use escape::escape_controls;
pub use format::LoadError;
pub use graph::naming::grid::{Cell, Grid};
pub use graph::naming::{Naming, NodeName};
pub use kernel::Kernel;
pub use layout::Layout;
pub use pair::Pair;
#[cfg(feature = "count")]
pub use route::RouteCount;
pub use rules::{Move, Preset, Rules, RulesError};
#[cfg(feature = "files")]
pub use table::FileError;
pub use table::{QueryError, Sizes, Step, Table, classic};
pub use units::Decimal;
#[cfg(feature = "generate")]
pub use {
    export::ExportError,
    generate::Generator,
    graph::edges::{Edge, EdgeError, Edges},
    layout::LayoutKind,
    replace::Replacement,
    task::GenerateError,
};
#[cfg(feature = "std")]
pub use {
    matrix::Match,
    parallel::run_on_threads,
    route::{Leg, Path, Solver},
    verify::{Verified, Verifier, VerifyError},
};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
