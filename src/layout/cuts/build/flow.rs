//! Finds the fewest nodes that separate the two ends of a line-up.
//!
//! A *line-up* is the nodes of a component in some order. Its first nodes are *sources* and its
//! last are *sinks*. The fewest nodes that part them are as many as the most *paths* between them
//! that share no node, so this adds paths until it finds no more.
//!
//! The search for a new path *arrives* at a node and *departs* from one. At a node that no path
//! uses, it departs from that node. At any other it takes the rest of that path over, and departs
//! from the node before, for which it must now find another way on. When no sink can be reached,
//! the nodes at which it can arrive but not depart are the cut.

use super::patch::Patch;
use crate::search::order::inverse;
use crate::task::GenerateError;

/// What comes before a node that no path uses.
const UNUSED: u32 = u32::MAX;
/// What comes before the first node of a path.
const OUTSIDE: u32 = u32::MAX - 1;

#[derive(Clone, Copy)]
struct NodeState {
    /// The node before this one on its path.
    before: u32,
    /// The last *round* of searches that arrived here. Sources count as arrived at for ever.
    arrived_in: u32,
    departed_in: u32,
    /// Where the search came from, and where it arrived in order to depart from here.
    came_from: u32,
    departed_for: u32,
}

#[derive(Clone, Copy)]
struct Arrival {
    node: u32,
    from: u32,
}

pub(super) struct Flow<'a> {
    patch: &'a Patch,
    line_up: &'a [u32],
    /// Where each node stands in the line-up.
    places: Vec<u32>,
    states: Vec<NodeState>,
    /// The number of sources, and of sinks.
    share: usize,
    /// The sources that have a neighbour which is none, or that a path has used.
    outer_sources: Vec<u32>,
    round: u32,
    /// The nodes at which this round arrived.
    arrivals: Vec<u32>,
    stack: Vec<Arrival>,
    pub paths: usize,
}

/// A least cut.
pub(super) struct Separation {
    pub cut: Vec<u32>,
    /// The number of nodes on the side of the sources.
    pub near_side: usize,
}

impl<'a> Flow<'a> {
    pub fn new(patch: &'a Patch, line_up: &'a [u32]) -> Result<Self, GenerateError> {
        let fresh = NodeState {
            before: UNUSED,
            arrived_in: 0,
            departed_in: 0,
            came_from: 0,
            departed_for: 0,
        };
        Ok(Self {
            patch,
            line_up,
            places: inverse(line_up)?,
            states: vec![fresh; line_up.len()],
            share: 0,
            outer_sources: Vec::new(),
            round: 0,
            arrivals: Vec::new(),
            stack: Vec::new(),
            paths: 0,
        })
    }

    /// Makes more nodes sources and sinks, up to half of them each. The paths so far stay good.
    pub fn widen_ends(&mut self, share: usize) {
        let new_sources = &self.line_up[self.share..share];
        new_sources.iter().for_each(|&node| self.states[node as usize].arrived_in = u32::MAX);
        self.share = share;
        self.outer_sources.extend(new_sources);
        self.outer_sources.retain(|&node| {
            let is_no_source = |&other: &u32| self.places[other as usize] as usize >= share;
            self.states[node as usize].before != UNUSED
                || self.patch.neighbours(node).iter().any(is_no_source)
        });
    }

    /// Searches from each source, and arrives at no node twice. Says whether that added a path.
    pub fn add_paths(&mut self) -> bool {
        self.round += 1;
        self.arrivals.clear();
        let paths_before = self.paths;
        for index in (0..self.outer_sources.len()).rev() {
            if let Some(sink) = self.search(self.outer_sources[index]) {
                self.take_path(sink);
                self.paths += 1;
            }
        }
        self.paths > paths_before
    }

    /// The cut nearest the sources, after a round that added no path.
    pub fn separation(&self) -> Separation {
        let is_cut = |&node: &u32| self.states[node as usize].departed_in != self.round;
        let cut: Vec<u32> = self.arrivals.iter().copied().filter(is_cut).collect();
        let inner_sources = self.share - self.outer_sources.len();
        Separation { near_side: inner_sources + self.arrivals.len() - cut.len(), cut }
    }

    /// Goes depth-first, and tries first the neighbour that stands nearest the sinks.
    fn search(&mut self, source: u32) -> Option<u32> {
        let round = self.round;
        let first_sink = (self.line_up.len() - self.share) as u32;
        self.stack.clear();
        self.stack.push(Arrival { node: source, from: OUTSIDE });
        while let Some(Arrival { node, from }) = self.stack.pop() {
            let state = &mut self.states[node as usize];
            if from != OUTSIDE {
                if state.arrived_in >= round {
                    continue;
                }
                state.arrived_in = round;
            }
            state.came_from = from;
            self.arrivals.push(node);
            let leaving = if state.before == UNUSED { node } else { state.before };
            if leaving == OUTSIDE || self.states[leaving as usize].departed_in == round {
                continue;
            }
            self.states[leaving as usize].departed_in = round;
            self.states[leaving as usize].departed_for = node;
            if self.places[leaving as usize] >= first_sink {
                return Some(leaving);
            }
            if leaving != node {
                // The path may also give this node up, and find another way from the one before.
                self.stack.push(Arrival { node: leaving, from: leaving });
            }
            self.push_neighbours(leaving);
        }
        None
    }

    #[inline(always)]
    fn push_neighbours(&mut self, from: u32) {
        let mut best_index = self.stack.len();
        let mut best_place = 0;
        for &node in self.patch.neighbours(from) {
            if self.states[node as usize].arrived_in < self.round {
                let place = self.places[node as usize];
                if place > best_place {
                    best_place = place;
                    best_index = self.stack.len();
                }
                self.stack.push(Arrival { node, from });
            }
        }
        if let Some([best, .., last]) = self.stack.get_mut(best_index..) {
            std::mem::swap(best, last);
        }
    }

    /// Follows the search back from `sink`, and changes the paths as it did.
    fn take_path(&mut self, sink: u32) {
        let mut leaving = sink;
        while leaving != OUTSIDE {
            let node = self.states[leaving as usize].departed_for;
            let state = &mut self.states[node as usize];
            leaving = state.came_from;
            state.before = if leaving == node { UNUSED } else { leaving };
        }
    }
}
