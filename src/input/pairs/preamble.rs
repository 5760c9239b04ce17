//! Settles the dialect of a file of pairs, from its top.

use std::ops::Range;

use super::cells::both_cells;
use super::dialect::{Content, Dialect, Form, Opening};
use super::pattern::Pattern;
use super::scenario;
use super::settings::Settings;
use crate::graph::naming::Scheme;
use crate::input::cell_columns::named_cells;
use crate::input::columns::{
    FIRST_TWO, Unclear, by_position, index_columns, named_ends, one_of_each,
};
use crate::input::doubt::{Doubt, Message};
use crate::input::error::StreamError;
use crate::input::line::members;
use crate::input::place::Place;
use crate::input::report::{BadRow, Note};
use crate::input::text::chunks::{Chunks, Framing, Input};
use crate::input::text::fields::Delimiter;
use crate::input::text::lines::{LineCount, first_line};
use crate::input::text::loose::split_loosely;
use crate::input::text::number::count_from_zero;
use crate::input::text::quotes::text_of;
use crate::input::top::expected::{Ends, Expected};
use crate::input::top::looks::{begins_json_object, whole_numbers};
use crate::input::top::{Head, Header, Top, named_columns};
use crate::pair::Pair;

/// Everything before the rows.
#[derive(Default)]
pub struct Preamble {
    pub text: Vec<u8>,
    /// Where the header lies in the text.
    pub header: Option<Range<usize>>,
    /// So many columns of the rows come after the last of the header.
    pub unnamed_columns: usize,
    pub count: Option<Count>,
    /// These are in the order of their lines.
    pub notes: Vec<Note>,
}

/// A line that gives the number of rows.
pub struct Count {
    pub line: Range<usize>,
    pub value: u64,
}

/// A text file whose preamble has been read.
pub struct PairFile<'a> {
    pub preamble: Preamble,
    pub dialect: Dialect,
    pub pattern: Option<Pattern>,
    /// These begin with the rows.
    pub chunks: Chunks<'a>,
}

struct Opener<'a> {
    head: &'a Head<'a>,
    expected: Expected<'a>,
    top: Top,
}

impl Preamble {
    pub fn line(&self, line: &Range<usize>) -> &[u8] {
        &self.text[line.clone()]
    }

    pub fn bad_row(&self, line: &Range<usize>, cause: impl Into<Message>) -> BadRow {
        let number = LineCount::of(&self.text[..line.start]).next_number();
        Place::line(number, self.line(line)).bad_row(cause)
    }
}

impl<'a> PairFile<'a> {
    pub fn open(input: Input<'a>, settings: &Settings<'_>) -> Result<Self, StreamError> {
        let is_label = |field: &[u8]| settings.end_in(field, Form::Columns).is_ok();
        let ends = match settings.naming.scheme {
            Scheme::Positions | Scheme::Ids(_) => Ends::Numbers { or_cells: false },
            Scheme::MapPositions(_) | Scheme::MapCells(_) => Ends::Numbers { or_cells: true },
            Scheme::Labels(_) => Ends::Labels(&is_label),
        };
        let expected =
            Expected { ends, columns: settings.columns, has_header: None, is_graph: false };
        let mut head = Head::new(input);
        let is_for_map = settings.naming.grid().is_some();
        if let Some(dialect) = scenario::dialect(&mut head, is_for_map, settings.columns)? {
            let rows_at = head.after(&(0..first_line(&head.text, None).length));
            return Ok(Self::new(head, rows_at, Preamble::default(), dialect, None));
        }
        let top = Top::read(&mut head, expected);
        let signature = head.signature();
        let not_text = |error| signature.map_or(error, StreamError::from);

        let mut opener = Opener { head: &head, expected, top: top.map_err(not_text)? };
        let mut dialect = opener.dialect().map_err(not_text)?;
        if let Some(kind) = signature.filter(|_| !opener.begins_with_pair(&dialect)) {
            return Err(kind.into());
        }
        let mut notes = opener.top.notes(&head, expected);
        notes.extend(opener.judge_first_row(&dialect)?);
        let pattern = settings.naming.grid().and_then(|grid| {
            let row = opener.first_row();
            dialect.opening = Opening::Cells { has_comma: row.contains(&b',') };
            if both_cells(grid, &dialect, settings.comma, row).is_none() {
                dialect.opening = Opening::Positions;
            }
            Pattern::of(row, grid, &dialect, settings.comma)
        });

        let Top { header, counts, first_row, rows_at, .. } = opener.top;
        let count = counts.into_iter().next().and_then(|line| {
            Some(Count { value: *whole_numbers(head.line(&line))?.first()?, line })
        });
        // Only under a header can a line that began like a comment turn out to be a row.
        let rows_at = match first_row {
            _ if header.is_some() => rows_at,
            Some(row) => row.start,
            None => head.text.len(),
        };
        let unnamed_columns = header.as_ref().map_or(0, |header| header.unnamed_columns);
        let header = header.map(|header| header.line);
        let preamble = Preamble { text: Vec::new(), header, unnamed_columns, count, notes };
        Ok(Self::new(head, rows_at, preamble, dialect, pattern))
    }

    /// Gives the preamble its text, and the chunks all that follows it.
    fn new(
        Head { mut text, mut chunks }: Head<'a>,
        rows_at: usize,
        preamble: Preamble,
        dialect: Dialect,
        pattern: Option<Pattern>,
    ) -> Self {
        chunks.restart(&text.split_off(rows_at), Framing::Lines { quoting: dialect.quoting() });
        Self { preamble: Preamble { text, ..preamble }, dialect, pattern, chunks }
    }
}

impl<'a> Opener<'a> {
    fn first_row(&self) -> &'a [u8] {
        self.top.first_row.as_ref().map_or(b"", |row| self.head.line(row))
    }

    fn dialect(&mut self) -> Result<Dialect, StreamError> {
        let has_labels = matches!(self.expected.ends, Ends::Labels(_));
        let chosen = self.expected.chosen_indices();
        let delimiter = self.top.delimiter;
        let row = self.first_row();
        let dialect =
            if let Some(place) = self.top.first_row.as_ref().filter(|_| begins_json_object(row)) {
                self.dialect_of_objects(row).map_err(|cause| self.head.refuse(place, cause))?
            } else if let Some(header) = &self.top.header {
                let ends = self.ends_under(header)?;
                let has_only_ends = header.names.len() == 2 && ends.all(|column| column < 2);
                let is_loose = has_only_ends && !has_labels && chosen.is_none();
                let form = if is_loose { Form::TwoNumbers } else { Form::Columns };
                Dialect::with_names(form, delimiter, ends, header.names.clone())
            } else if has_labels || chosen.is_some() {
                let width = delimiter.split(row).count();
                let dialect =
                    Dialect::new(Form::Columns, delimiter, chosen.unwrap_or(FIRST_TWO), width);
                Dialect { has_only_ends: chosen.is_none(), ..dialect }
            } else {
                let width = delimiter.split(row).count().max(2);
                Dialect::new(self.form_of_numbers()?, delimiter, FIRST_TWO, width)
            };
        Ok(Dialect { has_labels, ys: self.columns_of_y(&dialect)?, ..dialect })
    }

    /// These are `None` unless each coordinate of a cell has a column of its own.
    fn columns_of_y(&self, dialect: &Dialect) -> Result<Option<Pair<usize>>, StreamError> {
        match self.expected.columns {
            [_, _, start, target] => {
                let candidates =
                    Pair { start, target }.map(|column| column.candidates(&dialect.names));
                let unclear = || Place::Whole.refuse("the columns do not name one y for each end");
                one_of_each(candidates).ok().flatten().map(Some).ok_or_else(unclear)
            }
            [] if matches!(self.expected.ends, Ends::Numbers { or_cells: true }) => {
                let columns =
                    named_cells(&dialect.names).filter(|columns| columns.xs == dialect.ends);
                Ok(columns.map(|columns| columns.ys))
            }
            _ => Ok(None),
        }
    }

    fn ends_under(&self, header: &Header) -> Result<Pair<usize>, StreamError> {
        if let Some(ends) = self.expected.chosen_indices().or(header.ends) {
            return Ok(ends);
        }
        let names = &header.names;
        let is_named = |&column: &usize| !names[column].is_empty();
        let columns: Vec<usize> = (index_columns(names)..names.len()).filter(is_named).collect();
        let ends = if columns.len() == 2 { by_position(names, &columns) } else { Err(Unclear) };
        ends.map_err(|Unclear| self.head.refuse(&header.line, self.expected.unclear_header()))
    }

    /// The keys of the first object are the names of the columns.
    fn dialect_of_objects(&self, row: &[u8]) -> Result<Dialect, Message> {
        let names: Vec<String> = members(row)?.into_keys().collect();
        // The members of an object have no order.
        let is_by_position = self.expected.columns.iter().any(|column| column.index().is_some());
        match named_columns(&names, self.expected) {
            Ok(Some(ends)) if !is_by_position => {
                Ok(Dialect::with_names(Form::Objects, Delimiter::Byte(b','), ends, names))
            }
            _ => Err(self.expected.unclear_header()),
        }
    }

    /// Above a pair, a lone number is a count. Above another one, or none, it is the first start.
    fn form_of_numbers(&mut self) -> Result<Form, StreamError> {
        let is_start = |line: &mut Range<usize>| match split_loosely(self.first_row()).count() {
            0 => whole_numbers(self.head.line(line)).is_some_and(|numbers| numbers != [0]),
            count => count == 1,
        };
        let Some(start) = self.top.counts.last().cloned().take_if(is_start) else {
            return Ok(Form::TwoNumbers);
        };
        self.top.titles.retain(|title| title.start < start.start);
        // A word above single numbers heads a column that has lost its partner.
        if let Some(word) = self.top.titles.last()
            && split_loosely(self.head.line(word)).count() == 1
        {
            let cause = "this heads a single column, and a pair needs one start and one target; \
                         put # before a title";
            return Err(self.head.refuse(word, cause));
        }
        // With a delimiter after it, a number is half of a pair whose other half is missing.
        let is_alone = Delimiter::of(self.head.line(&start)) == Delimiter::Spaces;
        self.top.counts.clear();
        self.top.first_row = Some(start);
        Ok(if is_alone { Form::OneNumber } else { Form::TwoNumbers })
    }

    fn begins_with_pair(&self, dialect: &Dialect) -> bool {
        let Ok(Content::Row(row)) = dialect.read(self.first_row()) else { return false };
        row.ends.all(|field| self.expected.ends.could_be(field))
    }

    /// A first row with nothing above it may be a header after all. If that would only add one
    /// answer, it gets a note. If it would change the others, it is refused.
    fn judge_first_row(&self, dialect: &Dialect) -> Result<Option<Note>, StreamError> {
        let has_nothing_above = self.top.header.is_none() && self.top.counts.is_empty();
        let Some(place) = self.top.first_row.as_ref().filter(|_| has_nothing_above) else {
            return Ok(None);
        };
        let row = self.first_row();
        // Without names, the first row sets the width, so it cannot be refused as too wide.
        let needed_width = dialect.ends.start.max(dialect.ends.target) + 1;
        if dialect.width > needed_width {
            dialect.check_bars(row).map_err(|cause| self.head.refuse(place, cause))?;
        }
        // A judge's `0 1` is far more likely to be a pair.
        if dialect.delimiter != Delimiter::Spaces && count_from_zero(dialect.delimiter.split(row)) {
            let text = "this looks like the column numbers that pandas writes, and is read like any \
                        other row; if so, write the file with header=False, or put # before the line";
            return Ok(Some(self.head.note(place, 0, text)));
        }
        if !dialect.has_only_ends {
            return Ok(None);
        }
        let names: Vec<String> = dialect.delimiter.split(row).map(text_of).collect();
        match named_ends(&names) {
            Ok(None) => Ok(None),
            Ok(Some(FIRST_TWO)) => {
                let text = "these could name the columns, but are labels, and are read as a pair";
                Ok(Some(self.head.note(place, 0, Doubt::LabelsAsHeader.saying(text))))
            }
            _ => {
                let cause = "these are labels, but could also name the columns in another order";
                Err(self.head.refuse(place, Doubt::LabelsAsHeader.saying(cause)))
            }
        }
    }
}
