//! The band layout by cells, which serves any rules that have bands.
//!
//! It stores the cell of each band and target, as `rules::band` defines them. In a *folded* table,
//! targets share a cell wherever that changes no answer.

#[cfg(feature = "generate")]
pub(crate) mod build;
#[cfg(feature = "generate")]
mod export;
pub(super) mod lookup;
pub(crate) mod shape;
