//! Listed moves, as a file holds them.
//!
//! The *listing* is the moves and their names. Format version 2 has a `plain` one, and later ones
//! a `packed` one or none. In a table with an index of nodes, the ends of the moves are the numbers
//! of nodes. Each name follows a byte that gives its length.

#![allow(dead_code, reason = "only the generator writes a listing, and only the proof checks one")]

pub(crate) mod listed;
#[cfg(feature = "generate")]
pub(crate) mod pack;
pub(crate) mod packed;
pub(crate) mod plain;
#[cfg(feature = "generate")]
pub(crate) mod sort;

use core::ops::Range;

use crate::pair::End;
use crate::rules::Rules;
use listed::ListedMove;
use packed::{ListingRecord, Packed, PackedShape};
use plain::Plain;

#[derive(Clone, Copy)]
pub(crate) enum ListingShape {
    /// Written moves count as an empty listing of this kind.
    Plain,
    Packed(PackedShape),
    LeftOut,
}

impl ListingShape {
    /// `rules` have the range in which the moves are stored.
    pub const fn from_record(rules: &Rules, record: ListingRecord) -> Option<Self> {
        match (record, PackedShape::from_record(rules, record)) {
            (_, Some(shape)) => Some(Self::Packed(shape)),
            ([0, 0, 0, 0, 0], None) if rules.listed.is_some() => Some(Self::LeftOut),
            _ => None,
        }
    }

    /// Written moves have none.
    pub fn record(&self) -> Option<ListingRecord> {
        match self {
            Self::Plain => None,
            Self::Packed(shape) => Some(shape.record()),
            Self::LeftOut => Some([0; 5]),
        }
    }

    pub const fn bytes(&self, rules: &Rules) -> usize {
        match self {
            Self::Plain => plain::length(rules),
            Self::Packed(shape) => shape.bytes(),
            Self::LeftOut => 0,
        }
    }
}

/// A listing that is read in place. It may be damaged, so no number in it is trusted.
#[derive(Clone, Copy)]
pub(crate) enum Listing<'a> {
    Plain(Plain<'a>),
    Packed(Packed<'a>),
}

impl<'a> Listing<'a> {
    pub const EMPTY: Self = Self::Plain(Plain::EMPTY);

    /// `bytes` begins with the listing, and runs to the end of the file.
    #[inline]
    pub fn new(shape: &'a ListingShape, rules: &Rules, bytes: &'a [u8]) -> Self {
        match shape {
            ListingShape::Plain => Self::Plain(Plain::new(rules, bytes)),
            ListingShape::Packed(shape) => Self::Packed(Packed::new(shape, bytes)),
            ListingShape::LeftOut => Self::EMPTY,
        }
    }

    /// The moves that have `position` at this end. A packed listing has them by where they end only
    /// in a table whose routes need that.
    #[inline(always)]
    pub fn moves_at(self, end: End, position: u32) -> impl Iterator<Item = ListedMove> {
        let ranks: Range<usize> = match self {
            Self::Plain(plain) => plain.count_below(end, position)..usize::MAX,
            Self::Packed(packed) => packed.ranks_at(end, position),
        };
        ranks.map_while(
            #[inline(always)]
            move |rank| match self {
                Self::Plain(plain) => {
                    plain.get(end, rank).filter(|listed| listed.end(end) == position)
                }
                Self::Packed(packed) => packed.get(end, position, rank),
            },
        )
    }

    /// Calls `visit` with every move of a sound listing, in the order of where they begin.
    pub fn for_each_move(self, visit: impl FnMut(ListedMove)) {
        match self {
            Self::Plain(plain) => plain.moves().for_each(visit),
            Self::Packed(packed) => packed.moves(End::Start).for_each(visit),
        }
    }

    pub fn name(self, offset: u32) -> Option<&'a str> {
        let names = match self {
            Self::Plain(plain) => plain.names,
            Self::Packed(packed) => packed.names(),
        };
        let (&length, rest) = names.get(offset as usize..)?.split_first()?;
        str::from_utf8(rest.get(..length.into())?).ok()
    }

    /// Only a packed listing records that its free moves form no cycle.
    pub fn may_have_free_cycle(self) -> bool {
        match self {
            Self::Plain(_) => true,
            Self::Packed(packed) => packed.shape.has_free_cycle,
        }
    }
}
