//! Turns the lines of a chunk into rows.
//!
//! A fast path reads the ordinary ones. Each other line comes here, where the dialect finds its
//! fields, and the settings turn those into positions.

use std::ops::Range;

use memchr::{memchr2, memrchr_iter};

use super::dialect::{Content, Dialect, Form, Opening, Row};
use super::fast_path::{ReadChunk, RowSink};
use super::pattern::Pattern;
use super::rows::{Padding, Room, Rows};
use super::settings::Settings;
use crate::graph::naming::Scheme;
use crate::input::doubt::{Doubt, Message};
use crate::input::text::fields::Delimiter;
use crate::input::text::lines::{ending_length, first_line};
use crate::input::text::quotes::is_blank;
use crate::kernel::Kernel;
use crate::pair::Pair;

/// Adds the rows of `chunk`. In the form with one number on each line, each number takes a row and
/// stands for both of its ends, until `carry` pairs them.
pub fn read_lines(
    chunk: &[u8],
    dialect: &Dialect,
    pattern: Option<&Pattern>,
    settings: Settings<'_>,
    rows: &mut Rows,
) {
    let mut reader = LineReader { rows, settings, dialect, chunk };
    let are_positions =
        matches!(settings.naming.scheme, Scheme::Positions | Scheme::MapPositions(_));
    if are_positions && dialect.opening == Opening::Positions && dialect.ys.is_none() {
        return Kernel::best().run(ReadChunk { dialect, chunk, sink: &mut reader });
    }
    let mut at = 0;
    while at < chunk.len() {
        at = reader.read_slowly(at);
        if let Some((pattern, grid)) = pattern.zip(settings.naming.grid()) {
            at = pattern.read_rows(grid, chunk, at, reader.rows);
        }
    }
}

struct LineReader<'a> {
    rows: &'a mut Rows,
    settings: Settings<'a>,
    dialect: &'a Dialect,
    chunk: &'a [u8],
}

impl RowSink for LineReader<'_> {
    fn room(&mut self, count: usize) -> Room<'_> {
        self.rows.room(count)
    }

    fn advance(&mut self, count: usize) {
        self.rows.len += count;
    }

    #[inline(never)]
    fn read_slowly(&mut self, at: usize) -> usize {
        let dialect = self.dialect;
        let line = at..at + first_line(&self.chunk[at..], dialect.quoting()).length;
        let text = &self.chunk[line.clone()];
        match self.settings.content_of(text, dialect) {
            Ok(Content::Nothing) => {}
            Ok(Content::EmptyFields { count }) => self.pad_empty_row(&line, count),
            Ok(Content::OneField(field)) => match self.settings.end_in(field, dialect.form) {
                Ok(position) => self.rows.push(line.clone(), Pair::both(position)),
                Err(cause) => self.rows.push_bad(line.clone(), Some(cause)),
            },
            Ok(Content::Row(_)) if dialect.form == Form::OneNumber => {
                // It takes the place of a start and a target, so that later pairs stay together.
                let cause = "the lines before it hold one number each";
                self.rows.push_bad(line.clone(), Some(cause.into()));
                self.rows.push_bad(line.clone(), None);
            }
            Ok(Content::Row(row)) => {
                let is_lined_up = self.line_up(&line);
                match self.check_row(text, row.field_count, is_lined_up) {
                    Ok(()) => self.add_row(&line, &row),
                    Err(cause) => self.rows.push_bad(line.clone(), Some(cause)),
                }
            }
            Err(cause) => {
                self.line_up(&line);
                self.rows.push_bad(line.clone(), Some(cause));
            }
        }
        line.end + ending_length(&self.chunk[line.end..])
    }
}

impl LineReader<'_> {
    /// Makes room for any appended answer under its name, and says whether it can stand there.
    fn line_up(&mut self, line: &Range<usize>) -> bool {
        let Dialect { delimiter, width, form, .. } = *self.dialect;
        if self.settings.appended_columns.is_none()
            || !self.dialect.has_header()
            || form == Form::Objects
        {
            return true;
        }
        match delimiter {
            Delimiter::Spaces => delimiter.split(&self.chunk[line.clone()]).count() == width,
            Delimiter::Byte(_) => self.pad(line, width),
        }
    }

    /// Such a line gets no answer, so the answer's own columns are padding too.
    fn pad_empty_row(&mut self, line: &Range<usize>, field_count: usize) {
        let Dialect { delimiter, width, .. } = *self.dialect;
        if let Some(appended) = self.settings.appended_columns
            && delimiter != Delimiter::Spaces
        {
            let before_answer =
                if self.dialect.has_header() { width } else { width.max(field_count) };
            self.pad(line, before_answer + appended);
        }
    }

    /// Has an appended line end after so many fields, unless it has a value past them. It says
    /// whether the line will.
    fn pad(&mut self, line: &Range<usize>, fields: usize) -> bool {
        let delimiter = self.dialect.delimiter;
        let text = &self.chunk[line.clone()];
        let can_be_cut = |field: &[u8]| is_blank(field) && !field.contains(&delimiter.byte());
        if !delimiter.split(text).skip(fields).all(can_be_cut) {
            return false;
        }
        let count = delimiter.split(text).count();
        let surplus = memrchr_iter(delimiter.byte(), text).take(count.saturating_sub(fields));
        let replaced = surplus.last().map_or(line.end, |at| line.start + at)..line.end;
        self.rows.paddings.push(Padding { replaced, separators: fields.saturating_sub(count) });
        true
    }

    /// Refuses a row whose ends may be other fields, or whose answer would be in the wrong column.
    #[inline]
    fn check_row(&self, text: &[u8], field_count: usize, is_lined_up: bool) -> Result<(), Message> {
        let dialect = self.dialect;
        if dialect.has_header()
            && field_count < dialect.width
            && self.settings.columns.first().is_none_or(|column| column.index().is_none())
            && dialect.may_lack_earlier_column(text)
        {
            let cause = "fewer columns than the header, and nothing says which are missing";
            return Err(Doubt::ShortRow(dialect.ends).saying(cause));
        }
        if !is_lined_up {
            return Err(
                "this row does not have the columns of the header, so its answer would not \
                        stand under its name; quote a field that holds a separator"
                    .into(),
            );
        }
        // A stray quote that a later row closes makes one field of the rows between.
        if memchr2(b'\n', b'\r', text).is_some()
            && let rows @ 2.. = dialect.rows_within(text)
        {
            return Err(Message::from(format!(
                "a quote makes one row of {rows} lines that each look like a row; double the \
                 quote, and put its field in quotes"
            )));
        }
        Ok(())
    }

    fn add_row(&mut self, line: &Range<usize>, row: &Row<'_>) {
        match self.settings.pair_in(row, self.dialect) {
            Ok(asked) => {
                self.rows.push(line.clone(), asked.positions);
                if asked.is_in_cells {
                    self.rows.mark_as_cells(self.rows.len - 1);
                }
            }
            Err(cause) => self.rows.push_bad(line.clone(), Some(cause)),
        }
    }
}
