//! Reads an end of an edge as a label.

use unicode_normalization::is_nfc;

use crate::graph::edges::Edges;
use crate::input::doubt::Message;
use crate::input::text::comments::is_sheet_error;
use crate::input::text::excerpt;
use crate::input::text::number::is_numeric;
use crate::input::text::syntax::{Syntax, find_respelt};

/// How pandas, R, spreadsheets and databases write a value that is missing.
pub fn is_missing(field: &[u8]) -> bool {
    const WORDS: [&[u8]; 11] =
        [b"NA", b"N/A", b"n/a", b"<NA>", b"NULL", b"null", b"NaN", b"nan", b"NaT", b"None", b"\\N"];
    WORDS.contains(&field) || is_sheet_error(field)
}

#[derive(Default)]
pub struct NodeLabels {
    /// Whether the labels are those of a graph that has told its nodes apart itself.
    pub are_trusted: bool,
    /// Until there is one, no label can have been spelt in two ways.
    has_decomposed_label: bool,
    /// Whether a word for a missing value is a label, because it was in quotes.
    has_missing_word: bool,
}

impl NodeLabels {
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
