//! Searches from one node, nearest first, and lets its caller say where to stop.
//!
//! With equal costs it goes breadth-first, and otherwise it is Dijkstra's search. A pruned search
//! reaches few nodes, so nothing here takes time with the size of the graph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Graph;
use crate::bytes::UNREACHABLE;
use crate::search::Length;

pub(super) struct Searcher<'a> {
    graph: &'a Graph,
    /// Those of the last search. Any past the limit is `TOO_LONG`.
    pub distances: Vec<u32>,
    /// The first `count` of these are the nodes that have a distance.
    reached: Vec<u32>,
    count: usize,
    level: Vec<u32>,
    /// Each is a distance above its node.
    queue: BinaryHeap<Reverse<u64>>,
}

impl<'a> Searcher<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            distances: vec![UNREACHABLE; graph.nodes()],
            reached: vec![0; graph.nodes() + 1],
            count: 0,
            level: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    /// Searches the whole graph, and returns the nodes that it reaches, nearest first.
    pub fn reach_all(&mut self, way: usize, source: u32) -> Vec<u32> {
        let mut nodes = Vec::new();
        self.run(way, source, 0, |level, _| {
            // The links of so many nodes do not fit the cache, and are read sooner in order.
            if level.len() > 1 << 14 {
                level.sort_unstable();
            }
            nodes.extend_from_slice(level);
        });
        nodes
    }

    /// Searches the nodes from `lowest` up. `prune` gets some nodes and the distance that they all
    /// have, and the search goes on from those that it leaves.
    #[inline(always)]
    pub fn run(
        &mut self,
        way: usize,
        source: u32,
        lowest: u32,
        mut prune: impl FnMut(&mut Vec<u32>, u32),
    ) {
        for &node in &self.reached[..self.count] {
            self.distances[node as usize] = UNREACHABLE;
        }
        self.distances[source as usize] = 0;
        self.reached[0] = source;
        self.count = 1;
        self.level.clear();
        self.level.push(source);
        let mut distance = 0;
        while !self.level.is_empty() {
            prune(&mut self.level, distance);
            distance = match self.graph.has_equal_costs {
                true => self.next_by_steps(way, lowest, distance),
                false => self.next_by_costs(way, lowest, distance),
            };
        }
    }

    /// Replaces the level by the next, and returns the distance of that.
    #[inline(always)]
    fn next_by_steps(&mut self, way: usize, lowest: u32, distance: u32) -> u32 {
        let links = self.graph.ways[way].links();
        let distances = &mut self.distances[..];
        let reached = &mut self.reached[..];
        let mut count = self.count;
        for &node in &self.level {
            for link in links.leaving(node as usize).iter().take_while(|link| link.to >= lowest) {
                // Every neighbour is written and only a new one is kept, which spares a branch that
                // the processor would often guess wrong.
                let known = &mut distances[link.to as usize];
                reached[count] = link.to;
                count += usize::from(*known == UNREACHABLE);
                *known = Ord::min(*known, distance + 1);
            }
        }
        self.level.clear();
        self.level.extend_from_slice(&reached[self.count..count]);
        self.count = count;
        distance + 1
    }

    /// The same, where a level is one node.
    #[inline(always)]
    fn next_by_costs(&mut self, way: usize, lowest: u32, distance: u32) -> u32 {
        if let Some(node) = self.level.pop() {
            let links = self.graph.ways[way].links().leaving(node as usize);
            for link in links.iter().take_while(|link| link.to >= lowest) {
                let known = &mut self.distances[link.to as usize];
                let sum = distance.plus(link.cost);
                if sum < *known {
                    self.reached[self.count] = link.to;
                    self.count += usize::from(*known == UNREACHABLE);
                    *known = sum;
                    self.queue.push(Reverse(u64::from(sum) << 32 | u64::from(link.to)));
                }
            }
        }
        while let Some(Reverse(nearest)) = self.queue.pop() {
            let node = nearest as u32;
            let distance = (nearest >> 32) as u32;
            if distance == self.distances[node as usize] {
                self.level.push(node);
                return distance;
            }
        }
        UNREACHABLE
    }

    /// Lowers the value of each node that follows `node` on a shortest route of the last search,
    /// which must not have been pruned.
    #[inline(always)]
    pub fn pass_on(&self, way: usize, node: u32, value: u32, values: &mut [u32]) {
        let distance = self.distances[node as usize];
        for link in self.graph.ways[way].links().leaving(node as usize) {
            let is_shortest = distance.plus(link.cost) == self.distances[link.to as usize];
            let known = &mut values[link.to as usize];
            *known = (*known).min(value | u32::from(is_shortest).wrapping_sub(1));
        }
    }
}
