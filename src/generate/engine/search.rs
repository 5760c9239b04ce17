//! The multi-source breadth-first search: 64 sources at once, one bit of a word for each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

pub(super) const LANES: usize = u64::BITS as usize;

/// Nodes `0..nodes`, each with the same number of edges.
#[derive(Default)]
pub(super) struct Adjacency {
    nodes: usize,
    degree: usize,
    edges: Vec<Edge>,
    least_cost: u32,
}

#[derive(Clone, Copy)]
struct Edge {
    to: u32,
    cost: u32,
}

impl Adjacency {
    /// Every edge begins as a loop, which the search never follows.
    pub fn reset(&mut self, nodes: usize, degree: usize) {
        (self.nodes, self.degree, self.least_cost) = (nodes, degree, u32::MAX);
        self.edges.clear();
        for node in 0..nodes {
            self.edges.resize((node + 1) * degree, Edge { to: node as u32, cost: 0 });
        }
    }

    /// A cost past `u32::MAX` is cut to it, which is still too long for a table.
    pub fn set_edge(&mut self, from: usize, slot: usize, to: usize, cost: u64) {
        let cost = saturate(cost);
        self.edges[from * self.degree + slot] = Edge { to: to as u32, cost };
        self.least_cost = self.least_cost.min(cost);
    }
}

/// The result of one search, and the memory for the next.
#[derive(Default)]
pub(super) struct Search {
    /// For each node, the lanes that have reached it.
    seen: Vec<u64>,
    /// For each node, the distance of each lane that has reached it.
    distances: Vec<[u32; LANES]>,
    /// The level that is being expanded, and the one after it.
    current: Level,
    next: Level,
    frontiers: Frontiers,
}

/// The lanes that first reach each node at one distance. They move on as one.
#[derive(Default)]
struct Level {
    lanes: Vec<u64>,
    /// The nodes that have any.
    nodes: Vec<u32>,
}

impl Level {
    #[inline(always)]
    fn admit(&mut self, seen: &mut [u64], node: u32, lanes: u64) {
        let fresh = lanes & !seen[node as usize];
        if fresh != 0 {
            seen[node as usize] |= fresh;
            let arrived = &mut self.lanes[node as usize];
            if *arrived == 0 {
                self.nodes.push(node);
            }
            *arrived |= fresh;
        }
    }
}

impl Search {
    /// Searches from up to `LANES` nodes; the first has lane 0.
    pub fn run(&mut self, graph: &Adjacency, sources: impl Iterator<Item = usize>) {
        self.seen.clear();
        self.seen.resize(graph.nodes, 0);
        self.current.lanes.resize(graph.nodes, 0);
        self.next.lanes.resize(graph.nodes, 0);
        self.distances.resize(graph.nodes.max(self.distances.len()), [0; LANES]);
        for (lane, node) in sources.enumerate() {
            self.next.admit(&mut self.seen, node as u32, 1 << lane);
        }
        let mut upcoming = Some(0);
        while let Some(level) = upcoming {
            self.frontiers.take(level, |node, lanes| self.next.admit(&mut self.seen, node, lanes));
            mem::swap(&mut self.current, &mut self.next);
            self.expand(graph, level);
            upcoming = if self.next.nodes.is_empty() {
                self.frontiers.lowest()
            } else {
                Some(level + u64::from(graph.least_cost))
            };
        }
    }

    /// The distance from a lane's source, cut to `u32::MAX`, if it reached the node.
    #[inline(always)]
    pub fn distance(&self, node: usize, lane: usize) -> Option<u32> {
        if self.seen[node] >> lane & 1 == 1 { Some(self.distances[node][lane]) } else { None }
    }

    fn expand(&mut self, graph: &Adjacency, level: u64) {
        let (seen, distances) = (&mut self.seen[..], &mut self.distances[..]);
        let (edges, degree, distance) = (&graph.edges[..], graph.degree, saturate(level));
        // Unless a frontier lies before it, nothing beats a cheapest edge, so that needs no list.
        let soonest = level + u64::from(graph.least_cost);
        let is_next = self.frontiers.lowest().is_none_or(|lowest| lowest >= soonest);
        let direct_cost = if is_next { graph.least_cost.into() } else { u64::MAX };
        let (mut next, leaving) = (mem::take(&mut self.next), &mut self.current.lanes[..]);
        for node in self.current.nodes.drain(..) {
            let node = node as usize;
            let lanes = mem::take(&mut leaving[node]);
            let mut left = lanes;
            while left != 0 {
                distances[node][left.trailing_zeros() as usize] = distance;
                left &= left - 1;
            }
            for &Edge { to, cost } in &edges[node * degree..][..degree] {
                if lanes & !seen[to as usize] == 0 {
                    continue;
                }
                if u64::from(cost) == direct_cost {
                    next.admit(seen, to, lanes);
                } else {
                    self.frontiers.at(level + u64::from(cost)).push((to, lanes));
                }
            }
        }
        self.next = next;
    }
}

fn saturate(value: u64) -> u32 {
    u32::try_from(value).unwrap_or(u32::MAX)
}

/// Lists of arrivals keyed by level. Costs, zero included, need no second engine, and levels at
/// which nothing arrives take no time.
#[derive(Default)]
struct Frontiers {
    lists: Vec<Vec<(u32, u64)>>,
    spare: Vec<usize>,
    by_level: BinaryHeap<Reverse<(u64, usize)>>,
    /// A cache of the list for each level. After a miss a level has two lists, which is harmless.
    recent: [Option<(u64, usize)>; Self::CACHED],
}

impl Frontiers {
    const CACHED: usize = 32;

    /// Scatters the levels, which are often all multiples of some round cost.
    #[inline(always)]
    fn slot(level: u64) -> usize {
        (level.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - Self::CACHED.ilog2())) as usize
    }

    #[inline(always)]
    fn at(&mut self, level: u64) -> &mut Vec<(u32, u64)> {
        let list = match self.recent[Self::slot(level)] {
            Some((cached, list)) if cached == level => list,
            _ => self.open(level),
        };
        &mut self.lists[list]
    }

    fn open(&mut self, level: u64) -> usize {
        let list = self.spare.pop().unwrap_or_else(|| {
            self.lists.push(Vec::new());
            self.lists.len() - 1
        });
        self.by_level.push(Reverse((level, list)));
        self.recent[Self::slot(level)] = Some((level, list));
        list
    }

    fn lowest(&self) -> Option<u64> {
        self.by_level.peek().map(|&Reverse((level, _))| level)
    }

    /// Hands over all arrivals at `level`, which no other is below.
    fn take(&mut self, level: u64, mut arrive: impl FnMut(u32, u64)) {
        self.recent[Self::slot(level)] = None;
        while self.lowest() == Some(level)
            && let Some(Reverse((_, list))) = self.by_level.pop()
        {
            self.lists[list].drain(..).for_each(|(node, lanes)| arrive(node, lanes));
            self.spare.push(list);
        }
    }
}
