//! The lookup in a dense table, as C.

use super::shape::DenseShape;
use crate::layout::shared::export::{BITS, CLookup, set_anchors, set_words};
use crate::layout::shared::template::Values;
use crate::part::Part;

impl CLookup for DenseShape {
    fn templates(
        &self,
        part: Part,
        payload: &[u8],
        values: &mut Values<'_>,
    ) -> &'static [&'static str] {
        set_words(payload, values);
        set_anchors(part, values);
        values.number("value_bits", self.value_bits);
        &[BITS, include_str!("lookup.h")]
    }
}
