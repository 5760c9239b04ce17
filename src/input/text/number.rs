//! Numbers, as people and their programs write them.
//!
//! `+5`, `005`, `17.0`, `17,0` and `1e+05` are all whole. The digits are read exactly and never go
//! through a float, unless the caller asks for one. A *mark* between digits may *group* thousands
//! or begin decimals, and where it could do either, the number is refused.

use super::exact::Exact;
pub use super::exact::NumberError;
use super::quotes::unquote;
use super::spaces::space_length;

/// What a comma within a number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Comma {
    /// `5,000` is five thousand, and a point begins decimals.
    Grouping,
    /// `5,000` is five, and a point groups thousands.
    Decimal,
}

/// Whether a field is written as a number, even one that is negative or not whole.
pub fn is_numeric(field: &[u8]) -> bool {
    whole_number(field, None) != Err(NumberError::NotANumber)
}

/// Whether the fields are 0, 1, 2 and so on, as pandas writes for unnamed columns.
pub fn count_from_zero<'a>(fields: impl Iterator<Item = &'a [u8]>) -> bool {
    fields.enumerate().all(|(column, field)| unquote(field) == column.to_string().as_bytes())
}

/// As [`exact_number`], for a whole number from 0 up.
pub fn whole_number(field: &[u8], comma: Option<Comma>) -> Result<u64, NumberError> {
    match split_digits(field) {
        ([_, ..], []) => value_of(field.iter()),
        _ => exact_number(field, comma)?.whole(),
    }
}

/// The value of up to nine digits and nothing else, which is how nearly every field is written.
#[cfg(feature = "generate")]
#[inline]
pub fn plain_number(field: &[u8]) -> Option<u32> {
    let push =
        |value: u32, byte: &u8| byte.is_ascii_digit().then(|| value * 10 + u32::from(byte - b'0'));
    if (1..=9).contains(&field.len()) { field.iter().try_fold(0, push) } else { None }
}

/// Unless `comma` says what the marks mean, one that could group thousands is ambiguous. In quotes,
/// as a spreadsheet writes them, a second mark settles that.
pub fn exact_number(field: &[u8], comma: Option<Comma>) -> Result<Exact, NumberError> {
    let Signed { is_negative, magnitude } = split_sign(unquote(field));
    let (integer, rest) = split_digits(magnitude);
    let grouping_mark = match (rest, comma) {
        // French and SI style group with a no-break or thin space.
        ([0x80..=0xFF, ..], _) => &rest[..space_length(rest)],
        (_, Some(Comma::Decimal)) => b".",
        (_, None) if !field.starts_with(b"\"") || rest.len() == ",000".len() => b"",
        _ => b",",
    };
    let could_be_grouped = || ungroup(magnitude, b",").or(ungroup(magnitude, b".")).is_some();
    let magnitude = if let Some(ungrouped) = ungroup(magnitude, grouping_mark) {
        with_decimals(&ungrouped.integer, ungrouped.rest)
    } else if comma.is_none() && could_be_grouped() {
        Err(NumberError::Ambiguous)
    } else {
        with_decimals(integer, rest)
    };
    Ok(Exact { is_negative, ..magnitude? })
}

struct Ungrouped<'a> {
    /// The digits without the marks between them.
    integer: Vec<u8>,
    /// Any decimals after them.
    rest: &'a [u8],
}

/// Gives `None` unless `mark` could be grouping thousands, as in `100,000` or `1.500`.
fn ungroup<'a>(text: &'a [u8], mark: &[u8]) -> Option<Ungrouped<'a>> {
    let (first_group, mut rest) = split_digits(text);
    if !(1..=3).contains(&first_group.len()) || first_group[0] == b'0' {
        return None;
    }
    let mut later_groups = Vec::new();
    while let Some(after_mark) = rest.strip_prefix(mark) {
        let (group, after_group) = split_digits(after_mark);
        if group.len() != 3 {
            return None;
        }
        later_groups.extend_from_slice(group);
        rest = after_group;
    }
    if later_groups.is_empty() || !matches!(rest, [] | [b'.' | b',', ..]) {
        return None;
    }
    Some(Ungrouped { integer: [first_group, &later_groups].concat(), rest })
}

/// `rest` follows the integer digits. It may hold decimals after a point or a comma, and then an
/// exponent.
fn with_decimals(integer: &[u8], rest: &[u8]) -> Result<Exact, NumberError> {
    let (decimals, rest) = match rest {
        [b'.' | b',', after @ ..] => split_digits(after),
        _ => rest.split_at(0),
    };
    let exponent = match rest {
        [] => 0,
        [b'e' | b'E', after @ ..] => exponent(after)?,
        _ => return Err(NumberError::NotANumber),
    };
    if integer.is_empty() && decimals.is_empty() {
        return Err(NumberError::NotANumber);
    }
    Ok(Exact::of_digits(integer, decimals, exponent))
}

fn exponent(text: &[u8]) -> Result<i64, NumberError> {
    let Signed { is_negative, magnitude } = split_sign(text);
    let (digits, rest) = split_digits(magnitude);
    if digits.is_empty() || !rest.is_empty() {
        return Err(NumberError::NotANumber);
    }
    // A larger exponent gives the same verdict, and this one cannot overflow a sum.
    let size = value_of(digits.iter()).unwrap_or(u64::MAX).min(u32::MAX.into()) as i64;
    Ok(if is_negative { -size } else { size })
}

fn value_of<'a>(mut digits: impl Iterator<Item = &'a u8>) -> Result<u64, NumberError> {
    let push = |value: u64, digit: &u8| value.checked_mul(10)?.checked_add((digit - b'0').into());
    digits.try_fold(0, push).ok_or(NumberError::TooLarge)
}

struct Signed<'a> {
    is_negative: bool,
    magnitude: &'a [u8],
}

fn split_sign(text: &[u8]) -> Signed<'_> {
    match text {
        [sign @ (b'+' | b'-'), magnitude @ ..] => Signed { is_negative: *sign == b'-', magnitude },
        _ => Signed { is_negative: false, magnitude: text },
    }
}

/// Splits `text` after the digits that it begins with.
fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}
