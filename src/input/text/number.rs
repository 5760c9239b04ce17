//! Whole numbers, as people and their programs write them.
//!
//! `+5`, `005`, `17.0`, `17,0` and `1e+05` are all whole. The digits are read exactly and never go
//! through a float, so nothing is rounded unless the caller gives a scale. A *mark* between digits
//! may *group* thousands or begin decimals, and where it could do either, the number is refused.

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

/// Why a field is no whole number from 0 up.
#[derive(Clone, Copy, PartialEq)]
pub enum NumberError {
    NotANumber,
    Negative,
    Fraction,
    Ambiguous,
    TooLarge,
}

/// Whether a field is written as a number, even one that is negative or not whole.
pub fn is_numeric(field: &[u8]) -> bool {
    whole_number(field, None) != Err(NumberError::NotANumber)
}

/// Whether the fields are 0, 1, 2 and so on, as pandas writes for unnamed columns.
pub fn count_from_zero<'a>(fields: impl Iterator<Item = &'a [u8]>) -> bool {
    fields.enumerate().all(|(column, field)| unquote(field) == column.to_string().as_bytes())
}

/// Unless `comma` says what the marks mean, one that could group thousands is ambiguous. In quotes,
/// as a spreadsheet writes them, a second mark settles that.
pub fn whole_number(field: &[u8], comma: Option<Comma>) -> Result<u64, NumberError> {
    number(field, comma, None)
}

/// The number times `scale`, rounded to the nearest whole one. A half goes up.
#[cfg(feature = "generate")]
pub fn scaled_number(field: &[u8], comma: Option<Comma>, scale: u32) -> Result<u64, NumberError> {
    // A negative number must not pass by being rounded to 0.
    match whole_number(field, comma) {
        Err(NumberError::Negative) => Err(NumberError::Negative),
        _ => number(field, comma, Some(scale)),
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

#[inline]
fn number(field: &[u8], comma: Option<Comma>, scale: Option<u32>) -> Result<u64, NumberError> {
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
    let value = if !integer.is_empty() && rest.is_empty() && scale.is_none() {
        value_of(integer.iter())
    } else if let Some(ungrouped) = ungroup(magnitude, grouping_mark) {
        with_decimals(&ungrouped.integer, ungrouped.rest, scale)
    } else if comma.is_none() && could_be_grouped() {
        Err(NumberError::Ambiguous)
    } else {
        with_decimals(integer, rest, scale)
    };
    match value {
        Ok(1..) | Err(NumberError::Fraction | NumberError::TooLarge) if is_negative => {
            Err(NumberError::Negative)
        }
        _ => value,
    }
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
fn with_decimals(integer: &[u8], rest: &[u8], scale: Option<u32>) -> Result<u64, NumberError> {
    let (decimals, rest) = match rest {
        [b'.' | b',', after @ ..] => split_digits(after),
        _ => rest.split_at(0),
    };
    let exponent = match rest {
        [] => 0,
        [b'e' | b'E', after @ ..] => exponent(after)?,
        _ => return Err(NumberError::NotANumber),
    };
    let digits = || integer.iter().chain(decimals);
    if digits().next().is_none() {
        return Err(NumberError::NotANumber);
    }
    let trailing_zeros = digits().rev().take_while(|&&digit| digit == b'0').count();
    let significant = integer.len() + decimals.len() - trailing_zeros;
    if significant == 0 {
        return Ok(0);
    }
    // The value is the significant digits times ten to this power.
    let power = exponent + integer.len() as i64 - significant as i64;
    if let Some(scale) = scale {
        return round(digits().take(significant), power, scale);
    }
    if power < 0 {
        return Err(NumberError::Fraction);
    }
    let factor = u32::try_from(power).ok().and_then(|power| 10_u64.checked_pow(power));
    let significand = value_of(digits().take(significant))?;
    factor.and_then(|factor| factor.checked_mul(significand)).ok_or(NumberError::TooLarge)
}

/// Rounds the `digits` times ten to the `power` times `scale`.
fn round<'a>(
    digits: impl Iterator<Item = &'a u8>,
    mut power: i64,
    scale: u32,
) -> Result<u64, NumberError> {
    // Further digits would overflow the product, and are far too small to matter.
    const ENOUGH: u128 = 10_u128.pow(27);
    let mut significand = 0;
    for digit in digits {
        if significand < ENOUGH {
            significand = significand * 10 + u128::from(digit - b'0');
        } else {
            power += 1;
        }
    }
    let product = significand * u128::from(scale);
    let factor = u32::try_from(power.abs()).ok().and_then(|power| 10_u128.checked_pow(power));
    let rounded = if power < 0 {
        Some(factor.map_or(0, |factor| (product + factor / 2) / factor))
    } else {
        factor.and_then(|factor| factor.checked_mul(product))
    };
    rounded.and_then(|rounded| rounded.try_into().ok()).ok_or(NumberError::TooLarge)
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
