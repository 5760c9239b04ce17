//! The single lookup in a table of cuts or of hubs.
//!
//! It is so short that the way to it would take as long as the lookup. So a caller jumps straight
//! into a kernel, where the index of nodes also has the instruction that counts bits.

use core::ops::ControlFlow;

use super::Table;
use super::gaps::beside_a_gap;
use crate::bytes::UNREACHABLE;
use crate::format::sections::Placed;
use crate::kernel::Kernel;
use crate::kernel::widths::{Arithmetic, Summing, WithArithmetic};
use crate::layout::cuts::adder::{Adder, Adding, WithAdder};
use crate::layout::cuts::shape::CutShape;
use crate::pair::Pair;

impl Table<'_> {
    #[inline(always)]
    pub(super) fn look_up_in_cuts(&self, shape: &CutShape, start: u32, target: u32) -> u32 {
        let question = Question::new(self, start, target);
        if shape.is_wide {
            Kernel::run_narrow(self.forced_kernel, WithAdder(InCuts::<4>(question)))
        } else {
            Kernel::run_narrow(self.forced_kernel, WithAdder(InCuts::<2>(question)))
        }
    }

    #[inline(always)]
    pub(super) fn look_up_in_hubs(&self, start: u32, target: u32) -> u32 {
        let question = Question::new(self, start, target);
        Kernel::run_narrow(self.forced_kernel, WithArithmetic(InHubs(question)))
    }
}

/// With both ends in one word, this is passed in two registers.
struct Question<'a> {
    table: &'a Table<'a>,
    ends: u64,
}

impl<'a> Question<'a> {
    #[inline(always)]
    fn new(table: &'a Table<'a>, start: u32, target: u32) -> Self {
        Self { table, ends: u64::from(target) << 32 | u64::from(start) }
    }

    /// Goes on with the numbers of the two nodes, unless it has the distance already.
    #[inline(always)]
    fn nodes(&self) -> ControlFlow<u32, Pair> {
        let Self { table, ends } = *self;
        let positions = Pair { start: ends as u32, target: (ends >> 32) as u32 };
        match &table.description.header.sections.nodes {
            None => ControlFlow::Continue(positions),
            Some(Placed { shape, offset }) if shape.levels == 1 => {
                let index = table.as_bytes().get(table.sections_at + *offset as usize..);
                let nodes = index.and_then(
                    #[inline(always)]
                    |index| {
                        positions.filter_map(
                            #[inline(always)]
                            |position| shape.node_in_one_level(index, position),
                        )
                    },
                );
                match nodes {
                    Some(nodes) => ControlFlow::Continue(nodes),
                    None => ControlFlow::Break(beside_a_gap(positions.start, positions.target)),
                }
            }
            Some(_) => {
                ControlFlow::Break(table.look_up_by_nodes(positions.start, positions.target))
            }
        }
    }

    #[inline(always)]
    fn payload(&self) -> Option<&'a [u8]> {
        self.table.as_bytes().get(self.table.payload_at..)
    }
}

struct InCuts<'a, const WORD: usize>(Question<'a>);

impl<const WORD: usize> Adding for InCuts<'_, WORD> {
    type Output = u32;

    #[inline(always)]
    fn run(self, adder: impl Adder) -> u32 {
        let Self(question) = self;
        let nodes = match question.nodes() {
            ControlFlow::Continue(nodes) => nodes,
            ControlFlow::Break(distance) => return distance,
        };
        let Some(shape) = question.table.lookup.as_cuts() else { return UNREACHABLE };
        let Some(payload) = question.payload() else { return UNREACHABLE };
        shape.distance::<WORD>(adder, payload, nodes)
    }
}

struct InHubs<'a>(Question<'a>);

impl Summing for InHubs<'_> {
    type Output = u32;

    #[inline(always)]
    fn run(self, arithmetic: impl Arithmetic) -> u32 {
        let Self(question) = self;
        let nodes = match question.nodes() {
            ControlFlow::Continue(nodes) => nodes,
            ControlFlow::Break(distance) => return distance,
        };
        let Some(shape) = question.table.lookup.as_hubs() else { return UNREACHABLE };
        let Some(payload) = question.payload() else { return UNREACHABLE };
        shape.distance(arithmetic, payload, nodes)
    }
}
