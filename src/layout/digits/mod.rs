//! The band layout by digits, for rules with one multiplier, the *base* `b`.
//!
//! Read backwards from the target `k`, a route divides by `b` again and again. After `j` divisions
//! only two positions matter: the *floor*, `k / b^j`, and the position *above* it. Their costs to
//! the target follow from those after `j - 1` divisions by a 2 x 2 [`Matrix`], which depends only
//! on one digit of `k`. A *chunk* of several digits has one matrix too.
//!
//! The payload is the matrix of each digit and then that of each chunk. Chaining the matrices for
//! a target's low digits gives the cell of its band, so the size does not depend on the range.

#[cfg(feature = "generate")]
pub(crate) mod build;
#[cfg(feature = "generate")]
mod export;
pub(super) mod lookup;
pub(crate) mod shape;
