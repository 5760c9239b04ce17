//! Reads the cost of an edge, and holds it to the limit.
//!
//! With a scale, each cost is multiplied and rounded at once. Without one, a cost that has a
//! fraction keeps it until all the costs are known, since those decide the decimals.

use super::field::{Field, Number};
use super::marks::{Marks, in_message};
use super::reading::Reading;
use crate::graph::edges::rounding::{nearest, power_of_ten, rounding_of};
use crate::graph::edges::{Edge, EdgeError, Edges};
use crate::input::doubt::{Doubt, Message};
use crate::input::text::number::{Comma, NumberError, plain_number, whole_number};
use crate::limits;
use crate::units::Decimal;

/// A cost, after any scaling.
#[derive(Clone, Copy)]
pub enum Cost {
    Whole(u32),
    Fraction(f64),
}

impl Cost {
    /// Adds a move that has this cost.
    #[inline(always)]
    pub fn add_move(self, edges: &mut Edges, from: u32, edge: Edge<'_>) -> Result<(), EdgeError> {
        match self {
            Self::Whole(cost) => edges.add(from, edge.cost(cost)),
            Self::Fraction(cost) => {
                edges.add(from, edge)?;
                edges.set_exact_cost(edges.moves().len() - 1, cost)
            }
        }
    }
}

pub struct Costs {
    pub marks: Marks,
    scale: Option<u32>,
    decimals: Option<u32>,
    /// The highest cost, after any scaling, that is within the limit with those decimals.
    pub highest: f64,
    /// The most by which scaling has rounded a cost.
    rounding: u32,
}

impl Costs {
    /// At most one of the two is given.
    pub fn new(scale: Option<u32>, decimals: Option<u32>) -> Self {
        let highest = f64::from(limits::COST) / power_of_ten(decimals.unwrap_or(0));
        Self { marks: Marks::OF_PROGRAM, scale, decimals, highest, rounding: 0 }
    }

    #[inline(always)]
    pub fn read(&mut self, field: Field<'_>) -> Result<Cost, Message> {
        let whole = match field {
            Field::Text(text) => plain_number(text),
            Field::Number(Number::Whole(whole)) => whole.try_into().ok(),
            Field::Number(Number::Real(_)) => None,
        };
        match whole.and_then(|whole: u32| whole.checked_mul(self.scale.unwrap_or(1))) {
            Some(cost) if f64::from(cost) <= self.highest => Ok(Cost::Whole(cost)),
            _ => self.read_any(field),
        }
    }

    #[inline(never)]
    fn read_any(&mut self, field: Field<'_>) -> Result<Cost, Message> {
        let shown = || field.with_text(in_message);
        match field {
            Field::Text(text) => match self.marks.read(text)? {
                Some(number) if !number.is_below_zero() => {
                    self.keep(number.to_float(), |scale| number.scaled(scale).ok(), shown)
                }
                _ => Err(no_cost(&shown())),
            },
            Field::Number(number) => {
                if number.whole() == Err(NumberError::Fraction) {
                    self.marks.learn_from_memory(field);
                }
                self.keep(number.to_float(), |scale| number.scaled(scale).ok(), shown)
            }
        }
    }

    /// The same for a cost that was worked out. `shown` says what it is, for a message.
    pub fn of_float(&mut self, value: f64, shown: impl Fn() -> String) -> Result<Cost, Message> {
        self.keep(value, |scale| Some(nearest(value * f64::from(scale)) as u64), shown)
    }

    /// `scaled` gives the value times a scale, rounded, unless that is too large for any integer.
    #[inline(always)]
    fn keep(
        &mut self,
        value: f64,
        scaled: impl Fn(u32) -> Option<u64>,
        shown: impl Fn() -> String,
    ) -> Result<Cost, Message> {
        let limit = limits::COST;
        if !value.is_finite() || value < 0.0 {
            return Err(no_cost(&shown()));
        }
        let Some(scale) = self.scale else {
            return match self.decimals {
                _ if value <= self.highest && value.fract() == 0.0 => Ok(Cost::Whole(value as u32)),
                _ if value <= self.highest => Ok(Cost::Fraction(value)),
                None | Some(0) => Err(no_cost(&shown())),
                Some(decimals) => {
                    let limit = Decimal::new(limit.into(), decimals);
                    Err(format!("{} is above the limit for so many decimals, {limit}", shown())
                        .into())
                }
            };
        };
        match scaled(scale) {
            Some(0) if value > 0.0 => Err(Doubt::Scale.saying(format!(
                "{} times {scale} would be rounded to 0, so the scale must be larger",
                shown()
            ))),
            Some(cost) if cost <= limit.into() => {
                let rounding = rounding_of(value * f64::from(scale), cost as u32);
                self.rounding = self.rounding.max(rounding);
                Ok(Cost::Whole(cost as u32))
            }
            _ => Err(format!("{} times {scale} is above the limit, {limit}", shown()).into()),
        }
    }

    /// Makes all the costs whole, and says how in the reading.
    pub fn finish(&self, edges: &mut Edges, reading: &mut Reading) -> Result<(), EdgeError> {
        edges.units.scale = self.scale.unwrap_or(1);
        edges.units.rounding = self.rounding;
        edges.choose_decimals(self.decimals)?;
        reading.scale = self.scale;
        reading.decimals = edges.units.decimals;
        reading.rounding = edges.units.largest_rounding();
        Ok(())
    }
}

fn no_cost(shown: &str) -> Message {
    format!("{shown} is not a number from 0 to {}", limits::COST).into()
}

/// pgRouting writes a negative cost for a way that is closed.
#[inline]
pub fn is_negative(field: Field<'_>) -> bool {
    let whole = match field {
        Field::Text(b"-1") => return true,
        Field::Text(text) => whole_number(text, Some(Comma::Grouping)),
        Field::Number(number) => number.whole(),
    };
    whole == Err(NumberError::Negative)
}
