//! The moves, as a proof reads them.
//!
//! A proof goes through every move once for each anchor, so it checks the listed ones and unpacks
//! them first. A *link* is a move that is turned to lead away from the anchor.

use std::collections::TryReserveError;

use super::report::VerifyError;
use crate::graph::cycles::has_free_cycle;
use crate::graph::listing::Listing;
use crate::graph::listing::listed::ListedMove;
use crate::graph::{Direction, Graph};
use crate::memory::{filled, with_room};
use crate::pair::{End, Pair};
use crate::rules::Rules;

/// Both ends are places, which count from the lowest position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link {
    pub near: u32,
    pub far: u32,
    pub cost: u32,
}

pub(super) struct Moves<'a> {
    /// These have the range in which the table is stored.
    pub rules: &'a Rules,
    /// The direction that leads away from an anchor.
    pub direction: Direction,
    pub may_have_free_cycle: bool,
    /// These are in order. Moves that stay in place are left out.
    pub listed: Vec<Link>,
    /// For each place, and one more, how many of those begin below it.
    listed_below: Vec<u32>,
}

impl<'a> Moves<'a> {
    /// The listing has passed [`check_listing`].
    pub fn new(
        rules: &'a Rules,
        listing: Listing<'_>,
        direction: Direction,
    ) -> Result<Self, TryReserveError> {
        let mut moves = Self {
            rules,
            direction,
            may_have_free_cycle: Graph::new(rules, Listing::EMPTY).free_moves().may_cycle(),
            listed: Vec::new(),
            listed_below: Vec::new(),
        };
        let Some(count) = rules.listed_moves() else { return Ok(moves) };
        moves.may_have_free_cycle = has_free_cycle(listing, rules.range())?;
        moves.listed = with_room(count)?;
        listing.for_each_move(|ListedMove { from, to, cost, .. }| {
            let Pair { start: near, target: far } =
                direction.pair(from, to).map(|position| position - rules.min());
            moves.listed.extend((near != far).then_some(Link { near, far, cost }));
        });
        moves.listed.sort_unstable();
        moves.listed_below = filled(0, rules.positions() + 1)?;
        for link in &moves.listed {
            moves.listed_below[link.near as usize + 1] += 1;
        }
        for place in 0..rules.positions() {
            moves.listed_below[place + 1] += moves.listed_below[place];
        }
        Ok(moves)
    }

    /// The links that begin at a place, whether their moves are written or listed.
    #[inline]
    pub fn links_from(&self, near: u32) -> impl Iterator<Item = Link> {
        let min = self.rules.min();
        let neighbours =
            Graph::new(self.rules, Listing::EMPTY).neighbours(self.direction, min + near);
        let written = neighbours.map(move |other| Link {
            near,
            far: other.position - min,
            cost: other.by.cost(),
        });
        let below =
            |place: u32| self.listed_below.get(place as usize).map_or(0, |&rank| rank as usize);
        written.chain(self.listed[below(near)..below(near + 1)].iter().copied())
    }
}

/// Checks that a listing is some set of moves, and says nothing of them that is untrue.
pub(super) fn check_listing(listing: Listing<'_>, rules: &Rules) -> Result<(), VerifyError> {
    match is_sound(listing, rules) {
        Ok(true) => Ok(()),
        Ok(false) => Err(VerifyError::DamagedMoves),
        Err(_) => Err(VerifyError::OutOfMemory),
    }
}

fn is_sound(listing: Listing<'_>, rules: &Rules) -> Result<bool, TryReserveError> {
    let highest_cost = rules.highest_cost();
    let fits_rules = |listed: ListedMove| {
        rules.contains(listed.from) && rules.contains(listed.to) && listed.cost <= highest_cost
    };
    let packed = match listing {
        Listing::Plain(plain) => return Ok(plain.is_in_order() && plain.moves().all(fits_rules)),
        Listing::Packed(packed) => packed,
    };
    if !packed.is_in_order() || !packed.moves(End::Start).all(fits_rules) {
        return Ok(false);
    }
    let sorted = |end: End| -> Result<Vec<ListedMove>, TryReserveError> {
        let mut moves = with_room(rules.listed_moves().unwrap_or(0))?;
        moves.extend(packed.moves(end));
        moves.sort_unstable();
        Ok(moves)
    };
    if packed.shape.has_order_by_end && sorted(End::Start)? != sorted(End::Target)? {
        return Ok(false);
    }
    Ok(packed.shape.has_free_cycle == has_free_cycle(listing, rules.range())?)
}
