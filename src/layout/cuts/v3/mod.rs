//! Cuts as format version 3 holds them, which are only read.
//!
//! The regions are the same, but every number is packed into the fewest bits, and nothing leads
//! from a region to its nodes. So these tables have one plain lookup, and batches are loops over it.

#[cfg(feature = "generate")]
mod export;
mod lookup;
pub(crate) mod shape;
