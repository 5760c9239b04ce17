//! Reads one end of a pair, and words what is wrong with it.
//!
//! Each message names the range, since a person who gave a bad value needs to know the good ones.

use super::doubt::{Doubt, Message};
use super::text::excerpt;
use super::text::number::{Comma, NumberError, whole_number};
use super::text::quotes::unquote;
use crate::limits;
use crate::span::Span;

/// A field's value, if that could be a position in any table. `range` is only for the message.
pub fn position(field: &[u8], comma: Option<Comma>, range: Span) -> Result<u32, Message> {
    let error = match whole_number(field, comma) {
        Ok(value) if value <= limits::POSITION.into() => return Ok(value as u32),
        Ok(value) => return Err(outside_range(value, range)),
        Err(error) => error,
    };
    let field = excerpt(unquote(field));
    let range = range.range();
    let text = match error {
        NumberError::NotANumber => format!("{field} is not a number in the range {range:?}"),
        NumberError::Negative => format!("{field} is negative, outside the range {range:?}"),
        NumberError::Fraction => format!("{field} is a fraction, not a whole number in {range:?}"),
        NumberError::TooLarge => {
            format!("{field} is too large for any integer; the range is {range:?}")
        }
        NumberError::Ambiguous => return Err(ambiguous(&field)),
    };
    Err(text.into())
}

pub fn outside_range(value: u64, range: Span) -> Message {
    format!("{value} is outside the range {:?}", range.range()).into()
}

pub fn ambiguous(shown: &str) -> Message {
    Doubt::AmbiguousMark.saying(format!(
        "{shown} is ambiguous: its mark may group thousands or begin decimals; write plain digits"
    ))
}
