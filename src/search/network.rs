//! The whole range as a graph for the search.
//!
//! Its links lead away from the anchors: along the moves if those are starts, and against them if
//! they are targets. With written moves, a position's node is its place in the range. Listed moves
//! may be numbered in any order, so their nodes are numbered again in one that sweeps can follow.

use std::collections::TryReserveError;
use std::mem;
use std::ops::Range;

use super::Adjacency;
use super::order::inverse;
use crate::graph::{Direction, Graph};
use crate::memory::{filled, with_room};
use crate::part::Part;
use crate::task::{GenerateError, Task, out_of_memory};

pub(crate) struct Network {
    pub part: Part,
    pub adjacency: Adjacency,
    pub highest_cost: u32,
    /// The node of each place, unless that is the place itself.
    nodes: Option<Vec<u32>>,
}

impl Network {
    pub fn new(task: &Task<'_>) -> Result<Self, GenerateError> {
        let Task { rules, part, .. } = *task;
        let graph = task.graph();
        let places = rules.positions();
        let links = rules.listed_moves().unwrap_or(places * rules.moves().len());
        let mut adjacency = Adjacency::default();
        adjacency.try_reserve(places, links).map_err(|_| out_of_memory(8 * links))?;

        let no_room_for_order = |_| out_of_memory(places * size_of::<u32>());
        let order =
            rules.listed.map(|_| breadth_first(graph)).transpose().map_err(no_room_for_order)?;
        adjacency.is_breadth_first = order.is_some();
        let nodes = order.as_deref().map(inverse).transpose()?;
        let mut network = Self { part, adjacency, highest_cost: rules.highest_cost(), nodes };
        let direction = Direction::away_from(part.anchored_end);
        for node in 0..places {
            let place = order.as_ref().map_or(node as u32, |order| order[node]);
            for neighbour in graph.neighbours(direction, rules.min() + place) {
                let other_node = network.node((neighbour.position - rules.min()) as usize);
                network.adjacency.link(other_node, neighbour.by.cost().into());
            }
            network.adjacency.end_node();
        }
        Ok(network)
    }

    pub fn places(&self) -> usize {
        self.adjacency.nodes()
    }

    #[inline(always)]
    pub fn node(&self, place: usize) -> usize {
        self.nodes.as_ref().map_or(place, |nodes| nodes[place] as usize)
    }

    /// Whether any of `places` has its flag set, given a flag for each node.
    #[inline(always)]
    pub fn any_flagged(&self, places: Range<usize>, flags: &[u8]) -> bool {
        match &self.nodes {
            Some(nodes) => nodes[places].iter().any(|&node| flags[node as usize] != 0),
            None => flags[places].iter().any(|&flag| flag != 0),
        }
    }
}

/// The places in breadth-first order, whichever way the moves between them go.
fn breadth_first(graph: Graph<'_>) -> Result<Vec<u32>, TryReserveError> {
    let min = graph.rules.min();
    let places = graph.rules.positions();
    let mut is_seen = filled(false, places)?;
    let mut is_new = |&place: &u32| !mem::replace(&mut is_seen[place as usize], true);
    // The places from `visited` on are the queue.
    let mut order = with_room(places)?;
    let mut visited = 0;
    for root in 0..places as u32 {
        order.extend(Some(root).filter(&mut is_new));
        while let Some(&place) = order.get(visited) {
            visited += 1;
            for direction in [Direction::Forwards, Direction::Backwards] {
                let neighbours = graph.neighbours(direction, min + place);
                order.extend(
                    neighbours.map(|neighbour| neighbour.position - min).filter(&mut is_new),
                );
            }
        }
    }
    Ok(order)
}
