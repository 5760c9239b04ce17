//! The fast path for rows of cells.
//!
//! The *pattern* of a row is all of its text apart from its four numbers. Nearly every row has that
//! of the first, and is read here without being split into fields. Any other line, and so every
//! error, is left to the dialect.

use super::cells::both_cells;
use super::dialect::{Dialect, Form, Opening};
use super::rows::Rows;
use crate::graph::naming::grid::{Cell, Grid};
use crate::input::text::number::Comma;
use crate::pair::Pair;

const WORD_BYTES: usize = size_of::<u64>();
const MOST_DIGITS: u32 = 4;

#[derive(Clone, Copy)]
pub struct Pattern {
    /// The text before each number, and after the last.
    literals: [Literal; 5],
    /// Which of the numbers is the x, and which the y, of each end.
    xs: Pair<usize>,
    ys: Pair<usize>,
}

/// Up to a word of text.
#[derive(Clone, Copy, Default)]
struct Literal {
    bytes: u64,
    mask: u64,
    length: usize,
}

impl Pattern {
    pub fn of(row: &[u8], grid: Grid<'_>, dialect: &Dialect, comma: Option<Comma>) -> Option<Self> {
        // A row that does not match its header needs checks, and perhaps padding.
        let is_lined_up = !dialect.has_header()
            || dialect.form == Form::Objects
            || dialect.delimiter.split(row).count() == dialect.width;
        if !is_lined_up || !matches!(dialect.opening, Opening::Cells { .. }) {
            return None;
        }
        let mut literals = [Literal::default(); 5];
        let mut numbers = 0;
        // The dialect reads this row, whose numbers are 0 to 3, and so shows what each of them is.
        let mut probe = Vec::new();
        for run in row.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()) {
            if run[0].is_ascii_digit() {
                probe.push(b'0' + numbers.min(9) as u8);
                numbers += 1;
            } else {
                *literals.get_mut(numbers)? = Literal::of(run)?;
                probe.extend_from_slice(run);
            }
        }
        let cells = both_cells(grid, dialect, comma, &probe).filter(|_| numbers == 4)?;
        let index = |number: &[u8]| match number {
            &[digit @ b'0'..=b'3'] => Some(usize::from(digit - b'0')),
            _ => None,
        };
        let xs = cells.filter_map(|cell| index(cell.x))?;
        let ys = cells.filter_map(|cell| index(cell.y))?;
        Some(Self { literals, xs, ys })
    }

    /// Adds the rows from `at` on that have the pattern, and returns where the next line begins.
    pub fn read_rows(&self, grid: Grid<'_>, chunk: &[u8], mut at: usize, rows: &mut Rows) -> usize {
        let first_row = rows.len;
        while let Some((pair, end)) = self.read_row(grid, chunk, at) {
            let ending_length = match chunk[end..] {
                [b'\r', b'\n', ..] => 2,
                [b'\n' | b'\r', ..] => 1,
                _ => break,
            };
            rows.push(at..end, pair);
            at = end + ending_length;
        }
        rows.mark_as_cells(first_row);
        at
    }

    /// The pair, and where the pattern ends. The last few bytes of a chunk are not read.
    #[inline(always)]
    fn read_row(&self, grid: Grid<'_>, chunk: &[u8], mut at: usize) -> Option<(Pair, usize)> {
        let word_at = |at: usize| Some(u64::from_le_bytes(*chunk.get(at..)?.first_chunk()?));
        let after = |literal: &Literal, at: usize| {
            (word_at(at)? & literal.mask == literal.bytes).then_some(at + literal.length)
        };
        let mut numbers = [0; 4];
        for (number, literal) in numbers.iter_mut().zip(&self.literals) {
            at = after(literal, at)?;
            let leading = LeadingNumber::of(word_at(at)?)?;
            *number = leading.value;
            at += leading.digits as usize;
        }
        let position = |x: usize, y: usize| grid.position(Cell { x: numbers[x], y: numbers[y] });
        let start = position(self.xs.start, self.ys.start)?;
        let target = position(self.xs.target, self.ys.target)?;
        Some((Pair { start, target }, after(&self.literals[4], at)?))
    }
}

impl Literal {
    fn of(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; WORD_BYTES];
        bytes.get_mut(..text.len())?.copy_from_slice(text);
        let mask = u64::MAX >> (8 * (WORD_BYTES - text.len()));
        Some(Self { bytes: u64::from_le_bytes(bytes), mask, length: text.len() })
    }
}

/// The number that a word of text begins with.
struct LeadingNumber {
    value: u32,
    digits: u32,
}

impl LeadingNumber {
    /// This is `None` for a number that is long, or has a needless 0 in front. It has no branch on
    /// the number of digits, which the processor could not foresee.
    #[inline(always)]
    fn of(word: u64) -> Option<Self> {
        let each_byte = |byte: u8| u64::from_le_bytes([byte; WORD_BYTES]);
        let values = word ^ each_byte(b'0');
        // Adding 0x76 to a byte above 9 sets its highest bit.
        let others = (values.wrapping_add(each_byte(0x76)) | values) & each_byte(0x80);
        let digits = others.trailing_zeros() / 8;
        let has_needless_zero = (values as u8 == 0) & (digits > 1);
        if !(1..=MOST_DIGITS).contains(&digits) | has_needless_zero {
            return None;
        }
        // Each multiplication joins neighbours: first digits into twos, and then twos into four.
        let padded = (values as u32) << (8 * (MOST_DIGITS - digits));
        let twos = padded.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF;
        Some(Self { value: twos.wrapping_mul(100 << 16 | 1) >> 16, digits })
    }
}
