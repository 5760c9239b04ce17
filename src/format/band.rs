//! The band layout: two distances for each target and each band of starts.
//!
//! With the products of the multipliers in order, `P(0) = 1 < P(1) < ...`, band `s` of target `k`
//! holds the starts `n` with `P(s) <= k / n < P(s + 1)`. Its cell has the distances to `k` from its
//! highest and its lowest start. `docs/how-it-works.md` shows why these two are enough.

use crate::kernel::vector::Vector;
use crate::rules::{Affine, Rules};

/// A directory entry: a band's product, then the base of its row, as `u32`.
pub(crate) const ENTRY_BYTES: u64 = 8;

/// Above every position of a table with cells. Its lookup computes with `f32`, exact up to here.
pub(crate) const PAST_THE_RANGE: u32 = 1 << 24;

/// Rules that have bands, seen so that they multiply.
#[derive(Clone, Copy)]
pub(crate) struct BandRules {
    /// The rules divide. The table is for the opposite moves, so a lookup swaps its two ends.
    pub reversed: bool,
    /// The cost of a step up, after any reversal.
    pub up: Option<u32>,
    /// The cost of a step down, after any reversal.
    pub down: Option<u32>,
    /// The lowest position that multiplying moves.
    pub lowest: u32,
}

impl BandRules {
    pub const fn of(rules: &Rules) -> Option<Self> {
        let (mut up, mut down, mut multiplies, mut divides) = (None, None, false, false);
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
            (up, down) = (down, up);
        }
        let lowest = if rules.min() == 0 { 1 } else { rules.min() };
        Some(Self { reversed: divides, up, down, lowest })
    }
}

/// How a lookup finds its band and its cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BandIndex {
    /// Folded, with powers of two as products: shifts find everything.
    Doubling,
    /// Any products: the cells are followed by a directory of the bands and the band of each ratio.
    Directory,
}

#[derive(Clone, Copy)]
pub(crate) struct BandShape {
    pub rules: BandRules,
    pub index: BandIndex,
    /// The width of each of the two values in a cell.
    pub value_bits: u32,
    /// Targets that are equal modulo `P(s + 1)` share their cell of band `s`.
    pub folded: bool,
    /// Some value is all ones, which means "no route from this end".
    pub gaps: bool,
    pub bands: u32,
    /// The length of the list that gives the band for each `k / n`.
    pub ratios: u32,
    pub cells: u64,
}

impl BandShape {
    pub const fn from_fields(rules: &Rules, index: BandIndex, fields: &[u64]) -> Option<Self> {
        const MOST: u64 = 1 << 32;
        let &[
            bits @ (8 | 16 | 32),
            folded @ ..=1,
            gaps @ ..=1,
            bands @ 1..MOST,
            ratios @ ..MOST,
            cells @ 1..MOST,
        ] = fields
        else {
            return None;
        };
        let fits_index = match index {
            BandIndex::Doubling => folded == 1 && ratios == 0,
            BandIndex::Directory => ratios > 0,
        };
        match BandRules::of(rules) {
            Some(band_rules) if fits_index && rules.max() < PAST_THE_RANGE => Some(Self {
                rules: band_rules,
                index,
                value_bits: bits as u32,
                folded: folded == 1,
                gaps: gaps == 1,
                bands: bands as u32,
                ratios: ratios as u32,
                cells,
            }),
            _ => None,
        }
    }

    #[inline]
    pub const fn cell_bytes(&self) -> u64 {
        self.value_bits as u64 / 4
    }

    #[inline]
    pub const fn directory_at(&self) -> u64 {
        (self.cells * self.cell_bytes()).next_multiple_of(ENTRY_BYTES)
    }

    /// One more entry than there are bands comes first, so that each band has a next product.
    #[inline]
    pub const fn ratios_at(&self) -> u64 {
        self.directory_at() + (self.bands as u64 + 1) * ENTRY_BYTES
    }

    pub const fn payload_bytes(&self) -> u64 {
        match self.index {
            BandIndex::Doubling => self.cells * self.cell_bytes(),
            BandIndex::Directory => self.ratios_at() + self.ratios as u64 * size_of::<u16>() as u64,
        }
    }
}

/// The cell of a doubling table. Band `s` has the `2^(s+1)` cells from `2^(s+1)` on, one for each
/// residue. Bit `s` of the residue is flipped: the last band's targets all have it set, so its row
/// can end with its last target.
#[inline(always)]
pub(crate) fn doubling_cell<V: Vector>(band: V, target: V) -> V {
    let residue = target.and(band.splat(2).shl(band).sub(band.splat(1)));
    residue.xor(band.splat(3).shl(band))
}
