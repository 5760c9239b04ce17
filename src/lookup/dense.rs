//! The dense lookup: read one bit field. It waits on memory, so vectors would gain nothing.

use super::{Batch, UNREACHABLE};
use crate::format::dense::DenseShape;

#[inline]
pub(super) fn distance(shape: &DenseShape, payload: &[u8], start: u32, target: u32) -> u32 {
    let bit = shape.first_bit(start, target);
    let word = payload.get((bit / 8) as usize..).and_then(<[u8]>::first_chunk);
    let word = word.map_or(u64::MAX, |word| u64::from_le_bytes(*word));
    let value = (word >> (bit % 8)) as u32 & shape.gap_value();
    if value == shape.gap_value() { UNREACHABLE } else { value }
}

pub(super) fn distances(shape: &DenseShape, payload: &[u8], pairs: Batch<'_>) -> bool {
    let range = pairs.min..=pairs.max;
    for ((out, start), target) in pairs.out.iter_mut().zip(pairs.starts).zip(pairs.targets) {
        if !range.contains(start) || !range.contains(target) {
            return false;
        }
        *out = distance(shape, payload, *start, *target);
    }
    true
}
