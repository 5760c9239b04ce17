//! What one line looks like on its own.
//!
//! In doubt a line is a row. A mistyped one then gets an error, which is better than being skipped.

use super::expected::{Ends, Expected};
use crate::input::cell::is_number_or_cell;
use crate::input::columns::FIRST_TWO;
use crate::input::text::comments::{is_comment, is_sheet_error};
use crate::input::text::fields::Delimiter;
use crate::input::text::loose::split_loosely;
use crate::input::text::number::{is_numeric, whole_number};
use crate::input::text::quotes::{is_blank, unquote};
use crate::input::text::spaces::trim;
use crate::pair::Pair;

/// How programs write a missing number.
const MISSING: [&str; 8] = ["na", "nan", "null", "none", "inf", "n/a", "<na>", "\\n"];

impl Ends<'_> {
    pub fn could_be(self, field: &[u8]) -> bool {
        match self {
            Self::Numbers { or_cells: false } => is_numeric(field),
            Self::Numbers { or_cells: true } => is_number_or_cell(field),
            Self::Labels(is_label) => is_label(field),
            Self::AnyText(_) => !is_blank(field),
        }
    }
}

impl Expected<'_> {
    /// Whether a line begins with the mark of a comment. KONECT's graphs have `%` for that.
    pub fn is_marked(&self, line: &[u8]) -> bool {
        let text = trim(line);
        is_comment(text) || (self.is_graph && text.starts_with(b"%"))
    }

    /// The columns of the ends where no header says otherwise.
    pub(super) fn usual_ends(&self) -> Pair<usize> {
        self.chosen_indices().unwrap_or(FIRST_TWO)
    }

    /// The same for the cost of an edge.
    pub(super) fn usual_cost(&self) -> Option<usize> {
        if self.columns.is_empty() { Some(2) } else { self.columns.get(2)?.index() }
    }

    /// The delimiter of a row that is under no header.
    pub fn delimiter_of(&self, row: &[u8]) -> Delimiter {
        if let Ends::AnyText(delimiter) = self.ends {
            return delimiter;
        }
        let gives_ends = |&delimiter: &Delimiter| self.has_ends(row, delimiter, self.usual_ends());
        Delimiter::ALL.into_iter().find(gives_ends).unwrap_or_else(|| Delimiter::of(row))
    }

    /// Whether both of these columns hold what an end can be.
    pub fn has_ends(&self, line: &[u8], delimiter: Delimiter, columns: Pair<usize>) -> bool {
        // The words of a comment may well have numbers in the right places.
        let is_prose = delimiter == Delimiter::Spaces && is_sentence(line);
        let fields = columns.filter_map(|column| delimiter.split(line).nth(column));
        !is_prose && fields.is_some_and(|fields| fields.all(|field| self.ends.could_be(field)))
    }

    /// Whether a line is a row, whatever else its words could mean.
    pub(super) fn is_sure_row(&self, line: &[u8]) -> bool {
        let delimiter = self.delimiter_of(line);
        if !self.has_ends(line, delimiter, self.usual_ends()) {
            return false;
        }
        if !matches!(self.ends, Ends::AnyText(_)) {
            return true;
        }
        // Any two words could be labels, so something else must speak for an edge.
        let cost = self.usual_cost().and_then(|column| delimiter.split(line).nth(column));
        let mut fields = delimiter.split(line).filter(|field| !is_blank(field));
        let are_hashtags = fields.clone().take(2).all(|field| field.starts_with(b"#"));
        !is_sentence(line)
            && (cost.is_some_and(is_numeric) || are_hashtags || fields.all(is_numeric))
    }

    /// Whether a line that is no sure row is still meant as one.
    pub(super) fn is_spoilt_row(&self, line: &[u8]) -> bool {
        let chosen = self
            .chosen_indices()
            .and_then(|ends| ends.filter_map(|column| Delimiter::of(line).split(line).nth(column)));
        let fields: Vec<&[u8]> = split_loosely(line).collect();
        match self.ends {
            Ends::Numbers { .. } => {
                are_data(&fields) || chosen.is_some_and(|ends| are_data(&[ends.start, ends.target]))
            }
            Ends::Labels(is_label) => {
                let filled = Delimiter::of(line).split(line).filter(|field| !is_blank(field));
                let is_pair = filled.clone().count() == 2 && filled.clone().any(is_label);
                chosen.map_or(is_pair, |ends| ends.any(is_label))
            }
            Ends::AnyText(_) => false,
        }
    }
}

/// Whether the mark of a comment stands apart from what follows it, as that of an id would not.
pub fn is_sentence(line: &[u8]) -> bool {
    matches!(trim(line), [b'#' | b'%'] | [b'#' | b'%', b' ' | b'#' | b'%', ..])
}

/// The numbers of a line that has nothing but whole ones, and at least one.
pub fn whole_numbers(line: &[u8]) -> Option<Vec<u64>> {
    let numbers: Option<Vec<u64>> =
        split_loosely(line).map(|field| whole_number(field, None).ok()).collect();
    numbers.filter(|numbers| !numbers.is_empty())
}

/// Whether a line is a tuple, a list or a JSON array, or begins one.
pub fn is_bracketed(line: &[u8]) -> bool {
    match trim(line) {
        [b'['] | [b'[', b'{', ..] => true,
        [b'(' | b'[', rest @ ..] => {
            rest.iter().any(u8::is_ascii_digit)
                && rest.iter().all(|byte| b"0123456789+-.,; ()[]".contains(byte))
                && rest.iter().any(|byte| b",; ".contains(byte))
        }
        _ => false,
    }
}

pub fn begins_json_object(line: &[u8]) -> bool {
    matches!(trim(line), [b'{'] | [b'{', b'"', ..] | [b'{', b' ', b'"', ..])
}

/// Whether a line ends with a Python dictionary, as those that networkx writes do.
pub fn ends_with_dictionary(line: &[u8]) -> bool {
    let after_brace = trim(line).splitn(2, |&byte| byte == b'{').nth(1);
    matches!(after_brace.map(trim), Some(b"}" | [b'\'', .., b'}']))
}

/// Whether a field is a number, a mistyped one, or a word for a missing one.
pub(super) fn is_like_number(field: &[u8]) -> bool {
    begins_as_number(field.strip_prefix(b"'").unwrap_or(field)) || is_missing(field)
}

fn are_data(fields: &[&[u8]]) -> bool {
    match *fields {
        [] => false,
        [only] => begins_as_number(only),
        [first, second] => {
            begins_as_number(first)
                || (begins_as_number(second) && !is_title_word(first))
                || (is_missing(first) && is_missing(second))
        }
        [first, second, ..] => {
            let words = fields.iter().filter(|field| !is_numeric(field)).count();
            words <= 1 || (begins_as_number(first) && begins_as_number(second))
        }
    }
}

fn begins_as_number(field: &[u8]) -> bool {
    let text = unquote(field);
    // Digits of any script count, such as the full-width ones of an East Asian keyboard.
    let begins_with_digit = String::from_utf8_lossy(text).starts_with(char::is_numeric);
    let has_sign_or_point = matches!(text, [b'+' | b'-' | b'.', b'0'..=b'9', ..]);
    (begins_with_digit || has_sign_or_point) && !is_date(text)
}

fn is_date(text: &[u8]) -> bool {
    let parts = |mark: &u8| text.split(|byte| byte == mark).filter(|part| !part.is_empty()).count();
    text.len() >= 8 && b"-/.".iter().any(|mark| parts(mark) == 3)
}

/// `Report 2024` may be a title above a header, but `x5 17`, `abc 17` and `NaN 17` are rows.
fn is_title_word(field: &[u8]) -> bool {
    let text = unquote(field);
    matches!(text, [b'A'..=b'Z' | 0x80.., _, _, ..])
        && !text.iter().any(u8::is_ascii_digit)
        && !is_missing(field)
}

fn is_missing(field: &[u8]) -> bool {
    let text = unquote(field);
    is_sheet_error(text) || MISSING.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
}
