//! Vectors that can move a byte to any place, which only some CPUs with AVX-512 have.
//!
//! They are no kernel of their own. A routine that needs them is tried first, and another takes its
//! place where it cannot run. So nothing else is compiled for them.

use super::vector::ByteVector;

/// A vector of 64 bytes. To *permute* is to replace each byte, as an index, by the byte at that index
/// in other vectors. Its `choose` must go bit by bit, so that any mask will do.
pub(crate) trait PermutingVector: ByteVector {
    /// Only the low six bits of an index count.
    fn permute(self, entries: Self) -> Self;
    /// The same with seven bits, for the bytes of `lower` and then those of `upper`.
    fn permute_two(self, lower: Self, upper: Self) -> Self;
    /// Shifts each lane right by `bits` modulo 32, and fills it from the low bits of `upper`.
    fn shr_from(self, upper: Self, bits: Self) -> Self;
    /// Adds to each lane the byte at `index`, from 0 to 3, in that lane of `bytes`.
    fn add_byte(self, bytes: Self, index: usize) -> Self;
}

/// As in a [`Routine`](super::Routine), all that it calls must be `#[inline(always)]`.
pub(crate) trait PermutingRoutine {
    type Output;

    fn run<V: PermutingVector>(self, zero: V) -> Self::Output;
}
