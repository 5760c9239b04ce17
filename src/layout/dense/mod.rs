//! The dense layout, which serves any rules.
//!
//! It stores the distance of every pair in the fewest bits that hold the longest, anchor by anchor.

#[cfg(feature = "generate")]
pub(crate) mod build;
#[cfg(feature = "generate")]
mod export;
mod lookup;
pub(crate) mod shape;
