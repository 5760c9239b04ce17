//! Chooses a region's gate, and what its sides need to know of the graph around them.
//!
//! A region's *border* is the nodes outside it that are next to it. They all lie in higher cuts.
//! Its *rim* is its cut and then its border. A route between the sides that avoids the cut leaves
//! one side at a node of the border, and enters the other from one. The gate *covers* such a
//! *detour* if it has a node on some shortest route between those two.

use std::cmp::Reverse;

use crate::bytes::UNREACHABLE;
use crate::memory::with_room;
use crate::task::{GenerateError, out_of_memory};

/// Some nodes, and the distances between them in the whole graph.
#[derive(Clone, Default)]
pub(super) struct Border {
    pub ranks: Vec<u32>,
    /// A row for each start.
    distances: Vec<u32>,
}

impl Border {
    /// `distance` takes two indices into `ranks`.
    pub fn new(
        ranks: Vec<u32>,
        distance: impl Fn(usize, usize) -> u32,
    ) -> Result<Self, GenerateError> {
        let pairs = ranks.len() * ranks.len();
        let mut distances = with_room(pairs).map_err(|_| out_of_memory(4 * pairs))?;
        for start in 0..ranks.len() {
            distances.extend((0..ranks.len()).map(|target| distance(start, target)));
        }
        Ok(Self { ranks, distances })
    }

    #[inline(always)]
    pub fn distance(&self, start: usize, target: usize) -> u32 {
        self.distances[start * self.ranks.len() + target]
    }
}

pub(super) struct Rim {
    /// The nodes of the cut come first.
    pub nodes: Border,
    pub cut_nodes: usize,
    /// For each node, whether it is next to each side.
    pub touches: Vec<[bool; 2]>,
}

#[derive(Clone, Copy)]
struct Detour {
    exit: usize,
    entrance: usize,
}

impl Rim {
    /// The border of one side, in the order of its ranks.
    pub fn border_of(&self, side: usize) -> Result<Border, GenerateError> {
        let mut kept: Vec<usize> =
            (0..self.touches.len()).filter(|&node| self.touches[node][side]).collect();
        kept.sort_unstable_by_key(|&node| self.nodes.ranks[node]);
        let ranks = kept.iter().map(|&node| self.nodes.ranks[node]).collect();
        Border::new(ranks, |start, target| self.nodes.distance(kept[start], kept[target]))
    }

    /// The ranks of the nodes that the gate needs beside the cut. Each in turn is the one at which
    /// the most detours that are not yet covered end.
    pub fn rest_of_gate(&self) -> Vec<u32> {
        let mut gate: Vec<usize> = (0..self.cut_nodes).collect();
        gate.extend(self.border_touching([true, true]));
        let mut detours = Vec::new();
        for lower in self.border_touching([true, false]) {
            for upper in self.border_touching([false, true]) {
                let there = Detour { exit: lower, entrance: upper };
                let back = Detour { exit: upper, entrance: lower };
                let is_open =
                    |&detour: &Detour| !gate.iter().any(|&node| self.covers(node, detour));
                detours.extend([there, back].into_iter().filter(is_open));
            }
        }
        while let Some(node) = self.commonest_end(&detours) {
            gate.push(node);
            detours.retain(|&detour| !self.covers(node, detour));
        }
        gate[self.cut_nodes..].iter().map(|&node| self.nodes.ranks[node]).collect()
    }

    fn border_touching(&self, sides: [bool; 2]) -> impl Iterator<Item = usize> {
        (self.cut_nodes..self.touches.len()).filter(move |&node| self.touches[node] == sides)
    }

    /// Any node covers a detour that has no route.
    #[inline(always)]
    fn covers(&self, node: usize, Detour { exit, entrance }: Detour) -> bool {
        let shortest = self.nodes.distance(exit, entrance);
        let to_node = self.nodes.distance(exit, node);
        shortest == UNREACHABLE
            || to_node.checked_add(self.nodes.distance(node, entrance)) == Some(shortest)
    }

    fn commonest_end(&self, detours: &[Detour]) -> Option<usize> {
        let mut counts = vec![0_usize; self.touches.len()];
        for detour in detours {
            counts[detour.exit] += 1;
            counts[detour.entrance] += 1;
        }
        (0..counts.len()).filter(|&node| counts[node] > 0).min_by_key(|&node| Reverse(counts[node]))
    }
}
