//! The fast path for rows of cells.
//!
//! The *pattern* of a row is all of its text apart from its four numbers and the values of any
//! other columns. Nearly every row has that of the first, and is read here in one pass. Any other
//! line, and so every error, is left to the dialect.

use super::cells::both_cells;
use super::dialect::{Dialect, Form, Opening};
use super::rows::Rows;
use crate::graph::naming::grid::{Cell, Grid};
use crate::input::text::fields::Delimiter;
use crate::input::text::number::Comma;
use crate::limits;
use crate::pair::Pair;

const WORD_BYTES: usize = size_of::<u64>();
const MOST_DIGITS: u32 = 4;
const NUMBERS: usize = 4;

pub struct Pattern {
    pieces: Vec<Piece>,
    /// The text after the last piece.
    ending: Literal,
    delimiter: u8,
    /// Which of the numbers is the x, and which the y, of each end.
    xs: Pair<usize>,
    ys: Pair<usize>,
}

/// A part of a row that varies, and the text before it.
struct Piece {
    before: Literal,
    /// Which of the four numbers it is, or `None` for the value of another column.
    number: Option<usize>,
}

/// Up to a word of text.
#[derive(Clone, Copy)]
struct Literal {
    bytes: u64,
    mask: u64,
    length: usize,
}

/// Makes a pattern from the parts of a row, in order.
#[derive(Default)]
struct Builder {
    pieces: Vec<Piece>,
    numbers: usize,
    /// The text since the last piece.
    pending: Vec<u8>,
    /// A row with the pattern, whose numbers are 0 to 3. The dialect reads it, and so shows what
    /// each of them is.
    probe: Vec<u8>,
}

impl Builder {
    fn add_text(&mut self, text: &[u8]) {
        self.pending.extend_from_slice(text);
        self.probe.extend_from_slice(text);
    }

    fn add_piece(&mut self, number: Option<usize>) -> Option<()> {
        self.pieces.push(Piece { before: Literal::of(&self.pending)?, number });
        self.pending.clear();
        self.probe.push(number.map_or(b'x', |number| b'0' + number as u8));
        Some(())
    }

    fn add_numbers(&mut self, text: &[u8]) -> Option<()> {
        for run in text.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()) {
            if !run[0].is_ascii_digit() {
                self.add_text(run);
                continue;
            }
            self.add_piece(Some((self.numbers < NUMBERS).then_some(self.numbers)?))?;
            self.numbers += 1;
        }
        Some(())
    }

    fn add_columns(&mut self, row: &[u8], dialect: &Dialect) -> Option<()> {
        for (column, field) in dialect.delimiter.split(row).enumerate() {
            if column > 0 {
                self.add_text(&[dialect.delimiter.byte()]);
            }
            let is_among = |columns: Pair<usize>| columns.any(|own| own == column);
            let is_used = is_among(dialect.ends) || dialect.ys.is_some_and(is_among);
            if is_used { self.add_numbers(field)? } else { self.add_piece(None)? }
        }
        Some(())
    }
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
        let mut builder = Builder::default();
        match (dialect.form, dialect.delimiter) {
            (Form::Columns, Delimiter::Byte(_)) => builder.add_columns(row, dialect)?,
            _ => builder.add_numbers(row)?,
        }
        let cells = both_cells(grid, dialect, comma, &builder.probe)?;
        let index = |number: &[u8]| match number {
            &[digit @ b'0'..=b'3'] => Some(usize::from(digit - b'0')),
            _ => None,
        };
        Some(Self {
            xs: cells.filter_map(|cell| index(cell.x))?,
            ys: cells.filter_map(|cell| index(cell.y))?,
            ending: Literal::of(&builder.pending)?,
            delimiter: dialect.delimiter.byte(),
            pieces: builder.pieces,
        })
    }

    /// Adds the rows from `at` on that have the pattern, and returns where the next line begins.
    pub fn read_rows(&self, grid: Grid<'_>, chunk: &[u8], mut at: usize, rows: &mut Rows) -> usize {
        let first_row = rows.len;
        while let Some((pair, end)) = self.read_row(grid, chunk, at) {
            let ending_length = match chunk[end..] {
                _ if end - at > limits::LINE_BYTES => break,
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
        let ends_value =
            |&byte: &u8| byte == self.delimiter || matches!(byte, b'\n' | b'\r' | b'"' | b'#');
        let mut numbers = [0; NUMBERS];
        for piece in &self.pieces {
            at = after(&piece.before, at)?;
            let Some(number) = piece.number else {
                at += chunk[at..].iter().position(ends_value)?;
                continue;
            };
            let leading = LeadingNumber::of(word_at(at)?)?;
            numbers[number] = leading.value;
            at += leading.digits as usize;
        }
        let position = |x: usize, y: usize| grid.position(Cell { x: numbers[x], y: numbers[y] });
        let start = position(self.xs.start, self.ys.start)?;
        let target = position(self.xs.target, self.ys.target)?;
        Some((Pair { start, target }, after(&self.ending, at)?))
    }
}

impl Literal {
    fn of(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; WORD_BYTES];
        bytes.get_mut(..text.len())?.copy_from_slice(text);
        let mask = u64::MAX.checked_shr(8 * (WORD_BYTES - text.len()) as u32).unwrap_or(0);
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
