//! Runs the program on a list of cases, several at once, and judges each.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use hideseek::{Pair, Solver, run_on_threads};

use super::judge::{Verdict, judge};
use super::program::Program;
use crate::args::{Answer, Check};
use crate::failure::Failure;
use crate::progress::Progress;
use crate::resources::lock;

pub struct Checker<'a> {
    pub program: Program<'a>,
    pub solver: Solver<'a>,
    pub answer: Answer,
    pub args: &'a Check,
}

/// Why a list of cases was not run to its end.
enum Halt {
    Failed(Verdict),
    CannotRun(Failure),
}

impl Checker<'_> {
    /// No case is begun after the `deadline`. Until then, the result is the same on any number of
    /// threads.
    pub fn first_failure(
        &self,
        cases: &[Pair],
        deadline: Option<Instant>,
        progress: &Progress,
    ) -> Result<Option<Verdict>, Failure> {
        let is_late = || deadline.is_some_and(|deadline| Instant::now() > deadline);
        let next_case = AtomicUsize::new(0);
        let passed = Mutex::new(0);
        // Cases are begun in order and always finished, so the lowest number here is the first.
        let halts = Mutex::new(BTreeMap::new());
        run_on_threads(self.args.threads.count(), || {
            while lock(&halts).is_empty() && !is_late() {
                let case = next_case.fetch_add(1, Ordering::Relaxed);
                let Some(&pair) = cases.get(case) else { return };
                if let Err(halt) = self.try_case(pair) {
                    lock(&halts).insert(case, halt);
                } else {
                    let mut passed = lock(&passed);
                    *passed += 1;
                    progress.update(*passed, cases.len() as u64);
                }
            }
        });
        match lock(&halts).pop_first().map(|(_, halt)| halt) {
            None => Ok(None),
            Some(Halt::Failed(verdict)) => Ok(Some(verdict)),
            Some(Halt::CannotRun(failure)) => Err(failure),
        }
    }

    fn try_case(&self, pair: Pair) -> Result<(), Halt> {
        let run = self.program.run(pair).map_err(Halt::CannotRun)?;
        match judge(self.solver, self.answer, pair, &run) {
            Ok(None) => Ok(()),
            Ok(Some(verdict)) => Err(Halt::Failed(verdict)),
            Err(error) => Err(Halt::CannotRun(self.args.subject.failure(error))),
        }
    }
}
