//! Cuts the targets into pieces for the threads, highest first.
//!
//! The highest targets have the longest distances, and the end of the range is what usually stops
//! cells from repeating. Beginning there shows soonest whether a shape will do.

use crate::span::Span;

/// Piece number `index` of `size` targets. The last piece, which is the lowest, may be shorter.
pub(crate) fn piece_from_highest(targets: Span, size: usize, index: usize) -> Span {
    let last = targets.last - (index * size) as u32;
    Span { first: last.saturating_sub(size as u32 - 1).max(targets.first), last }
}

pub(crate) fn piece_count(targets: Span, size: usize) -> usize {
    targets.len().div_ceil(size as u64) as usize
}
