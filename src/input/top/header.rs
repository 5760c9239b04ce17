//! A line that names the columns.
//!
//! A sentence such as "Routes from here to there" has the same words as a header. So such a line is
//! only a [`Candidate`] until a row fits under it. That row also shows whether each row begins with
//! a *row name*, which R and a printed data frame leave out of their headers.

use std::ops::Range;

use super::expected::{Ends, Expected};
use crate::input::cell_columns::named_cells;
use crate::input::columns::{Column, FIRST_TWO, Unclear, named_ends, one_of_each};
use crate::input::doubt::{Doubt, Message};
use crate::input::text::fields::Delimiter;
use crate::input::text::number::is_numeric;
use crate::input::text::quotes::text_of;
use crate::input::text::spaces::trim;
use crate::pair::Pair;

#[derive(Clone)]
pub struct Header {
    pub line: Range<usize>,
    /// There is one for each column. It is empty for row names.
    pub names: Vec<String>,
    /// The columns of the two ends, if their names give them.
    pub ends: Option<Pair<usize>>,
    /// NumPy and SNAP write their headers as comments.
    pub is_comment: bool,
    /// So many of the last names are not in the line, and were added to match the rows.
    pub unnamed_columns: usize,
}

impl Header {
    pub(super) fn new(line: &Range<usize>, names: Vec<String>) -> Self {
        Self { line: line.clone(), names, ends: None, is_comment: false, unnamed_columns: 0 }
    }
}

pub struct Candidate {
    pub header: Header,
    pub delimiter: Delimiter,
}

pub fn names_in(line: &[u8], delimiter: Delimiter) -> Vec<String> {
    delimiter.split(line).map(text_of).collect()
}

/// The columns of the two ends, if the names give both. Names that the caller has chosen take the
/// place of the known ones. Where each end has two columns, these are those of the x.
pub fn named_columns(
    names: &[String],
    expected: Expected<'_>,
) -> Result<Option<Pair<usize>>, Unclear> {
    let chosen = expected.columns;
    let by_name = || chosen.iter().filter(|column| column.index().is_none());
    if by_name().next().is_none() {
        return match (named_ends(names), expected.ends) {
            (unnamed @ (Ok(None) | Err(Unclear)), Ends::Numbers { or_cells: true }) => {
                named_cells(names).map_or(unnamed, |columns| Ok(Some(columns.xs)))
            }
            (named, _) => named,
        };
    }
    if by_name().any(|column| column.candidates(names).is_empty()) {
        return Ok(None);
    }
    let ends = Pair { start: &chosen[0], target: &chosen[1] };
    one_of_each(ends.map(|column| column.candidates(names)))
}

impl Candidate {
    /// Gives `None` for a line that does not name both ends.
    pub fn find(
        text: &[u8],
        line: &Range<usize>,
        expected: Expected<'_>,
    ) -> Result<Option<Self>, Unclear> {
        // In `#,n,k` the `#` names a column.
        let names_a_column = matches!(trim(text), [b'#', b',' | b';' | b'\t' | b'|', ..]);
        let is_comment = expected.is_marked(text) && !names_a_column;
        let words = if is_comment { &trim(text)[1..] } else { text };
        for delimiter in Delimiter::ALL {
            let names = names_in(words, delimiter);
            let ends = named_columns(&names, expected);
            let header = Header { is_comment, ..Header::new(line, names) };
            let mut candidate = Self { header, delimiter };
            match ends {
                Ok(Some(ends)) if ends.all(|column| column < candidate.header.names.len()) => {
                    candidate.header.ends = Some(ends);
                    return Ok(Some(candidate));
                }
                Err(Unclear) if !candidate.may_be_prose() => {
                    candidate.header.ends = Some(expected.chosen_indices().ok_or(Unclear)?);
                    return Ok(Some(candidate));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    pub fn may_be_prose(&self) -> bool {
        self.header.is_comment || (self.delimiter == Delimiter::Spaces && self.width() > 2)
    }

    pub fn width(&self) -> usize {
        self.header.names.len()
    }

    /// The columns that the rows are read by.
    pub fn ends(&self, expected: Expected<'_>) -> Pair<usize> {
        expected.chosen_indices().or(self.header.ends).unwrap_or(FIRST_TWO)
    }

    /// The delimiter with which `row` lines up under the header, if any does.
    pub fn fit(&self, row: &[u8], expected: Expected<'_>) -> Option<Delimiter> {
        if !self.may_be_prose() {
            return Some(self.delimiter);
        }
        let ends = self.ends(expected);
        let has_an_end = |delimiter: Delimiter, shift: usize| {
            let field = |column: usize| delimiter.split(row).nth(column + shift);
            ends.any(|column| field(column).is_some_and(|field| expected.ends.could_be(field)))
        };
        if self.header.is_comment {
            // "from 5 to 17" is about a row.
            let has_number = self.header.names.iter().any(|name| is_numeric(name.as_bytes()));
            let lines_up = |&delimiter: &Delimiter| {
                let widths = delimiter.filled_width(row)..=delimiter.split(row).count();
                widths.contains(&self.width()) && has_an_end(delimiter, 0)
            };
            return Delimiter::ALL.into_iter().find(lines_up).filter(|_| !has_number);
        }
        let width = self.delimiter.split(row).count();
        let lines_up = width == self.width() || ends.all(|column| column < 2);
        let may_have_row_name = width == self.width() + 1;
        let fits = ((lines_up || may_have_row_name) && has_an_end(self.delimiter, 0))
            || (may_have_row_name && has_an_end(self.delimiter, 1));
        fits.then_some(self.delimiter)
    }

    /// Makes the names match a first row that has more fields, where it is known what those are.
    /// Otherwise the reader of the rows refuses that row as too wide.
    pub fn widen(
        &mut self,
        text: &[u8],
        row: &[u8],
        expected: Expected<'_>,
    ) -> Result<(), Message> {
        let fields: Vec<&[u8]> = self.delimiter.split(row).collect();
        let named = self.header.ends.unwrap_or(FIRST_TWO);
        let shifted = named.map(|column| column + 1);
        let has_one_more = fields.len() == self.width() + 1;
        let has_one_more_value = has_one_more && !fields[self.width()].is_empty();
        let is_as_r_writes = matches!(self.delimiter, Delimiter::Spaces | Delimiter::Byte(b'\t'));
        let chosen = expected.chosen_indices();
        let is_chosen = |ends: Pair<usize>| chosen == Some(ends) || chosen == Some(ends.swapped());

        if has_one_more
            && (is_chosen(shifted)
                || (has_one_more_value && self.shows_row_name(text, row, expected)))
        {
            self.header.names.insert(0, String::new());
            self.header.ends = self.header.ends.and(Some(shifted));
            return Ok(());
        }
        // A separator within a field shifts only the columns after it, and no number holds one.
        let cannot_have_shifted = is_chosen(FIRST_TWO)
            && expected.columns.len() == 2
            && !matches!(expected.ends, Ends::AnyText(_));
        let mut positions = expected.columns.iter().filter_map(Column::index);
        if cannot_have_shifted
            || positions.any(|column| column >= self.width())
            || (chosen.is_some() && has_one_more && is_as_r_writes)
        {
            let width = self.width().max(self.delimiter.filled_width(row));
            self.header.unnamed_columns = width - self.width();
            self.header.names.resize(width, String::new());
            return Ok(());
        }
        // R can write a missing value as nothing. In a graph that column would be refused.
        let may_end_with_missing_value = has_one_more && !expected.is_graph && fields[0] == b"1";
        let may_have_row_name = (has_one_more_value || may_end_with_missing_value)
            && is_as_r_writes
            && (matches!(expected.ends, Ends::Numbers { .. }) || is_numeric(fields[0]))
            && expected.has_ends(row, self.delimiter, shifted);
        if !may_have_row_name {
            return Ok(());
        }
        let doubt = if expected.is_graph { Doubt::EdgeColumns } else { Doubt::RowName(named) };
        Err(doubt.saying(
            "this row has one field more than the header, so its first may be a row number, and \
             the columns can only be picked by their positions in the row",
        ))
    }

    /// R puts its names and its row names in quotes. A printed data frame has its row names to the
    /// left of where its header begins.
    fn shows_row_name(&self, text: &[u8], row: &[u8], expected: Expected<'_>) -> bool {
        let mut fields = self.delimiter.split(row);
        let first = fields.next().unwrap_or_default();
        let is_quoted = |text: &[u8]| trim(text).starts_with(b"\"");
        // Other programs put every field in quotes, or all that are text.
        let has_bare_number = matches!(expected.ends, Ends::Numbers { .. })
            && fields
                .nth(self.header.ends.map_or(0, |ends| ends.start))
                .is_some_and(|end| !is_quoted(end));
        let is_from_r =
            is_quoted(text) && is_quoted(first) && (first == b"\"1\"" || has_bare_number);
        let indent = |line: &[u8]| line.iter().take_while(|&&byte| byte == b' ').count();
        let is_printed =
            self.delimiter == Delimiter::Spaces && indent(row) + first.len() <= indent(text);
        is_from_r || is_printed
    }
}
