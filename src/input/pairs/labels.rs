//! Reads the ends of a pair as labels. A row with an unknown label is bad.

use super::dialect::{Content, Dialect, Form};
use crate::escape::formula_guard;
use crate::graph::naming::labels::Labels;
use crate::input::doubt::Message;
use crate::input::text::comments::is_comment;
use crate::input::text::excerpt;
use crate::input::text::quotes::unquote;
use crate::input::text::spaces::trim;
use crate::input::text::syntax::{Syntax, find_respelt};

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
