//! From text to rows. The top of the input fixes a dialect; after it, a fast path takes clean
//! lines and hands every other line to a tolerant parser.

mod clean;
mod fields;
mod header;
mod lines;
mod number;
mod prelude;
mod title;
mod tolerant;

use super::rows::Rows;
use crate::rules::Rules;
pub(super) use fields::Delimiter;
pub(super) use header::Column;
use lines::Lines;
pub(super) use lines::whole_lines;
pub(super) use number::position;
pub(super) use prelude::{Prelude, StatedCount};

/// Where the two ends are in each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Two numbers and nothing else, with any separator.
    Pairs { swapped: bool },
    /// One number in each line: a start, then its target.
    Singles,
    /// Two columns among others. `width` is the header's, if there is one.
    Columns { delimiter: Delimiter, ends: [usize; 2], width: Option<usize> },
}

impl Dialect {
    pub fn quoting(self) -> Option<Delimiter> {
        match self {
            Self::Columns { delimiter, .. } => Some(delimiter),
            _ => None,
        }
    }

    /// Adds the rows of `text`, which is whole lines.
    pub fn parse<'a>(self, text: &'a [u8], rules: &Rules, rows: &mut Rows<'a>) {
        let mut lines = Lines::new(text, self.quoting());
        loop {
            if let Self::Pairs { .. } = self {
                let taken = clean::take_pairs(lines.rest(), rules, &mut rows.pairs);
                lines.skip(taken.bytes, taken.lines);
            }
            let Some(line) = lines.next_line() else { break };
            rows.add(line.number, line.text, tolerant::parse(self, line.text, rules));
        }
        rows.lines = lines.count();
        if let Self::Pairs { swapped: true } = self {
            rows.pairs.swap_ends();
        }
    }

    /// The number within `text` and the content of the line that holds a row.
    pub fn find_row<'a>(self, text: &'a [u8], rules: &Rules, row: usize) -> (u64, &'a [u8]) {
        let mut lines = Lines::new(text, self.quoting());
        let rows = std::iter::from_fn(|| lines.next_line());
        let mut rows =
            rows.filter(|line| !matches!(tolerant::parse(self, line.text, rules), Ok(Row::Blank)));
        rows.nth(row).map_or((0, b""), |line| (line.number, line.text))
    }
}

/// What one line holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Row {
    Blank,
    Single(u32),
    Pair(u32, u32),
}
