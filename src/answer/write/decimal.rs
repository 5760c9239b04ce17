//! Writes numbers in decimal, eight bytes at a time.
//!
//! With the usual formatter, this would take longer than reading and looking up together. A *short*
//! number has at most seven digits, so that it fits one word together with the byte after it. Its
//! digits are found by multiplying, with no loop or branch, and so for a vector of numbers at once.

use crate::bytes::UNREACHABLE;
use crate::kernel::Routine;
use crate::kernel::vector::Vector;

/// Room for any `u32` and one byte after it.
pub(super) const ROOM: usize = 11;
/// A number below this is short.
const SHORT: u32 = 10_000_000;

/// Writes `value` and then `after`, and returns their length. The rest of `out` is scribbled on.
#[inline(always)]
pub(super) fn write(out: &mut [u8; ROOM], value: u32, after: u8) -> usize {
    if value >= SHORT {
        return write_long(out, value, after);
    }
    let digits = Digits::of(value);
    out[..8].copy_from_slice(&digits.text(after));
    digits.length as usize
}

#[cold]
fn write_long(out: &mut [u8], value: u32, after: u8) -> usize {
    let mut buffer = itoa::Buffer::new();
    let text = buffer.format(value);
    out[..text.len()].copy_from_slice(text.as_bytes());
    out[text.len()] = after;
    text.len() + 1
}

/// A short number, padded with zeros to eight digits of a byte each.
struct Digits<T> {
    higher_four: T,
    lower_four: T,
    /// The length of its text without those zeros, and with one byte after it.
    length: T,
}

impl<V: Vector> Digits<V> {
    #[inline(always)]
    fn of(value: V) -> Self {
        let higher = value.div(value.splat(10_000));
        let lower = value.sub(higher.mul(value.splat(10_000)));
        let mut length = value.splat(2);
        for power in [10, 100, 1000, 10_000, 100_000, 1_000_000] {
            // A comparison that holds gives -1.
            length = length.sub(value.greater_than(value.splat(power - 1)));
        }
        Self { higher_four: four_digits(higher), lower_four: four_digits(lower), length }
    }
}

impl Digits<u32> {
    /// The number's text and then `after`, filled up with zero bytes.
    #[inline(always)]
    fn text(&self, after: u8) -> [u8; 8] {
        // The first of the eight digits is always 0, and makes way for `after`.
        let padded = u64::from(self.higher_four) >> 8
            | u64::from(self.lower_four) << 24
            | u64::from(after) << 56;
        padded.wrapping_shr(0_u32.wrapping_sub(8 * self.length)).to_le_bytes()
    }
}

/// The text of a value below 10,000, with its highest digit in the lowest byte. Each multiplication
/// and shift is a division that is exact for numbers of that size.
#[inline(always)]
fn four_digits<V: Vector>(value: V) -> V {
    let hundreds = value.mul(value.splat(10_486)).shr(value.splat(20));
    let below_hundred = value.sub(hundreds.mul(value.splat(100)));
    let halves = hundreds.or(below_hundred.shl(value.splat(16)));
    let tens = halves.mul(value.splat(103)).shr(value.splat(10)).and(value.splat(0x000F_000F));
    let ones = halves.sub(tens.mul(value.splat(10)));
    tens.or(ones.shl(value.splat(8))).or(value.splat(u32::from_ne_bytes([b'0'; 4])))
}

/// Writes each distance, or `-1`, with one byte `after` it, and returns the length. `out` has `ROOM`
/// for each.
pub(super) struct Distances<'a> {
    pub distances: &'a [u32],
    pub after: u8,
    pub out: &'a mut [u8],
}

impl Routine for Distances<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self, zero: V) -> usize {
        const BLOCK: usize = 256;
        let mut block =
            Digits { higher_four: [0; BLOCK], lower_four: [0; BLOCK], length: [0; BLOCK] };
        let mut used = 0;
        for distances in self.distances.chunks(BLOCK) {
            // The distances are read from this array, so that the last vector is a whole one too.
            block.higher_four[..distances.len()].copy_from_slice(distances);
            for at in (0..distances.len().min(BLOCK)).step_by(V::LANES) {
                let digits = Digits::of(zero.load(&block.higher_four[at..]));
                digits.higher_four.store(&mut block.higher_four[at..]);
                digits.lower_four.store(&mut block.lower_four[at..]);
                digits.length.store(&mut block.length[at..]);
            }
            for (at, &distance) in (0..BLOCK).zip(distances) {
                let Some(out) = self.out.get_mut(used..used + ROOM) else { break };
                if distance < SHORT {
                    let digits = Digits {
                        higher_four: block.higher_four[at],
                        lower_four: block.lower_four[at],
                        length: block.length[at],
                    };
                    out[..8].copy_from_slice(&digits.text(self.after));
                    used += digits.length as usize;
                } else if distance == UNREACHABLE {
                    out[..3].copy_from_slice(&[b'-', b'1', self.after]);
                    used += 3;
                } else {
                    used += write_long(out, distance, self.after);
                }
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
            let length = kernel.run(Distances { distances: &values, after: b'\n', out: &mut out });
            assert!(&out[..length] == expected.as_bytes(), "{kernel}");
        }
    }
}
