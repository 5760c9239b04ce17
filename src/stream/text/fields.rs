//! Where lines and fields end. Only this file knows about quotes.
//!
//! `csv-core` cannot split at runs of spaces, pad a quoted field, or tell of an unclosed quote,
//! and its splitting alone takes longer than all that the fast path does with a row.

use memchr::{memchr, memchr2, memchr3};

use crate::limits;

/// Spaces beyond ASCII: no-break, narrow no-break, figure, thin, full-width, and the byte-order
/// mark, which is also left inside files that were joined.
const WIDE_SPACES: [&str; 6] =
    ["\u{A0}", "\u{202F}", "\u{2007}", "\u{2009}", "\u{3000}", "\u{FEFF}"];
const LATIN_1_NO_BREAK_SPACE: u8 = 0xA0;
/// DOS programs end a file with it.
const END_OF_FILE: u8 = 0x1A;
const MARK: &[u8] = "\u{FEFF}".as_bytes();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// Each one ends a field, which may be empty.
    Byte(u8),
    /// Any run of spaces and tabs.
    Spaces,
}

impl Delimiter {
    /// In the order of trust: a comma may be a decimal mark, and spaces may be padding.
    pub const ALL: [Self; 5] =
        [Self::Byte(b'\t'), Self::Byte(b';'), Self::Byte(b','), Self::Byte(b'|'), Self::Spaces];

    /// The first delimiter that splits `line`.
    pub fn of(line: &[u8]) -> Self {
        let splits = |delimiter: &Self| delimiter.split(trim(line)).nth(1).is_some();
        Self::ALL.into_iter().find(splits).unwrap_or(Self::Spaces)
    }

    pub fn byte(self) -> u8 {
        if let Self::Byte(byte) = self { byte } else { b' ' }
    }

    /// Whether a field begins after `before`.
    fn ends(self, before: &[u8]) -> bool {
        match self {
            Self::Byte(byte) => {
                before.iter().rfind(|&&last| last != b' ').is_none_or(|&last| last == byte)
                    || before == MARK
            }
            Self::Spaces => matches!(before, [] | [.., b' ' | b'\t'] | MARK),
        }
    }

    /// The fields without the spaces around them, but still in their quotes.
    pub fn split(self, line: &[u8]) -> impl Iterator<Item = &[u8]> {
        let (mut rest, mut is_first) = (Some(line.strip_prefix(MARK).unwrap_or(line)), true);
        std::iter::from_fn(move || match self {
            Self::Spaces => next_word(rest.as_mut()?, false, std::mem::take(&mut is_first)),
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

/// Where the first line of `text` ends, and whether more text could not change that. With a
/// delimiter, a quoted field may hold line endings; one that is never closed holds none.
pub fn line_end(text: &[u8], quoting: Option<Delimiter>) -> (usize, bool) {
    let plain_end = || memchr2(b'\n', b'\r', text).map_or((text.len(), false), |end| (end, true));
    let Some(delimiter) = quoting.filter(|_| !text.starts_with(b"# ")) else {
        return plain_end();
    };
    let (within, mut at) = (&text[..text.len().min(limits::LINE_BYTES + 1)], 0);
    while let Some(found) = memchr3(b'\n', b'\r', b'"', &within[at..]) {
        at += found;
        if text[at] != b'"' {
            return (at, true);
        }
        match delimiter.ends(&text[..at]).then(|| quoted_length(&within[at..])) {
            Some(None) if text.len() <= limits::LINE_BYTES => return (plain_end().0, false),
            Some(None) => break,
            length => at += length.flatten().unwrap_or(1),
        }
    }
    if text.len() > limits::LINE_BYTES { plain_end() } else { (text.len(), false) }
}

pub fn ending_length(ending: &[u8]) -> usize {
    if ending.starts_with(b"\r\n") { 2 } else { ending.len().min(1) }
}

/// The fields of a line whose separator is not known, without the empty ones.
///
/// A comma between digits separates only if nothing else does: `5,17` is two fields, and so is
/// `5,0;17,0`.
pub fn split_loosely(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = line;
    let mut words = std::iter::from_fn(move || next_word(&mut rest, true, false));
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

/// Takes the next word before any comment. `loosely`, semicolons and bars separate too, and commas
/// at the edges of a word are dropped.
fn next_word<'a>(rest: &mut &'a [u8], loosely: bool, may_be_id: bool) -> Option<&'a [u8]> {
    let mut text = trim_start(rest);
    while loosely && let [b';' | b',' | b'|', after @ ..] = text {
        text = trim_start(after);
    }
    if text.is_empty() || (is_comment(text) && !may_be_id) {
        return None;
    }
    let mut end = quoted_length(text).unwrap_or(0);
    while let Some(&byte) = text.get(end) {
        let continues_character =
            byte == LATIN_1_NO_BREAK_SPACE && end > 0 && !text[end - 1].is_ascii();
        if (loosely && matches!(byte, b';' | b'|'))
            || (space_length(&text[end..]) > 0 && !continues_character)
        {
            break;
        }
        end += 1;
    }
    *rest = &text[end..];
    let commas = text[..end].iter().rev().take_while(|&&byte| loosely && byte == b',').count();
    Some(&text[..end - commas])
}

/// A spreadsheet writes a failed formula as `#N/A`, `#CALC!`, `#WERT!` or the like, and those are
/// bad values. A shouted comment looks the same, but has words after it.
pub fn is_comment(text: &[u8]) -> bool {
    let Some(rest) = text.strip_prefix(b"#") else { return false };
    let (word, after) =
        rest.split_at(rest.iter().position(|byte| b" \t,;|".contains(byte)).unwrap_or(rest.len()));
    let is_error = match word {
        b"N/A" | b"N/D" | b"NV" | b"GETTING_DATA" => true,
        [b'#', b'#', ..] => {
            word.iter().all(|&byte| byte == b'#') && after.len() > 1 && after[0] != b' '
        }
        [b'A'..=b'Z' | 0x80..=0xFF, .., b'!' | b'?'] => !word.iter().any(u8::is_ascii_lowercase),
        _ => false,
    };
    !is_error || matches!(after, [b' ', b'a'..=b'z' | b'A'..=b'Z' | 0x80..=0xFF, ..])
}

/// The length of the quoted text that `field` begins with, if that is closed.
fn quoted_length(field: &[u8]) -> Option<usize> {
    let mut end = 0;
    // A doubled quote reads as two quoted texts side by side.
    while field.get(end) == Some(&b'"') {
        end += memchr(b'"', &field[end + 1..])? + 2;
    }
    (end > 0).then_some(end)
}

pub fn is_unclosed(field: &[u8]) -> bool {
    field.starts_with(b"\"") && quoted_length(field).is_none()
}

/// What a field says, with its doubled quotes single.
pub fn text_of(field: &[u8]) -> String {
    let text = String::from_utf8_lossy(unquote(field));
    if field.starts_with(b"\"") { text.replace("\"\"", "\"") } else { text.into() }
}

pub fn unquote(field: &[u8]) -> &[u8] {
    match field {
        [b'"', inner @ .., b'"'] => trim(inner),
        _ => field,
    }
}

#[inline]
pub fn space_length(text: &[u8]) -> usize {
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
pub fn trim_start(mut text: &[u8]) -> &[u8] {
    while let length @ 1.. = space_length(text) {
        text = &text[length..];
    }
    text
}

pub fn trim(text: &[u8]) -> &[u8] {
    let mut text = trim_start(text);
    while text.last().is_some_and(|byte| !byte.is_ascii_graphic())
        && let Some(at) = (text.len().saturating_sub(3)..text.len())
            .find(|&at| at + space_length(&text[at..]) == text.len())
    {
        text = &text[..at];
    }
    text
}
