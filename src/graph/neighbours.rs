//! The moves as a graph: what comes after a position, and what comes before it.
//!
//! [`Graph`] hides whether the moves are written or listed. The next move, routes and the general
//! search go through it, and read the arithmetic of written moves only for their short cuts.

use core::fmt;

use super::gaps::Nodes;
use super::listing::Listing;
use super::listing::listed::ListedMove;
use super::naming::Naming;
use crate::pair::{End, Pair};
use crate::rules::moves::Effect;
use crate::rules::{Affine, Move, Rules};

/// Which way a search goes: along the moves from a start, or against them from a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forwards,
    #[cfg_attr(not(feature = "std"), allow(dead_code, reason = "the next move looks ahead"))]
    Backwards,
}

impl Direction {
    /// The direction of a search that begins at this end.
    #[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "only the generator asks"))]
    pub fn away_from(end: End) -> Self {
        match end {
            End::Start => Self::Forwards,
            End::Target => Self::Backwards,
        }
    }

    /// The end of a move at which a search in this direction takes it up.
    #[inline(always)]
    pub fn near_end(self) -> End {
        match self {
            Self::Forwards => End::Start,
            Self::Backwards => End::Target,
        }
    }

    /// The start and the target, when a search in this direction gets from `source` to `other`.
    #[inline(always)]
    pub fn pair<T>(self, source: T, other: T) -> Pair<T> {
        match self {
            Self::Forwards => Pair { start: source, target: other },
            Self::Backwards => Pair { start: other, target: source },
        }
    }
}

/// A position next to another, and the move that joins them.
#[derive(Clone, Copy)]
pub(crate) struct Neighbour {
    pub by: Move,
    pub position: u32,
}

/// Which ways the moves that cost nothing may lead.
#[derive(Clone, Copy)]
pub(crate) struct FreeMoves {
    pub may_rise: bool,
    pub may_fall: bool,
}

impl FreeMoves {
    /// A cycle must go both up and down.
    pub fn may_cycle(self) -> bool {
        self.may_rise && self.may_fall
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Graph<'a> {
    pub rules: &'a Rules,
    pub listing: Listing<'a>,
    /// With an index, the listing holds the numbers of nodes, and this turns them into positions.
    pub nodes: Option<Nodes<'a>>,
    pub naming: Naming<'a>,
}

impl<'a> Graph<'a> {
    pub fn new(rules: &'a Rules, listing: Listing<'a>) -> Self {
        Self { rules, listing, nodes: None, naming: Naming::default() }
    }

    /// Where each move from `position` leads or, backwards, where each move to it comes from.
    /// Moves that leave the range or stay in place are left out.
    #[inline]
    pub fn neighbours(
        self,
        direction: Direction,
        position: u32,
    ) -> impl Iterator<Item = Neighbour> {
        let written = self.rules.moves().iter().filter_map(move |&by| {
            let other = match direction {
                Direction::Forwards => by.apply(position)?,
                Direction::Backwards => undo(by.affine()?, position)?,
            };
            Some(Neighbour { by, position: other })
        });
        let all = written.chain(self.listed_neighbours(direction, position));
        all.filter(move |other| other.position != position && self.rules.contains(other.position))
    }

    #[inline]
    fn listed_neighbours(
        self,
        direction: Direction,
        position: u32,
    ) -> impl Iterator<Item = Neighbour> {
        let Self { listing, nodes, .. } = self;
        // No move has this end, which stands for a position in a gap.
        const GAP: u32 = u32::MAX;
        let own = nodes.map_or(position, |nodes| nodes.node_at(position).unwrap_or(GAP));
        listing.moves_at(direction.near_end(), own).map(move |listed| {
            let ListedMove { from, to, cost, name_offset } = listed;
            let far = direction.pair(from, to).target;
            let other = nodes.map_or(far, |nodes| nodes.position_of(far));
            let Pair { start: from, target: to } = direction.pair(position, other);
            let by = Move { effect: Effect::Listed { from, to, name_offset }, cost };
            Neighbour { by, position: other }
        })
    }

    /// The name of a listed move, if it has one.
    pub fn name(self, step: Move) -> Option<&'a str> {
        let Effect::Listed { name_offset, .. } = step.effect else { return None };
        self.listing.name(name_offset)
    }

    /// What a route calls a move.
    pub fn display_move(self, step: Move) -> impl fmt::Display + use<'a> {
        MoveName { step, own_name: self.name(step), naming: self.naming }
    }

    /// Whether moves that cost nothing may lead round a cycle. This takes constant time.
    pub fn may_have_free_cycle(self) -> bool {
        match self.rules.listed {
            Some(_) => self.listing.may_have_free_cycle(),
            None => self.free_moves().may_cycle(),
        }
    }

    /// To take constant time, this assumes the worst of listed moves without looking at them.
    pub fn free_moves(self) -> FreeMoves {
        let is_listed = self.rules.listed.is_some();
        let mut free = FreeMoves { may_rise: is_listed, may_fall: is_listed };
        let free_steps = self.rules.moves().iter().filter(|step| step.cost == 0);
        for Affine { multiplier, divisor, addend } in free_steps.filter_map(|step| step.affine()) {
            free.may_rise |= multiplier > 1 || addend > 0;
            free.may_fall |= divisor > 1 || addend < 0;
        }
        free
    }
}

/// The position from which a move leads to `position`, if there is one.
#[inline]
fn undo(Affine { multiplier, divisor, addend }: Affine, position: u32) -> Option<u32> {
    let product = u64::from(position).checked_add_signed(-addend)?;
    if multiplier == 1 {
        return product.checked_mul(divisor.into())?.try_into().ok();
    }
    let multiplier = u64::from(multiplier);
    if !product.is_multiple_of(multiplier) {
        return None;
    }
    (product / multiplier).try_into().ok()
}

struct MoveName<'a> {
    step: Move,
    own_name: Option<&'a str>,
    naming: Naming<'a>,
}

impl fmt::Display for MoveName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.own_name, self.step.effect) {
            (Some(name), _) => f.write_str(name),
            (None, Effect::Listed { from, to, .. }) => {
                write!(f, "{}->{}", self.naming.name(from), self.naming.name(to))
            }
            (None, _) => write!(f, "{}", self.step),
        }
    }
}
