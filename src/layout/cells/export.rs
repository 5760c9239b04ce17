//! The lookup in a table of cells, as C.

use super::shape::{BandIndex, CellShape};
use crate::layout::shared::export::{BITS, CLookup, WALK, set_walks, set_words};
use crate::layout::shared::template::Values;
use crate::part::Part;

impl CLookup for CellShape {
    fn templates(
        &self,
        _: Part,
        payload: &[u8],
        values: &mut Values<'_>,
    ) -> &'static [&'static str] {
        const CELL: &str = include_str!("cell.h");
        set_words(payload, values);
        set_walks(&self.rules, values);
        values.number("value_bits", self.value_bits);
        values.number("lowest_above_zero", self.rules.lowest);
        values.number("directory_at", 8 * self.directory_at());
        values.number("ratios_at", 8 * self.ratios_at());
        values.number("last_ratio", self.ratios.saturating_sub(1));
        values.flag("is_folded", self.folded);
        match self.index {
            BandIndex::Doubling => &[BITS, WALK, CELL, include_str!("doubling.h")],
            BandIndex::Directory => &[BITS, WALK, CELL, include_str!("directory.h")],
        }
    }
}
