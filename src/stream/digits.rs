//! Decimal digits, eight at a time in one word. Formatting would otherwise take longer than
//! parsing and looking up together.

use crate::kernel::Job;
use crate::kernel::vector::Vector;
use crate::lookup::UNREACHABLE;

/// Room for any `u32` and one byte after it.
pub(super) const ROOM: usize = 11;
/// A number below this fits one word together with the byte after it.
const SHORT: u32 = 10_000_000;

/// Writes `value` and then `after`, and returns their length. The rest of `out` is scribbled on.
#[inline(always)]
pub(super) fn write(out: &mut [u8; ROOM], value: u32, after: u8) -> usize {
    if value >= SHORT {
        return write_long(out, value, after);
    }
    let (word, length) = short_word(value, after);
    out[..8].copy_from_slice(&word.to_le_bytes());
    length as usize
}

#[cold]
fn write_long(out: &mut [u8; ROOM], value: u32, after: u8) -> usize {
    let mut buffer = itoa::Buffer::new();
    let text = buffer.format(value);
    out[..text.len()].copy_from_slice(text.as_bytes());
    out[text.len()] = after;
    text.len() + 1
}

/// The text of a short number and the byte after it, and their length. It has no branch, so a
/// loop over it vectorises.
#[inline(always)]
fn short_word(value: u32, after: u8) -> (u64, u32) {
    let digits = u64::from(spread(value / 10_000)) | u64::from(spread(value % 10_000)) << 32;
    let padded = (digits | 0x3030_3030_3030_3030) >> 8 | u64::from(after) << 56;
    let above = |power: u32| u32::from(value >= 10_u32.pow(power));
    let length = 2 + above(1) + above(2) + above(3) + above(4) + above(5) + above(6);
    (padded >> (64 - 8 * length), length)
}

/// Four digits, one per byte and the highest first. Each multiplication and shift is a division
/// that is exact for numbers of that size.
#[inline(always)]
fn spread(value: u32) -> u32 {
    let hundreds = (value * 10_486) >> 20;
    let twos = hundreds | (value - hundreds * 100) << 16;
    let tens = ((twos * 103) >> 10) & 0x000F_000F;
    tens | (twos - tens * 10) << 8
}

/// Writes each distance on a line, or `-1`, and returns the length. `out` has `ROOM` for each.
pub(super) struct DistanceLines<'a> {
    pub distances: &'a [u32],
    pub out: &'a mut [u8],
}

impl Job for DistanceLines<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self, _: V) -> usize {
        const BLOCK: usize = 256;
        const MINUS_ONE: (u64, u32) = (u64::from_le_bytes(*b"-1\n     "), 3);
        let (mut words, mut lengths, mut used) = ([0; BLOCK], [0; BLOCK], 0);
        for distances in self.distances.chunks(BLOCK) {
            for ((word, length), &distance) in words.iter_mut().zip(&mut lengths).zip(distances) {
                let short = short_word(Ord::min(distance, SHORT - 1), b'\n');
                let not_short = if distance == UNREACHABLE { MINUS_ONE } else { (0, 0) };
                (*word, *length) = if distance < SHORT { short } else { not_short };
            }
            for ((word, &length), &distance) in words.iter().zip(&lengths).zip(distances) {
                let Some(out) = self.out[used..].first_chunk_mut::<ROOM>() else { break };
                out[..8].copy_from_slice(&word.to_le_bytes());
                used += if length > 0 { length as usize } else { write_long(out, distance, b'\n') };
            }
        }
        used
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_the_standard_formatter() {
        let edges = (1..10).flat_map(|power| [10_u32.pow(power) - 1, 10_u32.pow(power)]);
        let values =
            (0..200_000).chain((0..SHORT).step_by(97)).chain((0..u32::MAX).step_by(99_991));
        let values: Vec<u32> = values.chain(edges).chain([UNREACHABLE - 1, UNREACHABLE]).collect();
        let mut expected = String::new();
        for &value in &values {
            let mut out = [0; ROOM];
            let length = write(&mut out, value, b',');
            assert_eq!(&out[..length], format!("{value},").as_bytes());
            expected += &if value == UNREACHABLE { "-1\n".into() } else { format!("{value}\n") };
        }
        for kernel in crate::Kernel::ALL {
            let mut out = vec![0; values.len() * ROOM];
            let length = kernel.run(DistanceLines { distances: &values, out: &mut out });
            assert!(&out[..length] == expected.as_bytes(), "{kernel}");
        }
    }
}
