//! Counts the pairs at each distance, through the batch lookup on all threads.
//!
//! A window is read as *tracks*, each of which is a row or a column of it. Each thread keeps its
//! own `counts`, and those are added up at the end.

use std::mem;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use hideseek::{Layout, Pair, Table, run_on_threads};

use super::counts::{Counts, RUN, Summary, TooMuch};
use super::sides::{Gaps, Side};
use crate::resources::lock;
use crate::window::Window;

/// So many pairs are looked up at once.
const BLOCK: usize = 1024;
const PAIRS_PER_JOB: u64 = 1 << 20;

/// With decimals, nearly every pair may have a distance of its own. If those are too many, the
/// histogram drops one decimal after another.
pub fn summarise(
    tracks: &Tracks<'_>,
    threads: usize,
    progress: impl Fn(u64, u64) + Sync,
) -> Result<Summary, TooMuch> {
    let steps = (0..=tracks.table.decimals()).map_while(|dropped| 10_u32.checked_pow(dropped));
    let mut attempts = steps.map(|step| summarise_in_steps(tracks, step, threads, &progress));
    let is_final = |summary: &Result<_, _>| !matches!(summary, Err(TooMuch::Distances));
    attempts.find(is_final).unwrap_or(Err(TooMuch::Distances))
}

fn summarise_in_steps(
    tracks: &Tracks<'_>,
    step: u32,
    threads: usize,
    progress: impl Fn(u64, u64) + Sync,
) -> Result<Summary, TooMuch> {
    let pairs = tracks.pairs();
    let next_job = AtomicU64::new(0);
    let done = AtomicU64::new(0);
    let all = Mutex::new(Ok(Counts::default()));
    let count_jobs = || -> Result<Counts, TooMuch> {
        let mut counts = Counts::default();
        while let first = next_job.fetch_add(1, Ordering::Relaxed) * PAIRS_PER_JOB
            && first < pairs
            && lock(&all).is_ok()
        {
            let end = pairs.min(first + PAIRS_PER_JOB);
            tracks.count(first..end, step, &mut counts)?;
            counts.check_limit()?;
            progress(done.fetch_add(end - first, Ordering::Relaxed) + end - first, pairs);
        }
        Ok(counts)
    };
    run_on_threads(threads, || {
        let counts = count_jobs();
        let mut all = lock(&all);
        let so_far = mem::replace(&mut *all, Ok(Counts::default()));
        *all = so_far.and_then(|so_far| so_far.merge(counts?));
    });
    let mut all = all.into_inner().unwrap_or_else(PoisonError::into_inner)?;
    if let Some(gaps) = tracks.gaps {
        all.add_gaps(gaps)?;
    }
    all.into_summary(step)
}

/// Numbers the pairs of a window that have to be looked up, track by track.
pub struct Tracks<'a> {
    table: &'a Table<'a>,
    are_rows: bool,
    /// Each of these positions has a track.
    across: Side,
    /// The positions along each track.
    along: Side,
    gaps: Option<Gaps>,
}

impl<'a> Tracks<'a> {
    /// The table holds `window`.
    pub fn new(table: &'a Table<'a>, window: &Window) -> Result<Self, TooMuch> {
        let starts = Side::new(table, window.start.clone())?;
        let targets = Side::new(table, window.target.clone())?;
        // In a band table that multiplies, a column is a few long runs.
        let multiplies = table.rules().moves().iter().all(|step| step.divisor().is_none());
        let columns_have_runs = matches!(table.layout(), Layout::Band { .. }) && multiplies;
        let is_thin = starts.len().min(targets.len()) < RUN as u64;
        let are_rows = if is_thin { targets.len() > starts.len() } else { !columns_have_runs };
        let gaps = Gaps::of(table, window);
        Ok(if are_rows {
            Self { table, are_rows, across: starts, along: targets, gaps }
        } else {
            Self { table, are_rows, across: targets, along: starts, gaps }
        })
    }

    pub fn pairs(&self) -> u64 {
        self.across.len() * self.along.len()
    }

    /// Counts the pairs with these numbers.
    fn count(&self, numbers: Range<u64>, step: u32, counts: &mut Counts) -> Result<(), TooMuch> {
        let length = self.along.len();
        let mut fixed = [0; BLOCK];
        let mut moving = [0; BLOCK];
        let mut distances = [0; BLOCK];
        let mut next = numbers.start;
        while next < numbers.end {
            let track = self.across.at(next / length);
            let offset = next % length;
            let count = (length - offset).min(numbers.end - next).min(BLOCK as u64) as usize;
            if fixed[0] != track {
                fixed.fill(track);
            }
            self.along.fill(offset, &mut moving[..count]);
            let row = Pair { start: &fixed[..count], target: &moving[..count] };
            let ends = if self.are_rows { row } else { row.swapped() };
            self.table
                .distances_into(ends.start, ends.target, &mut distances[..count])
                .expect("the table holds the window");
            match step {
                1 => counts.add_block(&distances[..count], ends)?,
                _ => counts.add_in_steps(&distances[..count], ends, step)?,
            }
            next += count as u64;
        }
        Ok(())
    }
}
