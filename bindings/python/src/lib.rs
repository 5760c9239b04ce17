//! `hideseek._native`. The Python package checks and broadcasts arguments, and this does the work
//! without holding the GIL.

mod batch;
mod errors;
mod generate;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use hideseek::{FileError, Rules, Step};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use batch::Positions;
use errors::{os_error, query_error, value_error};
use generate::Moves;

/// `None` is the classic table.
#[pyclass(frozen, module = "hideseek._native")]
struct Table(Option<hideseek::Table<'static>>);

impl Table {
    fn table(&self) -> &hideseek::Table<'static> {
        self.0.as_ref().unwrap_or(hideseek::classic())
    }
}

fn move_list(rules: &Rules) -> String {
    let moves: Vec<String> = rules.moves().iter().map(|step| format!("{step:#}")).collect();
    rules.listed_moves().map_or(moves.join(","), |count| format!("{count} listed"))
}

#[pymethods]
impl Table {
    #[staticmethod]
    fn classic() -> Self {
        Self(None)
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, mmap: bool, checksum: bool) -> PyResult<Self> {
        let opened = py.detach(|| match (mmap, checksum) {
            (false, true) => hideseek::Table::read(&path),
            (false, false) => hideseek::Table::read_skipping_checksum(&path),
            // SAFETY: the Python documentation passes on the rule against changing the file.
            (true, true) => unsafe { hideseek::Table::map(&path) },
            // SAFETY: likewise.
            (true, false) => unsafe { hideseek::Table::map_skipping_checksum(&path) },
        });
        opened.map(|table| Self(Some(table))).map_err(|failure| match &failure {
            FileError::Io { error, .. } => os_error(py, error, &path),
            _ => value_error(failure),
        })
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        let table = py.detach(|| hideseek::Table::from_vec(bytes.to_vec()));
        Ok(Self(Some(table.map_err(value_error)?)))
    }

    /// `part` is whether it is of targets, and its first and last position.
    #[staticmethod]
    fn generate(
        py: Python<'_>,
        moves: Moves<'_>,
        range: (u32, u32),
        part: Option<(bool, u32, u32)>,
        threads: usize,
        max_size: u64,
    ) -> PyResult<Self> {
        let generator = match (moves.generator(range.0..=range.1)?, part) {
            (generator, Some((false, first, last))) => generator.starts(first..=last),
            (generator, Some((true, first, last))) => generator.targets(first..=last),
            (generator, None) => generator,
        };
        generate::interruptibly(py, generator.threads(threads).max_size(max_size))
            .map(|table| Self(Some(table)))
    }

    /// The move list and the range.
    #[staticmethod]
    fn preset(name: &str) -> PyResult<(String, u32, u32)> {
        Rules::preset(name)
            .map(|rules| (move_list(&rules), rules.min(), rules.max()))
            .map_err(value_error)
    }

    /// The move list, the highest cost, and the ends of the range, the starts and the targets.
    fn rules(&self) -> (String, u32, [(u32, u32); 3]) {
        let (table, rules) = (self.table(), self.table().rules());
        let ranges = [rules.min()..=rules.max(), table.starts(), table.targets()];
        (move_list(rules), rules.highest_cost(), ranges.map(RangeInclusive::into_inner))
    }

    fn as_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.table().as_bytes())
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.table().save(&path)).map_err(|error| os_error(py, &error, &path))
    }

    fn distance(&self, start: u32, target: u32) -> PyResult<Option<u32>> {
        self.table().distance(start, target).map_err(value_error)
    }

    /// Returns the index of the first pair that is out of range, if any is.
    fn distances_into(
        &self,
        py: Python<'_>,
        starts: Positions<'_>,
        targets: Positions<'_>,
        mut out: PyReadwriteArray1<'_, u32>,
    ) -> PyResult<Option<usize>> {
        let (starts, targets, out) = (starts.column(), targets.column(), out.as_slice_mut()?);
        if starts.len() != out.len() || targets.len() != out.len() {
            return Err(value_error("the arrays differ in length"));
        }
        Ok(py.detach(|| batch::distances_into(self.table(), &*starts, &*targets, out)))
    }

    fn path(&self, py: Python<'_>, start: u32, target: u32) -> PyResult<Option<Vec<u32>>> {
        py.detach(|| self.table().path(start, target)?.map(hideseek::Path::positions).transpose())
            .map_err(query_error)
    }

    fn path_moves(&self, py: Python<'_>, start: u32, target: u32) -> PyResult<Option<Vec<String>>> {
        let table = self.table();
        let name =
            |step: Step| table.name_of(step.by).map_or_else(|| step.by.to_string(), String::from);
        // Listing the positions first holds the route to its limit.
        let names = |path: hideseek::Path<'_>| {
            path.clone().positions().and_then(|_| path.map(|step| step.map(name)).collect())
        };
        py.detach(|| table.path(start, target)?.map(names).transpose()).map_err(query_error)
    }

    /// Little-endian bytes, or `None` for infinitely many.
    fn count(&self, py: Python<'_>, start: u32, target: u32) -> PyResult<Option<Vec<u8>>> {
        Ok(py.detach(|| self.table().count(start, target)).map_err(query_error)?.to_le_bytes())
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::Table;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const LARGEST_POSITION: u32 = hideseek::limits::POSITION;
}
