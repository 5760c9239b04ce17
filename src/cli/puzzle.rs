//! What a command is about: a table file, the built-in table, or rules without a table.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use hideseek::{GenerateError, Generator, Rules, Solver, Table};
use same_file::Handle;

use crate::args::{RuleFlags, Subject};
use crate::failure::{Failure, note};
use crate::output;
use crate::progress::{MINUTES, Progress, roughly};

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

    /// For a puzzle that was opened with [`Need::Table`].
    pub fn table(&self) -> &Table<'_> {
        self.solver().table().expect("it was opened with a table")
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    OnePair,
    /// A table if one can be had in a few minutes, or else a search for each.
    ManyPairs,
    Table,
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
    pub fn open(&self, need: Need, threads: usize) -> Result<Puzzle, Failure> {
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
        if need == Need::OnePair {
            return Ok(Puzzle::Searched(rules.into()));
        }
        match generate(rules, need, threads) {
            Ok(table) => Ok(Puzzle::Table(table.into())),
            Err(error) if need == Need::Table => Err(Failure::data(error)),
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

    /// Names the table's file, if there is one.
    pub fn failure(&self, message: impl std::fmt::Display) -> Failure {
        match &self.table {
            Some(path) => Failure::in_file(path.display(), message),
            None => Failure::data(message),
        }
    }

    pub fn identity(&self) -> (&'static str, Option<Handle>) {
        (
            "table",
            self.table.as_deref().and_then(|path| output::identity(Some(path), Handle::stdin)),
        )
    }
}

fn generate(rules: Rules, need: Need, threads: usize) -> Result<Table<'static>, GenerateError> {
    let (progress, is_hopeless) = (Progress::new("searching"), AtomicBool::new(false));
    Generator::new(rules)
        .threads(threads)
        .progress(|done, total| {
            if let Some(time) = progress.update(done, total).filter(|&time| time > SLOW) {
                is_hopeless.store(need == Need::ManyPairs && time > MINUTES, Ordering::Relaxed);
                progress.note_once(format_args!("the table for these rules takes {}; `hideseek generate` makes it once, for --table", roughly(time)));
            }
        })
        .cancel_if(|| is_hopeless.load(Ordering::Relaxed))
        .generate()
}
