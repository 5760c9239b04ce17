//! Searches one region from nodes of its gate.
//!
//! A region's *vicinity* is the region and its border, as a graph for the search. A shortest route
//! may leave it, but only between two nodes of the border, whose distances are known. So the search
//! jumps once between those, and its results hold for the whole graph.

use std::ops::Range;

use super::gate::Border;
use crate::graph::Direction;
use crate::layout::links::{Link, Links};
use crate::memory::with_room;
use crate::search::{Adjacency, Sweep};
use crate::task::{GenerateError, out_of_memory};

/// The most sources in one search.
pub(super) const LANES: usize = 16;

const UNSEEN: u32 = u32::MAX;

/// The *members* of a vicinity are the region's nodes by rank, and then the border's.
pub(super) struct Vicinity<'a> {
    links: &'a Links,
    ranks: Range<u32>,
    border: &'a Border,
    /// The node of the search for each member.
    nodes: Vec<u32>,
    /// A graph for each of the directions.
    graphs: Vec<Adjacency>,
}

/// The distances between a few sources and every member.
pub(super) struct Strip {
    pub sources: usize,
    /// A row for each member.
    distances: Vec<u32>,
}

impl Strip {
    #[inline(always)]
    pub fn row(&self, member: usize) -> &[u32] {
        &self.distances[member * self.sources..][..self.sources]
    }
}

impl<'a> Vicinity<'a> {
    /// Numbers the nodes breadth-first from `first_rank`, which is an order that sweeps can follow.
    pub fn new(links: &'a Links, ranks: Range<u32>, border: &'a Border, first_rank: u32) -> Self {
        let members = ranks.len() + border.ranks.len();
        let mut vicinity = Self { links, ranks, border, nodes: Vec::new(), graphs: Vec::new() };
        let mut nodes = vec![UNSEEN; members];
        let mut graphs: Vec<_> = links.directions().iter().map(|_| Adjacency::default()).collect();
        let mut queue = Vec::with_capacity(members);
        let mut visited = 0;
        for root in [vicinity.member(first_rank)].into_iter().chain(0..members) {
            if nodes[root] == UNSEEN {
                nodes[root] = queue.len() as u32;
                queue.push(root);
            }
            while let Some(&member) = queue.get(visited) {
                visited += 1;
                for link in vicinity.links_of(member) {
                    let other = vicinity.member(link.to);
                    if nodes[other] == UNSEEN {
                        nodes[other] = queue.len() as u32;
                        queue.push(other);
                    }
                    for (graph, &direction) in graphs.iter_mut().zip(links.directions()) {
                        if let Some(cost) = link.cost(direction) {
                            graph.link(nodes[other] as usize, cost.into());
                        }
                    }
                }
                graphs.iter_mut().for_each(Adjacency::end_node);
            }
        }
        vicinity.nodes = nodes;
        vicinity.graphs = graphs;
        vicinity
    }

    pub fn members(&self) -> usize {
        self.nodes.len()
    }

    #[inline(always)]
    pub fn member(&self, rank: u32) -> usize {
        if self.ranks.contains(&rank) {
            (rank - self.ranks.start) as usize
        } else {
            self.ranks.len() + self.border.ranks.partition_point(|&other| other < rank)
        }
    }

    fn links_of(&self, member: usize) -> &'a [Link] {
        match member.checked_sub(self.ranks.len()) {
            None => self.links.leaving(self.ranks.start + member as u32),
            Some(index) => self.links.leaving_for(self.border.ranks[index], &self.ranks),
        }
    }

    /// Searches from up to `LANES` ranks, in the direction with this index.
    pub fn search(&self, direction: usize, sources: &[u32]) -> Result<Strip, GenerateError> {
        let graph = &self.graphs[direction];
        let no_room = |_| out_of_memory(graph.nodes() * size_of::<[u32; LANES]>());
        let mut sweep = Sweep::<u32, LANES>::default();
        sweep.try_reserve(graph.nodes()).map_err(no_room)?;
        sweep.begin(graph, sources.iter().map(|&rank| self.nodes[self.member(rank)] as usize));
        if sources.iter().any(|rank| self.ranks.contains(rank)) {
            sweep.settle(graph);
        }
        let border_nodes = &self.nodes[self.ranks.len()..];
        match self.links.directions()[direction] {
            Direction::Forwards => {
                sweep.jump(border_nodes, |from, to| self.border.distance(from, to))
            }
            Direction::Backwards => {
                sweep.jump(border_nodes, |from, to| self.border.distance(to, from))
            }
        }
        sweep.settle(graph);

        let mut distances = with_room(self.nodes.len() * sources.len()).map_err(no_room)?;
        for &node in &self.nodes {
            distances.extend_from_slice(&sweep.distances(node as usize)[..sources.len()]);
        }
        Ok(Strip { sources: sources.len(), distances })
    }
}
