//! Reads graphs from the files that people have.
//!
//! An *edge* is what such a file lists. It becomes one move, or two if it goes both ways. The
//! standard formats are known by their own first lines, and anything else is an edge `table`. Each
//! format's reader finds the cells of an edge and hands them to the `collector`.
//!
//! A table is generated once and then trusted, so a graph is read as its format, its column names
//! or a setting say, and is otherwise refused. The [`Reading`] sums up how it was read.

mod cells;
mod collector;
mod costs;
mod dimacs;
mod foreign;
pub(crate) mod frame;
mod grid;
mod keyed;
mod lookalikes;
mod marked;
mod matrix;
mod matrix_market;
mod moving_ai;
mod networkx;
mod nodes;
mod reading;
mod repeats;
mod roles;
mod source;
mod table;
mod way_back;
mod ways;

use std::fmt;
use std::io::Read;
use std::ops::{Bound, RangeBounds};

use super::messages::{Doubt, GraphDoubt, Message, Note, StreamError};
use super::names::Column;
use crate::graph::edges::Edges;
use crate::limits;
use collector::Collector;
pub use reading::Reading;
use source::Source;
pub use way_back::WayBack;

/// The settings for reading a graph. The crate's `docs/graphs.md` lists the formats.
///
/// ```
/// use hideseek::Generator;
/// use hideseek::stream::GraphReader;
///
/// let file = "from,to,km,lanes\nSeoul,Busan,325.4,4\n";
/// let graph = GraphReader::new()
///     .labels(true)
///     .undirected(true)
///     .columns(["from", "to", "km"])
///     .scale(10)
///     .on_note(|note| eprintln!("{note}"))
///     .read(file.as_bytes())?;
/// assert_eq!(graph.reading.unused, ["lanes"]);
/// let table = Generator::listed(&graph.edges).generate()?;
/// assert_eq!(table.distance(table.position_of("Busan").unwrap(), 0)?, Some(3254));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct GraphReader<'a> {
    settings: Settings,
    on_note: Box<dyn FnMut(&Note) + 'a>,
}

/// A graph that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphFile {
    /// Its moves.
    pub edges: Edges,
    /// How the file was understood. Show it to whoever supplied the file.
    pub reading: Reading,
}

#[derive(Debug, Default)]
struct Settings {
    /// From, to, and optionally the cost and the name.
    columns: Option<Vec<Column>>,
    header: Option<bool>,
    is_undirected: bool,
    way_back: Option<WayBack>,
    has_labels: bool,
    scale: Option<u32>,
    is_grid: bool,
    has_diagonals: bool,
    min: Option<u32>,
    max: Option<u32>,
}

impl<'a> GraphReader<'a> {
    /// One-way edges between positions, with whole costs, unless the file itself says otherwise.
    pub fn new() -> Self {
        Self { settings: Settings::default(), on_note: Box::new(|_| {}) }
    }

    /// Picks the columns from, to, and optionally cost and name, each by its name in the header or
    /// by its position, counted from 1.
    pub fn columns(mut self, columns: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let columns = columns.into_iter().map(|column| Column::new(column.as_ref()));
        self.settings.columns = Some(columns.collect());
        self
    }

    /// Says whether the first row is a header or a line of counts, rather than an edge.
    pub fn header(mut self, header: bool) -> Self {
        self.settings.header = Some(header);
        self
    }

    /// Makes every edge go the other way too.
    pub fn undirected(mut self, undirected: bool) -> Self {
        self.settings.is_undirected = undirected;
        self
    }

    /// Says whether the file lists the way back of each row that goes both ways. Without this, it
    /// must do so for all such rows, or for none.
    pub fn way_back(mut self, way_back: WayBack) -> Self {
        self.settings.way_back = Some(way_back);
        self
    }

    /// Reads the ends as text, which the table then stores. See [`Edges::labelled`].
    pub fn labels(mut self, labels: bool) -> Self {
        self.settings.has_labels = labels;
        self
    }

    /// Multiplies each cost, and rounds it to the nearest whole number, with a half going up.
    /// Without this, a cost that is not whole is refused.
    pub fn scale(mut self, scale: u32) -> Self {
        self.settings.scale = Some(scale);
        self
    }

    /// Reads a map, which is a MovingAI file or rows of `.` and `#`. See [`Edges::grid`].
    pub fn grid(mut self, grid: bool) -> Self {
        self.settings.is_grid = grid;
        self
    }

    /// Gives the cells of a map eight neighbours. The scale is then 1,000 unless it is set.
    pub fn diagonals(mut self, diagonals: bool) -> Self {
        self.settings.has_diagonals = diagonals;
        self
    }

    /// Sets the range, and refuses an edge outside it. An open end is the furthest position that
    /// the file has.
    pub fn range(mut self, range: impl RangeBounds<u32>) -> Self {
        let included = |bound: Bound<&u32>, inwards: i32| match bound {
            Bound::Included(&end) => Some(end),
            Bound::Excluded(end) => Some(end.saturating_add_signed(inwards)),
            Bound::Unbounded => None,
        };
        self.settings.min = included(range.start_bound(), 1);
        self.settings.max = included(range.end_bound(), -1);
        self
    }

    /// Calls `report` for each line that is skipped, and for what is read as it stands but may
    /// be a slip, such as labels that look alike.
    pub fn on_note(self, report: impl FnMut(&Note) + 'a) -> Self {
        Self { on_note: Box::new(report), ..self }
    }

    /// Reads a whole file.
    ///
    /// # Errors
    ///
    /// The first line that cannot be understood, with the cause; or there is no edge; or the
    /// settings do not go together; or reading failed.
    pub fn read(&mut self, input: impl Read + Send) -> Result<GraphFile, StreamError> {
        self.settings.check()?;
        let source = Source::open(Box::new(input))?;
        let signature = source.head.signature;
        let read = self.read_source(source);
        // Text can begin like another kind of file by chance, so that counts only after a failure.
        match (read, signature) {
            (Err(StreamError::BadRow(_)), Some(kind)) => Err(source::not_text(kind)),
            (read, _) => read,
        }
    }

    fn read_source(&mut self, source: Source<'_>) -> Result<GraphFile, StreamError> {
        let settings = &self.settings;
        if moving_ai::is_signed(&source) {
            settings.check_for_map()?;
            return moving_ai::read(source, settings);
        }
        if settings.is_grid {
            return grid::read(source, settings);
        }
        if settings.has_diagonals {
            return Err(StreamError::Settings { conflict: "only a grid has diagonals" });
        }
        grid::refuse_if_plain(&source)?;
        foreign::refuse_if_known(&source)?;
        let collector = Collector::new(settings, &mut self.on_note);
        if matrix_market::is_signed(&source) {
            matrix_market::read(source, collector)
        } else if dimacs::is_signed(&source, settings) {
            dimacs::read(source, collector)
        } else {
            table::read(source, collector)
        }
    }
}

impl Settings {
    fn check(&self) -> Result<(), StreamError> {
        let columns = self.columns.as_deref();
        let conflict = if columns.is_some_and(|columns| !(2..=4).contains(&columns.len())) {
            "the columns are from, to, and optionally cost and name"
        } else if columns.is_some_and(|columns| columns.contains(&Column::Position(0))) {
            "columns are counted from 1"
        } else if self.scale.is_some_and(|scale| !(1..=limits::COST).contains(&scale)) {
            "the scale is a whole number from 1 to 1000000000"
        } else if self.is_undirected && self.way_back == Some(WayBack::Listed) {
            "an undirected graph has every way back, whether or not it is listed"
        } else if self.has_labels && self.min.or(self.max).is_some() {
            "labels have no lowest or highest position"
        } else if self.min.zip(self.max).is_some_and(|(min, max)| min > max) {
            "the lowest position is above the highest"
        } else if self.is_grid {
            return self.check_for_map();
        } else {
            return Ok(());
        };
        Err(StreamError::Settings { conflict })
    }

    fn check_for_map(&self) -> Result<(), StreamError> {
        if self.columns.is_some() || self.has_labels || self.min.or(self.max).is_some() {
            let conflict = "a map has no columns and no labels, and its size gives the range";
            return Err(StreamError::Settings { conflict });
        }
        if self.way_back.is_some() {
            return Err(StreamError::Settings { conflict: "a map has every way back" });
        }
        Ok(())
    }
}

impl GraphDoubt {
    fn saying(self, text: impl Into<String>) -> Message {
        Doubt::Graph(self).saying(text)
    }
}

impl Default for GraphReader<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for GraphReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("GraphReader").field(&self.settings).finish()
    }
}

impl Edges {
    /// Reads a graph as a [`GraphReader`] does that has only this range and this `on_note`.
    ///
    /// # Errors
    ///
    /// As for [`GraphReader::read`].
    ///
    /// ```
    /// let file = "from,to,cost,name\n1,2,5,ferry\n2,7,1,walk\n";
    /// let edges = hideseek::Edges::read(file.as_bytes(), .., |note| eprintln!("{note}"))?;
    /// assert_eq!(edges.rules().to_string(), "2 listed moves on 1..=7");
    /// # Ok::<(), hideseek::stream::StreamError>(())
    /// ```
    pub fn read(
        input: impl Read + Send,
        range: impl RangeBounds<u32>,
        on_note: impl FnMut(&Note),
    ) -> Result<Self, StreamError> {
        Ok(GraphReader::new().range(range).on_note(on_note).read(input)?.edges)
    }
}
