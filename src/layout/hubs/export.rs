//! The lookup in a table of hubs, as C.

use super::shape::HubShape;
use crate::layout::shared::export::{BITS, CLookup, set_words};
use crate::layout::shared::template::Values;
use crate::part::Part;

impl CLookup for HubShape {
    fn templates(
        &self,
        _: Part,
        payload: &[u8],
        values: &mut Values<'_>,
    ) -> &'static [&'static str] {
        set_words(payload, values);
        values.number("directions", self.directions);
        values.number("block_bits", self.entry_widths.block);
        values.number("rows_bits", self.entry_widths.rows);
        values.number("offset_bits", self.entry_widths.offset);
        values.number("unit", self.unit);
        values.number("value_bits", 8 * self.value_bytes);
        values.number("key_bits", 8 * self.items.key_bytes() as u64);
        values.number("row_bits", 8 * self.items.row_bytes() as u64);
        values.number("distance_bits", self.items.distance_bits);
        &[BITS, include_str!("lookup.h")]
    }
}
