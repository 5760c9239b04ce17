//! Reports the progress of the work on cuts.
//!
//! The number of regions is not known at first, so this estimates the work below a region from its
//! number of nodes. Work is *done* when a region is replaced by sides that have less below them.

use std::sync::Mutex;

use crate::parallel::lock;
use crate::task::{GenerateError, Task};

/// The caller hears of so many steps, however many regions there are.
const STEPS: u64 = 1000;
/// Each region is first cut and later searched.
const PASSES: u64 = 2;

pub(super) struct Meter<'a> {
    task: &'a Task<'a>,
    total: u64,
    done: Mutex<u64>,
}

/// The nodes times the levels. Two sides never have more than their region.
fn work_below(nodes: usize) -> u64 {
    (nodes as f64 * (nodes as f64 + 1.0).log2()) as u64
}

impl<'a> Meter<'a> {
    pub fn new(task: &'a Task<'a>) -> Self {
        Self { task, total: PASSES * work_below(task.rules.positions()), done: Mutex::new(0) }
    }

    /// Records one pass over a region, and fails if the caller wants to stop.
    pub fn pass(
        &self,
        nodes: usize,
        side_nodes: impl Iterator<Item = usize>,
    ) -> Result<(), GenerateError> {
        let work = work_below(nodes).saturating_sub(side_nodes.map(work_below).sum());
        let mut done = lock(&self.done);
        let step_at = |done: u64| (done * STEPS / self.total).min(STEPS) as usize;
        let steps = step_at(*done)..step_at(*done + work);
        *done += work;
        steps.last().map_or(Ok(()), |step| self.task.advance(step, STEPS as usize))
    }
}
