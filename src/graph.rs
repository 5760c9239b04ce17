//! The puzzle as the search, the routes and the proof see it: what comes after a position, and
//! what comes before it.

use crate::rules::{Affine, Move, Rules};

/// Along the moves or against them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forwards,
    Backwards,
}

#[derive(Clone, Copy)]
pub(crate) struct Graph<'a> {
    pub rules: &'a Rules,
}

impl Graph<'_> {
    /// Each move from `position`, or backwards each move to it, with its other end. A move that
    /// leaves the range or stays in place is none.
    #[inline]
    pub fn neighbours(
        self,
        direction: Direction,
        position: u32,
    ) -> impl Iterator<Item = (Move, u32)> {
        let computed = self.rules.moves().iter().filter_map(move |&step| match direction {
            Direction::Forwards => Some((step, step.apply(position)?)),
            Direction::Backwards => Some((step, undo(step.affine()?, position)?)),
        });
        computed.filter(move |&(_, other)| other != position && self.rules.contains(other))
    }
}

/// The position from which a move leads to `position`.
#[inline]
fn undo(Affine { multiplier, divisor, addend }: Affine, position: u32) -> Option<u32> {
    let product = u64::from(position).checked_add_signed(-addend)?;
    if multiplier == 1 {
        return (product * u64::from(divisor)).try_into().ok();
    }
    let multiplier = u64::from(multiplier);
    product.is_multiple_of(multiplier).then(|| (product / multiplier).try_into().ok())?
}
