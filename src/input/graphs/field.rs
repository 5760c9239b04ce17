//! One cell of an edge, which is text from a file or a number from memory.
//!
//! The collector takes whatever becomes a [`Field`], so it is compiled separately for the bytes of
//! a file, and those pay nothing for numbers.

use crate::input::id::LEAST_INEXACT_FLOAT;
use crate::input::text::number::{Comma, NumberError, exact_number};

#[derive(Clone, Copy)]
pub enum Field<'a> {
    /// This is as the collector's syntax spells it. It is empty if the value is missing.
    Text(&'a [u8]),
    Number(Number),
}

#[derive(Clone, Copy)]
pub enum Number {
    Whole(i64),
    /// This has a fraction, or is too large to be exact. It is not NaN.
    Real(f64),
}

impl<'a> From<&'a [u8]> for Field<'a> {
    #[inline(always)]
    fn from(text: &'a [u8]) -> Self {
        Self::Text(text)
    }
}

impl Field<'_> {
    pub const MISSING: Self = Self::Text(b"");

    pub fn of_float(value: f64) -> Self {
        if value.is_nan() {
            Self::MISSING
        } else if value.fract() == 0.0 && value.abs() < LEAST_INEXACT_FLOAT as f64 {
            Self::Number(Number::Whole(value as i64))
        } else {
            Self::Number(Number::Real(value))
        }
    }

    /// Gives `read` the cell as a file would have it. This is for cells that are text by nature,
    /// such as labels and names, and for messages.
    #[inline(always)]
    pub fn with_text<T>(self, read: impl FnOnce(&[u8]) -> T) -> T {
        match self {
            Self::Text(text) => read(text),
            Self::Number(Number::Whole(value)) => {
                read(itoa::Buffer::new().format(value).as_bytes())
            }
            Self::Number(Number::Real(value)) => read(spell(value).as_bytes()),
        }
    }
}

/// An exponent shows that digits may have been lost.
fn spell(value: f64) -> String {
    if value.abs() < LEAST_INEXACT_FLOAT as f64 {
        value.to_string()
    } else {
        format!("{value:e}").replace('e', "e+")
    }
}

impl Number {
    /// As `whole_number` for text.
    #[inline]
    pub fn whole(self) -> Result<u64, NumberError> {
        match self {
            Self::Whole(value) => value.try_into().map_err(|_| NumberError::Negative),
            Self::Real(value) if value.is_infinite() => Err(NumberError::NotANumber),
            Self::Real(value) if value < 0.0 => Err(NumberError::Negative),
            Self::Real(value) if value < LEAST_INEXACT_FLOAT as f64 => Err(NumberError::Fraction),
            Self::Real(value) if value < u64::MAX as f64 => Ok(value as u64),
            Self::Real(_) => Err(NumberError::TooLarge),
        }
    }

    pub fn to_float(self) -> f64 {
        match self {
            Self::Whole(value) => value as f64,
            Self::Real(value) => value,
        }
    }

    /// As `Exact::scaled` for text.
    #[inline]
    pub fn scaled(self, scale: u32) -> Result<u64, NumberError> {
        match (self, self.whole()) {
            (Self::Real(value), Err(NumberError::Fraction)) => scaled_fraction(value, scale),
            (_, whole) => whole?.checked_mul(scale.into()).ok_or(NumberError::TooLarge),
        }
    }
}

/// A float stands for its shortest decimal, so that a frame and the file that it saves to give the
/// same table. The two differ in the last bit, which matters only next to a half: 0.145 times 100
/// is 14.5, and not the 14.499... of floats.
fn scaled_fraction(value: f64, scale: u32) -> Result<u64, NumberError> {
    let product = value * f64::from(scale);
    let is_next_to_half = (product.fract() - 0.5).abs() <= 4.0 * f64::EPSILON * product;
    if is_next_to_half {
        return exact_number(spell(value).as_bytes(), Some(Comma::Grouping))?.scaled(scale);
    }
    Ok(product.round() as u64)
}
