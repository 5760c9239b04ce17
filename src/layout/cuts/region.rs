//! Goes down the tree of regions.
//!
//! A region's *outline* says where its cut lies among its ranks, and which regions are its sides.

use core::ops::Range;

use super::record::Record;
use super::shape::CutShape;

/// The three parts of a region, in the order of their ranks.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Piece {
    Lower,
    Cut,
    Upper,
}

#[derive(Clone)]
pub(super) struct Region {
    #[cfg_attr(
        not(feature = "std"),
        allow(dead_code, reason = "only a search around a start asks")
    )]
    pub number: u32,
    pub record: Record,
    pub ranks: Range<u32>,
    pub cut: Range<u32>,
    /// The number of the lower side, which that of the upper side follows.
    lower_side: u32,
}

impl Region {
    pub fn top(shape: &CutShape, payload: &[u8]) -> Option<Self> {
        Self::read(shape, payload, 0, 0..shape.nodes)
    }

    /// One of the sides, unless it is empty. A side is smaller than its region even in a damaged
    /// table, so every way down ends.
    pub fn side(&self, shape: &CutShape, payload: &[u8], side: Piece) -> Option<Self> {
        let ranks = self.ranks_of(side);
        if side == Piece::Cut || ranks.is_empty() || ranks == self.ranks {
            return None;
        }
        let number = self.lower_side.checked_add((side == Piece::Upper).into())?;
        Self::read(shape, payload, number, ranks)
    }

    fn read(shape: &CutShape, payload: &[u8], number: u32, ranks: Range<u32>) -> Option<Self> {
        if number >= shape.regions {
            return None;
        }
        let outline = |index: u32| shape.word(payload, shape.outlines + 3 * number + index);
        let cut = outline(0)?..outline(1)?;
        if ![ranks.start, cut.start, cut.end, ranks.end].is_sorted() {
            return None;
        }
        Some(Self {
            number,
            record: Record::read(payload, number)?,
            ranks,
            cut,
            lower_side: outline(2)?,
        })
    }

    pub fn ranks_of(&self, piece: Piece) -> Range<u32> {
        match piece {
            Piece::Lower => self.ranks.start..self.cut.start,
            Piece::Cut => self.cut.clone(),
            Piece::Upper => self.cut.end..self.ranks.end,
        }
    }

    pub fn piece_with(&self, rank: u32) -> Piece {
        if rank < self.cut.start {
            Piece::Lower
        } else if rank < self.cut.end {
            Piece::Cut
        } else {
            Piece::Upper
        }
    }

    /// The ranks that meet those of a piece in this region, and not in a lower one.
    pub fn ranks_meeting(&self, piece: Piece) -> Range<u32> {
        match piece {
            Piece::Lower => self.cut.start..self.ranks.end,
            Piece::Cut => self.ranks.clone(),
            Piece::Upper => self.ranks.start..self.cut.end,
        }
    }
}
