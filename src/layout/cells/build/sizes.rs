//! The shape of a band table of cells, and so its size, before any cell is searched for.
//!
//! The cells of one band lie together. Within them, a cell is found by its *key*, which is the
//! target, or in a folded table the target modulo the band's period.

use crate::bytes::numbers::whole_byte_bits;
use crate::format::Payload;
use crate::layout::cells::shape::{BandIndex, CellShape, doubling_cell};
use crate::rules::Rules;
use crate::rules::band::BandRules;
use crate::search::band::bands::Bands;
use crate::span::Span;

/// The largest payload that a table can need, if no distance is above `longest`.
pub(crate) fn largest_payload(rules: &Rules, band_rules: BandRules, longest: u32) -> Payload {
    Bands::new(rules, band_rules).shape(whole_byte_bits(longest), false).payload()
}

impl Bands {
    /// Folds if that is allowed and saves space. Cells repeat only with a single multiplier.
    pub fn shape(&self, value_bits: u32, may_fold: bool) -> CellShape {
        let unfolded = self.directory_shape(value_bits, false);
        let folded = match self.multipliers[..] {
            [only] if may_fold && only.factor == 2 => self.doubling_shape(value_bits),
            [_] if may_fold => self.directory_shape(value_bits, true),
            _ => return unfolded,
        };
        if folded.payload_bytes() < unfolded.payload_bytes() { folded } else { unfolded }
    }

    /// The keys that a band has cells for, in a table with a directory.
    pub fn keys(&self, band: usize, folded: bool) -> Span {
        if folded && self.period(band) <= self.range.last {
            Span { first: 0, last: self.period(band) - 1 }
        } else {
            Span { first: self.first_target(band), last: self.range.last }
        }
    }

    fn directory_shape(&self, value_bits: u32, folded: bool) -> CellShape {
        CellShape {
            rules: self.rules,
            index: BandIndex::Directory,
            value_bits,
            folded,
            has_gaps: false,
            bands: self.count() as u32,
            ratios: self.products[self.count() - 1] + 1,
            cells: (0..self.count()).map(|band| self.keys(band, folded).len()).sum(),
        }
    }

    fn doubling_shape(&self, value_bits: u32) -> CellShape {
        let last_band = self.count() - 1;
        let period = self.period(last_band);
        let max = self.range.last;
        let ends_early = last_band > 0 && max < period;
        let cells = if ends_early { doubling_cell(last_band as u32, max) + 1 } else { 2 * period };
        let with_directory = self.directory_shape(value_bits, true);
        CellShape { index: BandIndex::Doubling, ratios: 0, cells: cells.into(), ..with_directory }
    }
}
