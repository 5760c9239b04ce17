//! The graph in the form that the searches from hubs read.
//!
//! It has a *way* for each entry of a node. The first way goes against the moves, so a search from a
//! hub finds the distances to it. The second goes along them, unless that would be the same.

use std::cmp::Reverse;

use crate::layout::links::Links;
use crate::search::Adjacency;
use crate::task::Task;

pub(super) struct Graph {
    /// The links of a node are in falling order of where they lead.
    pub ways: Vec<Adjacency>,
    /// The greatest number that divides every cost. The links have their costs in this unit.
    pub unit: u32,
    /// Whether every link costs one unit.
    pub has_equal_costs: bool,
    pub has_free_links: bool,
}

impl Graph {
    pub fn as_numbered(links: &Links) -> Self {
        Self::new(links, 0..links.nodes() as u32, |node| node)
    }

    /// `order` has the node of each rank, and `ranks` the rank of each node.
    pub fn by_rank(links: &Links, order: &[u32], ranks: &[u32]) -> Self {
        Self::new(links, order.iter().copied(), |node| ranks[node as usize])
    }

    fn new(
        links: &Links,
        order: impl Iterator<Item = u32> + Clone,
        number_of: impl Fn(u32) -> u32,
    ) -> Self {
        let unit = links.costs().fold(0, greatest_common_divisor).max(1);
        let mut own = Vec::new();
        let mut ways = Vec::new();
        for &direction in links.directions() {
            let mut way = Adjacency::default();
            way.is_breadth_first = true;
            for node in order.clone() {
                let leaving = links.leaving(node).iter();
                own.extend(
                    leaving.filter_map(|link| Some([number_of(link.to), link.cost(direction)?])),
                );
                own.sort_unstable_by_key(|&[to, _]| Reverse(to));
                own.drain(..).for_each(|[to, cost]| way.link(to as usize, (cost / unit).into()));
                way.end_node();
            }
            ways.push(way);
        }
        let has_equal_costs = links.costs().all(|cost| cost == unit);
        Self { ways, unit, has_equal_costs, has_free_links: links.has_free() }
    }

    pub fn nodes(&self) -> usize {
        self.ways[0].nodes()
    }

    pub fn threads(&self, task: &Task<'_>) -> usize {
        /// With fewer nodes, the searches of a round take no longer than starting a thread.
        const NODES_PER_THREAD: usize = 4096;
        task.threads.min(self.nodes().div_ceil(NODES_PER_THREAD))
    }

    /// The way that goes against this one.
    pub fn opposite(&self, way: usize) -> usize {
        self.ways.len() - 1 - way
    }
}

fn greatest_common_divisor(mut a: u32, mut b: u32) -> u32 {
    // That is the usual case, and it spares the division.
    if a == 1 || a == b {
        return a;
    }
    while b != 0 {
        [a, b] = [b, a % b];
    }
    a
}
