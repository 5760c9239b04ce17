//! Reads stored distances into whole lanes.
//!
//! A stored value is as narrow as the table allows, and all ones in that width is a gap. Here a gap
//! becomes `UNREACHABLE`, so that saturating sums keep it.

use crate::bytes::numbers::all_ones;
use crate::kernel::vector::Vector;

/// The two values of 8, 16 or 32 bits that lie side by side as number `index` of such twos.
#[inline(always)]
pub(crate) fn read_two<V: Vector>(payload: &[u8], bits: u32, index: V) -> [V; 2] {
    if bits == 32 {
        let at = index.shl(index.splat(2));
        return [at.gather(payload), at.add(index.splat(2)).gather(payload)];
    }
    let both = if bits == 8 { index.gather_u16(payload) } else { index.add(index).gather(payload) };
    [widen(both, bits), widen(both.shr(index.splat(bits)), bits)]
}

/// The low `bits` of each lane as a distance.
#[inline(always)]
pub(crate) fn widen<V: Vector>(word: V, bits: u32) -> V {
    let value = word.and(word.splat(all_ones(bits)));
    let is_gap = value.greater_than(word.splat(all_ones(bits) - 1));
    value.or(is_gap)
}
