//! Proves every answer of a table, through the real lookup and with no code of the generator's.

mod dijkstra;
mod equations;

use std::{error, fmt};

use crate::lookup::UNREACHABLE;
use crate::parallel::{self, Progress};
use crate::table::Table;
use dijkstra::PlainSearch;

/// Keeps a job to a few milliseconds.
const PAIRS_PER_JOB: usize = 1 << 22;

/// Checks the distance of every pair in a table against its rules.
///
/// ```
/// use hideseek::{Table, Verifier};
///
/// let table = Table::from_bytes(include_bytes!("../../tests/fixtures/v1-doubling.hst"))?;
/// let pairs = Verifier::new(&table)
///     .threads(2)
///     .progress(|done, total| eprintln!("{done} of {total}"))
///     .verify()?;
/// assert_eq!(pairs, 41 * 41);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Verifier<'a> {
    table: &'a Table<'a>,
    threads: usize,
    progress: Progress<'a>,
}

/// Why a table was not proved right.
///
/// ```
/// let result = hideseek::Verifier::new(hideseek::classic()).threads(1000).verify();
/// assert!(matches!(result, Err(hideseek::VerifyError::TooManyThreads { .. })));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VerifyError {
    /// The first wrong pair: that with the lowest target, and then the lowest start.
    #[non_exhaustive]
    WrongDistance {
        /// Its start.
        start: u32,
        /// Its target.
        target: u32,
        /// What a plain search finds; `None` is unreachable.
        expected: Option<u64>,
        /// What the table answers.
        found: Option<u32>,
    },
    /// More threads were asked for than [`limits::THREADS`](crate::limits::THREADS).
    #[non_exhaustive]
    TooManyThreads {
        /// The number asked for.
        threads: usize,
    },
}

impl<'a> Verifier<'a> {
    /// A verifier that uses every core.
    pub fn new(table: &'a Table<'a>) -> Self {
        Self { table, threads: 0, progress: Box::new(|_, _| {}) }
    }

    /// Sets the number of threads; 0 means one per core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Calls `report` with the work done and the total.
    pub fn progress(self, report: impl Fn(u64, u64) + Send + Sync + 'a) -> Self {
        Self { progress: Box::new(report), ..self }
    }

    /// Checks all pairs and returns their number. The time grows with the square of the range.
    ///
    /// # Errors
    ///
    /// An answer is wrong, or there are too many threads.
    pub fn verify(&self) -> Result<u64, VerifyError> {
        let threads = parallel::thread_count(self.threads)
            .ok_or(VerifyError::TooManyThreads { threads: self.threads })?;
        let rules = self.table.rules();
        let targets_per_job = PAIRS_PER_JOB.div_ceil(rules.positions());
        let jobs = rules.positions().div_ceil(targets_per_job);
        parallel::in_order(
            threads,
            jobs,
            || (vec![0; rules.positions()], PlainSearch::default()),
            |(column, search), job| {
                let first = rules.min() + (job * targets_per_job) as u32;
                let mut targets = (first..=rules.max()).take(targets_per_job);
                targets.try_for_each(|target| self.check_column(target, column, search))
            },
            |_, job, ()| {
                (self.progress)(job as u64 + 1, jobs as u64);
                Ok(())
            },
        )?;
        Ok((rules.positions() as u64).pow(2))
    }

    fn check_column(
        &self,
        target: u32,
        column: &mut [u32],
        search: &mut PlainSearch,
    ) -> Result<(), VerifyError> {
        let rules = self.table.rules();
        self.table.column_into(target, column).expect("the target and the length are the table's");
        if equations::prove(rules, target, column) {
            return Ok(());
        }
        // One wrong distance also breaks the equations of its neighbours; a search tells which.
        let answers = search.distances_to(rules, target).zip(column);
        for (start, (expected, &mut found)) in (rules.min()..).zip(answers) {
            let found = (found != UNREACHABLE).then_some(found);
            if expected != found.map(u64::from) {
                return Err(VerifyError::WrongDistance { start, target, expected, found });
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Verifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").field("table", self.table).finish_non_exhaustive()
    }
}

impl fmt::Display for VerifyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |distance: Option<u64>| distance.map_or("unreachable".into(), |d| d.to_string());
        match *self {
            Self::WrongDistance { start, target, expected, found } => write!(
                f,
                "wrong distance from {start} to {target}: the table says {}, a search finds {}; \
                 generate the table again",
                show(found.map(u64::from)),
                show(expected)
            ),
            Self::TooManyThreads { threads } => parallel::describe_too_many(f, threads),
        }
    }
}

impl error::Error for VerifyError {}
