//! Where the cells of each band lie, and the directory that finds them.

use crate::format::{Fields, Header, Payload};
use crate::kernel::vector::Vector;
use crate::layout::public::Layout;
use crate::layout::shared::floats::FLOAT_LIMIT;
use crate::limits;
use crate::rules::band::BandRules;

// The numbers by which a header names this layout, one for each `BandIndex`.
pub(crate) const DOUBLING: u32 = 1;
pub(crate) const DIRECTORY: u32 = 2;

/// The directory has two `u32` for each band: its product, and what to add to a target for its
/// cell.
pub(crate) const DIRECTORY_ENTRY_BYTES: u64 = 8;

/// How a lookup finds its band and its cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BandIndex {
    /// The table is folded and its products are the powers of two, so shifts find everything.
    Doubling,
    /// The cells are followed by a directory of the bands, and by the band of each ratio `k / n`.
    Directory,
}

#[derive(Clone, Copy)]
pub(crate) struct CellShape {
    pub rules: BandRules,
    pub index: BandIndex,
    /// The width of each of the two values in a cell.
    pub value_bits: u32,
    /// Targets that are equal modulo `P(s + 1)` share their cell of band `s`.
    pub folded: bool,
    /// Some value is all ones, which means "no route from this end".
    pub has_gaps: bool,
    pub bands: u32,
    /// The length of the list that gives the band for each `k / n`.
    pub ratios: u32,
    pub cells: u64,
}

impl CellShape {
    pub const fn from_header(header: &Header) -> Option<Self> {
        const MOST: u64 = 1 << 32;
        let rules = &header.rules;
        let index = if header.layout_number == DOUBLING {
            BandIndex::Doubling
        } else {
            BandIndex::Directory
        };
        let &[
            value_bits @ (8 | 16 | 32),
            folded @ ..=1,
            has_gaps @ ..=1,
            bands @ 1..MOST,
            ratios @ ..MOST,
            cells @ 1..MOST,
        ] = header.fields.as_slice()
        else {
            return None;
        };
        let fits_index = match index {
            BandIndex::Doubling => folded == 1 && ratios == 0,
            BandIndex::Directory => ratios > 0,
        };
        let Some(band_rules) = BandRules::of(rules) else { return None };
        if !fits_index || rules.max() >= FLOAT_LIMIT {
            return None;
        }
        Some(Self {
            rules: band_rules,
            index,
            value_bits: value_bits as u32,
            folded: folded == 1,
            has_gaps: has_gaps == 1,
            bands: bands as u32,
            ratios: ratios as u32,
            cells,
        })
    }

    pub const fn payload(&self) -> Payload {
        let Self { value_bits, folded, has_gaps, bands, ratios, cells, .. } = *self;
        Payload {
            layout_number: match self.index {
                BandIndex::Doubling => DOUBLING,
                BandIndex::Directory => DIRECTORY,
            },
            fields: Fields::of(&[
                value_bits as u64,
                folded as u64,
                has_gaps as u64,
                bands as u64,
                ratios as u64,
                cells,
            ]),
            bytes: self.payload_bytes(),
            size_limit: limits::BAND_TABLE_BYTES,
            holds_every_pair: true,
        }
    }

    pub const fn layout(&self) -> Layout {
        let Self { bands, folded, value_bits, .. } = *self;
        Layout::Band { bands, folded, value_bits, by_digits: false }
    }

    #[inline]
    pub const fn cell_bytes(&self) -> u64 {
        2 * self.value_bits as u64 / 8
    }

    #[inline]
    pub const fn directory_at(&self) -> u64 {
        (self.cells * self.cell_bytes()).next_multiple_of(DIRECTORY_ENTRY_BYTES)
    }

    /// The directory has one more entry than there are bands, so that each band has a next product.
    #[inline]
    pub const fn ratios_at(&self) -> u64 {
        self.directory_at() + (self.bands as u64 + 1) * DIRECTORY_ENTRY_BYTES
    }

    pub const fn payload_bytes(&self) -> u64 {
        match self.index {
            BandIndex::Doubling => self.cells * self.cell_bytes(),
            BandIndex::Directory => self.ratios_at() + self.ratios as u64 * size_of::<u16>() as u64,
        }
    }
}

/// The number of a cell in a doubling table. Band `s` has the `2^(s+1)` cells from `2^(s+1)` on,
/// one for each residue of the target. Bit `s` of the residue is flipped, because all targets of
/// the last band have that bit set, and so its cells can end with that of its highest target.
#[inline(always)]
pub(crate) fn doubling_cell<V: Vector>(band: V, target: V) -> V {
    let residue = target.and(band.splat(2).shl(band).sub(band.splat(1)));
    residue.xor(band.splat(3).shl(band))
}
