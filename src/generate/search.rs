//! The multi-source breadth-first search: 64 sources at once, one bit of a word for each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

pub(super) const LANES: usize = u64::BITS as usize;

/// Nodes `0..nodes`, each with the same number of edges.
#[derive(Default)]
pub(super) struct Graph {
    nodes: usize,
    degree: usize,
    edges: Vec<Edge>,
}

#[derive(Clone, Copy)]
struct Edge {
    to: u32,
    cost: u32,
}

impl Graph {
    /// Every edge begins as a loop, which the search never follows.
    pub fn reset(&mut self, nodes: usize, degree: usize) {
        (self.nodes, self.degree) = (nodes, degree);
        self.edges.clear();
        for node in 0..nodes {
            self.edges.resize((node + 1) * degree, Edge { to: node as u32, cost: 0 });
        }
    }

    /// A cost past `u32::MAX` is cut to it, which is still too long for a table.
    pub fn set_edge(&mut self, from: usize, slot: usize, to: usize, cost: u64) {
        self.edges[from * self.degree + slot] = Edge { to: to as u32, cost: saturate(cost) };
    }
}

/// The result of one search, and the memory for the next.
#[derive(Default)]
pub(super) struct Search {
    /// For each node, the lanes that have reached it.
    seen: Vec<u64>,
    /// For each node, the distance of each lane that has reached it.
    distances: Vec<[u32; LANES]>,
    /// For each node, the lanes that reach it at the current level.
    arriving: Vec<u64>,
    /// The nodes that have such lanes.
    active: Vec<u32>,
    frontiers: Frontiers,
}

impl Search {
    /// Searches from up to `LANES` nodes; the first has lane 0.
    pub fn run(&mut self, graph: &Graph, sources: impl Iterator<Item = usize>) {
        self.seen.clear();
        self.seen.resize(graph.nodes, 0);
        self.arriving.resize(graph.nodes, 0);
        self.distances.resize(graph.nodes.max(self.distances.len()), [0; LANES]);
        for (lane, node) in sources.enumerate() {
            self.frontiers.at(0).push((node as u32, 1 << lane));
        }
        while let Some(level) = self.gather_next_level() {
            self.expand(graph, level);
        }
    }

    /// The distance from a lane's source, cut to `u32::MAX`, if it reached the node.
    #[inline(always)]
    pub fn distance(&self, node: usize, lane: usize) -> Option<u32> {
        if self.seen[node] >> lane & 1 == 1 { Some(self.distances[node][lane]) } else { None }
    }

    /// Merges the lanes that first reach a node at the lowest level, so that they move on as one.
    fn gather_next_level(&mut self) -> Option<u64> {
        let Self { seen, arriving, active, frontiers, .. } = self;
        let (seen, arriving) = (&mut seen[..], &mut arriving[..]);
        frontiers.pop(|node, lanes| {
            let fresh = lanes & !seen[node as usize];
            if fresh != 0 {
                if arriving[node as usize] == 0 {
                    active.push(node);
                }
                arriving[node as usize] |= fresh;
                seen[node as usize] |= fresh;
            }
        })
    }

    fn expand(&mut self, graph: &Graph, level: u64) {
        let Self { seen, distances, arriving, active, frontiers } = self;
        let (seen, distances, arriving) = (&seen[..], &mut distances[..], &mut arriving[..]);
        let (edges, degree, distance) = (&graph.edges[..], graph.degree, saturate(level));
        // Neighbouring edges mostly cost the same, and then share a list.
        let (mut list_cost, mut list) = (None, &mut Vec::new());
        for node in active.drain(..) {
            let node = node as usize;
            let lanes = mem::take(&mut arriving[node]);
            let mut left = lanes;
            while left != 0 {
                distances[node][left.trailing_zeros() as usize] = distance;
                left &= left - 1;
            }
            for edge in &edges[node * degree..][..degree] {
                let fresh = lanes & !seen[edge.to as usize];
                if fresh != 0 {
                    if list_cost != Some(edge.cost) {
                        list_cost = Some(edge.cost);
                        list = frontiers.at(level + u64::from(edge.cost));
                    }
                    list.push((edge.to, fresh));
                }
            }
        }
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

    /// Hands over all arrivals of the lowest level, and returns that level.
    fn pop(&mut self, mut arrive: impl FnMut(u32, u64)) -> Option<u64> {
        let Reverse((lowest, _)) = *self.by_level.peek()?;
        self.recent[Self::slot(lowest)] = None;
        while let Some(&Reverse((level, list))) = self.by_level.peek()
            && level == lowest
        {
            self.by_level.pop();
            self.lists[list].drain(..).for_each(|(node, lanes)| arrive(node, lanes));
            self.spare.push(list);
        }
        Some(lowest)
    }
}
