//! The lookup in a table of cuts, as C.

use super::shape::CutShape;
use crate::bytes::numbers::bit_length;
use crate::layout::shared::export::{BITS, CLookup, set_words};
use crate::layout::shared::template::Values;
use crate::part::Part;

impl CLookup for CutShape {
    fn templates(
        &self,
        _: Part,
        payload: &[u8],
        values: &mut Values<'_>,
    ) -> &'static [&'static str] {
        set_words(payload, values);
        values.number("regions", self.regions);
        values.number("slot_bits", bit_length(self.regions.into()));
        values.number("word_bits", 8 * self.word_bytes() as u64);
        values.number("addresses", self.addresses);
        values.number("minima", self.minima);
        &[BITS, include_str!("lookup.h")]
    }
}
