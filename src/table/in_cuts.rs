//! The single lookup in a table of cuts.
//!
//! It is so short that the way to it would take as long as the lookup. So a caller jumps straight
//! into a kernel, where the index of nodes also has the instruction that counts bits.

use super::Table;
use super::gaps::beside_a_gap;
use crate::bytes::UNREACHABLE;
use crate::format::sections::Placed;
use crate::kernel::Kernel;
use crate::layout::cuts::adder::{Adder, Adding, WithAdder};
use crate::layout::cuts::shape::CutShape;
use crate::pair::Pair;

impl Table<'_> {
    #[inline(always)]
    pub(super) fn look_up_in_cuts(&self, shape: &CutShape, start: u32, target: u32) -> u32 {
        let ends = u64::from(target) << 32 | u64::from(start);
        if shape.is_wide {
            Kernel::run_narrow(self.forced_kernel, WithAdder(Single::<4> { table: self, ends }))
        } else {
            Kernel::run_narrow(self.forced_kernel, WithAdder(Single::<2> { table: self, ends }))
        }
    }
}

/// With both ends in one word, this is passed in two registers.
struct Single<'a, const WORD: usize> {
    table: &'a Table<'a>,
    ends: u64,
}

impl<const WORD: usize> Adding for Single<'_, WORD> {
    type Output = u32;

    #[inline(always)]
    fn run(self, adder: impl Adder) -> u32 {
        let Self { table, ends } = self;
        let positions = Pair { start: ends as u32, target: (ends >> 32) as u32 };
        let ends = match &table.description.header.sections.nodes {
            None => positions,
            Some(Placed { shape, offset }) if shape.levels == 1 => {
                let index = table.as_bytes().get(table.sections_at + *offset as usize..);
                let ends = index.and_then(
                    #[inline(always)]
                    |index| {
                        positions.filter_map(
                            #[inline(always)]
                            |position| shape.node_in_one_level(index, position),
                        )
                    },
                );
                let Some(ends) = ends else {
                    return beside_a_gap(positions.start, positions.target);
                };
                ends
            }
            Some(_) => return table.look_up_by_nodes(positions.start, positions.target),
        };
        let Some(shape) = table.lookup.as_cuts() else { return UNREACHABLE };
        let Some(payload) = table.as_bytes().get(table.payload_at..) else { return UNREACHABLE };
        shape.distance::<WORD>(adder, payload, ends)
    }
}
