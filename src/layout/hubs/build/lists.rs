//! The lists of all nodes, as far as they are known.
//!
//! The *members* of a hub are the nodes that have it in their lists. Both views are kept, since a
//! search sometimes gets on faster with one and sometimes with the other.

use std::ops::Range;

use super::graph::Graph;
use super::item::Item;
use crate::limits;
use crate::task::{GenerateError, out_of_memory};

/// Why the work on the lists stopped early.
pub(super) enum Halt {
    ListTooLong,
    NeedsWiderItems,
    Failed(GenerateError),
}

impl From<GenerateError> for Halt {
    fn from(error: GenerateError) -> Self {
        Self::Failed(error)
    }
}

/// What some searches have found in one way, in the order of their hubs and then of the distances.
#[derive(Clone)]
pub(super) struct Found<I> {
    pub nodes: Vec<u32>,
    pub levels: Vec<Level<I>>,
}

/// Some nodes that get the same item.
#[derive(Clone, Copy)]
pub(super) struct Level<I> {
    pub item: I,
    pub nodes: u32,
}

/// The members of every hub in one way. They are in the order of their distances.
#[derive(Clone)]
pub(super) struct Members {
    pub nodes: Vec<u32>,
    /// Where each run of members begins, and where the last ends. With equal costs, a hub has a run
    /// for each distance from 0 up, and otherwise one for all.
    bounds: Vec<usize>,
    /// The runs of each rank, which are none if it is in no list.
    runs: Vec<Range<usize>>,
}

impl Members {
    /// The bounds of a hub's runs, from the beginning of the first to the end of the last.
    #[inline(always)]
    pub fn bounds_of(&self, hub: usize) -> &[usize] {
        let Range { start, end } = self.runs[hub];
        &self.bounds[start..=end]
    }

    pub fn of(&self, hub: usize) -> &[u32] {
        let bounds = self.bounds_of(hub);
        &self.nodes[bounds[0]..bounds[bounds.len() - 1]]
    }

    fn add(&mut self, hub: usize, nodes: &[u32], is_own_run: bool) {
        let runs = &mut self.runs[hub];
        let count = self.bounds.len() - 1;
        if runs.start == runs.end {
            *runs = count..count;
        }
        if is_own_run || runs.start == runs.end {
            runs.end += 1;
            self.bounds.push(0);
        }
        self.nodes.extend_from_slice(nodes);
        self.bounds[runs.end] = self.nodes.len();
    }
}

pub(super) struct Lists<I> {
    /// For each way, the list of each node. The hubs of a list are in the order of their ranks.
    pub ways: Vec<Vec<Vec<I>>>,
    /// Those of each way.
    pub members: Vec<Members>,
    /// No distance in a list is longer.
    pub longest: u32,
    has_equal_costs: bool,
}

impl<I: Item> Lists<I> {
    pub fn new(graph: &Graph) -> Self {
        let members =
            Members { nodes: Vec::new(), bounds: vec![0], runs: vec![0..0; graph.nodes()] };
        Self {
            ways: vec![vec![Vec::new(); graph.nodes()]; graph.ways.len()],
            members: vec![members; graph.ways.len()],
            longest: 0,
            has_equal_costs: graph.has_equal_costs,
        }
    }

    pub fn add(&mut self, way: usize, found: &Found<I>) -> Result<(), Halt> {
        let members = &mut self.members[way];
        let lists = &mut self.ways[way];
        let bytes = members.nodes.len() * (size_of::<u32>() + size_of::<I>());
        let no_room = |_| out_of_memory(bytes);
        members.nodes.try_reserve(found.nodes.len()).map_err(no_room)?;
        members.bounds.try_reserve(found.levels.len()).map_err(no_room)?;
        let mut rest = &found.nodes[..];
        for &Level { item, nodes } in &found.levels {
            let (nodes, later) = rest.split_at(nodes as usize);
            rest = later;
            members.add(item.hub(), nodes, self.has_equal_costs);
            self.longest = self.longest.max(item.distance());
            for &node in nodes {
                let list = &mut lists[node as usize];
                if list.len() == limits::HUBS {
                    return Err(Halt::ListTooLong);
                }
                if list.len() == list.capacity() {
                    // Lists are most of the memory, so they grow by less than a vector would.
                    list.try_reserve_exact((list.len() / 2).max(16)).map_err(no_room)?;
                }
                list.push(item);
            }
        }
        Ok(())
    }
}
