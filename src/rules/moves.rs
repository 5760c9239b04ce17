//! One move and its cost.

use core::fmt;

use super::error::Flaw;
use crate::limits;

/// One move of a set of [`Rules`](crate::Rules).
///
/// It displays as in a move list; the alternate form `{:#}` adds a cost other than 1. A listed
/// move displays as `from->to`, and its table knows its name.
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
    pub(crate) effect: Effect,
    pub(crate) cost: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Effect {
    Affine(Affine),
    /// One edge of a table that lists its moves. `name` is an offset among the table's names.
    #[cfg_attr(not(feature = "std"), allow(dead_code, reason = "only routes read the list"))]
    Listed {
        from: u32,
        to: u32,
        name: u32,
    },
}

/// Takes `x` to `x * multiplier / divisor + addend`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Affine {
    pub multiplier: u32,
    /// Above 1 only in a move that does nothing but divide.
    pub divisor: u32,
    pub addend: i64,
}

impl Affine {
    pub const STAY: Self = Self { multiplier: 1, divisor: 1, addend: 0 };

    /// Checks numbers that come from a move list or a file.
    pub const fn costing(self, cost: u32) -> Result<Move, Flaw> {
        let largest = limits::POSITION;
        if self.multiplier == 0 || self.divisor == 0 {
            Err(Flaw::ByZero)
        } else if self.divisor > 1 && (self.multiplier > 1 || self.addend != 0) {
            Err(Flaw::Malformed)
        } else if self.multiplier > largest
            || self.divisor > largest
            || self.addend.unsigned_abs() > largest as u64
        {
            Err(Flaw::NumberTooLarge)
        } else if cost > limits::COST {
            Err(Flaw::CostTooHigh)
        } else {
            Ok(Move { effect: Effect::Affine(self), cost })
        }
    }
}

impl Move {
    pub(crate) const STAY: Self = Self { effect: Effect::Affine(Affine::STAY), cost: 0 };

    /// Where the move leads from `position`: `None` if it does not apply there or the result is
    /// no `u32`. The result may lie outside the range of the rules.
    #[inline]
    pub fn apply(self, position: u32) -> Option<u32> {
        match self.effect {
            Effect::Affine(Affine { multiplier, divisor: 1, addend }) => {
                let product = u64::from(position) * u64::from(multiplier);
                product.checked_add_signed(addend)?.try_into().ok()
            }
            Effect::Affine(Affine { divisor, .. }) => {
                position.is_multiple_of(divisor).then(|| position / divisor)
            }
            Effect::Listed { from, to, .. } => (position == from).then_some(to),
        }
    }

    /// What the move adds to the length of a route.
    pub const fn cost(self) -> u32 {
        self.cost
    }

    /// For the short cuts that only arithmetic allows.
    pub(crate) const fn affine(self) -> Option<Affine> {
        match self.effect {
            Effect::Affine(affine) => Some(affine),
            Effect::Listed { .. } => None,
        }
    }

    /// What the move multiplies or divides by, if that is above 1.
    pub(crate) const fn factor(self) -> Option<u32> {
        match self.affine() {
            Some(by) if by.multiplier * by.divisor > 1 => Some(by.multiplier * by.divisor),
            _ => None,
        }
    }

    pub(crate) const fn same_effect(self, other: Self) -> bool {
        matches!((self.affine(), other.affine()), (Some(a), Some(b))
            if a.multiplier == b.multiplier && a.divisor == b.divisor && a.addend == b.addend)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.effect {
            Effect::Affine(Affine { multiplier, divisor, addend }) => {
                match (multiplier, divisor, addend) {
                    (1, 1, _) => write!(f, "{addend:+}")?,
                    (1, _, _) => write!(f, "/{divisor}")?,
                    (_, _, 0) => write!(f, "*{multiplier}")?,
                    _ => write!(f, "*{multiplier}{addend:+}")?,
                }
            }
            Effect::Listed { from, to, .. } => write!(f, "{from}->{to}")?,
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
