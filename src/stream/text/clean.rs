//! The fast path, for lines with no quote, the usual number of columns, and plain digits in both
//! ends. It leaves every other line, an error included, to the dialect, so they cannot disagree.

use super::dialect::{Dialect, Form};
use super::fields::Delimiter;
use crate::kernel::Job;
use crate::kernel::vector::{ByteVector, Vector};
use crate::limits;

/// The bytes whose separators are listed at a time.
const WINDOW: usize = 4096;
const EVERY_BYTE: u64 = u64::MAX / 0xFF;

/// Where the rows go.
pub trait Sink {
    /// Space for up to `count` starts, targets, and the bounds of their lines.
    fn room(&mut self, count: usize) -> (&mut [u32], &mut [u32], &mut [[u32; 2]]);
    fn filled(&mut self, count: usize);
    /// Reads the line at `at` the slow way, and says where the next begins.
    fn read_line(&mut self, at: usize) -> usize;
}

/// Reads all the lines of a chunk.
pub struct Lines<'a, S>(pub &'a Dialect, pub &'a [u8], pub &'a mut S);

impl<S: Sink> Job for Lines<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: V) {
        self.read(|block, wanted| {
            let is_wanted =
                |byte: &u8| wanted.iter().fold(false, |any, wanted| any | (wanted == byte));
            block.iter().rfold(0, |mask, byte| mask << 1 | u64::from(is_wanted(byte)))
        });
    }

    #[inline(always)]
    fn run_on_bytes<V: ByteVector>(self, zero: V) {
        self.read(
            #[inline(always)]
            |block, wanted| {
                let mut mask = 0;
                for at in (0..64).step_by(4 * V::LANES) {
                    let (bytes, mut found) = (zero.load_bytes(&block[at..]), zero);
                    for byte in wanted {
                        found =
                            found.or(bytes.equal_bytes(zero.splat(u32::from_ne_bytes([byte; 4]))));
                    }
                    mask |= found.byte_mask() << at;
                }
                mask
            },
        );
    }
}

impl<S: Sink> Lines<'_, S> {
    /// `find` gives a bit for each byte of a block that is one of four.
    #[inline(always)]
    fn read(self, find: impl Fn(&[u8; 64], [u8; 4]) -> u64) {
        let Self(dialect, text, sink) = self;
        let (ends, delimiter) = (dialect.ends(), dialect.delimiter.byte());
        let width = if dialect.form == Form::Pairs { 2 } else { dialect.width };
        // Spaces come in runs and in many kinds, so they may part nothing but the two numbers.
        let is_fast = ends.iter().all(|&end| end < width)
            && match dialect.form {
                Form::Columns => dialect.delimiter != Delimiter::Spaces,
                form => form == Form::Pairs,
            };
        let (mut at, mut marks) = (0, [0_u16; WINDOW + 64]);
        while at < text.len() {
            // Eight bytes are read from the start of a number.
            let Some(window) = text[at..].first_chunk::<{ WINDOW + 16 }>().filter(|_| is_fast)
            else {
                at = sink.read_line(at);
                continue;
            };
            let (base, mut count) = (at, 0);
            for (first, block) in (0..).step_by(64).zip(window.as_chunks().0) {
                let mut mask = find(block, [delimiter, b'\n', b'\r', b'"']);
                let end = count + mask.count_ones() as usize;
                // Writing too many spares the loop a branch that it would mispredict.
                while count < end {
                    for mark in &mut marks[count..count + 12] {
                        (*mark, mask) =
                            (first + mask.trailing_zeros() as u16, mask & mask.wrapping_sub(1));
                    }
                    count += 12;
                }
                count = end;
            }
            let mut marks = &marks[..count];
            loop {
                let (room, line) = (sink.room(marks.len() / 2), (base, at - base));
                let (rows, used, next) = match (width, ends) {
                    (2, [0, 1]) => take_rows(window, line, marks, (2, [0, 1], delimiter), room),
                    _ => take_rows(window, line, marks, (width, ends, delimiter), room),
                };
                sink.filled(rows);
                (at, marks) = (base + next, &marks[used..]);
                // A line that the window cuts begins the next window.
                if marks.len() < width && at > base {
                    break;
                }
                at = sink.read_line(at);
                marks = &marks
                    [marks.iter().take_while(|&&mark| base + usize::from(mark) < at).count()..];
            }
        }
    }
}

/// Takes clean lines from `begin` on. Returns their number, the marks used, and where it stopped.
#[inline(always)]
fn take_rows(
    window: &[u8; WINDOW + 16],
    (base, mut begin): (usize, usize),
    marks: &[u16],
    (width, ends, delimiter): (usize, [usize; 2], u8),
    (starts, targets, lines): (&mut [u32], &mut [u32], &mut [[u32; 2]]),
) -> (usize, usize, usize) {
    let (mut rows, mut used) = (0, 0);
    let place = |mark: u16| usize::from(mark) % WINDOW;
    for ((start, target), line) in starts.iter_mut().zip(targets).zip(lines) {
        let Some(marks @ [inner @ .., last]) = marks.get(used..used + width) else { break };
        let field = |column: usize| {
            let first = if column == 0 { begin % WINDOW } else { place(marks[column - 1]) + 1 };
            number(window, first, place(marks[column]))
        };
        let end = place(*last);
        let ending = match window[end..end + 2] {
            [b'\n', _] => 1,
            [b'\r', next] => 1 + usize::from(next == b'\n'),
            _ => break,
        };
        let is_split = inner.iter().all(|&mark| window[place(mark)] == delimiter);
        let (true, Some(n), Some(k)) = (is_split, field(ends[0]), field(ends[1])) else { break };
        (*start, *target, *line) = (n, k, [(base + begin) as u32, (base + end) as u32]);
        (rows, used, begin) = (rows + 1, used + width - 1 + ending, end + ending);
    }
    (rows, used.min(marks.len()), begin)
}

/// The value of the digits from `first` to before `end`.
#[inline(always)]
fn number(window: &[u8; WINDOW + 16], first: usize, end: usize) -> Option<u32> {
    let length = end.wrapping_sub(first);
    if length.wrapping_sub(1) >= 8 {
        return long_number(window.get(first..end)?);
    }
    let word = u64::from_le_bytes(*window[first..].first_chunk()?);
    let digits = (word ^ (EVERY_BYTE * u64::from(b'0'))) << (64 - 8 * length);
    if (digits.wrapping_add(EVERY_BYTE * (0x80 - 10)) | digits) & (EVERY_BYTE * 0x80) != 0 {
        return None;
    }
    let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32)
}

#[inline(never)]
fn long_number(digits: &[u8]) -> Option<u32> {
    str::from_utf8(digits).ok()?.parse().ok().filter(|&value| value <= limits::POSITION)
}
