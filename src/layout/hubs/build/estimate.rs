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

struct Sample {
    hubs: u64,
    /// The longest distance in the list.
    longest: u32,
}

pub(super) struct Estimator<'a> {
    task: &'a Task<'a>,
    graph: &'a Graph,
    ranks: &'a [u32],
    /// About how many nodes have a record of their own, and how many are in some list.
    records: usize,
    hubs: usize,
    samples: Vec<Sample>,
}

impl<'a> Estimator<'a> {
    pub fn new(task: &'a Task<'a>, graph: &'a Graph, ranks: &'a [u32]) -> Self {
        let links = graph.ways[0].links();
        let all = (0..graph.nodes()).map(|node| links.leaving(node));
        // A node with one link shares its neighbour's record, and nodes with the same links share one.
        let records = all.clone().filter(|links| links.len() > 1).collect::<HashSet<_>>().len();
        let hubs = all
            .zip(ranks)
            .filter(|&(links, &rank)| links.iter().any(|link| ranks[link.to as usize] > rank));
        Self { task, graph, ranks, records, hubs: hubs.count(), samples: Vec::new() }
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
        LEAST_MARGIN_PERCENT + 300 * squares.isqrt() / (self.samples.len() as u64 - 1) / mean.max(1)
    }

    fn with_samples(&mut self, count: usize) -> Result<Option<Estimate>, GenerateError> {
        let Self { task, graph, ranks, .. } = *self;
        let taken = self.samples.len();
        parallel::in_order(
            graph.threads(task),
            count - taken,
            || Searcher::new(graph),
            |searcher, job| {
                task.check_cancelled()?;
                // The order was made from other nodes than these, whose lists it favours.
                let node = scrambled(!((taken + job) as u32)) % graph.nodes() as u32;
                Ok(sample(searcher, job % graph.ways.len(), node, ranks))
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
        let entry_bytes = self.graph.nodes() as u64 * u64::from(EntryWidths::NARROW.bytes());
        self.task.bytes_beside_payload()
            + self.graph.ways.len() as u64 * (entry_bytes + record_bytes)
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

fn sample(searcher: &mut Searcher<'_>, way: usize, source: u32, ranks: &[u32]) -> Sample {
    let reached = searcher.reach_all(way, source);
    let furthest = reached.last().map_or(0, |&node| searcher.distances[node as usize]);
    let in_heads = HEAD_BYTES as u32 / value_bytes_for(furthest);
    let mut lowest_ranks = ranks.to_vec();
    let mut sample = Sample { hubs: 0, longest: 0 };
    for node in reached {
        let lowest = lowest_ranks[node as usize];
        if lowest == ranks[node as usize] && lowest >= in_heads {
            sample.hubs += 1;
            sample.longest = searcher.distances[node as usize];
        }
        searcher.pass_on(way, node, lowest, &mut lowest_ranks);
    }
    sample
}
