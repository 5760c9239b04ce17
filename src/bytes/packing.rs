//! Writes values of any width in bits, as tables hold them.
//!
//! Values are gathered into a word first, and each word is written once, because writes that
//! overlap would wait for each other.

/// A word of this many bits can be written wherever it begins.
pub(crate) const WORD_BITS: u32 = 56;

/// The fewest bits that hold `longest` below the value of a gap.
pub(crate) fn value_bits_for(longest: u32) -> u32 {
    longest.saturating_add(1).ilog2() + 1
}

/// Sets up to `WORD_BITS` bits, or 64 from a whole byte. The bytes must go on for a word past
/// `bit`.
#[inline(always)]
pub(crate) fn set_bits(bytes: &mut [u8], bit: usize, value: u64) {
    if let Some(word) = bytes[bit / 8..].first_chunk_mut() {
        *word = (u64::from_le_bytes(*word) | value << (bit % 8)).to_le_bytes();
    }
}

/// Writes values of `width` bits one after another, from `first_bit` on.
pub(crate) fn write_all(
    bytes: &mut [u8],
    first_bit: usize,
    width: u32,
    values: impl Iterator<Item = u64>,
) {
    let mut word_at = first_bit;
    let mut word = 0;
    let mut bits_in_word = 0;
    // The values come from nested iterators, which `for_each` runs much faster than `for` does.
    values.for_each(|value| {
        if bits_in_word > 0 && bits_in_word + width > WORD_BITS {
            set_bits(bytes, word_at, word);
            word_at += bits_in_word as usize;
            word = 0;
            bits_in_word = 0;
        }
        word |= value << bits_in_word;
        bits_in_word += width;
    });
    set_bits(bytes, word_at, word);
}

/// Writes the lowest `width` bytes of each value, one after another. The bytes must go on for a
/// word past the last, and that word is overwritten.
pub(crate) fn write_whole_bytes(bytes: &mut [u8], width: usize, values: impl Iterator<Item = u64>) {
    let mut at = 0;
    values.for_each(|value| {
        bytes[at..][..size_of::<u64>()].copy_from_slice(&value.to_le_bytes());
        at += width;
    });
}
