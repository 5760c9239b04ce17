//! Reads the rows of an edge table, once their shape is known.
//!
//! A row is refused if its columns may have shifted. An unquoted separator within a field shifts
//! those after it, and between spaces so does an empty field.

use memchr::{memchr, memchr2};

use super::shape::{Shape, filled_width, uneven};
use crate::input::doubt::{Doubt, Message};
use crate::input::error::StreamError;
use crate::input::graphs::cells::{Direction, Row};
use crate::input::graphs::collector::Collector;
use crate::input::graphs::formats::marked::MarkedRows;
use crate::input::graphs::roles::has_number;
use crate::input::graphs::source::{Batch, Line};
use crate::input::graphs::ways::Vocabulary;
use crate::input::place::Place;
use crate::input::text::comments::without_comment;
use crate::input::text::fields::Delimiter;
use crate::input::text::loose::split_loosely;
use crate::input::text::number::is_numeric;
use crate::input::text::quotes::{is_blank, is_unclosed, unquote};
use crate::input::top::expected::Expected;
use crate::input::top::looks::is_sentence;

pub struct RowReader<'a, 'c> {
    shape: &'a Shape,
    expected: Expected<'a>,
    pub collector: Collector<'c>,
    /// The number of rows so far.
    pub rows: u64,
    pub marked_rows: MarkedRows,
    /// The first row whose cost was taken for a decimal, though none had shown that.
    pub first_assumed: Option<Place<'static>>,
    /// A row must have so many fields: all that are used, and all in which any row has a number.
    /// Otherwise `1,2,1,500` would pass beside `2,3,700`.
    least_width: usize,
    /// The fewest fields of any row so far.
    shortest: usize,
    /// Whether numbers in further columns raise the least width.
    counts_numbers: bool,
}

impl<'a, 'c> RowReader<'a, 'c> {
    pub fn new(shape: &'a Shape, expected: Expected<'a>, collector: Collector<'c>) -> Self {
        let mut needed = shape.roles.columns;
        needed.name = None;
        if shape.roles.direction == Direction::Words(Vocabulary::Type) {
            needed.direction = None;
        }
        let last_needed = needed.each().into_iter().flatten().copied().max().unwrap_or(1);
        Self {
            shape,
            expected,
            collector,
            rows: 0,
            marked_rows: MarkedRows::default(),
            first_assumed: None,
            least_width: last_needed + 1,
            shortest: usize::MAX,
            counts_numbers: last_needed > 1 || expected.columns.is_empty(),
        }
    }

    pub fn read_batch(&mut self, Batch { lines, text }: Batch<'_>) -> Result<(), StreamError> {
        let mut fields = Vec::with_capacity(lines.len() * self.shape.names.len());
        let mut rows = Vec::with_capacity(lines.len());
        for line in lines {
            let begin = fields.len();
            self.shape.delimiter.split_into(line.text, &mut fields);
            rows.push(begin..fields.len());
        }
        if self.collector.settings.has_labels {
            let cells = rows.iter().map(|row| self.cells(&fields[row.clone()]));
            let ends = cells.flat_map(|row| [row.from, row.to]).flatten();
            self.collector.edges.expect_labels(ends.map(unquote));
        }
        // Both marks are rare, so one search usually serves all the lines.
        let has_marks = |text: &[u8]| memchr2(b'#', b'"', text).is_some();
        let has_any_marks = has_marks(text);
        for (line, row) in lines.iter().zip(rows) {
            let has_marks = has_any_marks && has_marks(line.text);
            line.read_with(|line| self.read_row(line, &fields[row], has_marks))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn cells<'l>(&self, fields: &[&'l [u8]]) -> Row<'l> {
        self.shape
            .roles
            .columns
            .map(|column| Some(fields.get(column?).copied().unwrap_or_default()))
    }

    #[inline(always)]
    fn read_row<'l>(
        &mut self,
        line: Line<'l>,
        fields: &[&'l [u8]],
        has_marks: bool,
    ) -> Result<(), Message> {
        let Shape { roles, names, .. } = self.shape;
        let mut row = self.cells(fields);
        let from = row.from.unwrap_or_default();
        let has_labels = self.collector.settings.has_labels;
        let is_usual = !has_marks
            && fields.len() == names.len()
            && !fields[0].starts_with(b"%")
            && !row.to.unwrap_or_default().is_empty()
            && from.last().is_some_and(|last| has_labels || last.is_ascii_digit());
        if !is_usual && !self.mend_and_check(line, fields, &mut row)? {
            return Ok(());
        }
        if fields.len() > self.least_width && self.counts_numbers {
            self.count_numbers(fields)?;
        }
        let has_number =
            |&column: &usize| fields.get(column).is_some_and(|field| has_number(field));
        if roles.suspects.iter().any(has_number) {
            return Err(
                roles.unclear_cost(names, roles.suspects.iter().copied().filter(has_number))
            );
        }
        let is_named = |cell: Option<&[u8]>, column: Option<usize>| {
            cell.map(unquote) == column.map(|column| names[column].as_bytes())
        };
        if has_labels
            && is_named(row.from, roles.columns.from)
            && is_named(row.to, roles.columns.to)
        {
            return Err("this repeats the header; delete it".into());
        }
        self.rows += 1;
        self.collector
            .add_row(&line.place(), roles, &row)
            .map_err(|cause| self.advised(cause, &row))?;
        if self.collector.costs.marks.has_assumed() {
            self.first_assumed.get_or_insert_with(|| line.place().kept());
        }
        Ok(())
    }

    /// The third of unnamed columns may be no cost at all.
    #[cold]
    fn advised(&self, cause: Message, row: &Row<'_>) -> Message {
        let is_text = row.cost.is_some_and(|cost| !is_blank(cost) && !has_number(cost));
        let goes_by_position = !self.shape.has_header && self.expected.columns.is_empty();
        match cause.doubt {
            None if self.rows == 1 && is_text && goes_by_position => {
                Doubt::EdgeColumns.saying(cause.text)
            }
            _ => cause,
        }
    }

    fn count_numbers(&mut self, fields: &[&[u8]]) -> Result<(), Message> {
        if let Some(column) =
            (self.least_width..fields.len()).rfind(|&column| has_number(fields[column]))
        {
            self.least_width = column + 1;
        }
        if self.shortest < self.least_width {
            return Err(uneven(filled_width(fields), self.shortest));
        }
        Ok(())
    }

    /// Says whether the line is a row at all.
    #[inline(never)]
    fn mend_and_check<'l>(
        &mut self,
        line: Line<'l>,
        fields: &[&'l [u8]],
        row: &mut Row<'l>,
    ) -> Result<bool, Message> {
        let Shape { roles, names, .. } = self.shape;
        let has_labels = self.collector.settings.has_labels;
        let comment_at =
            (names.len()..fields.len()).find(|&column| fields[column].starts_with(b"# "));
        let fields = &fields[..comment_at.unwrap_or(fields.len())];
        row.cost = row.cost.map(without_comment);
        if !has_labels {
            row.from = row.from.map(without_comment);
            row.to = row.to.map(without_comment);
        }
        if filled_width(fields) == 0
            || (self.expected.is_marked(line.text)
                && !(self.could_be_row(line.text, fields, row) && self.marked_rows.admit(line)?))
        {
            return Ok(false);
        }
        let is_hashtag = |end: Option<&[u8]>, column| {
            column != Some(0) && end.is_some_and(|end| end.starts_with(b"#"))
        };
        self.marked_rows.has_hashtag |=
            is_hashtag(row.from, roles.columns.from) || is_hashtag(row.to, roles.columns.to);
        self.check_quotes(line.text, fields)?;

        // People who type two numbers do not always part them with the same thing.
        if !has_labels
            && names.len() == 2
            && !(filled_width(fields) == 2 && has_numeric_ends(row))
            && let [first, second] = split_loosely(line.text).take(3).collect::<Vec<_>>()[..]
            && is_numeric(first)
            && is_numeric(second)
        {
            *row = self.cells(&[first, second]);
            return Ok(true);
        }
        if fields.len() == 1 && !self.shape.has_header {
            return Err(uneven(1, names.len()));
        }
        for (cell, column) in [(row.from, roles.columns.from), (row.to, roles.columns.to)] {
            if let Some(column) = column.filter(|_| cell.is_none_or(is_blank)) {
                let number = column + 1;
                return Err(format!(
                    "column {number} is empty or missing; an edge needs a from and a to"
                )
                .into());
            }
        }
        self.check_width(fields).map(|()| true)
    }

    /// Whether a line that begins as a comment does has all that a row needs.
    fn could_be_row(&self, line: &[u8], fields: &[&[u8]], row: &Row<'_>) -> bool {
        let Shape { names, roles, delimiter, .. } = self.shape;
        if self.collector.settings.has_labels {
            let has_ends = [row.from, row.to].iter().all(|end| !end.is_none_or(is_blank));
            let is_whole = (self.least_width..=names.len()).contains(&filled_width(fields));
            return has_ends && is_whole && row.cost.is_none_or(is_numeric);
        }
        // The words of a comment may well have numbers in the right places.
        let is_prose = *delimiter == Delimiter::Spaces && is_sentence(line);
        let begins_with_end = [roles.columns.from, roles.columns.to].contains(&Some(0));
        let is_spoilt = !begins_with_end && !is_sentence(line) && fields.len() >= names.len();
        (has_numeric_ends(row) && !is_prose) || is_spoilt
    }

    /// A stray quote that a later row closes would make one field of the rows between.
    fn check_quotes(&self, line: &[u8], fields: &[&[u8]]) -> Result<(), Message> {
        if fields.iter().any(|field| is_unclosed(field)) {
            return Err("a quote is never closed".into());
        }
        if memchr(b'"', line).is_none() || memchr2(b'\n', b'\r', line).is_none() {
            return Ok(());
        }
        let unquoted: Vec<u8> = line.iter().copied().filter(|&byte| byte != b'"').collect();
        let is_edge = |line: &&[u8]| {
            let fields: Vec<&[u8]> = self.shape.delimiter.split(line).collect();
            match self.collector.settings.has_labels {
                true => fields.len() >= self.shape.names.len(),
                false => has_numeric_ends(&self.cells(&fields)),
            }
        };
        match unquoted.split(|byte| b"\r\n".contains(byte)).filter(is_edge).count() {
            0 | 1 => Ok(()),
            _ => Err("a quote makes one row of lines that each look like a move".into()),
        }
    }

    fn check_width(&mut self, fields: &[&[u8]]) -> Result<(), Message> {
        let Shape { delimiter, has_header, .. } = *self.shape;
        let width = self.shape.names.len();
        let has_labels = self.collector.settings.has_labels;
        let is_spaced = delimiter == Delimiter::Spaces;
        // Between labels, only a header or a cost shows where the ends are.
        let is_anchored = !has_labels || (!is_spaced && (has_header || self.least_width > 2));
        let may_be_longer = !has_labels
            && match has_header {
                true => is_spaced && width > 2 && self.least_width == 2,
                false => !self.expected.columns.is_empty(),
            };
        self.shortest = self.shortest.min(fields.len());
        let is_short = fields.len() < if is_anchored { self.least_width } else { width };
        let is_long = filled_width(fields) > width && !may_be_longer;
        let found = if is_short { fields.len() } else { filled_width(fields) };
        match has_header {
            _ if !is_short && !is_long => Ok(()),
            false => Err(uneven(found, width)),
            true => Err(Message::from(format!(
                "too {} columns: its {found} do not match the {width} of the header; give every \
                 row each column, and quote a field that holds a separator",
                if is_short { "few" } else { "many" }
            ))),
        }
    }
}

fn has_numeric_ends(row: &Row<'_>) -> bool {
    row.from.is_some_and(is_numeric) && row.to.is_some_and(is_numeric)
}
