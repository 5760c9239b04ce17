//! Reads a graph from a file, or from the columns that the package has made of a Python object.
//!
//! Both go through the library's own reader, so they are understood alike. Its messages name no
//! keywords, and those are added here.

use std::fs::File;
use std::ops::Bound as Limit;
use std::path::PathBuf;

use hideseek::stream::{
    Column, CostChoices, Doubt, GraphFile, GraphReader, Reading, StreamError, WayBack,
};
use hideseek::{Edges, NodeName};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::Table;
use crate::errors::{os_error, value_error};
use crate::frame::LazyFrame;

#[pyclass(frozen, module = "hideseek._native")]
pub struct Graph {
    pub edges: Edges,
    reading: Reading,
    #[pyo3(get)]
    notes: Vec<String>,
}

#[pymethods]
impl Graph {
    fn position_of(&self, label: &str) -> Option<u32> {
        self.edges.position_of(label)
    }

    /// The table may have kept fewer decimals than the reader chose.
    fn reading_for(&self, table: &Table) -> String {
        let mut reading = self.reading.clone();
        reading.decimals = table.table().decimals();
        reading.rounding = table.table().rounding();
        reading.to_string()
    }

    fn has_ids(&self) -> bool {
        matches!(self.edges.naming().name(0), NodeName::Id(_))
    }

    /// The first and the last position whose id lies from `first` to `last`.
    fn positions_between_ids(&self, first: i64, last: i64) -> Option<(u32, u32)> {
        Some(self.edges.naming().positions_between_ids(first..=last)?.into_inner())
    }

    /// The width and the height.
    fn grid_size(&self) -> Option<(u32, u32)> {
        self.edges.naming().grid().map(|grid| (grid.width(), grid.height()))
    }

    fn is_wall(&self, position: u32) -> bool {
        self.edges.naming().grid().is_some_and(|grid| grid.is_wall(position))
    }
}

/// The package's `ReadingOptions`.
#[derive(FromPyObject)]
pub struct ReadingOptions {
    undirected: bool,
    way_back: Option<String>,
    labels: bool,
    scale: Option<u32>,
    columns: Option<Vec<String>>,
    header: Option<bool>,
    min: Option<u32>,
    max: Option<u32>,
    decimals: Option<u32>,
    is_grid: bool,
    open: Option<String>,
    walls: Option<String>,
    terrain: Vec<(String, f64)>,
    diagonals: bool,
    corners: Option<u32>,
    diagonal_cost: Option<f64>,
}

/// `source` is a path as a string, or the package's `Frame`.
pub fn read(source: &Bound<'_, PyAny>, options: &ReadingOptions) -> PyResult<Graph> {
    let py = source.py();
    let mut notes = Vec::new();
    let read = if source.is_instance_of::<PyString>() {
        let path: PathBuf = source.extract()?;
        let read = py.detach(|| {
            let file = File::open(&path).map_err(StreamError::Read)?;
            options.reader(&mut notes).read(file)
        });
        read.map_err(|error| match &error {
            StreamError::Read(error) => os_error(py, error, &path),
            _ => value_error(format!("{}: {}", path.display(), advised_error(&error))),
        })
    } else {
        let read = options.reader(&mut notes).read_frame(&LazyFrame::new(source)?);
        read.map_err(|error| match error {
            // This gives back the very exception that reading a cell has raised.
            StreamError::Read(error) => error.into(),
            _ => value_error(advised_error(&error)),
        })
    };
    let GraphFile { edges, reading, .. } = read?;
    Ok(Graph { edges, reading, notes })
}

/// `costs` are those of the cells of a map, row by row.
pub fn read_costs(
    py: Python<'_>,
    width: usize,
    costs: &[f64],
    options: &ReadingOptions,
) -> PyResult<Graph> {
    let mut notes = Vec::new();
    let read = py.detach(|| options.reader(&mut notes).read_costs(width, costs));
    let GraphFile { edges, reading, .. } =
        read.map_err(|error| value_error(advised_error(&error)))?;
    Ok(Graph { edges, reading, notes })
}

impl ReadingOptions {
    fn reader<'a>(&self, notes: &'a mut Vec<String>) -> GraphReader<'a> {
        let limit = |end: Option<u32>| end.map_or(Limit::Unbounded, Limit::Included);
        let mut reader = self
            .map_reader()
            .range((limit(self.min), limit(self.max)))
            .undirected(self.undirected)
            .labels(self.labels)
            .on_note(|note| notes.push(format!("{note}{}", advice(note.doubt()))));
        if let Some(columns) = &self.columns {
            reader = reader.columns(columns);
        }
        if let Some(header) = self.header {
            reader = reader.header(header);
        }
        if let Some(way_back) = &self.way_back {
            reader =
                reader.way_back(if way_back == "add" { WayBack::Add } else { WayBack::Listed });
        }
        if let Some(scale) = self.scale {
            reader = reader.scale(scale);
        }
        if let Some(decimals) = self.decimals {
            reader = reader.decimals(decimals);
        }
        reader
    }

    fn map_reader<'a>(&self) -> GraphReader<'a> {
        let reader = GraphReader::new().grid(self.is_grid).diagonals(self.diagonals);
        let reader = self.open.iter().fold(reader, |reader, marks| reader.open(marks));
        let reader = self.walls.iter().fold(reader, |reader, marks| reader.walls(marks));
        let reader =
            self.terrain.iter().fold(reader, |reader, (mark, cost)| reader.terrain(mark, *cost));
        let reader = self.corners.into_iter().fold(reader, GraphReader::corners);
        self.diagonal_cost.into_iter().fold(reader, GraphReader::diagonal_cost)
    }
}

fn advised_error(error: &StreamError) -> String {
    format!("{error}{}", advice(error.doubt()))
}

fn advice(doubt: Option<&Doubt>) -> String {
    let Some(doubt) = doubt else { return String::new() };
    String::from(match doubt {
        Doubt::EdgeColumns => "; columns=(from, to[, cost[, name]]) picks the columns",
        Doubt::Cost(choices) => return cost_advice(choices),
        Doubt::MayBeHeader => {
            "; header=True says that it is no edge, and header=False that it is one"
        }
        Doubt::MayBeCounts => "; header=True reads the counts above the edges",
        Doubt::Labels => "; with labels=True, the ends may be any text",
        Doubt::Scale => "; scale=N multiplies each cost by N and rounds it",
        Doubt::Undirected => {
            "; undirected=True makes every edge go both ways, and way_back=\"listed\" only as it \
             is listed"
        }
        Doubt::WayBack => {
            "; way_back=\"listed\" keeps to the rows, and way_back=\"add\" adds each way back"
        }
        Doubt::Grid => "; give it as grid=",
        Doubt::Decimals => "; decimals=3 says that it begins decimals",
        Doubt::Marks => {
            "; open= or walls= says which marks are which, and terrain={mark: cost} gives one a cost"
        }
        _ => "",
    })
}

fn cost_advice(CostChoices { ends, costs, may_be_none, .. }: &CostChoices) -> String {
    let literal = |column: &Column| match column {
        Column::Name(name) => format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\"")),
        position => position.to_string(),
    };
    let keyword = |cost: Option<&Column>| {
        let literals: Vec<String> = ends.iter().chain(cost).map(literal).collect();
        format!("columns=({})", literals.join(", "))
    };
    let keywords: Vec<String> = costs.iter().map(|cost| keyword(Some(cost))).collect();
    let without = format!(", and {} makes every edge cost 1", keyword(None));
    format!("; {} picks it{}", keywords.join(" or "), if *may_be_none { &without } else { "" })
}
