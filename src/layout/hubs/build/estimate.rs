//! Estimates the size of a table of hubs and the work of making it, from the lists of a few nodes.
//!
//! One search gives a node's list. Its hubs are the nodes that have the lowest rank on all the
//! shortest routes between them and it.

use std::collections::HashSet;

use super::columns::items_for;
use super::graph::Graph;
use super::heads::value_bytes_for;
use super::order::scrambled;
use super::search::Searcher;
use crate::layout::hubs::entry::EntryWidths;
use crate::layout::hubs::shape::HEAD_BYTES;
use crate::search::Link;
use crate::task::{BRIEF_WORK, Estimate, GenerateError, Task};
use crate::{limits, parallel};

// These were fitted to social networks, random graphs and trees, in nanoseconds.
/// For each node and each link, the work on the order, the estimate and the heads.
const NODE_WORK: u64 = 1500;
const LINK_WORK: u64 = 200;
/// For each item, the work that is fixed, and that for each link and each other item of its node.
const ITEM_WORK: u64 = 100;
const ITEM_LINK_WORK: u64 = 6;
const ITEM_ITEM_WORK_TENTHS: u64 = 3;
/// It all takes so many times as long where few nodes have the same distance. That is so with uneven
/// costs, and with lists that have a distance above `FEW_STEPS`.
const SLOWING: u64 = 3;
const FEW_STEPS: u32 = 30;

/// The samples of a first estimate, and the most for a closer one.
const GLANCE: usize = 4;
const MOST_SAMPLES: usize = 128;
/// However large the sample, the estimate may be off by this much.
const LEAST_MARGIN_PERCENT: u64 = 15;
/// Free links make more records equal than can be seen from the links of one node.
const LEAST_MARGIN_PERCENT_IF_FREE: u64 = 300;

struct Sample {
    hubs: u64,
    /// The longest distance in the list.
    longest: u32,
}

pub(super) struct Estimator<'a> {
    task: &'a Task<'a>,
    graph: &'a Graph,
    ranks: &'a [u32],
    /// About how many different records there are, and how many nodes are in some list.
    records: usize,
    hubs: usize,
    /// The sample is from these. The others mostly share the short record of a well-joined node.
    nodes_with_records: Vec<u32>,
    samples: Vec<Sample>,
}

impl<'a> Estimator<'a> {
    pub fn new(task: &'a Task<'a>, graph: &'a Graph, ranks: &'a [u32]) -> Self {
        let links_of =
            |node: usize| graph.ways.iter().flat_map(move |way| way.links().leaving(node));
        let mut hubs = 0;
        let mut nodes_with_records = Vec::new();
        let mut other_links = vec![HashSet::new(); graph.ways.len()];
        for (node, &rank) in ranks.iter().enumerate() {
            let is_before = |link: &Link| ranks[link.to as usize] < rank;
            if graph.ways.len() == 1 && links_of(node).any(|link| link.cost == 0 && is_before(link))
            {
                // It has the record of the node at the other end of that free link.
            } else if !links_of(node).all(is_before) {
                hubs += 1;
                nodes_with_records.push(node as u32);
            } else {
                // With one link it has its neighbour's record, and with the same links as another
                // node it has that one's.
                for (set, way) in other_links.iter_mut().zip(&graph.ways) {
                    let links = way.links().leaving(node);
                    if links.len() > 1 && set.insert(links) {
                        nodes_with_records.push(node as u32);
                    }
                }
            }
        }
        let records = other_links.iter().map(|set| hubs + set.len()).sum();
        Self { task, graph, ranks, records, hubs, nodes_with_records, samples: Vec::new() }
    }

    /// Gives `None` if a list is too long.
    pub fn at_a_glance(&mut self) -> Result<Option<Estimate>, GenerateError> {
        self.with_samples(GLANCE)
    }

    /// Refuses a table that would pass the size allowed. The nearer it comes to that, the larger the
    /// sample. This is false if a list is too long.
    pub fn may_fit(&mut self) -> Result<bool, GenerateError> {
        let allowed = self.task.allowed(limits::DENSE_TABLE_BYTES);
        let mut estimate = self.at_a_glance()?;
        while let Some(Estimate { bytes, work }) = estimate {
            let is_far_below = bytes + 2 * bytes * self.margin_percent() / 100 <= allowed;
            if is_far_below || work <= BRIEF_WORK || self.samples.len() == MOST_SAMPLES {
                return Ok(true);
            }
            estimate = self.with_samples(2 * self.samples.len())?;
            if let Some(closer) = estimate {
                self.task.check_estimate(closer.bytes, self.margin_percent())?;
            }
        }
        Ok(false)
    }

    /// The least margin, and three standard errors of the mean list.
    fn margin_percent(&self) -> u64 {
        let mean = self.mean_list();
        let squares: u64 =
            self.samples.iter().map(|sample| sample.hubs.abs_diff(mean).pow(2)).sum();
        let least = if self.graph.has_free_links {
            LEAST_MARGIN_PERCENT_IF_FREE
        } else {
            LEAST_MARGIN_PERCENT
        };
        least + 300 * squares.isqrt() / (self.samples.len() as u64 - 1) / mean.max(1)
    }

    fn with_samples(&mut self, count: usize) -> Result<Option<Estimate>, GenerateError> {
        let Self { task, graph, ranks, .. } = *self;
        let taken = self.samples.len();
        let nodes = &self.nodes_with_records;
        parallel::in_order(
            graph.threads(task),
            count - taken,
            || Searcher::new(graph),
            |searcher, job| {
                task.check_cancelled()?;
                // The order was made from other nodes than these, whose lists it favours.
                let pick = scrambled(!((taken + job) as u32)) as usize;
                let node = pick.checked_rem(nodes.len()).map_or(0, |index| nodes[index]);
                Ok(sample(graph, searcher, job % graph.ways.len(), node, ranks))
            },
            |_, _, sample| {
                self.samples.push(sample);
                Ok(())
            },
        )?;
        let are_short = self.samples.iter().all(|sample| sample.hubs <= limits::HUBS as u64);
        Ok(are_short.then(|| Estimate { bytes: self.bytes(), work: self.work() }))
    }

    fn mean_list(&self) -> u64 {
        self.samples.iter().map(|sample| sample.hubs).sum::<u64>() / self.samples.len() as u64
    }

    fn longest(&self) -> u32 {
        self.samples.iter().map(|sample| sample.longest).fold(0, u32::max)
    }

    fn bytes(&self) -> u64 {
        let items = items_for(self.hubs, 2 * u64::from(self.longest()));
        // The empty places of a list come to about a row, and one for every eight items.
        let list_bytes =
            self.mean_list() * u64::from(items.bytes) * 9 / 8 + items.row_bytes() as u64;
        let record_bytes = self.records as u64 * (HEAD_BYTES as u64 + list_bytes);
        let entries = (self.graph.nodes() * self.graph.ways.len()) as u64;
        let entry_bytes = entries * u64::from(EntryWidths::NARROW.bytes());
        self.task.bytes_beside_payload() + entry_bytes + record_bytes
    }

    fn work(&self) -> u64 {
        let hubs = self.mean_list();
        let for_node = NODE_WORK + hubs * (ITEM_WORK + hubs * ITEM_ITEM_WORK_TENTHS / 10);
        let for_link = LINK_WORK + hubs * ITEM_LINK_WORK;
        let links = self.graph.ways[0].link_count() as u64;
        let for_way = self.graph.nodes() as u64 * for_node + links * for_link;
        let slowing =
            if self.graph.has_equal_costs && self.longest() <= FEW_STEPS { 1 } else { SLOWING };
        self.graph.ways.len() as u64 * for_way * slowing
    }
}

fn sample(
    graph: &Graph,
    searcher: &mut Searcher<'_>,
    way: usize,
    source: u32,
    ranks: &[u32],
) -> Sample {
    let reached = searcher.reach_all(way, source);
    let mut lowest_ranks = ranks.to_vec();
    let mut waiting = Vec::new();
    for &first in &reached {
        waiting.push(first);
        while let Some(node) = waiting.pop() {
            let lowest = lowest_ranks[node as usize];
            if graph.has_free_links {
                // Such a link may lead back to a node that has had its turn.
                let distance = searcher.distances[node as usize];
                let links = graph.ways[way].links().leaving(node as usize).iter();
                let free = links.filter(|link| link.cost == 0).map(|link| link.to);
                let as_far = free.filter(|&to| searcher.distances[to as usize] == distance);
                waiting.extend(as_far.filter(|&to| lowest_ranks[to as usize] > lowest));
            }
            searcher.pass_on(way, node, lowest, &mut lowest_ranks);
        }
    }
    let distance_of = |&node: &u32| searcher.distances[node as usize];
    let in_heads = HEAD_BYTES as u32 / value_bytes_for(reached.last().map_or(0, distance_of));
    let is_in_list = |&&node: &&u32| {
        let rank = ranks[node as usize];
        lowest_ranks[node as usize] == rank && rank >= in_heads
    };
    let distances = reached.iter().filter(is_in_list).map(distance_of);
    Sample { hubs: distances.clone().count() as u64, longest: distances.max().unwrap_or(0) }
}
