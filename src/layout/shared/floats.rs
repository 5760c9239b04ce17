//! What the lookups of band tables compute with floats.

use crate::kernel::vector::Vector;

/// An `f32` holds every position below this. A table of cells must end below it, since its lookup
/// computes with floats.
pub(crate) const FLOAT_LIMIT: u32 = 1 << 24;

/// `floor(log2(k / n))`, given the bits of `k` as a float. Subtracting the bits of two floats
/// subtracts their exponents, and borrows exactly when the mantissa of `n` is the larger.
#[inline(always)]
pub(crate) fn log2_of_ratio<V: Vector>(k_bits: V, n: V) -> V {
    k_bits.sub(n.float_bits()).shr(n.splat(f32::MANTISSA_DIGITS - 1))
}
