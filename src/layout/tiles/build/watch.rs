//! Foresees the size of a growing table of tiles, and stops it if that is too large.
//!
//! Tiles repeat more as a table grows, so the first jobs say little about how it will end. The watch
//! waits until the tiles have cost something. It then supposes that whatever the last doubling of
//! the jobs did to their size, each further doubling will do too.

use crate::layout::tiles::shape::TileShape;
use crate::task::{BRIEF_WORK, Stop, Task};

/// The tiles are judged once they take this share of the size in question.
const SHARE_OF_AIM: u64 = 4;
const SHARE_OF_ALLOWED: u64 = 16;
/// With fewer jobs, giving up early would save little.
const FEWEST_JOBS: usize = 16;
/// Tiles are refused by their estimate only if it is so much above the size allowed.
const MARGIN_PERCENT: u64 = 100;

/// The tiles miss their aim.
pub(super) struct RivalLayout;

pub(super) struct SizeWatch<'a> {
    task: &'a Task<'a>,
    jobs: usize,
    aim: u64,
    /// The size of the file before the first job, and after each.
    sizes: Vec<u64>,
}

impl<'a> SizeWatch<'a> {
    pub fn new(task: &'a Task<'a>, jobs: usize, aim: u64) -> Self {
        Self { task, jobs, aim, sizes: Vec::new() }
    }

    /// This is called before the first job, and after each.
    pub fn check(&mut self, shape: TileShape) -> Result<(), Stop<RivalLayout>> {
        let payload = shape.payload();
        let bytes = self.task.contents.file_bytes(&payload);
        let jobs_done = self.sizes.len();
        self.sizes.push(bytes);
        // Tiles that get far are finished, even if they miss their aim by a little.
        if bytes / 2 >= self.aim {
            return Err(Stop::RetryWith(RivalLayout));
        }
        if jobs_done == 0 || jobs_done == self.jobs {
            return Ok(self.task.check_size(&payload)?);
        }
        let Some(foreseen) = self.foreseen() else { return Ok(()) };
        let growth = bytes - self.sizes[0];
        let is_early = self.jobs >= FEWEST_JOBS && 2 * jobs_done <= self.jobs;
        if is_early && growth >= self.aim / SHARE_OF_AIM && foreseen > self.aim {
            return Err(Stop::RetryWith(RivalLayout));
        }
        let allowed = self.task.allowed(payload.size_limit);
        let is_long = self.task.part.pairs() > BRIEF_WORK;
        if bytes > allowed {
            self.task.check_estimate(foreseen, 0)?;
        } else if is_long && growth >= allowed / SHARE_OF_ALLOWED {
            self.task.check_estimate(foreseen, MARGIN_PERCENT)?;
        }
        Ok(())
    }

    /// The size after the last job. It is known only after an even number of them.
    fn foreseen(&self) -> Option<u64> {
        let jobs_done = self.sizes.len() - 1;
        if jobs_done % 2 == 1 {
            return None;
        }
        let growth_after = |jobs: usize| (self.sizes[jobs] - self.sizes[0]) as f64;
        let mut growth = growth_after(jobs_done);
        let factor = (growth / growth_after(jobs_done / 2).max(1.0)).clamp(1.0, 2.0);
        // Unlike a power, products and sums are rounded alike on every machine.
        let mut jobs = jobs_done;
        while jobs < self.jobs {
            let share_of_doubling = jobs.min(self.jobs - jobs) as f64 / jobs as f64;
            growth += growth * (factor - 1.0) * share_of_doubling;
            jobs *= 2;
        }
        Some(self.sizes[0] + growth as u64)
    }
}
