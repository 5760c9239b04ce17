//! The extension module `hideseek._native`.
//!
//! The Python package checks and broadcasts its arguments, and this does the work without holding
//! the GIL. Only the package calls it, so its names are no part of the public interface.

mod batch;
mod errors;
mod frame;
mod generate;
mod graph;
mod matrices;
mod nodes;
mod small;

use std::path::PathBuf;

use hideseek::{FileError, Generator, Naming, QueryError, Rules, Step};
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use batch::{Positions, Question};
use errors::{os_error, query_error, value_error};
use generate::{Limits, Moves, Span};
use graph::{Graph, ReadingOptions};

#[pyclass(frozen, module = "hideseek._native")]
struct Table {
    /// This is `None` for the classic table, which is part of the library.
    owned: Option<hideseek::Table<'static>>,
}

impl Table {
    fn owning(table: hideseek::Table<'static>) -> Self {
        Self { owned: Some(table) }
    }

    fn table(&self) -> &hideseek::Table<'static> {
        self.owned.as_ref().unwrap_or(hideseek::classic())
    }

    /// Asks without the GIL, and on up to so many threads.
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        threads: usize,
        question: impl FnOnce(&hideseek::Table<'_>) -> Result<T, QueryError> + Send,
    ) -> PyResult<T> {
        let answer = py.detach(|| question(&self.table().with_threads(threads)));
        answer.map_err(|error| query_error(error, self.table().naming()))
    }

    fn answer_into(
        &self,
        py: Python<'_>,
        question: Question,
        starts: Positions<'_>,
        targets: Positions<'_>,
        mut out: PyReadwriteArray1<'_, u32>,
    ) -> PyResult<Option<usize>> {
        let starts = starts.column();
        let targets = targets.column();
        let out = out.as_slice_mut()?;
        if starts.len() != out.len() || targets.len() != out.len() {
            return Err(value_error("the arrays differ in length"));
        }
        Ok(py.detach(|| batch::answer_into(self.table(), question, &*starts, &*targets, out)))
    }
}

/// What the package needs to know of some rules.
#[pyclass(frozen, get_all, name = "Rules", module = "hideseek._native")]
struct RuleFacts {
    moves: String,
    min: u32,
    max: u32,
    highest_cost: u32,
}

impl From<&Rules> for RuleFacts {
    fn from(rules: &Rules) -> Self {
        let moves = rules.move_list().to_string();
        Self { moves, min: rules.min(), max: rules.max(), highest_cost: rules.highest_cost() }
    }
}

#[pymethods]
impl Table {
    #[staticmethod]
    fn classic() -> Self {
        Self { owned: None }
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
        opened.map(Self::owning).map_err(|failure| match &failure {
            FileError::Io { error, .. } => os_error(py, error, &path),
            _ => value_error(failure),
        })
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        let table = py.detach(|| hideseek::Table::from_vec(bytes.to_vec()));
        table.map(Self::owning).map_err(value_error)
    }

    #[staticmethod]
    fn generate(py: Python<'_>, moves: Moves<'_>, range: Span, limits: Limits) -> PyResult<Self> {
        let generator = limits.apply_to(moves.generator(range.into())?)?;
        generate::interruptibly(py, generator, Naming::default()).map(Self::owning)
    }

    #[staticmethod]
    fn from_graph(py: Python<'_>, graph: &Graph, limits: Limits) -> PyResult<Self> {
        let generator = py.detach(|| Generator::listed(&graph.edges));
        generate::interruptibly(py, limits.apply_to(generator)?, graph.edges.naming())
            .map(Self::owning)
    }

    #[staticmethod]
    fn preset(name: &str) -> PyResult<RuleFacts> {
        Rules::preset(name).map(|rules| RuleFacts::from(&rules)).map_err(value_error)
    }

    fn rules(&self) -> RuleFacts {
        self.table().rules().into()
    }

    /// The first and the last start.
    fn starts(&self) -> (u32, u32) {
        self.table().starts().into_inner()
    }

    /// The first and the last target.
    fn targets(&self) -> (u32, u32) {
        self.table().targets().into_inner()
    }

    fn has_labels(&self) -> bool {
        self.table().has_labels()
    }

    fn labels_of(&self, positions: Vec<u32>) -> Vec<Option<&str>> {
        positions.into_iter().map(|position| self.table().label_of(position)).collect()
    }

    fn position_of(&self, label: &str) -> Option<u32> {
        self.table().position_of(label)
    }

    fn positions_of<'py>(&self, values: &Bound<'py, PyList>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(
            values.py(),
            values.iter().map(|value| nodes::find_label(self.table(), &value)),
        )
    }

    fn has_ids(&self) -> bool {
        self.table().has_ids()
    }

    fn ids_of(&self, positions: Vec<u32>) -> Vec<Option<i64>> {
        positions.into_iter().map(|position| self.table().id_of(position)).collect()
    }

    fn position_of_id(&self, id: i64) -> Option<u32> {
        self.table().position_of_id(id)
    }

    /// Says whether all the positions lie from `first` to `last`.
    fn positions_of_ids(
        &self,
        py: Python<'_>,
        ids: PyReadonlyArray1<'_, i64>,
        first: u32,
        last: u32,
        mut out: PyReadwriteArray1<'_, u32>,
    ) -> PyResult<bool> {
        let ids = ids.as_slice()?;
        let out = out.as_slice_mut()?;
        Ok(py.detach(|| nodes::find_ids(self.table(), ids, first..=last, out)))
    }

    fn nodes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let table = self.table();
        let range = table.rules().min()..=table.rules().max();
        let all = nodes::every(table, range, |node| table.id_of(node).unwrap_or(node.into()))?;
        Ok(PyArray1::from_vec(py, all))
    }

    /// The positions of the nodes from `first` to `last`, or `None` if every position is one.
    fn nodes_between<'py>(
        &self,
        py: Python<'py>,
        first: u32,
        last: u32,
    ) -> PyResult<Option<Bound<'py, PyArray1<u32>>>> {
        let table = self.table();
        if table.grid().is_none() && table.nodes_among(first..=last).is_none() {
            return Ok(None);
        }
        Ok(Some(PyArray1::from_vec(py, nodes::every(table, first..=last, |node| node)?)))
    }

    /// The width and the height.
    fn grid_size(&self) -> Option<(u32, u32)> {
        self.table().grid().map(|grid| (grid.width(), grid.height()))
    }

    fn decimals(&self) -> u32 {
        self.table().decimals()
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
        out: PyReadwriteArray1<'_, u32>,
    ) -> PyResult<Option<usize>> {
        self.answer_into(py, Question::Distance, starts, targets, out)
    }

    fn few_distances<'py>(
        &self,
        starts: &Bound<'py, PyAny>,
        targets: &Bound<'py, PyAny>,
        fits_int32: bool,
    ) -> Option<Bound<'py, PyAny>> {
        small::distances(self.table(), starts, targets, fits_int32)
    }

    fn matrix_into(
        &self,
        py: Python<'_>,
        starts: PyReadonlyArray1<'_, u32>,
        targets: PyReadonlyArray1<'_, u32>,
        threads: usize,
        mut out: PyReadwriteArray1<'_, u32>,
    ) -> PyResult<()> {
        let starts = starts.as_slice()?;
        let targets = targets.as_slice()?;
        let out = out.as_slice_mut()?;
        self.ask(py, threads, |table| table.matrix_into(starts, targets, out))
    }

    fn nearest_into(
        &self,
        py: Python<'_>,
        starts: PyReadonlyArray1<'_, u32>,
        targets: PyReadonlyArray1<'_, u32>,
        threads: usize,
        mut distances: PyReadwriteArray1<'_, u32>,
        mut indices: PyReadwriteArray1<'_, i64>,
    ) -> PyResult<()> {
        let starts = starts.as_slice()?;
        let targets = targets.as_slice()?;
        let distances = distances.as_slice_mut()?;
        let indices = indices.as_slice_mut()?;
        self.ask(py, threads, |table| {
            matrices::write_nearest(&table.nearest(starts, targets, 1)?, distances, indices);
            Ok(())
        })
    }

    /// The indices of the starts, those of the targets, and the distances.
    fn within<'py>(
        &self,
        py: Python<'py>,
        starts: PyReadonlyArray1<'_, u32>,
        targets: PyReadonlyArray1<'_, u32>,
        distance: f64,
        threads: usize,
    ) -> PyResult<[Bound<'py, PyAny>; 3]> {
        let starts = starts.as_slice()?;
        let targets = targets.as_slice()?;
        let radius = self.table().radius_for(distance).ok_or_else(|| {
            value_error(format!("the radius is a distance from 0 up, not {distance}"))
        })?;
        let (of_starts, of_targets, distances) = self.ask(py, threads, |table| {
            let matches = table.within(starts, targets, radius)?;
            let of_starts = matrices::column(&matches, |found| found.start as i64)?;
            let of_targets = matrices::column(&matches, |found| found.target as i64)?;
            Ok((of_starts, of_targets, matrices::column(&matches, |found| found.distance)?))
        })?;
        Ok([
            PyArray1::from_vec(py, of_starts).into_any(),
            PyArray1::from_vec(py, of_targets).into_any(),
            PyArray1::from_vec(py, distances).into_any(),
        ])
    }

    fn next_position(&self, start: u32, target: u32) -> PyResult<Option<u32>> {
        let step = self.table().next_step(start, target);
        let step = step.map_err(|error| value_error(error.with_naming(self.table().naming())))?;
        Ok(step.map(|step| step.position))
    }

    /// Returns the index of the first pair that `next_position` would refuse, if there is one.
    fn next_positions_into(
        &self,
        py: Python<'_>,
        starts: Positions<'_>,
        targets: Positions<'_>,
        out: PyReadwriteArray1<'_, u32>,
    ) -> PyResult<Option<usize>> {
        self.answer_into(py, Question::NextPosition, starts, targets, out)
    }

    fn path(&self, py: Python<'_>, start: u32, target: u32) -> PyResult<Option<Vec<u32>>> {
        py.detach(|| self.table().path(start, target)?.map(hideseek::Path::positions).transpose())
            .map_err(|error| query_error(error, self.table().naming()))
    }

    fn path_moves(&self, py: Python<'_>, start: u32, target: u32) -> PyResult<Option<Vec<String>>> {
        let table = self.table();
        let name = |step: Step| table.display_move(step.by).to_string();
        // Listing the positions first holds the route to its limit.
        let names = |path: hideseek::Path<'_>| {
            path.clone().positions().and_then(|_| path.map(|step| step.map(name)).collect())
        };
        py.detach(|| table.path(start, target)?.map(names).transpose())
            .map_err(|error| query_error(error, self.table().naming()))
    }

    /// Little-endian bytes, or `None` for infinitely many.
    fn count(&self, py: Python<'_>, start: u32, target: u32) -> PyResult<Option<Vec<u8>>> {
        Ok(py
            .detach(|| self.table().count(start, target))
            .map_err(|error| query_error(error, self.table().naming()))?
            .to_le_bytes())
    }
}

/// Writes distances in the caller's units, with `inf` for no route.
#[pyfunction]
fn floats_into(
    py: Python<'_>,
    wholes: PyReadonlyArray1<'_, u32>,
    decimals: u32,
    mut out: PyReadwriteArray1<'_, f64>,
) -> PyResult<()> {
    let wholes = wholes.as_slice()?;
    let out = out.as_slice_mut()?;
    let one = matrices::one(decimals);
    py.detach(|| {
        out.iter_mut().zip(wholes).for_each(|(out, &whole)| *out = matrices::as_float(whole, one))
    });
    Ok(())
}

#[pyfunction]
fn read_graph(source: &Bound<'_, PyAny>, options: ReadingOptions) -> PyResult<Graph> {
    graph::read(source, &options)
}

#[pyfunction]
fn read_costs(costs: PyReadonlyArray2<'_, f64>, options: ReadingOptions) -> PyResult<Graph> {
    graph::read_costs(costs.py(), costs.as_array().ncols(), costs.as_slice()?, &options)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Graph, RuleFacts, Table, floats_into, read_costs, read_graph};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const LARGEST_POSITION: u32 = hideseek::limits::POSITION;
}
