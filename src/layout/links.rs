//! The graph with each move at both of its ends.
//!
//! Cuts and the order of hubs ignore directions, and searches go both ways. So two nodes that any move joins have one
//! *link* each to the other, which has the cost of the cheapest move in each direction.

use std::ops::Range;

use crate::bytes::UNREACHABLE;
use crate::graph::Direction;
use crate::search::order::inverse;
use crate::task::{GenerateError, Task};

#[derive(Clone, Copy, Default)]
pub(crate) struct Link {
    pub to: u32,
    /// Each is `UNREACHABLE` if no move goes that way.
    cost_there: u32,
    cost_back: u32,
}

impl Link {
    /// The cost for a search that follows the link.
    pub fn cost(self, direction: Direction) -> Option<u32> {
        let cost = match direction {
            Direction::Forwards => self.cost_there,
            Direction::Backwards => self.cost_back,
        };
        (cost != UNREACHABLE).then_some(cost)
    }
}

pub(crate) struct Links {
    /// Where the links of each node begin, and where the last end.
    firsts: Vec<u32>,
    /// Those of one node are in the order of where they lead.
    links: Vec<Link>,
    is_symmetric: bool,
}

impl Links {
    pub fn of(task: &Task<'_>) -> Result<Self, GenerateError> {
        // A move is a link at both its ends, and a vector may have twice the room that it uses.
        task.check_memory(2 * size_of::<u32>(), 4 * size_of::<Link>())?;
        let min = task.rules.min();
        let mut firsts = vec![0];
        let mut links = Vec::new();
        let mut own = Vec::new();
        let mut leaving = task.listing().moves().peekable();
        let mut arriving = task.listing().moves_by_end().peekable();
        for position in task.rules.range().range() {
            while let Some(listed) = leaving.next_if(|listed| listed.from == position) {
                let to = listed.to - min;
                own.push(Link { to, cost_there: listed.cost, cost_back: UNREACHABLE });
            }
            while let Some(listed) = arriving.next_if(|listed| listed.to == position) {
                let to = listed.from - min;
                own.push(Link { to, cost_there: UNREACHABLE, cost_back: listed.cost });
            }
            own.retain(|link| link.to != position - min);
            own.sort_unstable_by_key(|link| link.to);
            links.extend(own.chunk_by(|a, b| a.to == b.to).map(merged));
            own.clear();
            firsts.push(links.len() as u32);
        }
        let is_symmetric = links.iter().all(|link| link.cost_there == link.cost_back);
        Ok(Self { firsts, links, is_symmetric })
    }

    /// The same graph, in which each node is numbered by its index in `order`.
    pub fn renumbered(&self, order: &[u32]) -> Result<Self, GenerateError> {
        let numbers = inverse(order)?;
        let mut firsts = vec![0];
        let mut links = Vec::with_capacity(self.links.len());
        for &node in order {
            let first = links.len();
            let renumber = |link: &Link| Link { to: numbers[link.to as usize], ..*link };
            links.extend(self.leaving(node).iter().map(renumber));
            links[first..].sort_unstable_by_key(|link| link.to);
            firsts.push(links.len() as u32);
        }
        Ok(Self { firsts, links, ..*self })
    }

    pub fn nodes(&self) -> usize {
        self.firsts.len() - 1
    }

    /// The searches from a gate that give a node's entries, in the order of the entries.
    pub fn directions(&self) -> &'static [Direction] {
        if self.is_symmetric {
            &[Direction::Forwards]
        } else {
            &[Direction::Backwards, Direction::Forwards]
        }
    }

    /// The cost of each link that a move follows.
    pub fn costs(&self) -> impl Iterator<Item = u32> {
        self.links.iter().filter_map(|link| link.cost(Direction::Forwards))
    }

    pub fn has_free(&self) -> bool {
        self.costs().any(|cost| cost == 0)
    }

    pub fn leaving(&self, node: u32) -> &[Link] {
        &self.links[self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize]
    }

    /// The links from `node` to any of `others`. A well-joined node has too many to look at them all.
    pub fn leaving_for(&self, node: u32, others: &Range<u32>) -> &[Link] {
        let links = self.leaving(node);
        let count_below = |limit: u32| links.partition_point(|link| link.to < limit);
        &links[count_below(others.start)..count_below(others.end)]
    }
}

/// One link for several that lead to the same node.
fn merged(parallel: &[Link]) -> Link {
    parallel.iter().fold(parallel[0], |best, link| Link {
        to: link.to,
        cost_there: best.cost_there.min(link.cost_there),
        cost_back: best.cost_back.min(link.cost_back),
    })
}
