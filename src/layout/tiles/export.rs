//! The lookup in a tiled table, as C.

use super::shape::{GRID_SIDE, TileShape};
use crate::layout::shared::export::{BITS, CLookup, set_anchors, set_words};
use crate::layout::shared::template::Values;
use crate::part::Part;

impl CLookup for TileShape {
    fn templates(
        &self,
        part: Part,
        payload: &[u8],
        values: &mut Values<'_>,
    ) -> &'static [&'static str] {
        set_words(payload, values);
        set_anchors(part, values);
        values.list("first_bits", self.levels.map(|level| level.first_bit));
        values.list("item_bits", self.levels.map(|level| level.item_bits));
        values.list("tile_bits", self.levels.map(|level| level.tile_bits));
        values.list("cost_bits", self.value_bits);
        values.number("grid_width", self.part.range.len().div_ceil(GRID_SIDE));
        &[BITS, include_str!("lookup.h")]
    }
}
