//! The lookup in a table by digits, as C.

use super::lookup::automaton::Automaton;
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
        values.number("multiply", self.multiply_cost.unwrap_or(UNREACHABLE));
        let max = part.range.last;
        values.number("last_multiple", max - max % self.base);
        match Automaton::new(self, payload) {
            Some(automaton) => {
                set_automaton(&automaton, max, values);
                &[include_str!("automaton.h")]
            }
            None => {
                self.set_matrices(payload, values);
                &[WALK, include_str!("lookup.h")]
            }
        }
    }
}

fn set_automaton(automaton: &Automaton, max: u32, values: &mut Values<'_>) {
    values.list("shared_costs", automaton.shared_costs);
    values.list("next_states", automaton.next_states.map(|state| state as u16));
    values.list("from_high", automaton.from_high);
    values.list("low_halves", automaton.low_halves);
    values.list("logs", (0..512_u32).map(|number| number.max(1).ilog2()));
    values.text("bytes", max.ilog2().div_ceil(u8::BITS));
    values.flag("is_top_odd", max % 2 == 1);
}

impl DigitShape {
    fn set_matrices(&self, payload: &[u8], values: &mut Values<'_>) {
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
    }
}
