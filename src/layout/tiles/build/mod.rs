//! Fills a tiled table, or finds out that another layout, its *rival*, would be smaller.
//!
//! Each job searches 64 anchors and cuts their distances into tiles at once, so the distances of
//! all pairs are never in memory together. The size is known only as the tiles accumulate, so it is
//! checked after every job.

mod cutter;
mod entry;
mod leaves;
mod pyramid;
mod watch;

use std::sync::RwLock;

use crate::parallel;
use crate::search::network::Network;
use crate::search::strips::{STRIP_ANCHORS, StripSearch};
use crate::task::{GenerateError, Stop, TableFile, Task, out_of_memory};
use cutter::{BLOCK_SIDE, Cutter};
use entry::Entries;
use pyramid::Pyramid;
use watch::{RivalLayout, SizeWatch};

const STRIPS_PER_JOB: usize = BLOCK_SIDE / STRIP_ANCHORS;

/// One thread's memory.
struct Scratch<'a> {
    search: StripSearch<'a>,
    cutter: Cutter<'a>,
}

/// Gives `None` as soon as the table seems likely to take more than `aim` bytes, or does take twice
/// that.
pub(crate) fn fill(
    task: &Task<'_>,
    network: &Network,
    aim: u64,
) -> Result<Option<TableFile>, GenerateError> {
    let anchors = task.part.anchors.len() as usize;
    let jobs = anchors.div_ceil(BLOCK_SIDE);
    let blocks = network.places().div_ceil(BLOCK_SIDE);
    let leaves = RwLock::default();
    let no_room_for_blocks = || out_of_memory(blocks * size_of::<Entries>());
    let mut pyramid = Pyramid::new(task.part, &leaves, blocks).map_err(|_| no_room_for_blocks())?;
    let mut watch = SizeWatch::new(task, jobs, aim, pyramid.shape());
    let cut = |Scratch { search, cutter }: &mut Scratch<'_>, job: usize, most_strips: usize| {
        cutter.begin_job(blocks).map_err(|_| no_room_for_blocks())?;
        let end = anchors.min((job + 1) * BLOCK_SIDE);
        let mut firsts = (job * BLOCK_SIDE..end).step_by(STRIP_ANCHORS).take(most_strips);
        firsts
            .try_for_each(|first| search.read_strip(first..end.min(first + STRIP_ANCHORS), cutter))
    };
    let filled = parallel::in_order(
        task.threads,
        jobs,
        || Scratch { search: StripSearch::new(network), cutter: Cutter::new(&leaves) },
        |scratch, job| Ok(cut(scratch, job, STRIPS_PER_JOB)?),
        |scratch, job, ()| {
            let is_last = job + 1 == jobs;
            let cutter = &scratch.cutter;
            if cutter.is_out_of_memory || pyramid.add_job(cutter, job, is_last).is_err() {
                return Err(out_of_memory(pyramid.shape().payload_bytes as usize).into());
            }
            watch.check(job + 1, pyramid.shape(), |later_job| {
                task.check_cancelled()?;
                cut(scratch, later_job, 1)?;
                Ok(u64::from(scratch.cutter.own.count()) * STRIPS_PER_JOB as u64)
            })?;
            Ok(task.advance(job, jobs)?)
        },
    );
    match filled {
        Ok(()) => {
            let mut file = task.blank_file(&pyramid.shape().payload())?;
            pyramid.write(file.payload_mut());
            Ok(Some(file))
        }
        Err(Stop::RetryWith(RivalLayout)) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}
