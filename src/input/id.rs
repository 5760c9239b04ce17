//! Reads an end that may be any 64-bit signed number.
//!
//! Spreadsheets and data frames turn long ids into floats, and an id that has lost a digit is that
//! of another node. So one that may have been through that is refused.

use super::doubt::Message;
use super::position::ambiguous;
use super::text::excerpt;
use super::text::number::{Comma, NumberError, exact_number};
use super::text::quotes::unquote;
use crate::limits;

/// From this size on, neighbouring ids are the same float.
pub const LEAST_INEXACT_FLOAT: u64 = 1 << f64::MANTISSA_DIGITS;

#[inline]
pub fn id(field: &[u8], comma: Option<Comma>) -> Result<i64, Message> {
    let plain = str::from_utf8(field).ok().and_then(|text| text.parse().ok());
    plain.map_or_else(|| unusual_id(field, comma), Ok)
}

#[inline(never)]
fn unusual_id(field: &[u8], comma: Option<Comma>) -> Result<i64, Message> {
    let shown = || excerpt(unquote(field));
    let refuse = |error: NumberError| {
        Message::from(match error {
            NumberError::Fraction => format!("{} is a fraction, not a whole number", shown()),
            NumberError::TooLarge => {
                format!("{} is too large for an id, which has 64 bits", shown())
            }
            _ => format!("{} is not a number", shown()),
        })
    };
    let number = match exact_number(field, comma) {
        Err(NumberError::Ambiguous) => return Err(ambiguous(&shown())),
        number => number.map_err(refuse)?,
    };
    let magnitude = number.magnitude().map_err(refuse)?;
    let signed = i128::from(magnitude) * if number.is_negative { -1 } else { 1 };
    let id = signed.try_into().map_err(|_| refuse(NumberError::TooLarge))?;
    let decimal_mark = if comma == Some(Comma::Decimal) { b',' } else { b'.' };
    let is_float = field.iter().any(|&byte| [decimal_mark, b'e', b'E'].contains(&byte));
    // R writes a round position such as 100000 as `1e+05`.
    if (number.omits_digits && magnitude > limits::POSITION.into())
        || (is_float && magnitude >= LEAST_INEXACT_FLOAT)
    {
        return Err(may_be_rounded(&shown()));
    }
    Ok(id)
}

pub fn may_be_rounded(shown: &str) -> Message {
    let advice = "keep the ids as integers, and write each in full";
    format!("the id {shown} may have been rounded as a float; {advice}").into()
}
