//! Quoted fields, as CSV has them.
//!
//! A field that begins with `"` runs to the next `"`, and a doubled quote within it stands for one.
//! Fields keep their quotes until their value is wanted, because quotes change how a comma in a
//! number is read.

use memchr::memchr;

use super::spaces::trim;

/// The length of the quoted text that `field` begins with, if that is closed.
#[inline]
pub fn quoted_length(field: &[u8]) -> Option<usize> {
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

/// A field without the quotes around it, or any spaces just inside them.
#[inline]
pub fn unquote(field: &[u8]) -> &[u8] {
    match field {
        [b'"', inner @ .., b'"'] => trim(inner),
        _ => field,
    }
}

/// Whether a field has nothing in it, with or without quotes.
#[inline]
pub fn is_blank(field: &[u8]) -> bool {
    unquote(field).is_empty()
}

/// What a field says, with its doubled quotes single.
pub fn text_of(field: &[u8]) -> String {
    let text = String::from_utf8_lossy(unquote(field));
    if field.starts_with(b"\"") { text.replace("\"\"", "\"") } else { text.into() }
}
