//! Decimal digits, eight at a time in one word. Formatting would otherwise take longer than
//! parsing and looking up together.

/// Room for any `u32` and one byte after it.
pub(super) const ROOM: usize = 11;

/// Writes `value` and then `after`, and returns their length. The rest of `out` is scribbled on.
#[inline(always)]
pub(super) fn write(out: &mut [u8; ROOM], value: u32, after: u8) -> usize {
    let length = if value < 100_000_000 {
        let digits = spread(value);
        let zeros = (digits | 1 << 56).trailing_zeros() / 8;
        out[..8].copy_from_slice(&(digits >> (8 * zeros) | 0x3030_3030_3030_3030).to_le_bytes());
        8 - zeros as usize
    } else {
        write_long(out, value)
    };
    out[length] = after;
    length + 1
}

#[cold]
fn write_long(out: &mut [u8; ROOM], value: u32) -> usize {
    let mut buffer = itoa::Buffer::new();
    let text = buffer.format(value);
    out[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

/// One digit per byte, the highest first. Each step halves every group at once, dividing by a
/// multiplication that is exact for groups of that size.
#[inline(always)]
fn spread(value: u32) -> u64 {
    let fours = u64::from(value / 10_000) | u64::from(value % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let twos = hundreds | (fours - hundreds * 100) << 16;
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | (twos - tens * 10) << 8
}

#[cfg(test)]
mod tests {
    #[test]
    fn equals_the_standard_formatter() {
        let edges = (1..10).flat_map(|power| [10_u32.pow(power) - 1, 10_u32.pow(power)]);
        for value in
            (0..200_000).chain((0..=u32::MAX).step_by(9_973)).chain(edges).chain([u32::MAX])
        {
            let mut out = [0; super::ROOM];
            let length = super::write(&mut out, value, b'\n');
            assert_eq!(&out[..length], format!("{value}\n").as_bytes());
        }
    }
}
