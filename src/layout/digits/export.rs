//! The lookup in a table by digits, as C.

use super::shape::{DigitShape, Matrix};
use crate::bytes::UNREACHABLE;
use crate::bytes::numbers::all_ones;
use crate::layout::shared::export::{CLookup, WALK, set_walks};
use crate::layout::shared::template::Values;
use crate::part::Part;

impl CLookup for DigitShape {
    fn templates(
        &self,
        part: Part,
        payload: &[u8],
        values: &mut Values<'_>,
    ) -> &'static [&'static str] {
        set_walks(&self.rules, values);
        let gap = all_ones(self.value_bits);
        let matrices =
            (0..self.base + self.chunk_values()).map(|number| self.matrix(payload, number));
        let entries: Vec<u32> =
            matrices.flat_map(Matrix::entries).map(|entry| entry.min(gap)).collect();
        values.narrow_list("entries", "entry_type", &entries);
        // Without a gap, the compiler can drop the check for one.
        values.number("gap", if entries.contains(&gap) { gap } else { UNREACHABLE });

        let last_band = self.bands - 1;
        let chunks = last_band.div_ceil(self.chunk_digits);
        values.list("powers", (0..self.bands).map(|band| self.base.pow(band)));
        values.number("base", self.base);
        values.number("chunk_values", self.chunk_values());
        values.number("last_band", last_band);
        values.text("chunks", chunks);
        values.number("padding", self.base.pow(chunks * self.chunk_digits - last_band));
        values.number("multiply", self.multiply_cost.unwrap_or(UNREACHABLE));
        let max = part.range.last;
        values.number("last_multiple", max - max % self.base);
        &[WALK, include_str!("lookup.h")]
    }
}
