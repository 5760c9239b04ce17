//! Splits a line into fields.

use memchr::memchr;

/// Spaces beyond ASCII: no-break, narrow no-break, figure, thin, full-width, and the byte-order
/// mark, which is also left inside files that were joined.
const WIDE_SPACES: [&str; 6] =
    ["\u{A0}", "\u{202F}", "\u{2007}", "\u{2009}", "\u{3000}", "\u{FEFF}"];
const LATIN_1_NO_BREAK_SPACE: u8 = 0xA0;
/// DOS programs end a file with it.
const END_OF_FILE: u8 = 0x1A;
/// What a spreadsheet writes for a failed formula. These are bad values, not comments.
const SPREADSHEET_ERRORS: [&str; 8] =
    ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::stream) enum Delimiter {
    /// Each one ends a field, which may be empty.
    Byte(u8),
    /// Any run of spaces and tabs.
    Spaces,
}

impl Delimiter {
    /// In the order of trust: a comma may be a decimal mark, and spaces may be padding.
    pub const ALL: [Self; 4] =
        [Self::Byte(b'\t'), Self::Byte(b';'), Self::Byte(b','), Self::Spaces];

    /// The first delimiter that splits `line`.
    pub fn of(line: &[u8]) -> Self {
        let splits = |delimiter: &Self| delimiter.split(trim(line)).nth(1).is_some();
        Self::ALL.into_iter().find(splits).unwrap_or(Self::Spaces)
    }

    pub fn is(self, byte: u8) -> bool {
        match self {
            Self::Byte(delimiter) => byte == delimiter,
            Self::Spaces => matches!(byte, b' ' | b'\t'),
        }
    }

    /// The fields without the spaces around them, but still in their quotes.
    pub fn split(self, line: &[u8]) -> impl Iterator<Item = &[u8]> {
        let mut rest = Some(line);
        std::iter::from_fn(move || match self {
            Self::Spaces => next_word(rest.as_mut()?, false),
            Self::Byte(delimiter) => {
                let text = rest?;
                let padding = text.iter().take_while(|&&byte| byte == b' ').count();
                let from = padding + quoted_length(&text[padding..]).unwrap_or(0);
                let end =
                    text[from..].iter().position(|&byte| byte == delimiter).map(|at| from + at);
                rest = end.map(|end| &text[end + 1..]);
                Some(trim(&text[..end.unwrap_or(text.len())]))
            }
        })
    }
}

/// The fields of a line whose separator is not known, without the empty ones.
///
/// A comma between digits separates only if nothing else does: `5,17` is two fields, and so is
/// `5,0;17,0`.
pub(super) fn split_loosely(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = line;
    let mut words = std::iter::from_fn(move || next_word(&mut rest, true));
    let (first, second) = (words.next(), words.next());
    // `5,0;` is a number whose neighbour is missing.
    let is_decimal = |word: &[u8]| {
        let zeros = word.iter().rev().take_while(|&&byte| byte == b'0').count();
        word[..word.len() - zeros].ends_with(b",") && line.iter().any(|byte| b";\t".contains(byte))
    };
    let by_commas = first.filter(|word| second.is_none() && !is_decimal(word));
    let parts = by_commas.into_iter().flat_map(|word| Delimiter::Byte(b',').split(word));
    let first = first.filter(|_| by_commas.is_none());
    parts.chain(first).chain(second).chain(words).filter(|field| !unquote(field).is_empty())
}

/// Takes the next word before any comment. `loosely`, semicolons separate too, and commas at the
/// edges of a word are dropped.
fn next_word<'a>(rest: &mut &'a [u8], loosely: bool) -> Option<&'a [u8]> {
    let mut text = trim_start(rest);
    while loosely && let [b';' | b',', after @ ..] = text {
        text = trim_start(after);
    }
    if text.is_empty() || is_comment(text) {
        return None;
    }
    let mut end = quoted_length(text).unwrap_or(0);
    while let Some(&byte) = text.get(end) {
        let continues_character =
            byte == LATIN_1_NO_BREAK_SPACE && end > 0 && !text[end - 1].is_ascii();
        if (loosely && byte == b';') || (space_length(&text[end..]) > 0 && !continues_character) {
            break;
        }
        end += 1;
    }
    *rest = &text[end..];
    let commas = text[..end].iter().rev().take_while(|&&byte| loosely && byte == b',').count();
    Some(&text[..end - commas])
}

pub(super) fn is_comment(text: &[u8]) -> bool {
    text.starts_with(b"#")
        && !SPREADSHEET_ERRORS.iter().any(|error| text.starts_with(error.as_bytes()))
}

/// The length of the quoted text that `field` begins with, if that is closed.
pub(super) fn quoted_length(field: &[u8]) -> Option<usize> {
    let mut end = 0;
    // A doubled quote reads as two quoted texts side by side.
    while field.get(end) == Some(&b'"') {
        end += memchr(b'"', &field[end + 1..])? + 2;
    }
    (end > 0).then_some(end)
}

pub(super) fn unquote(field: &[u8]) -> &[u8] {
    match field {
        [b'"', inner @ .., b'"'] => trim(inner),
        _ => field,
    }
}

#[inline]
fn space_length(text: &[u8]) -> usize {
    match text.first() {
        Some(&(b' ' | b'\t' | b'\x0B' | b'\x0C' | END_OF_FILE | LATIN_1_NO_BREAK_SPACE)) => 1,
        Some(0x80..) => WIDE_SPACES
            .iter()
            .find(|space| text.starts_with(space.as_bytes()))
            .map_or(0, |space| space.len()),
        _ => 0,
    }
}

#[inline]
pub(super) fn trim_start(mut text: &[u8]) -> &[u8] {
    while let length @ 1.. = space_length(text) {
        text = &text[length..];
    }
    text
}

pub(super) fn trim(text: &[u8]) -> &[u8] {
    let mut text = trim_start(text);
    while text.last().is_some_and(|byte| !byte.is_ascii_graphic())
        && let Some(at) = (text.len().saturating_sub(3)..text.len())
            .find(|&at| at + space_length(&text[at..]) == text.len())
    {
        text = &text[..at];
    }
    text
}
