//! Tells a comment from a spreadsheet's error value. Both begin with `#`.
//!
//! A spreadsheet writes a failed formula as `#N/A`, `#CALC!`, `#WERT!` or the like. Taking that for
//! a comment would drop its row without a word, so it counts as a bad value.

use super::spaces::trim;

/// Whether `text` begins with a comment.
#[inline]
pub fn is_comment(text: &[u8]) -> bool {
    text.strip_prefix(b"#").is_some_and(follows_comment_mark)
}

/// Whether a field is a spreadsheet's error value.
pub fn is_sheet_error(field: &[u8]) -> bool {
    field.starts_with(b"#") && !is_comment(field)
}

fn follows_comment_mark(rest: &[u8]) -> bool {
    let word_length = rest.iter().position(|byte| b" \t,;|".contains(byte)).unwrap_or(rest.len());
    let (word, after) = rest.split_at(word_length);
    let is_like_error = match word {
        b"N/A" | b"N/D" | b"NV" | b"GETTING_DATA" => true,
        // A number that is too wide for its column shows as hashes, and other fields follow it.
        [b'#', b'#', ..] => {
            word.iter().all(|&byte| byte == b'#') && after.len() > 1 && after[0] != b' '
        }
        [b'A'..=b'Z' | 0x80..=0xFF, .., b'!' | b'?'] => !word.iter().any(u8::is_ascii_lowercase),
        _ => false,
    };
    // A comment such as `#NOTE! read this` looks the same, but has words after it.
    let has_words_after = matches!(after, [b' ', b'a'..=b'z' | b'A'..=b'Z' | 0x80..=0xFF, ..]);
    !is_like_error || has_words_after
}

/// A number in the last column may have a comment after it.
pub fn without_comment(field: &[u8]) -> &[u8] {
    let comment_at = field.windows(2).position(|bytes| bytes == b" #");
    comment_at.map_or(field, |at| trim(&field[..at]))
}
