//! Little-endian numbers within bytes. The generator writes headers with serde and bincode, but
//! the reader may link neither, and must work while compiling.

/// The `width` bytes from `at`, of which those past the end are 0.
pub(crate) const fn number_at(bytes: &[u8], at: usize, mut width: usize) -> u64 {
    let mut number = 0;
    while width > 0 {
        width -= 1;
        number = number << 8 | if at + width < bytes.len() { bytes[at + width] as u64 } else { 0 };
    }
    number
}

/// Up to 57 bits, or 64 from a whole byte. Past the end they are all ones.
#[inline(always)]
pub(crate) fn bits_at(bytes: &[u8], bit: u64) -> u64 {
    let at = usize::try_from(bit / 8).unwrap_or(usize::MAX - 8);
    let word = bytes.get(at..at + 8).and_then(<[u8]>::first_chunk);
    word.map_or(u64::MAX, |word| u64::from_le_bytes(*word) >> (bit % 8))
}

/// The value of 1 to 32 bits that stands for no distance.
#[inline(always)]
pub(crate) const fn gap_value(bits: u32) -> u32 {
    u32::MAX >> (32 - bits)
}
