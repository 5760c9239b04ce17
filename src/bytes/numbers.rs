//! Little-endian numbers within bytes.
//!
//! The generator writes headers with serde and bincode. The reader may link neither, and it opens
//! embedded tables while compiling, so it reads with the `const` functions here. None of them can
//! read out of bounds.

/// The `width` bytes from `at`, of which those past the end count as 0.
pub(crate) const fn number_at(bytes: &[u8], at: usize, width: usize) -> u64 {
    let mut number = 0;
    let mut index = at + width;
    while index > at {
        index -= 1;
        let byte = if index < bytes.len() { bytes[index] } else { 0 };
        number = number << 8 | byte as u64;
    }
    number
}

/// A little-endian number of up to four bytes.
#[inline(always)]
pub(crate) fn from_bytes<const BYTES: usize>(bytes: &[u8; BYTES]) -> u32 {
    let mut all = [0; size_of::<u32>()];
    all[..BYTES].copy_from_slice(bytes);
    u32::from_le_bytes(all)
}

/// Reads the fields of a header one after another. Past the end of the bytes, they are 0.
pub(crate) struct Cursor<'a> {
    bytes: &'a [u8],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub const fn new(bytes: &'a [u8], at: usize) -> Self {
        Self { bytes, at }
    }

    pub const fn u32(&mut self) -> u32 {
        self.take(size_of::<u32>()) as u32
    }

    pub const fn u64(&mut self) -> u64 {
        self.take(size_of::<u64>())
    }

    const fn take(&mut self, width: usize) -> u64 {
        let number = number_at(self.bytes, self.at, width);
        self.at += width;
        number
    }
}

/// The bits from number `bit` on: at least 57 of them, or 64 from a whole byte. Past the end they
/// are all ones.
#[inline(always)]
pub(crate) fn bits_at(bytes: &[u8], bit: u64) -> u64 {
    let at = usize::try_from(bit / 8).unwrap_or(usize::MAX - 8);
    let word = bytes.get(at..at + 8).and_then(<[u8]>::first_chunk);
    word.map_or(u64::MAX, |word| u64::from_le_bytes(*word) >> (bit % 8))
}

/// So many bytes from number `at` on. Where `at` is known to be modest, this takes one comparison.
#[inline(always)]
pub(crate) fn bytes_at(bytes: &[u8], at: u64, length: usize) -> Option<&[u8]> {
    let at = usize::try_from(at).ok()?;
    bytes.get(at..at.checked_add(length)?)
}

/// The lowest 0 to 63 bits of a word.
#[inline(always)]
pub(crate) const fn low_bits(word: u64, bits: u32) -> u64 {
    word & 1_u64.wrapping_shl(bits).wrapping_sub(1)
}

/// The fewest bits that hold every number up to `highest`, which is none for 0.
pub(crate) const fn bit_length(highest: u64) -> u32 {
    u64::BITS - highest.leading_zeros()
}

/// The highest value of 1 to 32 bits. Where a distance is stored, it is a *gap*: there is no route.
#[inline(always)]
pub(crate) const fn all_ones(bits: u32) -> u32 {
    u32::MAX >> (32 - bits)
}

/// The narrowest of 8, 16 and 32 bits that holds `longest` below the value of a gap.
#[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "only the generator writes"))]
pub(crate) fn whole_byte_bits(longest: u32) -> u32 {
    [8, 16].into_iter().find(|&bits| longest < all_ones(bits)).unwrap_or(32)
}
