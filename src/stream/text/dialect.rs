//! Where the wanted cells are in each line. This alone decides whether a line is a row.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::super::messages::excerpt;
use super::fields::{Delimiter, is_comment, is_unclosed, split_loosely, trim, trim_start, unquote};
use super::number::{is_numeric, whole_number};
use crate::limits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Two numbers and nothing else, with any separator.
    Pairs,
    /// One number in each line: a start, then its target.
    Singles,
    Columns,
    /// One JSON object in each line.
    Objects,
}

#[derive(Clone)]
pub struct Dialect {
    pub form: Form,
    pub delimiter: Delimiter,
    /// The columns of the start, the target and any other cells.
    pub picks: [Option<usize>; 4],
    /// The header's, one for each column; none without a header.
    pub names: Vec<String>,
    /// The number of columns in the header, or else in the first row.
    pub width: usize,
}

pub enum Line<'a> {
    /// Blank, or a comment.
    Nothing,
    /// So many cells, all empty.
    Empty(usize),
    Single(&'a [u8]),
    /// The picked cells, and the number of all.
    Row([&'a [u8]; 4], usize),
}

impl Line<'_> {
    pub fn has_numbers(&self) -> bool {
        matches!(self, Self::Row([start, target, ..], _) if is_numeric(start) && is_numeric(target))
    }
}

pub fn object(line: &[u8]) -> Result<BTreeMap<String, &RawValue>, String> {
    serde_json::from_slice(trim(line))
        .map_err(|_| "not a whole JSON object; write one on each line".into())
}

/// A tuple, a list or a JSON array.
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

impl Dialect {
    pub fn new(
        form: Form,
        delimiter: Delimiter,
        [start, target]: [usize; 2],
        width: usize,
    ) -> Self {
        Self {
            form,
            delimiter,
            picks: [Some(start), Some(target), None, None],
            names: Vec::new(),
            width,
        }
    }

    pub fn ends(&self) -> [usize; 2] {
        [0, 1].map(|end| self.picks[end].unwrap_or(end))
    }

    pub fn quoting(&self) -> Option<Delimiter> {
        (self.form == Form::Columns).then_some(self.delimiter)
    }

    pub fn read<'a>(&self, line: &'a [u8]) -> Result<Line<'a>, String> {
        if line.len() > limits::LINE_BYTES {
            return Err(format!("the line is too long; the limit is {} bytes", limits::LINE_BYTES));
        }
        let is_marked = is_comment(trim_start(line));
        match self.form {
            Form::Columns if is_marked => self.read_marked(line),
            _ if is_marked => Ok(Line::Nothing),
            Form::Columns => self.read_columns(line),
            Form::Objects if trim(line).is_empty() => Ok(Line::Nothing),
            Form::Objects => {
                let members = object(line)?;
                let value = |column: usize| {
                    members.get(&self.names[column]).map(|value| value.get().as_bytes())
                };
                let cells = self.picks.map(|pick| {
                    pick.and_then(value).filter(|&value| value != b"null").unwrap_or_default()
                });
                self.row(cells, self.width)
            }
            _ if is_bracketed(line) => Err(
                "a tuple or a JSON array; write each pair on a line of its own, without brackets"
                    .into(),
            ),
            _ => self.read_loosely(line),
        }
    }

    /// How many of the lines in a row would be rows themselves, were it not for quotes.
    pub fn rows_within(&self, row: &[u8]) -> u64 {
        let unquoted: Vec<u8> = row.iter().copied().filter(|&byte| byte != b'"').collect();
        let is_row = |line: &&[u8]| self.read(line).is_ok_and(|line| line.has_numbers());
        unquoted.split(|byte| b"\r\n".contains(byte)).filter(is_row).count() as u64
    }

    /// A line that begins with `#` is a comment only where it cannot be a row.
    fn read_marked<'a>(&self, line: &'a [u8]) -> Result<Line<'a>, String> {
        let (row, fields) = (self.read_columns(line), || self.delimiter.split(line));
        let is_whole = row.as_ref().is_ok_and(Line::has_numbers);
        let has_id = !self.ends().contains(&0) && !trim_start(line).starts_with(b"# ");
        let has_empty_cell = fields().next().is_some_and(<[u8]>::is_empty);
        let seems_damaged = (has_id || has_empty_cell)
            && fields().count() >= self.width
            && fields().any(is_numeric);
        if is_whole || seems_damaged { row } else { Ok(Line::Nothing) }
    }

    fn read_columns<'a>(&self, line: &'a [u8]) -> Result<Line<'a>, String> {
        let (mut cells, mut count, mut filled) = ([&line[..0]; 4], 0, 0);
        for field in self.delimiter.split(line) {
            if is_unclosed(field) {
                return Err("a quote is never closed".into());
            }
            for slot in (0..4).filter(|&slot| self.picks[slot] == Some(count)) {
                let comment = field.windows(2).position(|pair| slot < 3 && pair == b" #");
                cells[slot] = comment.map_or(field, |at| trim(&field[..at]));
            }
            count += 1;
            filled = if unquote(field).is_empty() { filled } else { count };
        }
        if filled == 0 {
            return Ok(if count > 1 { Line::Empty(count) } else { Line::Nothing });
        }
        // An unquoted separator, or with spaces an empty field, shifts the columns after it.
        let is_shifted = match self.delimiter {
            Delimiter::Byte(_) => filled > self.width,
            Delimiter::Spaces => {
                count != self.width
                    && filled != self.width
                    && self.picks.iter().any(|&pick| pick > Some(1))
            }
        };
        let row = self.row(cells, count)?;
        if is_shifted && !self.names.is_empty() {
            let (many, width) = (if filled > self.width { "many" } else { "few" }, self.width);
            return Err(format!(
                "too {many} columns: its {filled} do not match the {width} of the header; quote a field that holds a separator"
            ));
        }
        Ok(row)
    }

    fn row<'a>(&self, cells: [&'a [u8]; 4], count: usize) -> Result<Line<'a>, String> {
        let Some(end) = (0..2).find(|&end| unquote(cells[end]).is_empty()) else {
            return Ok(Line::Row(cells, count));
        };
        let column = self.ends()[end];
        Err(match self.form {
            Form::Objects => format!("{:?} is null or missing", self.names[column]),
            _ => format!("column {} is empty or missing", column + 1),
        })
    }

    fn read_loosely<'a>(&self, line: &'a [u8]) -> Result<Line<'a>, String> {
        // The file's own delimiter comes first, since a no-break space may group thousands.
        let strictly = || self.delimiter.split(line).filter(|field| !unquote(field).is_empty());
        let is_pair =
            || split_loosely(line).map(|field| whole_number(field, None).is_ok()).eq([true; 2]);
        let is_strict = !line.is_ascii()
            && self.delimiter != Delimiter::Spaces
            && line.contains(&self.delimiter.byte())
            && strictly().all(is_numeric)
            && (self.delimiter != Delimiter::Byte(b',') || !is_pair());
        let (mut strict, mut loose) = (strictly(), split_loosely(line));
        let fields: &mut dyn Iterator<Item = &[u8]> =
            if is_strict { &mut strict } else { &mut loose };
        let is_padded = || Delimiter::of(line) != Delimiter::Spaces;
        match (fields.next(), fields.next(), fields.next(), self.form) {
            (None, ..) if is_padded() && self.form == Form::Pairs => {
                Ok(Line::Empty(self.delimiter.split(line).count()))
            }
            (None, ..) => Ok(Line::Nothing),
            (Some(only), None, _, Form::Singles) => Ok(Line::Single(only)),
            (Some(only), None, ..) if !is_numeric(only) => Ok(Line::Row([only, only, b"", b""], 1)),
            (Some(_), None, ..) => {
                Err("a lone number: a value is missing, since a pair needs a start and a target"
                    .into())
            }
            (.., Some(extra), _) if !self.names.is_empty() => Err(format!(
                "too many columns: the header has 2, and {} is an extra column",
                excerpt(extra)
            )),
            (.., Some(_), _) => Err(format!(
                "{} unnamed columns where two numbers belong; add a header that names n and k, or pick two with --columns",
                3 + fields.count()
            )),
            (Some(first), Some(second), ..) => {
                let [start, target] = self.ends().map(|end| [first, second][end]);
                Ok(Line::Row([start, target, b"", b""], 2))
            }
        }
    }
}
