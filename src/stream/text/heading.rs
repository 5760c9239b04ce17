//! Tells a header, a title and a first row apart. In doubt a line is a row: an error is better
//! than a pair that gets no answer.

use super::dialect::{Dialect, Form, is_bracketed};
use super::fields::{Delimiter, is_comment, split_loosely, text_of, trim_start, unquote};
use super::names::{Column, find_ends};
use super::number::is_numeric;

/// How programs write a missing value.
const MISSING: [&str; 7] = ["na", "nan", "null", "none", "inf", "n/a", "<na>"];

#[derive(Clone)]
pub struct Heading {
    pub dialect: Dialect,
    pub is_comment: bool,
    is_indented: bool,
}

impl Heading {
    /// `None` for a line that does not name both ends.
    pub fn find(line: &[u8], columns: Option<&[Column; 2]>) -> Result<Option<Self>, &'static str> {
        // NumPy writes its header as a comment, but in `#,n,k` the `#` names a column.
        let (is_comment, text) = match trim_start(line) {
            [b'#', b',' | b';' | b'\t' | b'|', ..] => (false, line),
            comment if is_comment(comment) => (true, &comment[1..]),
            _ => (false, line),
        };
        for delimiter in Delimiter::ALL {
            let mut header = Self {
                is_comment,
                is_indented: line.starts_with(b" "),
                ..Self::unnamed(text, delimiter, [0, 1])
            };
            match find_ends(&header.dialect.names, columns, delimiter != Delimiter::Spaces) {
                Ok(Some(ends)) => {
                    header.dialect.picks[..2].copy_from_slice(&ends.map(Some));
                    return Ok(Some(header));
                }
                Err(cause) if !header.may_be_prose() => return Err(cause),
                _ => {}
            }
        }
        Ok(None)
    }

    /// For columns that are taken by position.
    pub fn unnamed(line: &[u8], delimiter: Delimiter, ends: [usize; 2]) -> Self {
        let names: Vec<String> = delimiter.split(line).map(text_of).collect();
        let dialect = Dialect::new(Form::Columns, delimiter, ends, names.len());
        Self { dialect: Dialect { names, ..dialect }, is_comment: false, is_indented: false }
    }

    /// A comment or a sentence can say "from" and "to" without being a header.
    pub fn may_be_prose(&self) -> bool {
        self.is_comment || (self.dialect.delimiter == Delimiter::Spaces && self.dialect.width > 2)
    }

    /// The dialect of the data that begins with `row`, and any guess that it rests on. `None` if
    /// this was prose after all.
    pub fn settle(&self, row: &[u8]) -> Option<(Dialect, Option<String>)> {
        let (mut dialect, mut guess) = (self.dialect.clone(), None);
        if self.is_comment {
            dialect.delimiter = Delimiter::of(row);
        }
        let (ends, fields): (_, Vec<&[u8]>) =
            (dialect.ends(), dialect.delimiter.split(row).collect());
        let holds_number =
            |column: usize| fields.get(column).is_some_and(|field| is_numeric(field));

        // R's row names, and the index of a printed frame, have no name in the header.
        if fields.len() == dialect.width + 1 && !self.is_comment {
            let is_filled = !fields[dialect.width].is_empty();
            let is_marked = fields[0].starts_with(b"\"")
                || (self.is_indented && dialect.delimiter == Delimiter::Spaces);
            let could_be = matches!(dialect.delimiter, Delimiter::Spaces | Delimiter::Byte(b'\t'))
                && ends.iter().all(|&end| holds_number(end + 1));
            let has_names = is_filled
                && (could_be || (is_marked && !unquote(fields[dialect.width]).is_empty()));
            if could_be && !(is_marked && has_names) {
                let [start, target] = ends.map(|end| end + 1 + usize::from(has_names));
                let reading = if has_names { "a row name first" } else { "a trailing separator" };
                guess = Some(format!(
                    "one field more than the header, read as {reading}; --columns {start},{target} says so"
                ));
            }
            if has_names {
                dialect.names.insert(0, String::new());
                (dialect.picks, dialect.width) =
                    (dialect.picks.map(|pick| pick.map(|at| at + 1)), dialect.width + 1);
            }
        }
        let ends = dialect.ends();
        let ends_lead = ends == [0, 1] || ends == [1, 0];
        if self.may_be_prose() {
            let count = if dialect.width == 2 { split_loosely(row).count() } else { fields.len() };
            let lines_up = count == dialect.width || (ends_lead && !self.is_comment);
            if !lines_up
                || !(ends.into_iter().any(holds_number) || (ends_lead && looks_like_data(row)))
            {
                return None;
            }
        }
        if dialect.width == 2 && ends_lead {
            dialect.form = Form::Pairs;
        }
        Some((dialect, guess))
    }
}

pub fn looks_like_data(line: &[u8]) -> bool {
    is_bracketed(line) || are_data(&split_loosely(line).collect::<Vec<_>>())
}

pub fn are_data(fields: &[&[u8]]) -> bool {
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
    (begins_with_digit || matches!(text, [b'+' | b'-' | b'.', b'0'..=b'9', ..])) && !is_date(text)
}

fn is_date(text: &[u8]) -> bool {
    let parts = |mark: &u8| text.split(|byte| byte == mark).filter(|part| !part.is_empty()).count();
    text.len() >= 8 && b"-/.".iter().any(|mark| parts(mark) == 3)
}

/// `Report 2024` is a title; `x5 17`, `O 17`, `abc 17` and `NaN 17` are not.
fn is_title_word(field: &[u8]) -> bool {
    let text = unquote(field);
    matches!(text, [b'A'..=b'Z' | 0x80.., _, _, ..])
        && !text.iter().any(u8::is_ascii_digit)
        && !is_missing(field)
}

/// A `#` that is no comment begins a spreadsheet's error value.
fn is_missing(field: &[u8]) -> bool {
    let text = unquote(field);
    text.starts_with(b"#") || MISSING.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
}
