//! Puts the nodes in the order in which they become hubs.
//!
//! Lists are short if the nodes that many shortest routes pass come first. Nodes that seem equally
//! good are shuffled. Taken in turn along a chain, each would be a hub of all that follow it.

use std::cmp::Reverse;

use super::graph::Graph;
use super::search::Searcher;
use crate::bytes::checksum::xxh64;
use crate::layout::links::Links;
use crate::parallel;
use crate::search::order::inverse;
use crate::task::{GenerateError, Task};

/// The routes from so many nodes are looked at.
const TREES: u32 = 16;

/// A number that looks random, and is the same on every machine.
pub(super) fn scrambled(number: u32) -> u32 {
    xxh64(&number.to_le_bytes()) as u32
}

pub(super) fn by_degree(links: &Links) -> Vec<u32> {
    by_score(links.nodes(), |node| links.leaving(node).len() as u32)
}

/// Weighs each node's degree by how many routes of a sample pass it. That sets back a node whose
/// neighbours all know each other, and makes the lists of a social network a tenth shorter.
pub(super) fn by_routes(
    task: &Task<'_>,
    links: &Links,
    graph: &Graph,
) -> Result<Vec<u32>, GenerateError> {
    let by_degree = by_degree(links);
    let ranks = inverse(&by_degree)?;
    let mut traffic = vec![1_u32; links.nodes()];
    parallel::in_order(
        graph.threads(task),
        TREES as usize,
        || Searcher::new(graph),
        |searcher, tree| {
            task.check_cancelled()?;
            let root = scrambled(tree as u32) % links.nodes() as u32;
            Ok(routes_through_each(searcher, tree % graph.ways.len(), root, &by_degree, &ranks))
        },
        |_, _, routes| {
            // Nearly all the routes of a tree pass the neighbours of its root, which would count
            // for too much without the square root.
            for (traffic, routes) in
                traffic.iter_mut().zip(routes).filter(|&(_, routes)| routes > 0)
            {
                *traffic += 2 * routes.isqrt();
            }
            Ok(())
        },
    )?;
    Ok(by_score(links.nodes(), |node| {
        let score = u64::from(traffic[node as usize]) * links.leaving(node).len() as u64;
        // Scores within about a fifth of each other count as equal.
        (score as f32).to_bits() >> (f32::MANTISSA_DIGITS - 3)
    }))
}

/// For each node, how many shortest routes from `root` go on beyond it. Where several lead to a
/// node, the one whose last step is from the lowest rank counts.
fn routes_through_each(
    searcher: &mut Searcher<'_>,
    way: usize,
    root: u32,
    order: &[u32],
    ranks: &[u32],
) -> Vec<u32> {
    let reached = searcher.reach_all(way, root);
    let mut parent_ranks = vec![u32::MAX; ranks.len()];
    for &node in &reached {
        searcher.pass_on(way, node, ranks[node as usize], &mut parent_ranks);
    }
    let mut routes = vec![0_u32; ranks.len()];
    for &node in reached[1..].iter().rev() {
        let parent = order[parent_ranks[node as usize] as usize] as usize;
        routes[parent] = routes[parent].saturating_add(routes[node as usize]).saturating_add(1);
    }
    routes[root as usize] = 0;
    routes
}

fn by_score(nodes: usize, score: impl Fn(u32) -> u32) -> Vec<u32> {
    let mut order: Vec<u32> = (0..nodes as u32).collect();
    order.sort_by_cached_key(|&node| {
        Reverse(u64::from(score(node)) << 32 | u64::from(scrambled(node)))
    });
    order
}
