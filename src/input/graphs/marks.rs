//! Works out what the points and commas within the costs of a file mean.
//!
//! The mark in `1.500` or `1,500` may group thousands or begin decimals. Another cost of the same
//! file, such as `2.5`, *shows* which it does. Until one does, the mark that is usual for the file
//! is taken to begin decimals. If none ever does, the file is refused, unless the caller has said
//! that the costs have fractions. Any other such cost is refused at once.

use super::field::Field;
use crate::input::doubt::Message;
use crate::input::text::exact::Exact;
use crate::input::text::excerpt;
use crate::input::text::number::{Comma, NumberError, exact_number, whole_number};
use crate::input::text::quotes::unquote;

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

    /// The value of any cost, or `None` if it is no number.
    #[inline]
    pub fn read(&mut self, field: &[u8]) -> Result<Option<Exact>, Message> {
        match self.read_with_point(field) {
            Some(number) => Ok(Some(number)),
            None => self.read_unusual(field),
        }
    }

    /// Reads digits with a point among them, unless that needs a closer look.
    #[inline]
    fn read_with_point(&self, field: &[u8]) -> Option<Exact> {
        let point = field.iter().position(|byte| !byte.is_ascii_digit())?;
        let (integer, [b'.', decimals @ ..]) = field.split_at(point) else { return None };
        let could_group = decimals.len() == 3 && point <= 3 && field[0] != b'0';
        let is_settled = if could_group {
            self.relied_on == Some(Comma::Grouping)
        } else {
            self.shows_decimal_point && self.relied_on != Some(Comma::Decimal)
        };
        let is_plain = point > 0 && decimals.iter().all(u8::is_ascii_digit);
        (is_settled && is_plain).then(|| Exact::of_digits(integer, decimals, 0))
    }

    #[inline(never)]
    fn read_unusual(&mut self, field: &[u8]) -> Result<Option<Exact>, Message> {
        let comma = self.comma_in(field);
        let is_contrary = comma.zip(self.relied_on).is_some_and(|(now, before)| now != before);
        let cause = match exact_number(field, comma) {
            Err(NumberError::Ambiguous) => {
                "is ambiguous: its mark may group thousands or begin decimals; write plain digits, \
                 or another number of decimals than three"
            }
            Err(_) => return Ok(None),
            Ok(_) if is_contrary => "uses its mark otherwise than those above; write plain digits",
            Ok(number) => return Ok(Some(number)),
        };
        Err(format!("{} {cause}", in_message(field)).into())
    }

    /// Any cost that is text in the same column is read as if this fraction had been written out.
    /// Not every fraction shows what a point means: 1.125 does not.
    #[inline]
    pub fn learn_from_memory(&mut self, fraction: Field<'_>) {
        if !self.shows_decimal_point {
            fraction.with_text(|written| self.comma_in(written));
        }
    }

    /// What a comma means for this cost, if it has a mark and that is known.
    fn comma_in(&mut self, field: &[u8]) -> Option<Comma> {
        let shown = self.learn(field);
        if shown.is_some() || whole_number(field, None) != Err(NumberError::Ambiguous) {
            return shown;
        }
        let is_program_point = self.is_from_program && field.contains(&b'.');
        let is_expected = is_program_point || self.is_usual_decimal(field);
        let settled = self.comma().or(is_expected.then_some(self.usual));
        self.relied_on = self.relied_on.or(settled);
        settled
    }

    /// Whether the one mark of a cost is the usual one for decimals, and nothing speaks against it.
    fn is_usual_decimal(self, field: &[u8]) -> bool {
        let mark = if field.contains(&b',') { b',' } else { b'.' };
        as_decimal(mark) == self.usual && self.shows_nothing()
    }

    fn shows_nothing(self) -> bool {
        !self.shows_decimal_point && !self.shows_decimal_comma
    }

    /// Whether a cost has been read as a decimal only because its mark is the usual one.
    #[inline]
    pub fn has_assumed(self) -> bool {
        self.relied_on.is_some() && self.shows_nothing()
    }
}

pub fn in_message(cost: &[u8]) -> String {
    format!("the cost {}", excerpt(unquote(cost)))
}

/// What a comma means where `mark` begins decimals.
fn as_decimal(mark: u8) -> Comma {
    if mark == b',' { Comma::Decimal } else { Comma::Grouping }
}
