//! Reads the top of the input (titles, a header, a count) until it knows the dialect.

mod unnamed;

use std::ops::Range;

use crate::limits;
use crate::stream::buffer::Buffer;
use crate::stream::messages::{BadRow, Note, StreamError, excerpt};
use crate::stream::text::chunks::{Chunks, Framing, LineCount};
use crate::stream::text::decode::{self, Input};
use crate::stream::text::dialect::{Dialect, Form, Line, object};
use crate::stream::text::fields::{
    Delimiter, ending_length, is_comment, line_end, split_loosely, trim,
};
use crate::stream::text::heading::Heading;
use crate::stream::text::names::{Column, UNCLEAR, find_ends};
use crate::stream::text::number::whole_number;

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

/// Leaves the chunks at the first row. `remedy` is what to do about a header without both ends.
pub fn read<'a>(
    input: Input<'a>,
    columns: Option<&[Column; 2]>,
    remedy: &str,
) -> Result<(Chunks<'a>, Top), StreamError> {
    let (input, advice) = decode::decode(input).map_err(StreamError::Read)?;
    let mut reader = Reader {
        chunks: Chunks::new(input, Framing::Lines(None)),
        columns,
        remedy,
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
    remedy: &'b str,
    positions: Option<[usize; 2]>,
    text: Vec<u8>,
    titles: Vec<Range<usize>>,
    header: Option<(Range<usize>, Heading)>,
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
                Heading::find(text, self.columns)
                    .map_err(|cause| self.refuse(&line, &format!("{cause}; {}", self.remedy)))?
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
                Heading::find(joined, self.columns)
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
            ends.ok_or_else(|| self.refuse(&row, &format!("{UNCLEAR}; {}", self.remedy)))?,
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
        let names = Heading::unnamed(text, Delimiter::of(text), [0, 1]).dialect.names;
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
