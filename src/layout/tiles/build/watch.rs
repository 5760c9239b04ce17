//! Foresees the size of a growing table of tiles, and stops it if that is too large.
//!
//! The first jobs say little about how a table will end, since low anchors often have most of its
//! different leaves. So once the tiles have cost something, the watch takes a *look ahead*. It splits
//! the remaining jobs into stretches, and counts the new leaves in one strip of each.

use crate::layout::tiles::shape::{TILE_ITEMS, TileShape};
use crate::task::{BRIEF_WORK, GenerateError, Stop, Task};

/// The first look is when the tiles take this share of their aim, or of the size allowed. Another
/// follows each time that they have doubled.
const SHARE_OF_AIM: u64 = 4;
const SHARE_OF_ALLOWED: u64 = 16;
/// A long search has its first look no later than at this size.
const LATEST_LOOK: u64 = 16 << 20;
/// With fewer jobs, giving up early would save little.
const FEWEST_JOBS: usize = 16;
/// Each stretch begins so many times as early as the one after it.
const STRETCH_FACTOR: usize = 6;
/// Tiles are refused by their estimate only if it is so much above the size allowed. A leaf that looks
/// new may yet occur in the jobs between, so the estimate is close only if hardly any leaves repeat.
const MARGIN_PERCENT: u64 = 400;
const MARGIN_PERCENT_WITHOUT_REPEATS: u64 = 15;

/// The tiles miss their aim.
pub(super) struct RivalLayout;

pub(super) struct SizeWatch<'a> {
    task: &'a Task<'a>,
    jobs: usize,
    aim: u64,
    /// The size of the file before the first job.
    first_bytes: u64,
    /// What it must have grown by, for the next look.
    next_look: u64,
}

impl<'a> SizeWatch<'a> {
    pub fn new(task: &'a Task<'a>, jobs: usize, aim: u64, shape: TileShape) -> Self {
        let payload = shape.payload();
        let allowed = task.allowed(payload.size_limit);
        let is_long = task.part.pairs() > BRIEF_WORK;
        let for_allowed =
            if is_long { LATEST_LOOK.min(allowed / SHARE_OF_ALLOWED) } else { u64::MAX };
        let for_aim = if jobs >= FEWEST_JOBS { aim / SHARE_OF_AIM } else { u64::MAX };
        let first_bytes = task.contents.file_bytes(&payload);
        Self { task, jobs, aim, first_bytes, next_look: for_aim.min(for_allowed) }
    }

    /// `new_leaves` gives about how many leaves of a later job are not known yet.
    pub fn check(
        &mut self,
        jobs_done: usize,
        shape: TileShape,
        mut new_leaves: impl FnMut(usize) -> Result<u64, GenerateError>,
    ) -> Result<(), Stop<RivalLayout>> {
        let payload = shape.payload();
        let bytes = self.task.contents.file_bytes(&payload);
        if bytes / 2 >= self.aim {
            return Err(Stop::RetryWith(RivalLayout));
        }
        let growth = bytes - self.first_bytes;
        let is_too_large = bytes > self.task.allowed(payload.size_limit);
        // Tiles that get far are finished, even if they miss their aim by a little.
        if !is_too_large && (growth < self.next_look || 2 * jobs_done > self.jobs) {
            return Ok(());
        }
        self.next_look = 2 * growth;

        let leaf_bytes = TILE_ITEMS as u64 * u64::from(shape.value_bits[0]) / 8;
        // The upper levels grow about with the fourth root of the jobs.
        let upper_bytes = growth.saturating_sub(shape.tile_counts[0] * leaf_bytes);
        let upper_factor = (self.jobs as f64 / jobs_done as f64).sqrt().sqrt();
        let mut foreseen = bytes + (upper_bytes as f64 * (upper_factor - 1.0)) as u64;
        let mut end = self.jobs;
        while end > jobs_done && foreseen <= self.aim {
            let first = (end / STRETCH_FACTOR).max(jobs_done);
            foreseen += new_leaves(first.midpoint(end))? * leaf_bytes * (end - first) as u64;
            end = first;
        }
        if foreseen > self.aim {
            return Err(Stop::RetryWith(RivalLayout));
        }
        let without_repeats = self.task.part.pairs() / TILE_ITEMS as u64 * leaf_bytes;
        let margin = match is_too_large {
            true => 0,
            false if 4 * foreseen > 3 * without_repeats => MARGIN_PERCENT_WITHOUT_REPEATS,
            false => MARGIN_PERCENT,
        };
        Ok(self.task.check_estimate(foreseen, margin)?)
    }
}
