//! Estimates the size of a table of cuts, and the work of making it.
//!
//! A first estimate needs no search. It follows the larger side from the top down, and takes the
//! cuts that it meets for those of every node. How many nodes share a pattern is not known then, so
//! it can be off by a factor of two or three. A second and closer estimate is for a table that may be
//! too large. For that, a few regions of each level are really searched.

use super::levels::{Halt, map_level};
use super::region::{Job, Search};
use super::tree::cuts_on_one_way_down;
use crate::layout::links::Links;
use crate::task::{Estimate, Task};

/// What a node takes in the arrays that find a pair's region, and in its lowest regions.
const NODE_BYTES: u64 = 40;
/// For each node and each level, the work of finding the cuts.
const LEVEL_WORK: u64 = 400;

/// What each node takes for each node of the cuts above it, in one direction.
struct Rates {
    tenths_of_bytes: u64,
    work: u64,
}

// These were fitted to maps, open fields and roads.
const WITH_EQUAL_COSTS: Rates = Rates { tenths_of_bytes: 4, work: 10 };
const WITH_UNEVEN_COSTS: Rates = Rates { tenths_of_bytes: 15, work: 35 };

pub(super) fn from_cuts(
    task: &Task<'_>,
    links: &Links,
    widest_cut: usize,
) -> Result<Estimate, Halt> {
    let cuts = cuts_on_one_way_down(task, links, widest_cut)?;
    let nodes = links.nodes() as u64;
    let distances = nodes * (cuts.iter().sum::<usize>() * links.directions().len()) as u64;
    let has_equal_costs = links.costs().min() == links.costs().max();
    let rates = if has_equal_costs { WITH_EQUAL_COSTS } else { WITH_UNEVEN_COSTS };
    Ok(Estimate {
        bytes: task.bytes_beside_payload()
            + nodes * NODE_BYTES
            + distances * rates.tenths_of_bytes / 10,
        work: nodes * cuts.len() as u64 * LEVEL_WORK + distances * rates.work,
    })
}

/// The bytes of the blocks in this level and all below it.
pub(super) fn bytes_from(search: &Search<'_>, level: &[Job]) -> Result<u64, Halt> {
    const SAMPLE: usize = 11;
    let size = |job: &Job| search.size_of(job);
    let sample_of = |level: &[Job]| -> Vec<Job> {
        level.iter().step_by(level.len().div_ceil(SAMPLE).max(1)).cloned().collect()
    };
    // The whole level has this many nodes, of which the sample stands for the rest.
    let mut nodes = level.iter().map(size).sum::<usize>() as u64;
    let mut sample = sample_of(level);
    let mut bytes = 0;
    while let sampled_nodes @ 1.. = sample.iter().map(size).sum::<usize>() as u64 {
        let searched =
            map_level(search.task, sample, size, |job, threads| search.run(job, threads))?;
        let sampled_bytes: usize = searched.iter().map(|region| region.block.bytes.len()).sum();
        bytes += sampled_bytes as u64 * nodes / sampled_nodes;
        let sides: Vec<Job> = searched.into_iter().flat_map(|region| region.sides).collect();
        nodes = sides.iter().map(size).sum::<usize>() as u64 * nodes / sampled_nodes;
        sample = sample_of(&sides);
    }
    Ok(bytes)
}
