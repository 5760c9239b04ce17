//! The dense lookup: read one bit field. It waits on memory, so vectors would gain nothing.

use super::cell::widen;
use crate::format::bytes::bits_at;
use crate::format::dense::DenseShape;

#[inline]
pub(super) fn distance(shape: &DenseShape, payload: &[u8], start: u32, target: u32) -> u32 {
    let (line, place) = shape.part.locate(start, target);
    widen(bits_at(payload, shape.first_bit(line, place)) as u32, shape.value_bits)
}
