//! Whole numbers, as people and their programs write them. Decimal digits are never rounded.

use super::fields::unquote;
use crate::rules::Rules;
use crate::stream::error::{Cause, Problem};

/// A field's value, if that is a position within the range.
pub(in crate::stream) fn position<'a>(field: &'a [u8], rules: &Rules) -> Result<u32, Problem<'a>> {
    let problem = |cause: Cause| Problem { cause, field: unquote(field) };
    let value = whole_number(field).map_err(problem)?;
    let position = u32::try_from(value).ok().filter(|&position| rules.contains(position));
    position.ok_or_else(|| problem(Cause::OutOfRange(value)))
}

/// Whether a field is written as a number, even one that is no position.
pub(super) fn is_numeric(field: &[u8]) -> bool {
    whole_number(field) != Err(Cause::NotANumber)
}

pub(super) fn whole_number(field: &[u8]) -> Result<u64, Cause> {
    let (is_negative, text) = take_sign(unquote(field));
    let (integer, rest) = take_digits(text);
    let value = if !integer.is_empty() && rest.is_empty() {
        value(integer.iter())
    } else if field.starts_with(b"\"") && is_grouped(text, b',') {
        let (integer, fraction) =
            text.split_at(text.iter().position(|&b| b == b'.').unwrap_or(text.len()));
        let digits: Vec<u8> = integer.iter().copied().filter(u8::is_ascii_digit).collect();
        decimal(&digits, fraction)
    } else if is_grouped(text, b',') || is_grouped(text, b'.') {
        Err(Cause::Ambiguous)
    } else {
        decimal(integer, rest)
    };
    match value {
        Ok(1..) | Err(Cause::Fraction | Cause::TooLarge) if is_negative => Err(Cause::Negative),
        _ => value,
    }
}

/// Whether `mark` could be grouping thousands, as in `100,000` or `1.500`.
fn is_grouped(text: &[u8], mark: u8) -> bool {
    let other_mark = if mark == b',' { b'.' } else { b',' };
    let integer = text.split(|&byte| byte == other_mark).next().unwrap_or_default();
    let mut groups = integer.split(|&byte| byte == mark);
    let is_digits = |group: &[u8]| group.iter().all(u8::is_ascii_digit);
    let leads =
        |group: &[u8]| matches!(group, [b'1'..=b'9', ..]) && group.len() <= 3 && is_digits(group);
    integer.contains(&mark)
        && groups.next().is_some_and(leads)
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// `rest` follows the integer digits: a fraction after a point or a comma, then an exponent.
fn decimal(integer: &[u8], rest: &[u8]) -> Result<u64, Cause> {
    let (fraction, rest) = match rest {
        [b'.' | b',', after @ ..] => take_digits(after),
        _ => (&[][..], rest),
    };
    let exponent = match rest {
        [] => 0,
        [b'e' | b'E', after @ ..] => exponent(after)?,
        _ => return Err(Cause::NotANumber),
    };
    let digits = || integer.iter().chain(fraction);
    if digits().next().is_none() {
        return Err(Cause::NotANumber);
    }
    let zeros = digits().rev().take_while(|&&digit| digit == b'0').count();
    let significant = integer.len() + fraction.len() - zeros;
    if significant == 0 {
        return Ok(0);
    }
    let power = exponent + integer.len() as i64 - significant as i64;
    if power < 0 {
        return Err(Cause::Fraction);
    }
    let scale = u32::try_from(power).ok().and_then(|power| 10_u64.checked_pow(power));
    let unscaled = value(digits().take(significant))?;
    scale.and_then(|scale| scale.checked_mul(unscaled)).ok_or(Cause::TooLarge)
}

fn exponent(text: &[u8]) -> Result<i64, Cause> {
    let (is_negative, text) = take_sign(text);
    let (digits @ [_, ..], []) = take_digits(text) else { return Err(Cause::NotANumber) };
    let size = value(digits.iter()).unwrap_or(u64::MAX).min(u32::MAX.into()) as i64;
    Ok(if is_negative { -size } else { size })
}

fn value<'a>(mut digits: impl Iterator<Item = &'a u8>) -> Result<u64, Cause> {
    let push = |value: u64, digit: &u8| value.checked_mul(10)?.checked_add((digit - b'0').into());
    digits.try_fold(0, push).ok_or(Cause::TooLarge)
}

fn take_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'+' | b'-'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

fn take_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}
