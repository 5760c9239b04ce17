//! Searches from a hub, and finds the nodes that need it in their lists.
//!
//! A node is *covered* if an earlier hub gives a route between it and this one that is no longer
//! than the search's. The search does not go on from such a node. The heads show most of them. For
//! the others, it either *scans* each node's list, or *marks* the near members of each hub in its
//! own. Marking costs the same for a whole level, so it is quicker where a level is large.

use std::ops::Range;

use super::graph::Graph;
use super::heads::Heads;
use super::item::Item;
use super::lists::{Found, Halt, Level, Lists, Members};
use super::search::Searcher;
use crate::kernel::widths::{Arithmetic, Summing};
use crate::layout::hubs::sums::least_of_heads;
use crate::pair::Pair;

/// Finding a list or a run of members takes as long as reading so much of it.
const FINDING_COST: usize = 20;
/// Scanning an item takes as long as marking so many nodes.
const SCANNING_COST: usize = 3;
/// A smaller level is scanned in less time than it takes to weigh the two.
const FEW_NODES: usize = 4;

/// One thread's memory.
pub(super) struct Scratch<'a, I: Item> {
    searcher: Searcher<'a>,
    /// The list of the hub that is being searched from, with a place for every rank. Its length is a
    /// power of two.
    spread: Vec<I::Distance>,
    /// A node is marked if it has the `stamp` of this search.
    marks: Vec<u8>,
    stamp: u8,
}

impl<'a, I: Item> Scratch<'a, I> {
    pub fn new(graph: &'a Graph) -> Self {
        Self {
            searcher: Searcher::new(graph),
            spread: vec![I::ABSENT; graph.nodes().next_power_of_two()],
            marks: vec![0; graph.nodes()],
            stamp: 0,
        }
    }
}

/// The searches from some hubs of one round. It gives what they have found in each way.
pub(super) struct Job<'a, 'graph, I: Item> {
    pub graph: &'a Graph,
    pub heads: &'a Heads,
    pub lists: &'a Lists<I>,
    pub hubs: Range<usize>,
    pub scratch: &'a mut Scratch<'graph, I>,
}

impl<I: Item> Summing for Job<'_, '_, I> {
    type Output = Result<Vec<Found<I>>, Halt>;

    #[inline(always)]
    fn run(mut self, arithmetic: impl Arithmetic) -> Self::Output {
        let mut found =
            vec![Found { nodes: Vec::new(), levels: Vec::new() }; self.graph.ways.len()];
        for hub in self.hubs.clone() {
            let mut has_other_member = false;
            for (way, found) in found.iter_mut().enumerate() {
                let before = found.nodes.len();
                self.search_from(arithmetic, hub, way, found)?;
                has_other_member |= found.nodes.len() > before + 1;
            }
            // A hub that only its own node would have serves no pair.
            for found in found.iter_mut().filter(|_| !has_other_member) {
                if found.levels.pop_if(|level| level.item.hub() == hub).is_some() {
                    found.nodes.pop();
                }
            }
        }
        Ok(found)
    }
}

impl<I: Item> Job<'_, '_, I> {
    /// A route through a lower rank has that node as its hub, so the search keeps to higher ones.
    #[inline(always)]
    fn search_from(
        &mut self,
        arithmetic: impl Arithmetic,
        hub: usize,
        way: usize,
        found: &mut Found<I>,
    ) -> Result<(), Halt> {
        let Scratch { searcher, spread, marks, stamp } = &mut *self.scratch;
        let own_head = &self.heads.ways[self.graph.opposite(way)][hub].bytes;
        let own_list = &self.lists.ways[self.graph.opposite(way)][hub];
        let heads = &self.heads.ways[way][..];
        let value_bytes = self.heads.value_bytes;
        if *stamp == u8::MAX {
            marks.fill(0);
            *stamp = 0;
        }
        *stamp += 1;
        own_list.iter().for_each(|item| spread[item.hub()] = item.stored_distance());
        let mut cover = Cover {
            own_list,
            spread,
            lists: &self.lists.ways[way],
            members: self.graph.has_equal_costs.then_some(&self.lists.members[way]),
            marks,
            stamp: *stamp,
            marked_below: 0,
        };
        let mut outcome = Ok(());
        searcher.run(
            way,
            hub as u32,
            hub as u32,
            #[inline(always)]
            |level, distance| {
                let Some(item) = I::new(hub as u32, distance) else {
                    outcome = Err(Halt::NeedsWiderItems);
                    return level.clear();
                };
                keep_if(
                    level,
                    #[inline(always)]
                    |node| {
                        let both = Pair { start: own_head, target: &heads[node].bytes };
                        least_of_heads(arithmetic, both, value_bytes) > distance
                    },
                );
                cover.remove_covered(arithmetic, level, distance);
                if !level.is_empty() {
                    found.nodes.extend_from_slice(level);
                    found.levels.push(Level { item, nodes: level.len() as u32 });
                }
            },
        );
        own_list.iter().for_each(|item| spread[item.hub()] = I::ABSENT);
        outcome
    }
}

/// Tells which nodes the hubs of the lists cover, for one search.
struct Cover<'a, I: Item> {
    own_list: &'a [I],
    spread: &'a [I::Distance],
    lists: &'a [Vec<I>],
    /// These are of use only if they have a run for each distance.
    members: Option<&'a Members>,
    marks: &'a mut [u8],
    stamp: u8,
    /// Every node to which they give a shorter route than this is marked.
    marked_below: u32,
}

impl<I: Item> Cover<'_, I> {
    #[inline(always)]
    fn remove_covered(&mut self, arithmetic: impl Arithmetic, level: &mut Vec<u32>, distance: u32) {
        if self.own_list.is_empty() {
            return;
        }
        if let Some(members) = self.members.filter(|_| level.len() >= FEW_NODES) {
            let runs =
                self.own_list.iter().map(|&item| self.unmarked(members, item, distance).len());
            let marking: usize = runs.map(|nodes| nodes + FINDING_COST * nodes.min(1)).sum();
            if marking < SCANNING_COST * level.len() * (self.own_list.len() + FINDING_COST) {
                self.mark(arithmetic, members, distance);
            }
        }
        keep_if(level, |node| self.marks[node] != self.stamp);
        if self.marked_below <= distance {
            level.iter().for_each(|&node| arithmetic.prefetch(&self.lists[node as usize], 0));
            keep_if(level, |node| !self.scan(&self.lists[node], distance));
        }
    }

    /// The members of the item's hub to which it gives a route of at most `distance`, apart from
    /// those that are marked already.
    #[inline(always)]
    fn unmarked(&self, members: &Members, item: I, distance: u32) -> Range<usize> {
        let bounds = members.bounds_of(item.hub());
        let end_of_routes_below = |length: u32| {
            bounds[(length.saturating_sub(item.distance()) as usize).min(bounds.len() - 1)]
        };
        end_of_routes_below(self.marked_below)..end_of_routes_below(distance + 1)
    }

    #[inline(always)]
    fn mark(&mut self, arithmetic: impl Arithmetic, members: &Members, distance: u32) {
        for &item in self.own_list {
            arithmetic.prefetch(&members.nodes[self.unmarked(members, item, distance)], 0);
        }
        for &item in self.own_list {
            let nodes = &members.nodes[self.unmarked(members, item, distance)];
            let marks = &mut *self.marks;
            nodes.iter().for_each(|&node| marks[node as usize] = self.stamp);
        }
        self.marked_below = distance + 1;
    }

    /// Whether a hub of both lists gives a route of at most `distance`.
    #[inline(always)]
    fn scan(&self, list: &[I], distance: u32) -> bool {
        // The mask changes no rank, and spares the check of each.
        let Some(mask) = self.spread.len().checked_sub(1) else { return false };
        let is_within = |item: &I| {
            let sum = self.spread[item.hub() & mask].into() + item.stored_distance().into();
            sum <= u64::from(distance)
        };
        let (blocks, rest) = list.as_chunks::<8>();
        blocks.iter().any(|block| block.iter().any(is_within)) || rest.iter().any(is_within)
    }
}

/// Unlike `retain`, this has no branch, so the processor reads for many nodes at once.
#[inline(always)]
fn keep_if(nodes: &mut Vec<u32>, is_kept: impl Fn(usize) -> bool) {
    let all = &mut nodes[..];
    let mut kept = 0;
    for index in 0..all.len() {
        let node = all[index];
        all[kept] = node;
        kept += usize::from(is_kept(node as usize));
    }
    nodes.truncate(kept);
}
