//! Keeps a terminal or a spreadsheet from obeying users' text, such as a label or a file's name.

use std::borrow::Cow;

/// Escapes what a terminal would obey: control characters, and those that reorder text. Use it to
/// show a label or a file's name.
///
/// ```
/// assert_eq!(hideseek::escape_controls("a\x1B[2J"), r"a\u{1b}[2J");
/// ```
pub fn escape_controls(text: &str) -> Cow<'_, str> {
    let is_obeyed = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_obeyed) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_obeyed(letter) {
            escaped.extend(letter.escape_default());
        } else {
            escaped.push(letter);
        }
    }
    escaped.into()
}

/// What a cell that begins with this text needs before it, so that no spreadsheet runs it.
#[cfg(feature = "stream")]
pub(crate) fn formula_guard(text: &str) -> &'static str {
    let may_run = text.starts_with(['=', '+', '-', '@']) || text.starts_with(char::is_whitespace);
    if may_run { "'" } else { "" }
}
