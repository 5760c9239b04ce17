//! Reads the top of the input (titles, a header, a count) until it knows the dialect.

use super::Dialect;
use super::fields::{Delimiter, split_loosely, unquote};
use super::header::{Column, Header};
use super::lines::Lines;
use super::number::whole_number;
use super::title::looks_like_data;
use crate::limits;
use crate::rules::Rules;
use crate::stream::buffer::Buffer;
use crate::stream::encoding;
use crate::stream::error::{BadRow, Cause, Problem, StreamError};
use crate::stream::source::Source;

/// A first line that gives the number of pairs.
pub(in crate::stream) struct StatedCount {
    pub pairs: u64,
    pub line: u64,
    pub text: Vec<u8>,
}

pub(in crate::stream) struct Prelude {
    pub dialect: Dialect,
    /// The number of lines before those left in the source.
    pub lines: u64,
    pub count: Option<StatedCount>,
}

impl Prelude {
    /// Leaves `source` at the first row.
    pub fn read(
        source: &mut Source<'_>,
        columns: Option<&[Column; 2]>,
        rules: &Rules,
    ) -> Result<Self, StreamError> {
        let mut reader =
            Reader { columns, rules, lines: 0, header: None, lone: None, first_title: None };
        let mut chunk = Buffer::default();
        loop {
            source.next(&mut chunk, 256).map_err(StreamError::Read)?;
            if chunk.bytes().is_empty() {
                let dialect = reader.dialect_at_end()?;
                return Ok(reader.finish(dialect, source, b""));
            }
            let mut lines = Lines::new(chunk.bytes(), None);
            while let (rest, Some(line)) = (lines.rest(), lines.next_line()) {
                if let Some(dialect) = reader.judge(line.text)? {
                    return Ok(reader.finish(dialect, source, rest));
                }
                reader.lines += 1;
            }
        }
    }
}

struct Reader<'a> {
    columns: Option<&'a [Column; 2]>,
    rules: &'a Rules,
    lines: u64,
    header: Option<Header>,
    /// A line of one number. The next tells whether it is a count or a start.
    lone: Option<StatedCount>,
    first_title: Option<(u64, Vec<u8>)>,
}

impl Reader<'_> {
    /// The dialect, if `line` is the row that settles it.
    fn judge(&mut self, line: &[u8]) -> Result<Option<Dialect>, StreamError> {
        let fields: Vec<&[u8]> = split_loosely(line).collect();
        let is_row = !fields.is_empty() || line.len() > limits::LINE_BYTES;
        if is_row && let Some(dialect) = self.header.and_then(|header| header.dialect(line)) {
            return Ok(Some(dialect));
        }
        if line.iter().any(|byte| matches!(byte, 0..=8)) {
            return Err(StreamError::NotText { advice: encoding::BINARY });
        }
        if line.len() > limits::LINE_BYTES {
            return self.dialect_without_header(line, &fields).map(Some);
        }
        let refuse = |cause: Cause| self.refuse(self.lines + 1, line, cause.into());
        let header = Header::find(line, self.columns).map_err(refuse)?;
        if header.is_some() && !self.has_firm_header() {
            self.header = header;
        }
        if !is_row || self.has_firm_header() {
            return Ok(None);
        }
        if let ([only], None) = (&fields[..], &self.lone)
            && let Ok(pairs) = whole_number(only)
        {
            self.lone = Some(StatedCount { pairs, line: self.lines + 1, text: line.into() });
            return Ok(None);
        }
        if self.is_data(line, &fields) || (self.lone.is_some() && header.is_none()) {
            return self.dialect_without_header(line, &fields).map(Some);
        }
        self.first_title.get_or_insert_with(|| (self.lines + 1, line.into()));
        Ok(None)
    }

    fn has_firm_header(&self) -> bool {
        self.header.is_some_and(|header| !header.may_be_prose())
    }

    fn positions(&self) -> Option<[usize; 2]> {
        self.columns.and_then(|[start, target]| Some([start.index()?, target.index()?]))
    }

    fn is_data(&self, line: &[u8], fields: &[&[u8]]) -> bool {
        let Some(ends) = self.positions() else { return looks_like_data(fields) };
        let picked = ends.map(|end| Delimiter::of(line).split(line).nth(end));
        looks_like_data(fields) || matches!(picked, [Some(a), Some(b)] if looks_like_data(&[a, b]))
    }

    fn dialect_without_header(
        &self,
        line: &[u8],
        fields: &[&[u8]],
    ) -> Result<Dialect, StreamError> {
        match (self.columns, self.positions()) {
            (_, Some(ends)) => {
                Ok(Dialect::Columns { delimiter: Delimiter::of(line), ends, width: None })
            }
            (Some(columns), None) => Err(self.refuse_columns(self.lines + 1, line, columns)),
            _ if fields.len() == 1 && self.lone.is_some() => Ok(Dialect::Singles),
            _ => Ok(Dialect::Pairs { swapped: false }),
        }
    }

    fn dialect_at_end(&self) -> Result<Dialect, StreamError> {
        match (&self.lone, &self.first_title) {
            (Some(lone), _) if lone.pairs > 0 => Ok(Dialect::Singles),
            (None, Some((number, text))) if !self.has_firm_header() => Err(match self.columns {
                Some(columns) if self.positions().is_none() => {
                    self.refuse_columns(*number, text, columns)
                }
                _ => self.refuse(*number, text, Cause::NoPairs.into()),
            }),
            _ => Ok(Dialect::Pairs { swapped: false }),
        }
    }

    /// Puts back the rows that were read: `rest`, and before it a first start.
    fn finish(self, dialect: Dialect, source: &mut Source<'_>, rest: &[u8]) -> Prelude {
        match self.lone {
            Some(StatedCount { line, mut text, .. }) if dialect == Dialect::Singles => {
                // Blank lines stand in for those skipped, to keep the numbering.
                text.resize(text.len() + (self.lines + 1 - line) as usize, b'\n');
                source.put_back(&[&text, rest].concat());
                Prelude { dialect, lines: line - 1, count: None }
            }
            count => {
                source.put_back(rest);
                Prelude { dialect, lines: self.lines, count }
            }
        }
    }

    fn refuse_columns(&self, number: u64, line: &[u8], columns: &[Column; 2]) -> StreamError {
        // The first title is most likely the header that was meant.
        let (number, line) =
            self.first_title.as_ref().map_or((number, line), |(at, text)| (*at, text));
        let present: Vec<Column> = Delimiter::of(line)
            .split(line)
            .map(|field| Column::new(&String::from_utf8_lossy(unquote(field))))
            .collect();
        let missing = columns.iter().find_map(|column| match column {
            Column::Name(name) if !present.contains(column) => Some(name.as_bytes()),
            _ => None,
        });
        self.refuse(
            number,
            line,
            Problem { cause: Cause::ColumnsNotFound, field: missing.unwrap_or_default() },
        )
    }

    fn refuse(&self, number: u64, line: &[u8], problem: Problem<'_>) -> StreamError {
        StreamError::BadRow(BadRow::in_line(number, line, problem, self.rules))
    }
}
