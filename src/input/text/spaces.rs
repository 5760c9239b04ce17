//! What counts as a space around or between fields.
//!
//! Text that was pasted from a page or typed on an East Asian keyboard has more kinds than ASCII
//! does, and they look the same to the person who wrote it.

/// It is also left inside files that were joined, and there it counts as a space.
pub const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
pub const LATIN_1_NO_BREAK_SPACE: u8 = 0xA0;

/// The no-break, narrow no-break, figure, thin and full-width spaces, and the byte-order mark.
const WIDE_SPACES: [&str; 6] =
    ["\u{A0}", "\u{202F}", "\u{2007}", "\u{2009}", "\u{3000}", "\u{FEFF}"];
const LONGEST_SPACE: usize = 3;
const LONGEST_CHARACTER: usize = 4;
/// DOS programs end a file with this byte.
const END_OF_FILE: u8 = 0x1A;

/// The length in bytes of the space that `text` begins with, or 0.
#[inline(always)]
pub fn space_length(text: &[u8]) -> usize {
    match text.first() {
        Some(b'!'..=b'~') => 0,
        Some(&(b' ' | b'\t' | b'\x0B' | b'\x0C' | END_OF_FILE | LATIN_1_NO_BREAK_SPACE)) => 1,
        Some(0x80..) => wide_space_length(text),
        _ => 0,
    }
}

#[inline(never)]
fn wide_space_length(text: &[u8]) -> usize {
    let space = WIDE_SPACES.iter().find(|space| text.starts_with(space.as_bytes()));
    space.map_or(0, |space| space.len())
}

#[inline(always)]
pub fn trim_start(mut text: &[u8]) -> &[u8] {
    while let length @ 1.. = space_length(text) {
        text = &text[length..];
    }
    text
}

#[inline(always)]
pub fn trim(text: &[u8]) -> &[u8] {
    let text = trim_start(text);
    if text.last().is_some_and(u8::is_ascii_graphic) { text } else { trim_end(text) }
}

fn trim_end(mut text: &[u8]) -> &[u8] {
    while let Some(at) = last_space_at(text) {
        text = &text[..at];
    }
    text
}

/// Where the space that `text` ends with begins, if it ends with one.
#[inline]
fn last_space_at(text: &[u8]) -> Option<usize> {
    if text.last()?.is_ascii_graphic() {
        return None;
    }
    let mut candidates = text.len().saturating_sub(LONGEST_SPACE)..text.len();
    let at = candidates.find(|&at| at + space_length(&text[at..]) == text.len())?;
    let is_part_of_letter = text[at] == LATIN_1_NO_BREAK_SPACE && ends_with_utf_8(text);
    (!is_part_of_letter).then_some(at)
}

/// In UTF-8, the byte of Latin-1's no-break space is the last of many letters, such as `à`.
fn ends_with_utf_8(text: &[u8]) -> bool {
    let tail = &text[text.len().saturating_sub(LONGEST_CHARACTER)..];
    tail.utf8_chunks().last().is_some_and(|chunk| chunk.invalid().is_empty())
}
