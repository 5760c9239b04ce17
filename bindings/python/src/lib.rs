//! `hideseek._native`. The Python package checks and broadcasts arguments, and this does the work
//! without holding the GIL.

mod batch;

use std::io;
use std::path::PathBuf;

use hideseek::{FileError, GenerateError, Generator, QueryError, Rules};
use numpy::PyReadwriteArray1;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use batch::Positions;

/// `None` is the classic table.
#[pyclass(frozen, module = "hideseek._native")]
struct Table(Option<hideseek::Table<'static>>);

impl Table {
    fn table(&self) -> &hideseek::Table<'static> {
        self.0.as_ref().unwrap_or(hideseek::classic())
    }
}

fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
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
            (false, true) => hideseek::Table::read(path),
            // SAFETY: the Python documentation passes on the rule against changing the file.
            (true, true) => unsafe { hideseek::Table::map(path) },
            // SAFETY: likewise.
            (_, false) => unsafe { hideseek::Table::map_skipping_checksum(path) },
        });
        opened.map(|table| Self(Some(table))).map_err(|failure| match &failure {
            FileError::Io { error, .. } => io::Error::new(error.kind(), failure.to_string()).into(),
            _ => value_error(failure),
        })
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        let table = py.detach(|| hideseek::Table::from_vec(bytes.to_vec()));
        Ok(Self(Some(table.map_err(value_error)?)))
    }

    /// Without a range, `rules` names a preset.
    #[staticmethod]
    fn generate(
        py: Python<'_>,
        rules: &str,
        range: Option<(u32, u32)>,
        threads: usize,
        max_size: u64,
    ) -> PyResult<Self> {
        let rules =
            range.map_or_else(|| Rules::preset(rules), |(min, max)| Rules::new(rules, min..=max));
        let generator =
            Generator::new(rules.map_err(value_error)?).threads(threads).max_size(max_size);
        py.detach(|| generator.generate()).map(|table| Self(Some(table))).map_err(|error| {
            match error {
                GenerateError::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
                _ => value_error(error),
            }
        })
    }

    /// The moves with their costs, the lowest position and the highest.
    fn rules(&self) -> (Vec<(String, u32)>, u32, u32) {
        let rules = self.table().rules();
        let moves = rules.moves().iter().map(|step| (format!("{step:#}"), step.cost()));
        (moves.collect(), rules.min(), rules.max())
    }

    fn as_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.table().as_bytes())
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> io::Result<()> {
        py.detach(|| self.table().save(path))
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
        let positions = || -> Result<_, QueryError> {
            let Some(path) = self.table().path(start, target)? else { return Ok(None) };
            let after = path.map(|step| step.map(|step| step.position));
            [Ok(start)].into_iter().chain(after).collect::<Result<_, _>>().map(Some)
        };
        py.detach(positions).map_err(value_error)
    }

    /// Little-endian bytes, or `None` for infinitely many.
    fn count(&self, py: Python<'_>, start: u32, target: u32) -> PyResult<Option<Vec<u8>>> {
        Ok(py.detach(|| self.table().count(start, target)).map_err(value_error)?.to_le_bytes())
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::Table;

    #[pymodule_export]
    const LARGEST_POSITION: u32 = hideseek::limits::POSITION;
}
