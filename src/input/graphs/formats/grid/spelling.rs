//! Splits the rows of a map into marks.
//!
//! A tile layer, or a map that has been through a spreadsheet, has separators between its cells.
//! Any other map may have *padding* around its rows, such as spaces or the separators of empty
//! cells. The same characters can also be marks, so one row alone cannot tell which they are, and
//! the spelling is settled for the whole map beforehand.

use super::legend::{Mark, letters};
use crate::input::doubt::Message;
use crate::input::error::StreamError;
use crate::input::graphs::settings::MapSettings;
use crate::input::graphs::source::Line;
use crate::input::id::id;
use crate::input::text::fields::Delimiter;
use crate::input::text::number::{count_from_zero, is_numeric};
use crate::input::text::quotes::unquote;
use crate::input::text::spaces::{BYTE_ORDER_MARK, trim};
use crate::input::top::looks::is_bracketed;

/// So many rows decide whether there are separators.
const SAMPLED_ROWS: usize = 64;
/// A narrower first row may count from 0 by chance.
const LEAST_NUMBERED_COLUMNS: usize = 5;
const SPACES: [char; 4] = [' ', '\t', '\u{A0}', '\u{3000}'];
const OTHER_PADDING: [char; 5] = [';', ',', '|', '"', '\u{1A}'];

pub enum Spelling {
    /// Each character is a cell, apart from any of the `padding` around the row.
    Compact { padding: Vec<char>, is_space_named: bool },
    /// Each field is a cell.
    Separated { delimiter: Delimiter, has_numbers: bool },
}

impl Spelling {
    /// `lines` are the first few megabytes of rows.
    pub fn of<'a>(
        lines: impl Iterator<Item = Line<'a>> + Clone,
        map: &MapSettings,
    ) -> Result<Self, StreamError> {
        let sample: Vec<Line<'_>> = lines.clone().take(SAMPLED_ROWS).collect();
        let is_array_row = |line: &&Line<'_>| is_bracketed(line.text) && !is_named('[', map);
        if let Some(line) = sample.iter().find(is_array_row) {
            return Err(line.place().refuse("an array; write its rows without brackets"));
        }
        let separates = |&delimiter: &Delimiter| separates(delimiter, &sample, map);
        let Some(delimiter) = Delimiter::ALL.into_iter().find(separates) else {
            let rows = lines.filter_map(|line| text_of(line.text).ok());
            return Ok(Self::Compact {
                padding: padding(rows, map),
                is_space_named: is_named(' ', map),
            });
        };
        let first_fields = fields(sample[0].text, delimiter);
        if first_fields.len() >= LEAST_NUMBERED_COLUMNS && count_from_zero(first_fields.into_iter())
        {
            let cause = "these seem to be the column numbers that pandas writes; write the map with \
                         header=False and index=False, or write the first 0 as 00 if it is a cell";
            return Err(sample[0].place().refuse(cause));
        }
        // Digits may be a map's characters too, if other characters stand among them.
        let all_fields = || lines.clone().flat_map(|line| fields(line.text, delimiter));
        let has_letters = all_fields().all(is_letter) && !all_fields().all(is_numeric);
        let has_numbers = !has_letters && all_fields().any(is_numeric);
        Ok(Self::Separated { delimiter, has_numbers })
    }

    pub fn has_numbers(&self) -> bool {
        matches!(self, Self::Separated { has_numbers: true, .. })
    }

    /// Whether the caller has said that a space is a cell, so that a short row lacks only those.
    pub fn may_end_early(&self) -> bool {
        matches!(self, Self::Compact { is_space_named: true, .. })
    }

    /// What to add to the message about a row of another width.
    pub fn advice_on_width(&self) -> &'static str {
        match self {
            Self::Compact { padding, is_space_named: false } if !padding.contains(&' ') => {
                "; if spaces are missing at the ends of rows, add them, or name the space as a mark"
            }
            _ => "",
        }
    }

    /// A blank line has none.
    pub fn marks(&self, line: &[u8]) -> Result<Vec<Mark>, Message> {
        match self {
            Self::Compact { padding, .. } => {
                Ok(letters(unpadded(text_of(line)?, padding)).collect())
            }
            Self::Separated { delimiter, has_numbers } => {
                let mark = if *has_numbers { number_in } else { letter_in };
                fields(line, *delimiter).into_iter().map(mark).collect()
            }
        }
    }
}

fn text_of(line: &[u8]) -> Result<&str, Message> {
    let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
    str::from_utf8(line).map_err(|_| "the row is not UTF-8; save the file as UTF-8".into())
}

/// Whether the caller has named a character as a mark. The commas of a list such as `1,2` are none.
fn is_named(letter: char, map: &MapSettings) -> bool {
    let is_list =
        |marks: &str| marks.contains(',') && marks.split(',').all(|mark| mark.chars().count() == 1);
    let mut lists = map.open.iter().chain(&map.walls);
    lists.any(|marks| marks.contains(letter) && !(letter == ',' && is_list(marks)))
        || map.terrain.iter().any(|terrain| terrain.mark.contains(letter))
}

/// Whether a delimiter stands between the cells of these rows. Most of them decide that, so that a
/// slip in one is refused, and does not make cells of all the separators.
fn separates(delimiter: Delimiter, rows: &[Line<'_>], map: &MapSettings) -> bool {
    let byte = delimiter.byte();
    let count_rows = |holds: &dyn Fn(&[u8]) -> bool| {
        rows.iter().filter(|row| trim(row.text).contains(&byte) && holds(row.text)).count()
    };
    let have_numbers = count_rows(&|row| {
        let fields = fields(row, delimiter);
        fields.len() > 1 && fields.iter().all(|field| field.is_empty() || is_numeric(field))
    });
    let is_mark = is_named(byte.into(), map);
    if 2 * have_numbers > rows.len() && !(is_mark && delimiter == Delimiter::Spaces) {
        return true;
    }
    // A maze that is drawn with spaces and bars has many rows that look separated, but not all.
    if let b' ' | b'|' = byte {
        let is_separated = |row: &[u8]| {
            let row = trim(row);
            let row = row.strip_suffix(&[byte]).unwrap_or(row);
            row.split(|&other| other == byte).map(unquote).all(is_letter)
        };
        return !is_mark && !rows.is_empty() && count_rows(&is_separated) == rows.len();
    }
    let have_letters = count_rows(&|row| {
        fields(row, delimiter).iter().all(|field| field.is_empty() || is_letter(field))
    });
    !is_mark && 2 * have_letters > rows.len()
}

/// The fields up to the last that is not empty, without their quotes.
fn fields(row: &[u8], delimiter: Delimiter) -> Vec<&[u8]> {
    let mut fields: Vec<&[u8]> = match delimiter {
        // The usual split would take a wall for a comment.
        Delimiter::Spaces => trim(row)
            .split(|&byte| byte == b' ')
            .filter(|word| !word.is_empty())
            .map(unquote)
            .collect(),
        Delimiter::Byte(_) => delimiter.split(row).map(unquote).collect(),
    };
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

fn is_letter(field: &[u8]) -> bool {
    letter_in(field).is_ok()
}

fn letter_in(field: &[u8]) -> Result<Mark, Message> {
    let mut marks = letters(text_of(field)?);
    let only = marks.next().filter(|_| marks.next().is_none());
    only.ok_or_else(|| {
        "a row of a map has one character for each cell, and none may be empty".into()
    })
}

fn number_in(field: &[u8]) -> Result<Mark, Message> {
    let refuse =
        |cause: Message| format!("{}; each cell of a tile layer is a whole number", cause.text);
    Ok(Mark::Number(id(field, None).map_err(refuse)?))
}

/// The characters that are no cells at the ends of a row. Where every unnamed character is a cell,
/// those are only the ones that never occur within a row, and that the rows need not to line up.
fn padding<'a>(rows: impl Iterator<Item = &'a str> + Clone, map: &MapSettings) -> Vec<char> {
    let mut padding: Vec<char> = SPACES.into_iter().chain(OTHER_PADDING).collect();
    padding.retain(|&letter| !is_named(letter, map));
    if map.open.is_none() && map.walls.is_none() {
        return padding;
    }
    let all = padding.clone();
    padding.retain(|&letter| !rows.clone().any(|row| unpadded(row, &all).contains(letter)));
    let are_alike = |measure: &dyn Fn(&str) -> usize| {
        let mut measures = rows.clone().map(measure);
        let first = measures.next();
        measures.all(|other| Some(other) == first)
    };
    let indent = |row: &str| row.len() - row.trim_start_matches(SPACES).len();
    let are_ragged = !are_alike(&|row| letters(unpadded(row, &padding)).count());
    if !are_alike(&indent) || (are_ragged && are_alike(&|row| letters(row).count())) {
        padding.retain(|&letter| !rows.clone().any(|row| row.contains(letter)));
    }
    padding
}

fn unpadded<'a>(row: &'a str, padding: &[char]) -> &'a str {
    // Empty cells come only after a row.
    let may_lead =
        |letter: char| padding.contains(&letter) && (SPACES.contains(&letter) || letter == '"');
    row.trim_end_matches(padding).trim_start_matches(may_lead)
}
