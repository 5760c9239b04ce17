//! Lookups in a table whose numbering has gaps.
//!
//! Both ends go through the index of nodes, and the usual lookup answers for the two nodes. No move
//! touches a position in a gap, so it reaches only itself.

use super::Table;
use crate::bytes::UNREACHABLE;
use crate::graph::gaps::Nodes;
use crate::kernel::Routine;
use crate::kernel::vector::Vector;
use crate::layout::shared::batch::Batch;
use crate::layout::shared::lookup::LayoutLookup;
use crate::pair::Pair;

/// A batch is renumbered in pieces that fit the stack, which may be small.
const BLOCK: usize = 256;

pub(super) fn beside_a_gap(start: u32, target: u32) -> u32 {
    if start == target { 0 } else { UNREACHABLE }
}

impl Table<'_> {
    /// The positions among these that a listed move touches, lowest first. Any other reaches only
    /// itself. This is `None` unless such gaps take so much of the range that the table has an
    /// index of its nodes.
    pub fn nodes_among(
        &self,
        positions: core::ops::RangeInclusive<u32>,
    ) -> Option<impl Iterator<Item = u32> + Clone> {
        let nodes = self.nodes()?;
        let all = nodes.shape.numbers().range().map(move |node| nodes.position_of(node));
        Some(all.filter(move |position| positions.contains(position)))
    }

    /// The same without the walls of a map, and with all the positions if there are no gaps to leave
    /// out. These are what "every node" means for a matrix.
    ///
    /// ```
    /// assert!(hideseek::classic().every_node(5..=7).eq([5, 6, 7]));
    /// ```
    pub fn every_node(
        &self,
        positions: core::ops::RangeInclusive<u32>,
    ) -> impl Iterator<Item = u32> {
        let grid = self.grid();
        // An open cell that walls shut in lies in a gap too.
        let indexed = self.nodes_among(positions.clone()).filter(|_| grid.is_none());
        let all = indexed.is_none().then_some(positions).into_iter().flatten();
        let open = all.filter(move |&position| !grid.is_some_and(|grid| grid.is_wall(position)));
        open.chain(indexed.into_iter().flatten())
    }

    #[inline(never)]
    pub(super) fn look_up_by_nodes(&self, start: u32, target: u32) -> u32 {
        let Some(nodes) = self.nodes() else { return UNREACHABLE };
        match (Pair { start, target }).filter_map(
            #[inline(always)]
            |position| nodes.node_at(position),
        ) {
            Some(ends) => self.look_up_nodes(ends),
            None => beside_a_gap(start, target),
        }
    }

    /// Answers a batch, and says whether the table holds all its pairs.
    pub(super) fn batch_by_nodes(&self, nodes: Nodes<'_>, mut batch: Batch<'_>) -> bool {
        let kernel = self.kernel();
        let spans = Pair::both(nodes.shape.numbers());
        let mut numbers = Pair::both([0; BLOCK]);
        for block in batch.blocks(BLOCK) {
            let count = block.out.len();
            let starts = &mut numbers.start[..count];
            let targets = &mut numbers.target[..count];
            let has_gaps = kernel.run(Renumber { nodes, positions: block.starts, numbers: starts })
                | kernel.run(Renumber { nodes, positions: block.targets, numbers: targets });
            self.lookup.batch(
                kernel,
                self.payload(),
                Batch { starts, targets, out: block.out, spans },
            );
            if has_gaps {
                let is_gap = |position: u32| nodes.node_at(position).is_none();
                for ((out, &start), &target) in
                    block.out.iter_mut().zip(block.starts).zip(block.targets)
                {
                    if is_gap(start) || is_gap(target) {
                        *out = beside_a_gap(start, target);
                    }
                }
            }
            if !block.is_within_spans() {
                return false;
            }
        }
        true
    }
}

/// Finds the nodes at some positions, and says whether any lies in a gap. Node 0 stands in for
/// those. A kernel has the instruction that counts bits.
struct Renumber<'a> {
    nodes: Nodes<'a>,
    positions: &'a [u32],
    numbers: &'a mut [u32],
}

impl Routine for Renumber<'_> {
    type Output = bool;
    const GATHERS: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self, _: V) -> bool {
        let mut has_gaps = false;
        for (number, &position) in self.numbers.iter_mut().zip(self.positions) {
            let node = self.nodes.node_at(position);
            has_gaps |= node.is_none();
            *number = node.unwrap_or(0);
        }
        has_gaps
    }
}
