//! Tells a mistyped first row from a title. In doubt it is a row: an error is better than a pair
//! that silently gets no answer.

use super::fields::unquote;
use super::number::is_numeric;

/// How programs write a missing value.
const MISSING: [&str; 7] = ["na", "nan", "null", "none", "inf", "n/a", "<na>"];

pub(super) fn looks_like_data(fields: &[&[u8]]) -> bool {
    match *fields {
        [] => false,
        [only] => begins_as_number(only),
        [first, second] => {
            begins_as_number(first)
                || (begins_as_number(second) && !is_title_word(first))
                || (is_missing(first) && is_missing(second))
        }
        [first, second, ..] => {
            let words = fields.iter().filter(|field| !is_numeric(field)).count();
            words <= 1 || (begins_as_number(first) && begins_as_number(second))
        }
    }
}

fn begins_as_number(field: &[u8]) -> bool {
    let text = unquote(field);
    // Digits of any script count, such as the full-width ones of an East Asian keyboard.
    let begins_with_digit = String::from_utf8_lossy(text).starts_with(char::is_numeric);
    (begins_with_digit || matches!(text, [b'+' | b'-' | b'.', b'0'..=b'9', ..])) && !is_date(text)
}

fn is_date(text: &[u8]) -> bool {
    let parts = |mark: &u8| text.split(|byte| byte == mark).filter(|part| !part.is_empty()).count();
    text.len() >= 8 && b"-/.".iter().any(|mark| parts(mark) == 3)
}

/// `Report 2024` is a title; `x5 17`, `O 17`, `abc 17` and `NaN 17` are not.
fn is_title_word(field: &[u8]) -> bool {
    let text = unquote(field);
    matches!(text, [b'A'..=b'Z' | 0x80.., _, _, ..])
        && !text.iter().any(u8::is_ascii_digit)
        && !is_missing(field)
}

/// A `#` that is no comment begins a spreadsheet's error value.
fn is_missing(field: &[u8]) -> bool {
    let text = unquote(field);
    text.starts_with(b"#") || MISSING.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
}
