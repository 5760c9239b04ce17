//! What a command is about: a table file, the built-in table, or rules without a table.
//!
//! For rules that come without a table, the command's [`Workload`] decides whether one is worth
//! making.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use hideseek::limits::EXPORTED_BYTES;
use hideseek::{ExportError, GenerateError, Generator, Rules, Solver, Table};
use same_file::Handle;

use crate::failure::{Failure, note};
use crate::output::{Source, identity};
use crate::progress::{Progress, VERY_LONG, roughly};
use crate::shared_flags::{RuleFlags, Subject};

/// A table that takes longer is worth keeping in a file.
const SLOW: Duration = Duration::from_secs(2);

pub enum Puzzle {
    Classic,
    Table(Box<Table<'static>>),
    Searched(Box<Rules>),
}

impl Puzzle {
    pub fn solver(&self) -> Solver<'_> {
        match self {
            Self::Classic => hideseek::classic().into(),
            Self::Table(table) => Solver::from(&**table),
            Self::Searched(rules) => Solver::searching(rules).expect("flags give no listed moves"),
        }
    }

    /// For a command that has no meaning with labels or ids.
    pub fn require_positions(&self, reason: &str) -> Result<(), Failure> {
        let names = match self.solver().table() {
            Some(table) if table.has_labels() => "labels",
            Some(table) if table.has_ids() => "ids",
            _ => return Ok(()),
        };
        Err(Failure::usage(format!("the table has {names}, and {reason}")))
    }

    /// For a puzzle that was opened with [`Workload::WholeTable`] or [`Workload::Header`].
    pub fn table(&self) -> &Table<'_> {
        self.solver().table().expect("it was opened with a table")
    }
}

/// How much a command will ask.
#[derive(Clone, Copy, PartialEq)]
pub enum Workload {
    /// One search is cheaper than any table.
    OnePair,
    /// These get a table only if it is small. That does not depend on the speed of the machine.
    Cases,
    /// These get a table if one can be had in a few minutes, and otherwise a search each.
    ManyPairs,
    /// Only a table will do.
    WholeTable,
    /// Only a table that is small enough to export will do.
    Header,
}

impl RuleFlags {
    pub fn rules(&self) -> Result<Rules, Failure> {
        let rules = match (&self.moves, self.max) {
            (Some(moves), Some(max)) => Rules::new(moves, self.min.unwrap_or(0)..=max),
            _ if self.min.or(self.max).is_some() => {
                return Err(Failure::usage("--min and --max need --moves"));
            }
            _ => Rules::preset(self.preset.as_deref().unwrap_or("classic")),
        };
        rules.map_err(Failure::usage)
    }
}

impl Subject {
    pub fn open(&self, workload: Workload, threads: usize) -> Result<Puzzle, Failure> {
        if let Some(path) = &self.table {
            #[allow(unsafe_code)]
            // SAFETY: hideseek only ever replaces a table by renaming, and refuses it as an
            // output. The manual tells users not to change one in place while it is open.
            let table = unsafe {
                if self.no_checksum { Table::map_skipping_checksum(path) } else { Table::map(path) }
            };
            return table.map(|table| Puzzle::Table(table.into())).map_err(Failure::data);
        }
        let rules = self.rules.rules()?;
        if rules == *hideseek::classic().rules() {
            return Ok(Puzzle::Classic);
        }
        if workload == Workload::OnePair {
            return Ok(Puzzle::Searched(rules.into()));
        }
        if workload == Workload::Cases {
            return Ok(small_table(rules, threads).unwrap_or(Puzzle::Searched(rules.into())));
        }
        match generate(rules, workload, threads) {
            Ok(table) => Ok(Puzzle::Table(table.into())),
            Err(GenerateError::TooLarge { .. }) if workload == Workload::Header => {
                Err(Failure::data(ExportError::TooLarge))
            }
            Err(error) if workload != Workload::ManyPairs => Err(Failure::data(error)),
            Err(error) => {
                let cause = if error == GenerateError::Cancelled {
                    "it would take too long".into()
                } else {
                    error.to_string()
                };
                note(format_args!(
                    "each pair gets a search of its own, for want of a table: {cause}"
                ));
                Ok(Puzzle::Searched(rules.into()))
            }
        }
    }

    /// A failure whose message names the table's file, if there is one.
    pub fn failure(&self, message: impl std::fmt::Display) -> Failure {
        match &self.table {
            Some(path) => Failure::in_file(path.display(), message),
            None => Failure::data(message),
        }
    }

    pub fn as_source(&self) -> Option<Source> {
        let handle = identity(Some(self.table.as_deref()?), Handle::stdin)?;
        Some(Source { role: "table", handle })
    }
}

/// This takes a second or two at most.
fn small_table(rules: Rules, threads: usize) -> Option<Puzzle> {
    const MOST_POSITIONS: usize = 1 << 15;
    const MOST_BYTES: u64 = 64 << 20;
    if rules.positions() > MOST_POSITIONS {
        return None;
    }
    let table = Generator::new(rules).threads(threads).max_size(MOST_BYTES).generate();
    table.ok().map(|table| Puzzle::Table(table.into()))
}

fn generate(
    rules: Rules,
    workload: Workload,
    threads: usize,
) -> Result<Table<'static>, GenerateError> {
    let progress = Progress::new("searching");
    let is_hopeless = AtomicBool::new(false);
    let mut generator = Generator::new(rules).threads(threads);
    if workload == Workload::Header {
        generator = generator.max_size(EXPORTED_BYTES);
    }
    generator
        .progress(|done, total| {
            let estimate = progress.update(done, total);
            let Some(time) = estimate.filter(|&time| time > SLOW) else { return };
            let gives_up = workload == Workload::ManyPairs && time > VERY_LONG;
            is_hopeless.store(gives_up, Ordering::Relaxed);
            let time = roughly(time);
            progress.note_once(format_args!(
                "the table for these rules takes {time}; \
                 `hideseek generate` makes it once, for --table"
            ));
        })
        .cancel_if(|| is_hopeless.load(Ordering::Relaxed))
        .generate()
}
