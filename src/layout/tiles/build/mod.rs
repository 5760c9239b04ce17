//! Fills a tiled table, or finds out that another layout, its *rival*, would be smaller.
//!
//! Each job searches 64 anchors and cuts their distances into tiles at once, so the distances of
//! all pairs are never in memory together. The size is known only as the tiles accumulate, so it is
//! checked after every job.

mod cutter;
mod entry;
mod leaves;
mod pyramid;

use std::sync::RwLock;

use super::shape::{SIDE, TileShape};
use crate::parallel;
use crate::search::network::Network;
use crate::search::strips::{STRIP_ANCHORS, StripSearch};
use crate::task::{GenerateError, Stop, TableFile, Task, out_of_memory};
use cutter::{BLOCK_SIDE, Cutter};
use entry::Entries;
use pyramid::Pyramid;

struct RivalLayout;

/// One thread's memory.
struct Scratch<'a> {
    search: StripSearch<'a>,
    cutter: Cutter<'a>,
}

/// Gives `None` as soon as the table takes `rival_bytes` or more, or plainly will.
pub(crate) fn fill(
    task: &Task<'_>,
    network: &Network,
    rival_bytes: u64,
) -> Result<Option<TableFile>, GenerateError> {
    let anchors = task.part.anchors.len() as usize;
    let jobs = anchors.div_ceil(BLOCK_SIDE);
    let blocks = network.places().div_ceil(BLOCK_SIDE);
    let leaves = RwLock::default();
    let no_room_for_blocks = || out_of_memory(blocks * size_of::<Entries>());
    let mut pyramid = Pyramid::new(task.part, &leaves, blocks).map_err(|_| no_room_for_blocks())?;
    let mut watch = SizeWatch { task, jobs, rival_bytes, bytes_after_first_eighth: 0 };
    let filled = watch.check(0, pyramid.shape()).and_then(|()| {
        parallel::in_order(
            task.threads,
            jobs,
            || Scratch { search: StripSearch::new(network), cutter: Cutter::new(&leaves) },
            |Scratch { search, cutter }, job| {
                cutter.begin_job(blocks).map_err(|_| no_room_for_blocks())?;
                let end = anchors.min((job + 1) * BLOCK_SIDE);
                for first in (job * BLOCK_SIDE..end).step_by(STRIP_ANCHORS) {
                    search.read_strip(first..end.min(first + STRIP_ANCHORS), cutter)?;
                }
                Ok(())
            },
            |Scratch { cutter, .. }, job, ()| {
                let is_last = job + 1 == jobs;
                if cutter.is_out_of_memory || pyramid.add_job(cutter, job, is_last).is_err() {
                    return Err(out_of_memory(pyramid.shape().payload_bytes as usize).into());
                }
                watch.check(job + 1, pyramid.shape())?;
                Ok(task.advance(job, jobs)?)
            },
        )
    });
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

/// Compares the growing tiles with the size allowed, and with the rival.
struct SizeWatch<'a> {
    task: &'a Task<'a>,
    jobs: usize,
    rival_bytes: u64,
    bytes_after_first_eighth: u64,
}

impl SizeWatch<'_> {
    fn check(&mut self, jobs_done: usize, shape: TileShape) -> Result<(), Stop<RivalLayout>> {
        let payload = shape.payload();
        let rival_is_allowed = self.rival_bytes <= self.task.settings.max_size;
        if rival_is_allowed && self.task.contents.file_bytes(&payload) >= self.rival_bytes {
            return Err(Stop::RetryWith(RivalLayout));
        }
        self.task.check_size(&payload)?;
        if rival_is_allowed && self.grows_faster_than_rival(jobs_done, shape.payload_bytes) {
            return Err(Stop::RetryWith(RivalLayout));
        }
        Ok(())
    }

    /// Tiles repeat more as a table grows, so the first jobs say little about how it will end. This
    /// judges by the second eighth of them.
    fn grows_faster_than_rival(&mut self, jobs_done: usize, bytes: u64) -> bool {
        // The upper levels grow only once in `SIDE` jobs.
        let eighth = (self.jobs / 8).next_multiple_of(SIDE).max(SIDE);
        if jobs_done == eighth {
            self.bytes_after_first_eighth = bytes;
        }
        if jobs_done != 2 * eighth {
            return false;
        }
        let bytes_per_job = (bytes - self.bytes_after_first_eighth) / eighth as u64;
        bytes_per_job > self.rival_bytes / self.jobs as u64
    }
}
