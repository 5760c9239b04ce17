//! Reads the top of the input (titles, a header, a count) until it knows the dialect.

use std::ops::Range;

use super::super::buffer::Buffer;
use super::super::messages::{BadRow, Note, StreamError, excerpt};
use super::chunks::{Chunks, Framing, LineCount};
use super::decode::{self, Input};
use super::dialect::{Dialect, Form, Line, object};
use super::fields::{Delimiter, ending_length, is_comment, line_end, split_loosely, trim, unquote};
use super::header::{Header, are_data, looks_like_data};
use super::names::{Column, UNCLEAR, find_ends};
use super::number::{is_numeric, whole_number};
use crate::limits;

/// The top is held in memory, since a later line decides what an earlier one was.
const TOP_BYTES: usize = 4 << 20;
const NAMED_TITLES: usize = 5;

pub struct Top {
    pub dialect: Dialect,
    /// Everything before the first row.
    pub text: Vec<u8>,
    pub header: Option<Range<usize>>,
    /// A line that gives the number of rows, and that number.
    pub count: Option<(Range<usize>, u64)>,
    pub notes: Vec<Note>,
}

/// Leaves the chunks at the first row.
pub fn read<'a>(
    input: Input<'a>,
    columns: Option<&[Column; 2]>,
) -> Result<(Chunks<'a>, Top), StreamError> {
    let (input, advice) = decode::decode(input).map_err(StreamError::Read)?;
    let mut reader = Reader {
        chunks: Chunks::new(input, Framing::Lines(None)),
        columns,
        positions: columns.and_then(|[start, target]| Some([start.index()?, target.index()?])),
        text: Vec::new(),
        titles: Vec::new(),
        header: None,
        lone: None,
        notes: Vec::new(),
    };
    let settled = reader.settle();
    // A signature only improves the message for input that fails as text.
    let is_row = |(dialect, row): &(Dialect, Range<usize>)| {
        dialect.read(&reader.text[row.clone()]).is_ok_and(|line| line.has_numbers())
    };
    if let Some(advice) = advice.filter(|_| !settled.as_ref().is_ok_and(is_row)) {
        return Err(StreamError::NotText { advice });
    }
    let (dialect, row) = settled?;
    reader.note_titles();
    let Reader { mut chunks, mut text, header, lone, mut notes, .. } = reader;
    chunks.restart(&text.split_off(row.start), Framing::Lines(dialect.quoting()));
    notes.sort_by_key(Note::number);
    Ok((chunks, Top { dialect, text, header: header.map(|(line, _)| line), count: lone, notes }))
}

struct Reader<'a, 'b> {
    chunks: Chunks<'a>,
    columns: Option<&'b [Column; 2]>,
    positions: Option<[usize; 2]>,
    text: Vec<u8>,
    titles: Vec<Range<usize>>,
    header: Option<(Range<usize>, Header)>,
    /// A line of one number. The next tells whether it is a count or a start.
    lone: Option<(Range<usize>, u64)>,
    notes: Vec<Note>,
}

impl Reader<'_, '_> {
    /// The dialect and the first row.
    fn settle(&mut self) -> Result<(Dialect, Range<usize>), StreamError> {
        let mut at = 0;
        while let Some(line) = self.line(at)? {
            let (text, is_long) =
                (&self.text[line.clone()].to_vec(), line.len() > limits::LINE_BYTES);
            let (fields, is_marked) =
                (split_loosely(text).collect::<Vec<_>>(), is_comment(trim(text)));
            at = line.end + ending_length(&self.text[line.end..]);
            if let Some((dialect, guess)) =
                self.header.as_ref().and_then(|(_, header)| header.settle(text))
                && (!fields.is_empty()
                    || is_long
                    || !matches!(dialect.read(text), Ok(Line::Nothing | Line::Empty(_))))
            {
                self.notes.extend(guess.map(|guess| self.note(&line, 0, &guess)));
                return Ok((dialect, line));
            }
            if text.iter().any(|byte| matches!(byte, 0..=8)) {
                return Err(StreamError::NotText { advice: decode::BINARY });
            }
            if at > TOP_BYTES {
                return Err(self.refuse(
                    &line,
                    &format!("no row yet; the limit for titles and comments is {TOP_BYTES} bytes"),
                ));
            }
            if matches!(trim(text), [b'{'] | [b'{', b'"', ..] | [b'{', b' ', b'"', ..]) && !is_long
            {
                return self.objects(line);
            }
            if self.header.as_ref().is_some_and(|(_, header)| !header.may_be_prose())
                || trim(text).starts_with(b"sep=")
            {
                continue;
            }
            let header = if is_long || self.positions.is_some() {
                None
            } else {
                Header::find(text, self.columns).map_err(|cause| self.refuse(&line, cause))?
            };
            if let Some(header) = header.filter(|new| {
                !new.is_comment || self.header.as_ref().is_none_or(|(_, old)| old.is_comment)
            }) {
                self.forget_header();
                self.header = Some((line, header));
            } else if let ([only], None) = (&fields[..], &self.lone)
                && let Ok(count) = whole_number(only, None)
            {
                self.lone = Some((line, count));
            } else if is_marked && self.delimiter_at_positions(text).is_some() {
                return self.unnamed(line);
            } else if !fields.is_empty() || is_long {
                if (is_long || self.lone.is_some() || self.is_data(text))
                    && !self.numbers_columns(text, at)?
                {
                    return self.unnamed(line);
                }
                self.titles.push(line);
            }
        }
        self.at_end()
    }

    /// The line that begins at `at`. A quoted field may make it go on, under a header or to give one.
    fn line(&mut self, at: usize) -> Result<Option<Range<usize>>, StreamError> {
        if at == self.text.len() && !self.read_on()? {
            return Ok(None);
        }
        let end = line_end(&self.text[at..], None).0;
        let named = self.header.as_ref().map(|(_, header)| {
            (header.dialect.delimiter, header.dialect.width, header.may_be_prose())
        });
        let is_own = |delimiter: Delimiter| {
            named.is_some_and(|(own, width, _)| own == delimiter && width > 2)
        };
        for delimiter in Delimiter::ALL
            .into_iter()
            .filter(|&by| is_own(by) || named.is_none_or(|(.., may_be_prose)| may_be_prose))
        {
            while !line_end(&self.text[at..], Some(delimiter)).1
                && self.text.len() - at <= limits::LINE_BYTES
                && self.read_on()?
            {}
            let joined = &self.text[at..][..line_end(&self.text[at..], Some(delimiter)).0];
            let header = || {
                Header::find(joined, self.columns)
                    .ok()
                    .flatten()
                    .map(|header| header.dialect.delimiter)
            };
            if joined.len() > end
                && (is_own(delimiter)
                    || [header(), self.delimiter_at_positions(joined)].contains(&Some(delimiter)))
            {
                return Ok(Some(at..at + joined.len()));
            }
        }
        Ok(Some(at..at + end))
    }

    fn read_on(&mut self) -> Result<bool, StreamError> {
        let mut chunk = Buffer::default();
        self.chunks.next(&mut chunk, 256).map_err(StreamError::Read)?;
        self.text.extend_from_slice(chunk.bytes());
        Ok(chunk.len > 0)
    }

    fn picked<'t>(&self, line: &'t [u8], delimiter: Delimiter) -> Option<[&'t [u8]; 2]> {
        let [start, target] = self.positions?.map(|column| delimiter.split(line).nth(column));
        Some([start?, target?])
    }

    /// The delimiter that puts numbers in the columns that were picked by position.
    fn delimiter_at_positions(&self, line: &[u8]) -> Option<Delimiter> {
        let has_numbers = |&delimiter: &Delimiter| {
            self.picked(line, delimiter).is_some_and(|ends| ends.into_iter().all(is_numeric))
        };
        Delimiter::ALL
            .into_iter()
            .filter(|&by| by != Delimiter::Spaces || !trim(line).starts_with(b"# "))
            .find(has_numbers)
    }

    fn is_data(&self, line: &[u8]) -> bool {
        looks_like_data(line)
            || self.delimiter_at_positions(line).is_some()
            || self.picked(line, Delimiter::of(line)).is_some_and(|ends| are_data(&ends))
    }

    /// pandas heads unnamed columns `,0,1`, and the rows after it begin with their index.
    fn numbers_columns(&mut self, line: &[u8], next: usize) -> Result<bool, StreamError> {
        let (delimiter, mut next) = (Delimiter::of(line), next);
        let names: Vec<&[u8]> = delimiter.split(line).map(unquote).collect();
        if names.len() < 3
            || !names[0].is_empty()
            || !names[1..]
                .iter()
                .zip(0..)
                .all(|(&name, index)| name == index.to_string().as_bytes())
        {
            return Ok(false);
        }
        while let Some(row) = self.line(next)? {
            if !row.is_empty() {
                return Ok(delimiter
                    .split(&self.text[row])
                    .next()
                    .is_some_and(|index| !index.is_empty()));
            }
            next += 1;
        }
        Ok(false)
    }

    /// For a first row that no header explains.
    fn unnamed(&mut self, mut row: Range<usize>) -> Result<(Dialect, Range<usize>), StreamError> {
        self.forget_header();
        let text = &self.text[row.clone()].to_vec();
        let parts_numbers = |delimiter: &Delimiter| {
            let fields: Vec<&[u8]> =
                delimiter.split(text).filter(|field| !field.is_empty()).collect();
            fields.len() > 1 && fields.into_iter().all(is_numeric)
        };
        let delimiter = self
            .delimiter_at_positions(text)
            .or(Delimiter::ALL.into_iter().find(parts_numbers))
            .unwrap_or(Delimiter::of(text));
        let (width, is_single) = (delimiter.split(text).count(), split_loosely(text).count() == 1);
        if self.columns.is_some() && self.positions.is_none() {
            return Err(self.refuse_columns(&row));
        }
        if let Some((first, _)) = self.lone.take_if(|_| is_single && self.positions.is_none()) {
            // With a separator after it, a number is half of a pair.
            let form = if Delimiter::of(&self.text[first.clone()]) == Delimiter::Spaces {
                Form::Singles
            } else {
                Form::Pairs
            };
            return Ok((Dialect::new(form, delimiter, [0, 1], 2), first));
        }
        let form = if self.positions.is_some() { Form::Columns } else { Form::Pairs };
        let mut dialect = Dialect::new(form, delimiter, self.positions.unwrap_or([0, 1]), width);

        // A title as wide as the row is its header, unless it lacks a value and so is a row too.
        while let Some(title) = self.titles.last().cloned().filter(|title| {
            let title = &self.text[title.clone()];
            let count = delimiter.split(title).count();
            let has_words = self
                .picked(title, delimiter)
                .is_some_and(|ends| ends.iter().all(|end| !unquote(end).is_empty()));
            // R leaves its row names out of the header.
            let lacks_row_names = count + 1 == width
                && (title.starts_with(b"\"") || delimiter == Delimiter::Byte(b'\t'));
            let is_header = has_words && delimiter != Delimiter::Spaces && !lacks_row_names;
            self.lone.is_none()
                && (is_header
                    || count == width
                        && (form == Form::Columns || split_loosely(title).count() > 1))
        }) {
            self.titles.pop();
            let names = &self.text[title.clone()];
            let is_named = matches!(Header::find(names, None), Ok(Some(_)));
            if !is_named
                && self
                    .picked(names, delimiter)
                    .is_some_and(|ends| ends.iter().any(|end| unquote(end).is_empty()))
            {
                row = title;
                continue;
            }
            let header = Header::unnamed(names, delimiter, dialect.ends());
            if form == Form::Pairs {
                let remark = "skipped as a header that names no start and target, so the columns are taken by position; --columns 1,2 says so";
                self.notes.push(self.note(&title, 1, remark));
            } else {
                // A field too many can shift only the columns after the first two.
                if header.dialect.width >= width || dialect.ends().iter().any(|&end| end > 1) {
                    (dialect.names, dialect.width) =
                        (header.dialect.names.clone(), header.dialect.width);
                }
                if !is_named {
                    self.notes.push(self.note(&title, 1, "skipped as a header"));
                }
            }
            self.header = Some((title, header));
            break;
        }
        Ok((dialect, row))
    }

    fn objects(&mut self, row: Range<usize>) -> Result<(Dialect, Range<usize>), StreamError> {
        self.forget_header();
        let members = object(&self.text[row.clone()]).map_err(|cause| self.refuse(&row, &cause))?;
        let names: Vec<String> = members.into_keys().collect();
        let ends = find_ends(&names, self.columns, true).ok().flatten().filter(|_| {
            self.columns.is_none_or(|columns| columns.iter().all(|column| column.index().is_none()))
        });
        let dialect = Dialect::new(
            Form::Objects,
            Delimiter::Byte(b','),
            ends.ok_or_else(|| self.refuse(&row, UNCLEAR))?,
            names.len(),
        );
        Ok((Dialect { names, ..dialect }, row))
    }

    fn at_end(&mut self) -> Result<(Dialect, Range<usize>), StreamError> {
        let (end, pairs) = (
            self.text.len()..self.text.len(),
            Dialect::new(Form::Pairs, Delimiter::Spaces, [0, 1], 2),
        );
        // Names alone make a header unless they read as a sentence.
        let header = self.header.as_ref().filter(|(_, header)| {
            !header.may_be_prose() || (header.dialect.width == 3 && !header.is_comment)
        });
        if let Some((first, _)) = self.lone.take_if(|&mut (_, count)| count > 0 && header.is_none())
        {
            return Ok((Dialect { form: Form::Singles, ..pairs }, first));
        }
        if let Some((_, header)) = header {
            return Ok((header.dialect.clone(), end));
        }
        self.forget_header();
        match self.titles.first().filter(|_| self.lone.is_none()) {
            Some(title) if self.columns.is_some() && self.positions.is_none() => {
                Err(self.refuse_columns(title))
            }
            Some(title) => Err(self.refuse(title, "not a pair of numbers, and none follows")),
            None => Ok((pairs, end)),
        }
    }

    /// What looked like a header was a title or a comment.
    fn forget_header(&mut self) {
        if let Some((line, _)) =
            self.header.take().filter(|(line, _)| !is_comment(trim(&self.text[line.clone()])))
        {
            self.titles.insert(self.titles.partition_point(|title| title.start < line.start), line);
        }
    }

    fn note_titles(&mut self) {
        for (index, title) in self.titles.iter().enumerate().take(NAMED_TITLES) {
            let more = if index + 1 == NAMED_TITLES { self.titles.len() - NAMED_TITLES } else { 0 };
            let others = if more > 0 {
                format!(", as are the {more} other lines of text above the rows")
            } else {
                String::new()
            };
            self.notes.push(self.note(
                title,
                1 + more as u64,
                &format!("skipped as a title{others}"),
            ));
        }
    }

    fn refuse_columns(&self, row: &Range<usize>) -> StreamError {
        // The first title is most likely the header that was meant.
        let line = self.titles.first().unwrap_or(row);
        let text = &self.text[line.clone()];
        let names = Header::unnamed(text, Delimiter::of(text), [0, 1]).dialect.names;
        let missing =
            self.columns.into_iter().flatten().find(|column| column.find(&names).is_empty());
        let name = if let Some(Column::Name(name)) = missing { name } else { "" };
        self.refuse(
            line,
            &format!("found no header with a column named {}", excerpt(name.as_bytes())),
        )
    }

    fn note(&self, line: &Range<usize>, skipped: u64, remark: &str) -> Note {
        Note::new(number(&self.text, line), &self.text[line.clone()], skipped, remark)
    }

    fn refuse(&self, line: &Range<usize>, cause: &str) -> StreamError {
        StreamError::BadRow(BadRow::in_line(
            number(&self.text, line),
            &self.text[line.clone()],
            cause,
        ))
    }
}

pub fn number(text: &[u8], line: &Range<usize>) -> u64 {
    LineCount::default().pass(&text[..line.start])
}
