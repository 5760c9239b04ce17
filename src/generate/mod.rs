//! The public face of the generator.

mod engine;

use std::fmt;

use crate::rules::Rules;
use crate::table::Table;
pub use engine::GenerateError;
use engine::Settings;

/// Searches for every distance of a set of rules, and picks the smallest layout that holds them.
///
/// The same rules give the same bytes on any machine and any number of threads.
///
/// ```
/// use hideseek::{Generator, Rules};
///
/// let table = Generator::new(Rules::new("+1,-1,*2:0", 0..=1000)?)
///     .threads(2)
///     .max_size(1 << 20)
///     .progress(|done, total| eprintln!("{done} of {total}"))
///     .generate()?;
/// assert_eq!(table.distance(5, 17)?, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Generator<'a> {
    rules: Rules,
    settings: Settings<'a>,
}

impl<'a> Generator<'a> {
    /// A generator that uses every core and allows a table of 1 GiB.
    pub fn new(rules: Rules) -> Self {
        Self { rules, settings: Settings::default() }
    }

    /// Sets the number of threads; 0 means one per core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads;
        self
    }

    /// Sets the largest size allowed for the table, in bytes.
    pub fn max_size(mut self, bytes: u64) -> Self {
        self.settings.max_size = bytes;
        self
    }

    /// Calls `report` with the work done and the total. The count starts again if the search
    /// finds that it needs a wider layout.
    pub fn progress(mut self, report: impl Fn(u64, u64) + Send + Sync + 'a) -> Self {
        self.settings.progress = Box::new(report);
        self
    }

    /// Generates the table in memory. [`Table::save`] writes it to a file.
    ///
    /// # Errors
    ///
    /// The table would be too large, a distance too long, or there are too many threads.
    pub fn generate(&self) -> Result<Table<'static>, GenerateError> {
        let (description, bytes) = engine::build(&self.rules, &self.settings)?;
        Ok(Table::from_described_vec(description, bytes))
    }
}

impl fmt::Debug for Generator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("rules", &self.rules).finish_non_exhaustive()
    }
}
