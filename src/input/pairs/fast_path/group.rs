//! Takes a group of rows by their marks, and converts their numbers together.
//!
//! Taking a row copies the text of its two ends into words, without looking at the digits. They are
//! checked during the conversion, for the whole group at once.

use super::marks::{STRETCH_BYTES, Stretch};
use crate::input::pairs::rows::Extent;
use crate::kernel::vector::Vector;
use crate::limits;
use crate::pair::{End, Pair};

/// The most rows in a group.
pub(super) const GROUP_ROWS: usize = 64;

/// The columns of an ordinary row.
#[derive(Clone, Copy)]
pub(super) struct RowShape {
    pub width: usize,
    pub ends: Pair<usize>,
    pub delimiter: u8,
}

/// The text of a row's two ends, padded with zeros to eight digits each, with the value of a digit
/// in each byte. The lanes are the start's higher and lower four digits, and then the target's.
type RowDigits = [u32; 4];

pub(super) struct Group {
    digits: [RowDigits; GROUP_ROWS],
    long_numbers: Vec<LongNumber>,
}

/// A number of more than eight digits, which is converted on its own.
struct LongNumber {
    row: usize,
    end: End,
    value: u32,
}

pub(super) struct Taken {
    pub rows: usize,
    pub marks_used: usize,
    /// Where the line after the last row begins in the chunk.
    pub end: usize,
}

/// A mark is always within the stretch. Saying so spares each read a check of its bounds.
#[inline(always)]
fn offset_of(mark: u32) -> usize {
    mark as usize % STRETCH_BYTES
}

impl Group {
    #[inline(always)]
    pub fn new() -> Self {
        Self { digits: [[0; 4]; GROUP_ROWS], long_numbers: Vec::new() }
    }

    /// Takes the rows from `at` on, as long as they have the right shape, and notes their extents.
    #[inline(always)]
    pub fn take(
        &mut self,
        stretch: Stretch<'_>,
        at: usize,
        marks: &[u32],
        shape: RowShape,
        extents: &mut [Extent],
    ) -> Taken {
        let Stretch { bytes, begins_at } = stretch;
        let mut rows = 0;
        let mut marks_used = 0;
        let mut row_begins = at - begins_at;
        self.long_numbers.clear();
        for (digits, extent) in self.digits.iter_mut().zip(extents) {
            let Some(row_marks) = marks.get(marks_used..marks_used + shape.width) else { break };
            let Some((&last_mark, inner_marks)) = row_marks.split_last() else { break };
            let row_ends = offset_of(last_mark);
            let ending_length = match bytes[row_ends..row_ends + 2] {
                [b'\n', _] => 1,
                [b'\r', next] => 1 + usize::from(next == b'\n'),
                _ => break,
            };
            if !inner_marks.iter().all(|&mark| bytes[offset_of(mark)] == shape.delimiter) {
                break;
            }
            let row = MarkedRow { stretch, index: rows, begins: row_begins, marks: row_marks };
            let long_numbers = &mut self.long_numbers;
            let Some(start) = row.digits(End::Start, shape.ends.start, long_numbers) else { break };
            let Some(target) = row.digits(End::Target, shape.ends.target, long_numbers) else {
                break;
            };
            *digits = [start as u32, (start >> 32) as u32, target as u32, (target >> 32) as u32];
            *extent = Extent {
                begin: begins_at as u32 + row_begins as u32,
                end: begins_at as u32 + row_ends as u32,
            };
            rows += 1;
            // Both bytes of a CRLF are marks.
            marks_used += shape.width - 1 + ending_length;
            row_begins = row_ends + ending_length;
            // In a file of decimals, each line would otherwise take a whole group in vain.
            if rows == 1 && has_other_bytes(digits) {
                break;
            }
        }
        Taken { rows, marks_used, end: begins_at + row_begins }
    }

    /// Converts the first `count` rows, and returns how many of them come before the first that has
    /// anything but digits in its ends.
    #[inline(always)]
    pub fn convert<V: Vector>(
        &self,
        zero: V,
        count: usize,
        starts: &mut [u32],
        targets: &mut [u32],
    ) -> usize {
        let mut values = [[0; 4]; GROUP_ROWS];
        let mut others = zero;
        let digits = self.digits.as_flattened().chunks_exact(V::LANES);
        let vectors = digits.zip(values.as_flattened_mut().chunks_exact_mut(V::LANES));
        for (digits, values) in vectors.take((4 * count).div_ceil(V::LANES)) {
            let digits = zero.load(digits);
            value_of_four_digits(digits).store(values);
            others = others.or(other_bytes(digits));
        }
        let join = |higher: u32, lower: u32| higher.wrapping_mul(10_000).wrapping_add(lower);
        for ((start, target), row) in starts.iter_mut().zip(&mut *targets).zip(&values[..count]) {
            let &[start_higher, start_lower, target_higher, target_lower] = row;
            *start = join(start_higher, start_lower);
            *target = join(target_higher, target_lower);
        }
        for &LongNumber { row, end, value } in &self.long_numbers {
            match end {
                End::Start => starts[row] = value,
                End::Target => targets[row] = value,
            }
        }
        if !others.any() {
            return count;
        }
        self.digits[..count].iter().position(has_other_bytes).unwrap_or(count)
    }
}

/// A row whose marks are those of an ordinary one.
struct MarkedRow<'a> {
    stretch: Stretch<'a>,
    /// Its index in the group.
    index: usize,
    /// Its offset in the stretch.
    begins: usize,
    /// The mark that ends each of its columns.
    marks: &'a [u32],
}

impl MarkedRow<'_> {
    /// The eight digits of one end, which is in `column`. A longer number is added to
    /// `long_numbers` instead. It gives `None` for a field that is empty, or long and no position.
    #[inline(always)]
    fn digits(&self, end: End, column: usize, long_numbers: &mut Vec<LongNumber>) -> Option<u64> {
        let first = match column {
            0 => self.begins % STRETCH_BYTES,
            _ => offset_of(self.marks[column - 1]) + 1,
        };
        let length = offset_of(self.marks[column]).wrapping_sub(first);
        let text = &self.stretch.bytes[first..];
        if let 1..=8 = length {
            let word = text.first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
            // The shift drops the bytes after the number, and puts zeros before it.
            return Some((word ^ u64::from_le_bytes([b'0'; 8])) << (64 - 8 * length));
        }
        long_numbers.push(LongNumber { row: self.index, end, value: long_number(text, length)? });
        Some(0)
    }
}

/// Each multiplication joins neighbours: first digits into twos, and then twos into fours.
#[inline(always)]
fn value_of_four_digits<V: Vector>(digits: V) -> V {
    let twos = digits.mul(digits.splat(10 << 8 | 1)).shr(digits.splat(8));
    let twos = twos.and(digits.splat(0x00FF_00FF));
    twos.mul(digits.splat(100 << 16 | 1)).shr(digits.splat(16))
}

/// This is not 0 if any byte is above 9, since adding 0x76 to such a byte sets its highest bit.
#[inline(always)]
fn other_bytes<V: Vector>(digits: V) -> V {
    digits.add(digits.splat(0x7676_7676)).or(digits).and(digits.splat(0x8080_8080))
}

fn has_other_bytes(row: &RowDigits) -> bool {
    row.iter().any(|&digits| other_bytes(digits) != 0)
}

#[cold]
fn long_number(text: &[u8], length: usize) -> Option<u32> {
    let value = str::from_utf8(text.get(..length)?).ok()?.parse().ok()?;
    (value <= limits::POSITION).then_some(value)
}
