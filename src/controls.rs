//! Keeps a terminal from obeying users' text, such as a label or the name of a file.

use std::borrow::Cow;

/// Escapes what a terminal would obey: control characters, and those that reorder text.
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
