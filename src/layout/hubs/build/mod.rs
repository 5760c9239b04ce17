//! Fills a table of hubs, or finds out that its lists would be too long.
//!
//! This is pruned landmark labelling (Akiba, Iwata and Yoshida, SIGMOD 2013). The nodes are put in
//! an `order`, and a node's *rank* is its place in that. Searches from the first few give the
//! `heads`. A search from each of the others gives the `lists`, and stops wherever an earlier hub
//! already gives the distance. Then equal `records` are merged, and the hubs get their `columns`.

mod columns;
mod estimate;
mod graph;
mod heads;
mod item;
mod lengths;
mod lists;
mod order;
mod payload;
mod pruning;
mod records;
mod rounds;
mod search;

use crate::layout::links::Links;
use crate::search::order::inverse;
use crate::task::{Estimate, GenerateError, TableFile, Task};
use estimate::Estimator;
use graph::Graph;
use heads::Heads;
use item::{Item, Narrow, Wide};
use lists::Halt;
use records::Records;

/// About what the graph, the heads and the searches take.
const WORKING_BYTES_PER_NODE: usize = 384;
const WORKING_BYTES_PER_MOVE: usize = 32;

/// A first estimate, which takes a few searches. It is `None` if a list is plainly too long.
pub(crate) fn estimate(task: &Task<'_>, links: &Links) -> Result<Option<Estimate>, GenerateError> {
    task.check_memory(WORKING_BYTES_PER_NODE / 8, WORKING_BYTES_PER_MOVE)?;
    let ranks = inverse(&order::by_degree(links))?;
    Estimator::new(task, &Graph::as_numbered(links), &ranks).at_a_glance()
}

/// Gives `None` if some list has more than [`limits::HUBS`](crate::limits::HUBS) hubs.
pub(crate) fn fill(task: &Task<'_>, links: &Links) -> Result<Option<TableFile>, GenerateError> {
    task.check_memory(WORKING_BYTES_PER_NODE, WORKING_BYTES_PER_MOVE)?;
    let graph = Graph::as_numbered(links);
    let order = order::by_routes(task, links, &graph)?;
    let ranks = inverse(&order)?;
    if !Estimator::new(task, &graph, &ranks).may_fit()? {
        return Ok(None);
    }
    drop(graph);

    let graph = Graph::by_rank(links, &order, &ranks);
    let ranked = Ranked { task, graph: &graph, order: &order, ranks: &ranks };
    let filled = match ranked.graph.has_equal_costs {
        true => ranked.fill::<Narrow>(),
        false => Err(Halt::NeedsWiderItems),
    };
    let filled = match filled {
        Err(Halt::NeedsWiderItems) => ranked.fill::<Wide>(),
        other => other,
    };
    match filled {
        Ok(file) => Ok(Some(file)),
        Err(Halt::Failed(error)) => Err(error),
        Err(Halt::ListTooLong | Halt::NeedsWiderItems) => Ok(None),
    }
}

#[derive(Clone, Copy)]
struct Ranked<'a> {
    task: &'a Task<'a>,
    /// Its nodes are numbered by rank.
    graph: &'a Graph,
    /// The node that has each rank, and the rank of each node.
    order: &'a [u32],
    ranks: &'a [u32],
}

impl Ranked<'_> {
    fn fill<I: Item>(self) -> Result<TableFile, Halt> {
        let heads = Heads::search(self.task, self.graph)?;
        let lists = rounds::search::<I>(self.task, self.graph, &heads)?;
        lengths::check(self, &heads, &lists)?;
        let records = Records::new(heads, lists);
        Ok(payload::write(self, &records)?)
    }
}
