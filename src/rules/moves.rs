//! One move and its cost.

use core::fmt;

use super::error::Cause;
use crate::limits;

/// One move of a set of [`Rules`](crate::Rules).
///
/// It displays as in a move list; the alternate form `{:#}` adds a cost other than 1.
///
/// ```
/// let rules = hideseek::Rules::new("/3:5", 0..=99)?;
/// let third = rules.moves()[0];
/// assert_eq!((third.apply(12), third.apply(13), third.cost()), (Some(4), None, 5));
/// assert_eq!(format!("{third} {third:#}"), "/3 /3:5");
/// # Ok::<(), hideseek::RulesError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) multiplier: u32,
    /// Above 1 only in a move that does nothing but divide.
    pub(crate) divisor: u32,
    pub(crate) addend: i32,
    pub(crate) cost: u32,
}

impl Move {
    pub(crate) const STAY: Self = Self { multiplier: 1, divisor: 1, addend: 0, cost: 0 };

    /// Where the move leads from `position`: `None` if it does not divide exactly or the result
    /// is no `u32`. The result may lie outside the range of the rules.
    #[inline]
    pub fn apply(self, position: u32) -> Option<u32> {
        if self.divisor > 1 {
            return position.is_multiple_of(self.divisor).then(|| position / self.divisor);
        }
        let product = i64::from(position) * i64::from(self.multiplier);
        u32::try_from(product + i64::from(self.addend)).ok()
    }

    /// What the move adds to the length of a route.
    pub const fn cost(self) -> u32 {
        self.cost
    }

    /// Checks numbers that come from a move list or a file.
    pub(crate) const fn checked(self) -> Result<Self, Cause> {
        let largest = limits::POSITION;
        if self.multiplier == 0 || self.divisor == 0 {
            Err(Cause::ByZero)
        } else if self.divisor > 1 && (self.multiplier > 1 || self.addend != 0) {
            Err(Cause::Malformed)
        } else if self.multiplier > largest
            || self.divisor > largest
            || self.addend.unsigned_abs() > largest
        {
            Err(Cause::NumberTooLarge)
        } else if self.cost > limits::COST {
            Err(Cause::CostTooHigh)
        } else {
            Ok(self)
        }
    }

    pub(crate) const fn same_effect(self, other: Self) -> bool {
        self.multiplier == other.multiplier
            && self.divisor == other.divisor
            && self.addend == other.addend
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.multiplier, self.divisor, self.addend) {
            (1, 1, addend) => write!(f, "{addend:+}")?,
            (1, divisor, _) => write!(f, "/{divisor}")?,
            (multiplier, _, 0) => write!(f, "*{multiplier}")?,
            (multiplier, _, addend) => write!(f, "*{multiplier}{addend:+}")?,
        }
        if f.alternate() && self.cost != 1 {
            write!(f, ":{}", self.cost)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({self:#})")
    }
}
