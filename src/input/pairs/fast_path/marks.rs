//! Lists the marks of a stretch of text.
//!
//! A *mark* is a byte that can end a field or make a row unusual: the delimiter, a line ending or a
//! quote. It is given by its offset in the stretch. The marks are found 64 bytes at a time, as the
//! bits of a word.

use crate::kernel::vector::ByteVector;

pub(super) const STRETCH_BYTES: usize = 4096;
/// A number is read as a whole word, which may reach past the end of the stretch.
pub(super) const PADDED_BYTES: usize = STRETCH_BYTES + 16;

/// So many offsets are written at a time, whether or not there are as many marks.
const WRITTEN_AT_ONCE: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Stretch<'a> {
    /// Past the end of the chunk, these are zeros.
    pub bytes: &'a [u8; PADDED_BYTES],
    /// Where the stretch begins in the chunk.
    pub begins_at: usize,
}

pub(super) struct Marks {
    offsets: [u32; STRETCH_BYTES + 64],
}

impl Marks {
    #[inline(always)]
    pub fn new() -> Self {
        Self { offsets: [0; STRETCH_BYTES + 64] }
    }

    #[inline(always)]
    pub fn list(
        &mut self,
        stretch: Stretch<'_>,
        delimiter: u8,
        find: &impl Fn(&[u8; 64], [u8; 4]) -> u64,
    ) -> &[u32] {
        let mut count = 0;
        let (words, _) = stretch.bytes.as_chunks();
        for (first_offset, bytes) in (0..).step_by(64).zip(words) {
            let mut bits = find(bytes, [delimiter, b'\n', b'\r', b'"']);
            let new_count = count + bits.count_ones() as usize;
            // Writing too many spares the loop a branch that the processor would mispredict.
            while count < new_count {
                for offset in &mut self.offsets[count..count + WRITTEN_AT_ONCE] {
                    *offset = first_offset + bits.trailing_zeros();
                    bits &= bits.wrapping_sub(1);
                }
                count += WRITTEN_AT_ONCE;
            }
            count = new_count;
        }
        &self.offsets[..count]
    }
}

/// A bit for each byte that is one of the `wanted`.
#[inline(always)]
pub(super) fn find_by_bytes(bytes: &[u8; 64], wanted: [u8; 4]) -> u64 {
    let is_wanted = |byte: &u8| wanted.iter().fold(false, |any, wanted| any | (wanted == byte));
    bytes.iter().rfold(0, |bits, byte| bits << 1 | u64::from(is_wanted(byte)))
}

/// The same, with a kernel that can compare bytes.
#[inline(always)]
pub(super) fn find_by_vectors<V: ByteVector>(zero: V, bytes: &[u8; 64], wanted: [u8; 4]) -> u64 {
    let mut bits = 0;
    for at in (0..64).step_by(4 * V::LANES) {
        let vector = zero.load_bytes(&bytes[at..]);
        let mut found = zero;
        for byte in wanted {
            found = found.or(vector.equal_bytes(zero.splat(u32::from_ne_bytes([byte; 4]))));
        }
        bits |= found.byte_mask() << at;
    }
    bits
}
