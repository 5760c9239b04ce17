//! Shares out the searches from the hubs that are not in the heads.
//!
//! The hubs are searched in *rounds*. A search sees the lists as they were before its round, so the
//! searches of one round can run side by side, and give the same lists on any number of threads. A
//! round is a small share of the hubs before it, so the lists come out only a hundredth longer.

use std::ops::Range;
use std::sync::Mutex;

use super::graph::Graph;
use super::heads::Heads;
use super::item::Item;
use super::lists::{Halt, Lists};
use super::pruning::{Job, Scratch};
use crate::kernel::Kernel;
use crate::kernel::widths::WithArithmetic;
use crate::parallel::{self, lock};
use crate::task::Task;

/// A round has one hub for every so many before it, and at least `SMALLEST_ROUND`.
const HUBS_BEFORE_EACH: usize = 16;
const SMALLEST_ROUND: usize = 8;
/// A round is cut into so many jobs, or fewer.
const JOBS_PER_ROUND: usize = 256;

pub(super) fn search<I: Item>(
    task: &Task<'_>,
    graph: &Graph,
    heads: &Heads,
) -> Result<Lists<I>, Halt> {
    let threads = graph.threads(task);
    let mut lists = Lists::new(graph);
    let spare_scratch = Mutex::new(Vec::new());
    let rounds = rounds(heads.hubs..graph.nodes());
    for (index, round) in rounds.iter().enumerate() {
        let jobs = pieces(round.clone(), round.len().div_ceil(JOBS_PER_ROUND));
        let found_by_jobs = parallel::map(threads, jobs, |hubs| {
            task.check_cancelled()?;
            let spare = lock(&spare_scratch).pop();
            let mut scratch = spare.unwrap_or_else(|| Scratch::new(graph));
            let job = Job { graph, heads, lists: &lists, hubs, scratch: &mut scratch };
            let found = Kernel::run_narrow(None, WithArithmetic(job));
            lock(&spare_scratch).push(scratch);
            found
        })?;
        for found_by_ways in found_by_jobs {
            for (way, found) in found_by_ways.iter().enumerate() {
                lists.add(way, found)?;
            }
        }
        task.advance(index, rounds.len())?;
    }
    Ok(lists)
}

fn rounds(mut hubs: Range<usize>) -> Vec<Range<usize>> {
    let mut rounds = Vec::new();
    while !hubs.is_empty() {
        let size = (hubs.start / HUBS_BEFORE_EACH).max(SMALLEST_ROUND).min(hubs.len());
        rounds.push(hubs.start..hubs.start + size);
        hubs.start += size;
    }
    rounds
}

fn pieces(hubs: Range<usize>, size: usize) -> Vec<Range<usize>> {
    hubs.clone().step_by(size).map(|first| first..hubs.end.min(first + size)).collect()
}
