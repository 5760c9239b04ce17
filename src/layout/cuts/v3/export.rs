//! The lookup in a table of packed cuts, as C.

use super::shape::PackedCutShape;
use crate::layout::shared::export::{BITS, CLookup, set_words};
use crate::layout::shared::template::Values;
use crate::part::Part;

impl CLookup for PackedCutShape {
    fn templates(
        &self,
        _: Part,
        payload: &[u8],
        values: &mut Values<'_>,
    ) -> &'static [&'static str] {
        set_words(payload, values);
        values.number("regions", self.regions);
        values.number("region_bits", self.region_bits);
        values.number("rank_bits", self.rank_bits);
        values.number("addresses_at", self.addresses_at);
        values.number("minima_at", self.minima_at);
        values.number("directions", self.directions);
        &[BITS, include_str!("lookup.h")]
    }
}
