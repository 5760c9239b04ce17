//! Splits a line into fields.
//!
//! The `csv-core` crate is not used here. It cannot split at runs of spaces, allow padding before a
//! quoted field, or tell of a quote that is never closed. Its splitting alone also takes longer
//! than all that the fast path for pairs does with a row.

use std::mem;

use super::comments::is_comment;
use super::quotes::{is_blank, quoted_length};
use super::spaces::{BYTE_ORDER_MARK, LATIN_1_NO_BREAK_SPACE, space_length, trim, trim_start};

/// Whether this is the `sep=` line by which a spreadsheet names its delimiter.
pub fn is_directive(line: &[u8]) -> bool {
    trim(line).starts_with(b"sep=")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// Each one ends a field, which may be empty.
    Byte(u8),
    /// Any run of spaces and tabs. A comment ends the line.
    Spaces,
}

impl Delimiter {
    /// These are in the order of trust: a comma may be a decimal mark, and spaces may be padding.
    pub const ALL: [Self; 5] =
        [Self::Byte(b'\t'), Self::Byte(b';'), Self::Byte(b','), Self::Byte(b'|'), Self::Spaces];

    /// The most trusted delimiter that splits `line`.
    pub fn of(line: &[u8]) -> Self {
        let splits = |delimiter: &Self| delimiter.split(trim(line)).nth(1).is_some();
        Self::ALL.into_iter().find(splits).unwrap_or(Self::Spaces)
    }

    /// The byte to write between fields.
    pub fn byte(self) -> u8 {
        match self {
            Self::Byte(byte) => byte,
            Self::Spaces => b' ',
        }
    }

    /// Whether a field begins after `before`, which is the line so far.
    pub(super) fn begins_field_after(self, before: &[u8]) -> bool {
        let is_after_delimiter = match self {
            Self::Byte(delimiter) => {
                before.iter().rfind(|&&byte| byte != b' ').is_none_or(|&last| last == delimiter)
            }
            Self::Spaces => matches!(before, [] | [.., b' ' | b'\t']),
        };
        is_after_delimiter || before == BYTE_ORDER_MARK
    }

    /// The length of a line without any comment after its fields, and the spaces before that.
    pub fn length_before_comment(self, line: &[u8]) -> usize {
        if self != Self::Spaces || !line.contains(&b'#') {
            return line.len();
        }
        let mut rest = line;
        for field in self.split(line) {
            rest = &trim_start(rest)[field.len()..];
        }
        if trim_start(rest).is_empty() { line.len() } else { line.len() - rest.len() }
    }

    /// The number of fields up to the last that has anything in it.
    pub fn filled_width(self, line: &[u8]) -> usize {
        let filled = self.split(line).enumerate().filter(|(_, field)| !is_blank(field));
        filled.last().map_or(0, |(column, _)| column + 1)
    }

    /// The fields of a line, without the spaces around them but still in their quotes.
    #[inline]
    pub fn split(self, line: &[u8]) -> Fields<'_> {
        let rest = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
        Fields { delimiter: self, rest: Some(rest), is_first: true }
    }

    /// Adds the same to `fields`, and spares a call for each.
    #[cfg(feature = "generate")]
    #[inline]
    pub fn split_into<'a>(self, line: &'a [u8], fields: &mut Vec<&'a [u8]>) {
        let mut rest = self.split(line);
        while let Some(field) = rest.next_field() {
            fields.push(field);
        }
    }
}

#[derive(Clone)]
pub struct Fields<'a> {
    delimiter: Delimiter,
    rest: Option<&'a [u8]>,
    is_first: bool,
}

impl<'a> Iterator for Fields<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        self.next_field()
    }
}

impl<'a> Fields<'a> {
    #[inline(always)]
    fn next_field(&mut self) -> Option<&'a [u8]> {
        let Delimiter::Byte(delimiter) = self.delimiter else { return self.next_word() };
        let text = self.rest?;
        let padding = text.iter().take_while(|&&byte| byte == b' ').count();
        let unquoted_from = padding + quoted_length(&text[padding..]).unwrap_or(0);
        let end = unquoted_from + length_before(&text[unquoted_from..], delimiter);
        self.rest = text.get(end + 1..);
        Some(trim(&text[..end]))
    }

    #[inline(always)]
    fn next_word(&mut self) -> Option<&'a [u8]> {
        let text = trim_start(self.rest?);
        // A first field such as `#1` may be an id. The caller judges a whole line.
        let may_be_id = mem::take(&mut self.is_first);
        if *text.first()? == b'#' && !may_be_id && is_comment(text) {
            return None;
        }
        let (word, after) = text.split_at(word_length(text, |_| false));
        self.rest = Some(after);
        Some(word)
    }
}

/// The length of `text` up to the first `wanted` byte, or else its whole length. Fields are too
/// short to pay for a call to `memchr`, and a loop over bytes would end where the processor cannot
/// foresee.
#[inline(always)]
fn length_before(text: &[u8], wanted: u8) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (words, rest) = text.as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        // Subtracting 1 from a byte that is 0 sets its highest bit, and no lower byte is affected.
        let differences = u64::from_le_bytes(word) ^ (ONES * u64::from(wanted));
        let zeros = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        if zeros != 0 {
            return 8 * index + zeros.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + rest.iter().take_while(|&&byte| byte != wanted).count()
}

/// The length of the word that `text` begins with. Outside quotes, a space ends it, and so does any
/// byte for which `also_ends` is true.
#[inline(always)]
pub fn word_length(text: &[u8], also_ends: impl Fn(u8) -> bool) -> usize {
    let mut end = quoted_length(text).unwrap_or(0);
    end +=
        text[end..].iter().take_while(|&&byte| byte.is_ascii_graphic() && !also_ends(byte)).count();
    while let Some(&byte) = text.get(end) {
        // In UTF-8, the byte of Latin-1's no-break space is part of many other characters.
        let continues_character =
            byte == LATIN_1_NO_BREAK_SPACE && end > 0 && !text[end - 1].is_ascii();
        if also_ends(byte) || (space_length(&text[end..]) > 0 && !continues_character) {
            break;
        }
        end += 1;
    }
    end
}
