//! Reads the cost of an edge, and scales it.
//!
//! The mark in `1.500` or `1,500` may group thousands or begin decimals. Another cost of the same
//! file, such as `2.5`, *shows* which it does. If none shows it, a caller who gives a scale expects
//! decimals, and the mark that is usual for the file begins them. Any other such cost is refused.

use super::field::{Field, Number};
use crate::input::doubt::{Doubt, Message};
use crate::input::text::excerpt;
use crate::input::text::number::{Comma, NumberError, plain_number, scaled_number, whole_number};
use crate::input::text::quotes::unquote;
use crate::limits;

/// What is known about the marks within a file's numbers.
#[derive(Clone, Copy)]
pub struct Marks {
    usual: Comma,
    /// Whether a program wrote the file, so that a point always begins decimals.
    is_from_program: bool,
    shows_decimal_point: bool,
    shows_decimal_comma: bool,
    /// How the ambiguous costs so far have been read.
    relied_on: Option<Comma>,
}

impl Marks {
    pub const OF_PROGRAM: Self = Self { is_from_program: true, ..Self::of_sheet(Comma::Grouping) };

    pub const fn of_sheet(usual: Comma) -> Self {
        Self {
            usual,
            is_from_program: false,
            shows_decimal_point: false,
            shows_decimal_comma: false,
            relied_on: None,
        }
    }

    /// What a comma means, if the costs have shown it.
    pub fn comma(self) -> Option<Comma> {
        match (self.shows_decimal_point, self.shows_decimal_comma) {
            (true, false) => Some(Comma::Grouping),
            (false, true) => Some(Comma::Decimal),
            _ => None,
        }
    }

    /// Takes in what a cost shows, and returns it.
    pub fn learn(&mut self, cost: &[u8]) -> Option<Comma> {
        let mut marks = cost.iter().filter(|byte| b".,".contains(byte));
        let last = *marks.next_back()?;
        let shown = match marks.next_back() {
            // Only a mark that groups can occur twice.
            Some(&earlier) if earlier == last => as_decimal(if last == b'.' { b',' } else { b'.' }),
            None if whole_number(cost, None) == Err(NumberError::Ambiguous) => return None,
            _ => as_decimal(last),
        };
        self.shows_decimal_point |= shown == Comma::Grouping;
        self.shows_decimal_comma |= shown == Comma::Decimal;
        Some(shown)
    }

    /// The scaled value of digits with at most a point among them, unless that needs a closer look.
    #[inline]
    pub fn read_plain(&self, field: &[u8], scale: Option<u32>) -> Option<u32> {
        let cost = match plain_number(field) {
            Some(whole) => u64::from(whole) * u64::from(scale.unwrap_or(1)),
            None => self.read_with_point(field, scale)?,
        };
        (cost <= limits::COST.into()).then_some(cost as u32)
    }

    #[inline]
    fn read_with_point(&self, field: &[u8], scale: Option<u32>) -> Option<u64> {
        let point = field.iter().position(|&byte| byte == b'.')?;
        let decimals = &field[point + 1..];
        let could_group = decimals.len() == 3 && point <= 3 && field[0] != b'0';
        let is_settled = if could_group {
            self.relied_on == Some(Comma::Grouping)
        } else {
            self.shows_decimal_point
        };
        if !is_settled {
            return None;
        }
        let whole = u64::from(plain_number(&field[..point])?);
        let fraction = u64::from(plain_number(decimals)?);
        let unit = 10_u64.pow(decimals.len() as u32);
        match scale.map(u64::from) {
            None => (fraction == 0).then_some(whole),
            Some(scale) => {
                Some(whole * scale + (fraction * scale + unit / 2) / unit).filter(|&cost| cost > 0)
            }
        }
    }

    pub fn read(&mut self, field: &[u8], scale: Option<u32>) -> Result<u32, Message> {
        let cost = || in_message(field);
        let comma = self.comma_in(field, scale);
        let whole = whole_number(field, comma);
        if whole != Err(NumberError::NotANumber)
            && comma.zip(self.relied_on).is_some_and(|(now, before)| now != before)
        {
            return Err(format!(
                "{} uses its mark otherwise than those above; write plain digits",
                cost()
            )
            .into());
        }
        let number = scale.map_or(whole, |scale| scaled_number(field, comma, scale));
        match (number, scale) {
            (Err(NumberError::Ambiguous), None) if self.is_usual_decimal(field) => {
                Err(Doubt::Scale.saying(format!(
                    "{} is ambiguous: if its mark groups thousands, write plain digits; if it \
                     begins decimals, the costs need scaling",
                    cost()
                )))
            }
            _ => within_limit(number, whole == Ok(0), scale, cost),
        }
    }

    /// The same for a number from memory.
    #[inline]
    pub fn read_number(&mut self, number: Number, scale: Option<u32>) -> Result<u32, Message> {
        let whole = number.whole();
        // Any cost that is text in the same column is then read as if this had been written out.
        // Not every fraction shows what a point means: 1.125 does not.
        if whole == Err(NumberError::Fraction) && !self.shows_decimal_point {
            Field::Number(number).with_text(|written| self.comma_in(written, scale));
        }
        let scaled = scale.map_or(whole, |scale| number.scaled(scale));
        within_limit(scaled, whole == Ok(0), scale, || Field::Number(number).with_text(in_message))
    }

    /// What a comma means for this cost, if it has a mark and that is known.
    fn comma_in(&mut self, field: &[u8], scale: Option<u32>) -> Option<Comma> {
        let shown = self.learn(field);
        if shown.is_some() || whole_number(field, None) != Err(NumberError::Ambiguous) {
            return shown;
        }
        let is_program_point = self.is_from_program && field.contains(&b'.');
        let is_expected = scale.is_some() && self.is_usual_decimal(field);
        let settled = self.comma().or((is_program_point || is_expected).then_some(self.usual));
        self.relied_on = self.relied_on.or(settled);
        settled
    }

    /// Whether the one mark of a cost is the usual one for decimals, and nothing speaks against it.
    fn is_usual_decimal(self, field: &[u8]) -> bool {
        let mark = if field.contains(&b',') { b',' } else { b'.' };
        as_decimal(mark) == self.usual && !self.shows_decimal_point && !self.shows_decimal_comma
    }
}

fn in_message(field: &[u8]) -> String {
    format!("the cost {}", excerpt(unquote(field)))
}

/// Judges a cost that has been scaled. `is_free` says whether it was 0 before that.
#[inline]
fn within_limit(
    number: Result<u64, NumberError>,
    is_free: bool,
    scale: Option<u32>,
    cost: impl Fn() -> String,
) -> Result<u32, Message> {
    let limit = limits::COST;
    Err(match (number, scale) {
        (Ok(0), Some(scale)) if !is_free => Doubt::Scale.saying(format!(
            "{} times {scale} would be rounded to 0, so the scale must be larger",
            cost()
        )),
        (Ok(value), _) if value <= limit.into() => return Ok(value as u32),
        (Err(NumberError::Fraction), _) => {
            Doubt::Scale.saying(format!("{} is not a whole number", cost()))
        }
        (Err(NumberError::Ambiguous), _) => Message::from(format!(
            "{} is ambiguous: its mark may group thousands or begin decimals; write plain \
                 digits, or another number of decimals than three",
            cost()
        )),
        (Ok(_) | Err(NumberError::TooLarge), Some(scale)) => {
            format!("{} times {scale} is above the limit, {limit}", cost()).into()
        }
        _ => format!("{} is not a number from 0 to {limit}", cost()).into(),
    })
}

/// What a comma means where `mark` begins decimals.
fn as_decimal(mark: u8) -> Comma {
    if mark == b',' { Comma::Decimal } else { Comma::Grouping }
}

/// pgRouting writes a negative cost for a way that is closed.
#[inline]
pub fn is_negative(field: Field<'_>) -> bool {
    let whole = match field {
        Field::Text(text) => whole_number(text, Some(Comma::Grouping)),
        Field::Number(number) => number.whole(),
    };
    whole == Err(NumberError::Negative)
}
