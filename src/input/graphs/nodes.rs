//! Reads an end of an edge, as a position or as a label.

use unicode_normalization::is_nfc;

use super::field::{Field, Number};
use super::settings::Settings;
use crate::graph::edges::Edges;
use crate::input::doubt::{Doubt, Message};
use crate::input::position::{as_position, outside_range, position};
use crate::input::text::comments::is_sheet_error;
use crate::input::text::excerpt;
use crate::input::text::number::{Comma, NumberError, is_numeric, plain_number, whole_number};
use crate::input::text::syntax::{Syntax, find_respelt};
use crate::limits;
use crate::span::Span;

/// How pandas, R, spreadsheets and databases write a value that is missing.
fn is_missing(field: &[u8]) -> bool {
    const WORDS: [&[u8]; 11] =
        [b"NA", b"N/A", b"n/a", b"<NA>", b"NULL", b"null", b"NaN", b"nan", b"NaT", b"None", b"\\N"];
    WORDS.contains(&field) || is_sheet_error(field)
}

pub struct Nodes {
    allowed: Span,
    /// The lowest and the highest position so far.
    pub seen: Option<Span>,
    /// Whether the labels are those of a graph that has told its nodes apart itself.
    pub are_trusted: bool,
    /// Until there is one, no label can have been spelt in two ways.
    has_decomposed_label: bool,
    /// Whether a word for a missing value is a label, because it was in quotes.
    has_missing_word: bool,
}

impl Nodes {
    pub fn new(settings: &Settings) -> Self {
        let first = settings.min.unwrap_or(0);
        Self {
            allowed: Span { first, last: settings.max.unwrap_or(limits::POSITION).max(first) },
            seen: None,
            are_trusted: false,
            has_decomposed_label: false,
            has_missing_word: false,
        }
    }

    /// Reads a position, and makes it part of the range.
    #[inline(always)]
    pub fn position(
        &mut self,
        field: Field<'_>,
        comma: impl Fn() -> Option<Comma>,
    ) -> Result<u32, Message> {
        let position = match field {
            Field::Text(text) => match plain_number(text) {
                Some(position) => position,
                None => self.unusual_position(text, comma())?,
            },
            Field::Number(number) => self.position_at(number)?,
        };
        if !self.allowed.contains(position) {
            return Err(outside_range(position.into(), self.allowed));
        }
        self.include(Span { first: position, last: position });
        Ok(position)
    }

    /// Makes some positions part of the range, as far as the caller's own range allows.
    #[inline]
    pub fn include(&mut self, positions: Span) {
        let Span { first, last } = self.seen.unwrap_or(positions);
        self.seen =
            Some(Span { first: first.min(positions.first), last: last.max(positions.last) });
    }

    #[inline]
    fn position_at(&self, number: Number) -> Result<u32, Message> {
        let shown = || Field::Number(number).with_text(excerpt);
        as_position(number.whole(), shown, self.allowed)
            .map_err(|cause| Doubt::Labels.saying(cause.text))
    }

    #[inline(never)]
    fn unusual_position(&self, field: &[u8], comma: Option<Comma>) -> Result<u32, Message> {
        position(field, comma, self.allowed).map_err(|cause| {
            // As labels, these would not be the nodes that were meant.
            let is_ambiguous = whole_number(field, comma) == Err(NumberError::Ambiguous);
            if is_ambiguous || is_missing(field) {
                cause.text.into()
            } else {
                Doubt::Labels.saying(cause.text)
            }
        })
    }

    /// Whether a field is sure to be the label that it spells, if there is one.
    #[inline]
    pub fn is_literal(&self, syntax: Syntax, field: &[u8]) -> bool {
        syntax.is_bare(field) && !(self.has_missing_word && is_missing(field))
    }

    /// The position of a label. A new one is added first.
    #[inline(never)]
    pub fn label(
        &mut self,
        edges: &mut Edges,
        syntax: Syntax,
        field: &[u8],
    ) -> Result<u32, Message> {
        if self.is_literal(syntax, field)
            && let Some(position) = edges.position_of_bytes(field)
        {
            return Ok(position);
        }
        let is_bare = syntax.is_bare(field);
        // A value from memory is text only if it is not missing.
        let is_from_file = syntax != Syntax::Plain;
        if is_from_file && is_missing(field) {
            return Err(Message::from(format!(
                "{} seems to be a missing value; if it is a label, put it in quotes",
                excerpt(field)
            )));
        }
        let label = syntax.text(field).ok_or("a label is not UTF-8; save the file as UTF-8")?;
        if !is_bare && let Some(position) = edges.position_of(&label) {
            return Ok(position);
        }
        self.has_missing_word |= is_from_file && !is_bare && is_missing(label.as_bytes());
        // A label from memory must come back exactly as it went in.
        self.has_decomposed_label |= is_from_file && !label.is_ascii() && !is_nfc(&label);
        if self.has_decomposed_label
            && let Some(position) = find_respelt(&label, |other| edges.position_of(other))
        {
            return Ok(position);
        }
        if is_bare && !self.are_trusted {
            check_number(&label, edges)?;
        }
        edges.add_label(&label).map_err(|error| error.to_string().into())
    }
}

/// pandas writes a column of ids as floats once a cell is missing, and Excel rounds long ids. The
/// first makes two nodes of one, and the second one node of several.
fn check_number(label: &str, edges: &Edges) -> Result<(), Message> {
    const ADVICE: &str = "write each id in full and in one way, or as text in quotes";
    let is_tuple = label.starts_with('(') && label.ends_with(')');
    let is_number = label.starts_with(|first: char| first.is_ascii_digit() || first == '-')
        && is_numeric(label.as_bytes());
    if is_number && (label.contains("E+") || label.contains("e+")) {
        return Err(format!("the id {label:?} seems to have been rounded; {ADVICE}").into());
    }
    let other = match label.strip_suffix(".0") {
        _ if is_tuple && label.contains(".0") => label.replace(".0,", ",").replace(".0)", ")"),
        _ if is_tuple => label.replace(',', ".0,").replace(')', ".0)"),
        Some(whole) if is_number => whole.into(),
        None if is_number => format!("{label}.0"),
        _ => return Ok(()),
    };
    match edges.position_of(&other) {
        Some(_) => Err(format!("{other:?} and {label:?} would be two nodes; {ADVICE}").into()),
        None => Ok(()),
    }
}
