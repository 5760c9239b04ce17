//! Rules that have bands, which are those made of `+1`, `-1` and multipliers.
//!
//! List the *products* of the multipliers in order, `P(0) = 1 < P(1) < ...`. *Band* `s` of target
//! `k` holds the starts `n` with `P(s) <= k / n < P(s + 1)`. Its *cell* has the distances to `k`
//! from the band's two ends, its highest and its lowest start. Any other start in the band *walks*
//! to one of those, by steps of one. `docs/how-it-works.md` shows why that is exact.
//!
//! Rules that divide are *reversed*: their table is that of the opposite moves, with start and
//! target swapped.

use super::{Affine, Rules};
use crate::pair::Pair;

/// One value for each end of a band.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct BandEnds<T> {
    pub high: T,
    pub low: T,
}

/// Rules that have bands, seen so that they multiply.
#[derive(Clone, Copy)]
pub(crate) struct BandRules {
    /// The rules divide. The table is for the opposite moves, so a lookup swaps its two ends.
    pub reversed: bool,
    /// The cost of a step up, after any reversal.
    pub up: Option<u32>,
    /// The cost of a step down, after any reversal.
    pub down: Option<u32>,
    /// The lowest position that a multiplication changes, which is the lowest above 0.
    pub lowest: u32,
}

impl BandRules {
    /// Gives `None` for rules that have no bands.
    pub const fn of(rules: &Rules) -> Option<Self> {
        let mut up = None;
        let mut down = None;
        let mut multiplies = false;
        let mut divides = false;
        let mut moves = rules.moves();
        while let [step, rest @ ..] = moves {
            let Some(Affine { multiplier, divisor, addend }) = step.affine() else { return None };
            match (multiplier, divisor, addend) {
                (1, 1, 0) => {}
                (1, 1, 1) => up = Some(step.cost),
                (1, 1, -1) => down = Some(step.cost),
                (_, 1, 0) => multiplies = true,
                (1, _, 0) => divides = true,
                _ => return None,
            }
            moves = rest;
        }
        if (up.is_none() && down.is_none()) || (multiplies && divides) {
            return None;
        }
        if divides {
            core::mem::swap(&mut up, &mut down);
        }
        let lowest = if rules.min() == 0 { 1 } else { rules.min() };
        Some(Self { reversed: divides, up, down, lowest })
    }

    /// Turns a pair of the real rules into that of the rules as they multiply, or back again.
    #[inline(always)]
    pub const fn orient<T: Copy>(&self, pair: Pair<T>) -> Pair<T> {
        if self.reversed { pair.swapped() } else { pair }
    }
}
