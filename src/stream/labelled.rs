//! Reads pairs whose ends are labels.
//!
//! Any text can be a label, so nothing can be told by its looks, and there are no titles and no
//! count. The first row is a header only if it names both ends. A row with an unknown label is bad.

use std::ops::Range;

use super::answers::escape::formula_guard;
use super::messages::{Doubt, Message, StreamError};
use super::names::{graph_ends, usual_ends};
use super::pairs::columns::ColumnChoice;
use super::pairs::dialect::{Content, Dialect, FIRST_TWO, Form};
use super::pairs::header::names_in;
use super::pairs::looks::begins_json_object;
use super::pairs::names::find_ends;
use super::pairs::preamble::{
    MOST_BYTES, PairFile, Preamble, dialect_of_objects, refuse_missing_column,
};
use crate::format::labels::Labels;
use crate::pair::Pair;
use crate::text::buffer::Buffer;
use crate::text::chunks::{Chunks, Framing};
use crate::text::comments::is_comment;
use crate::text::decode::{Decoded, Input, NotText, decode};
use crate::text::excerpt;
use crate::text::fields::Delimiter;
use crate::text::lines::{ending_length, first_line};
use crate::text::quotes::{is_blank, unquote};
use crate::text::spaces::trim;
use crate::text::syntax::{Syntax, find_respelt};

/// The lines above the first row are usually few, so they are read in small chunks.
const CHUNK_BYTES: usize = 256;

/// The position of the label in a field.
#[inline]
pub fn position(labels: Labels<'_>, field: &[u8], form: Form) -> Result<u32, Message> {
    let bare = if field.starts_with(b"\"") { None } else { labels.position_of(field) };
    bare.or_else(|| position_of_unusual(labels, field, form)).ok_or_else(|| unknown(unquote(field)))
}

fn position_of_unusual(labels: Labels<'_>, field: &[u8], form: Form) -> Option<u32> {
    if form == Form::Objects {
        return find(labels, &Syntax::Json.text(field)?);
    }
    let written = str::from_utf8(field).ok()?;
    match written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) => find(labels, &inner.replace("\"\"", "\"")),
        None => find(labels, written),
    }
}

/// Spaces around the text are padding, unless the label itself has them.
pub fn find(labels: Labels<'_>, text: &str) -> Option<u32> {
    let exactly = |text: &str| labels.position_of(text.as_bytes());
    let trimmed = str::from_utf8(trim(text.as_bytes())).unwrap_or(text);
    // Our own CSV puts a `'` before a label that a spreadsheet would run.
    let unguarded = || text.strip_prefix('\'').filter(|label| !formula_guard(label).is_empty());
    exactly(text)
        .or_else(|| exactly(trimmed))
        .or_else(|| find_respelt(trimmed, exactly))
        .or_else(|| exactly(unguarded()?))
}

#[cold]
pub fn unknown(label: &[u8]) -> Message {
    let advice = if str::from_utf8(label).is_ok() { "" } else { "; save the file as UTF-8" };
    format!("{} is not a label of the table{advice}", excerpt(label)).into()
}

/// A label may begin with `#`, so such a line is a comment only if its start is no label.
#[inline]
pub fn read_line<'a>(
    labels: Labels<'_>,
    dialect: &Dialect,
    line: &'a [u8],
) -> Result<Content<'a>, Message> {
    let start = || dialect.delimiter.split(line).nth(dialect.ends.start);
    let is_known = |field| position(labels, field, dialect.form).is_ok();
    if dialect.form == Form::Columns && is_comment(trim(line)) && !start().is_some_and(is_known) {
        return Ok(Content::Nothing);
    }
    dialect.read(line)
}

/// Reads up to the first row or the header, and no further, so that a co-process is not kept
/// waiting.
pub fn open<'a>(
    input: Input<'a>,
    choice: &ColumnChoice,
    labels: Labels<'_>,
) -> Result<PairFile<'a>, StreamError> {
    let Decoded { input, signature } = decode(input).map_err(StreamError::Read)?;
    let mut chunks = Chunks::new(input, Framing::Lines { quoting: None });
    let mut top = Top { preamble: Preamble::default(), last_comment: None, choice, labels };
    let first = top.first_row(&mut chunks)?;
    let text = top.preamble.line(&first);
    let unreadable = NotText::shows_in(text).then_some(NotText::Binary);
    if let Some(kind) = signature.or(unreadable)
        && top.delimiter_giving_labels(text).is_none()
    {
        return Err(kind.into());
    }
    let mut dialect = top.dialect(&first)?;
    dialect.has_labels = true;
    let mut preamble = top.preamble;
    dialect.is_under_header = preamble.header.is_some();
    let rows_at = match &preamble.header {
        Some(header) if *header == first => first.end + ending_length(&preamble.text[first.end..]),
        _ => first.start,
    };
    let rows = preamble.text.split_off(rows_at);
    chunks.restart(&rows, Framing::Lines { quoting: dialect.quoting() });
    Ok(PairFile { preamble, dialect, chunks })
}

/// The top of a file.
struct Top<'a> {
    preamble: Preamble,
    /// NumPy writes its header as a comment.
    last_comment: Option<Range<usize>>,
    choice: &'a ColumnChoice,
    labels: Labels<'a>,
}

impl Top<'_> {
    /// The first line with anything in it. It is empty if there is none.
    fn first_row(&mut self, chunks: &mut Chunks<'_>) -> Result<Range<usize>, StreamError> {
        let mut chunk = Buffer::default();
        let mut at = 0;
        loop {
            if at == self.preamble.text.len() {
                chunks.next(&mut chunk, CHUNK_BYTES).map_err(StreamError::Read)?;
                self.preamble.text.extend_from_slice(chunk.bytes());
            }
            let rest = &self.preamble.text[at..];
            let line = at..at + first_line(rest, None).length;
            let text = trim(self.preamble.line(&line));
            let is_remark = is_comment(text)
                && !text.starts_with(b"#,")
                && self.delimiter_giving_labels(text).is_none();
            let is_empty = Delimiter::of(text).split(text).all(is_blank);
            if rest.is_empty() || !(is_remark || is_empty || text.starts_with(b"sep=")) {
                return Ok(line);
            }
            if at > MOST_BYTES {
                let cause = format!("no row yet; the limit for comments is {MOST_BYTES} bytes");
                return Err(self.preamble.refuse(&line, cause));
            }
            at = line.end + ending_length(&self.preamble.text[line.end..]);
            if is_remark {
                self.last_comment = Some(line);
            }
        }
    }

    fn dialect(&mut self, first: &Range<usize>) -> Result<Dialect, StreamError> {
        let text = self.preamble.line(first);
        if begins_json_object(text) {
            return dialect_of_objects(&self.preamble, first, self.choice);
        }
        let known_delimiter = self.delimiter_giving_labels(text);
        match self.header_in(text) {
            Some(_) if known_delimiter.is_some() && !self.choice.needs_header() => {
                let message = Doubt::LabelsAsHeader
                    .saying("these could name the columns, but are labels, and are read as a pair");
                self.preamble.notes.push(self.preamble.note(first, 0, message));
            }
            Some(dialect) => {
                self.preamble.header = Some(first.clone());
                return Ok(dialect);
            }
            None => {}
        }
        let text = self.preamble.line(first);
        let delimiter = known_delimiter.unwrap_or_else(|| Delimiter::of(text));
        let width = delimiter.split(text).count();
        if let Some(comment) = self.last_comment.take()
            && let Some(dialect) = self.header_in(&trim(self.preamble.line(&comment))[1..])
            && dialect.width == width
        {
            self.preamble.header = Some(comment);
            return Ok(Dialect { delimiter, ..dialect });
        }
        if self.choice.needs_header() && !first.is_empty() {
            return Err(refuse_missing_column(&self.preamble, first, self.choice));
        }
        let ends = self.choice.indices();
        let dialect = Dialect::new(Form::Columns, delimiter, ends.unwrap_or(FIRST_TWO), width);
        Ok(Dialect { has_only_ends: ends.is_none(), ..dialect })
    }

    fn header_in(&self, line: &[u8]) -> Option<Dialect> {
        Delimiter::ALL.into_iter().find_map(|delimiter| {
            let names = names_in(line, delimiter);
            let named = if self.choice.needs_header() {
                find_ends(&names, self.choice, delimiter)
            } else {
                usual_ends(&names).and_then(|ends| ends.map_or(graph_ends(&names), |_| Ok(ends)))
            };
            let ends = match (self.choice.indices(), named) {
                (_, Ok(None)) | (None, Err(_)) => return None,
                (Some(chosen), _) => chosen,
                (None, Ok(Some(named))) => named,
            };
            Some(Dialect::with_names(Form::Columns, delimiter, ends, names))
        })
    }

    /// The delimiter that puts labels of the table in the columns of both ends, if any does.
    fn delimiter_giving_labels(&self, line: &[u8]) -> Option<Delimiter> {
        let ends: Pair<usize> = self.choice.indices().unwrap_or(FIRST_TWO);
        let is_label = |field| position(self.labels, field, Form::Columns).is_ok();
        Delimiter::ALL.into_iter().find(|delimiter| {
            ends.all(|column| delimiter.split(line).nth(column).is_some_and(is_label))
        })
    }
}
