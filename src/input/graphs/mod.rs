//! Reads graphs from the files that people have.
//!
//! An *edge* is what such a file lists. It becomes one move, or two if it goes both ways. The
//! edges come from one of the `formats` or from a `frame`, and all go to the `collector`. The
//! cells of a `map` become moves directly.
//!
//! A table is generated once and then trusted, so a graph is read as its format, its column names
//! or a setting say, and is otherwise refused. The [`Reading`] sums up how it was read.

mod cells;
mod collector;
mod costs;
mod field;
mod formats;
mod frame;
mod labels;
mod lookalikes;
mod map;
mod marks;
mod matrix;
mod numbers;
mod reading;
mod repeats;
mod roles;
mod settings;
mod source;
mod way_back;
mod ways;

use std::fmt;
use std::io::Read;
use std::ops::{Bound, RangeBounds};

use super::columns::Column;
use super::error::StreamError;
use super::report::Note;
use collector::Collector;
pub use frame::{Frame, Value};
pub use reading::{GraphFile, Reading};
use settings::{Settings, Terrain};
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
///     .on_note(|note| eprintln!("{note}"))
///     .read(file.as_bytes())?;
/// assert_eq!(graph.reading.unused, ["lanes"]);
/// let table = Generator::listed(&graph.edges).generate()?;
/// assert_eq!(table.distance(table.position_of("Busan").unwrap(), 0)?, Some(3254));
/// assert_eq!(table.decimals(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct GraphReader<'a> {
    settings: Settings,
    on_note: Box<dyn FnMut(&Note) + 'a>,
}

impl<'a> GraphReader<'a> {
    /// One-way edges between positions or ids, unless the file itself says otherwise.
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

    /// Reads the ends as text, which the table then stores. See
    /// [`Edges::labelled`](crate::Edges::labelled).
    pub fn labels(mut self, labels: bool) -> Self {
        self.settings.has_labels = labels;
        self
    }

    /// Multiplies each cost, and rounds it to the nearest whole number, with a half going up.
    /// The distances are then multiplied too, and have no decimals.
    pub fn scale(mut self, scale: u32) -> Self {
        self.settings.scale = Some(scale);
        self
    }

    /// Rounds each cost to so many [decimals](crate::Table::decimals), but none to 0. The default
    /// is the fewest that hold every cost, but no more than give the median five significant
    /// digits, or than let the distances fit.
    pub fn decimals(mut self, decimals: u32) -> Self {
        self.settings.decimals = Some(decimals);
        self
    }

    /// Reads a map, which is a MovingAI file or rows of marks, by default `.` and `#`. See
    /// [`Edges::grid`](crate::Edges::grid).
    pub fn grid(mut self, grid: bool) -> Self {
        self.settings.is_grid = grid;
        self
    }

    /// Says that these marks of a map are open, and that all others are walls. Each character is a
    /// mark. If the rows are numbers with separators, the marks are numbers with commas between.
    ///
    /// ```
    /// let reader = hideseek::stream::GraphReader::new().grid(true);
    /// let graph = reader.open("0,12").terrain("7", 2.5).read(&b"0,7,12\n0,1,1\n"[..])?;
    /// let table = hideseek::Generator::listed(&graph.edges).generate()?;
    /// assert_eq!((table.distance(0, 2)?, table.decimals()), (Some(35), 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn open(mut self, marks: &str) -> Self {
        self.settings.map.open = Some(marks.into());
        self
    }

    /// Says that these marks are walls, and that all others are [open](Self::open).
    pub fn walls(mut self, marks: &str) -> Self {
        self.settings.map.walls = Some(marks.into());
        self
    }

    /// Says that a mark is open, and that a straight step into such a cell costs so much.
    pub fn terrain(mut self, mark: &str, cost: f64) -> Self {
        self.settings.map.terrain.push(Terrain { mark: mark.into(), cost });
        self
    }

    /// Gives the cells of a map eight neighbours. The scale is then 1,000, unless it or the
    /// decimals are set, or the diagonal cost is 1.
    pub fn diagonals(mut self, diagonals: bool) -> Self {
        self.settings.map.has_diagonals = diagonals;
        self
    }

    /// Lets a diagonal step pass 0, 1 or 2 walls. The default is 0.
    pub fn corners(mut self, walls: u32) -> Self {
        self.settings.map.corners = Some(walls);
        self
    }

    /// Makes a diagonal step cost so many times as much as a straight one. The default is the
    /// square root of 2.
    pub fn diagonal_cost(mut self, cost: f64) -> Self {
        self.settings.map.diagonal_cost = Some(cost);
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
        let signature = source.head.signature();
        let read = formats::read(source, &self.settings, &mut self.on_note);
        match (read, signature) {
            (Err(StreamError::BadRow(_)), Some(kind)) => Err(source::not_text(kind)),
            (read, _) => read,
        }
    }

    /// Reads columns that are in memory, as those of a file are read.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read). An error of the frame comes back as it is, within
    /// [`StreamError::Read`].
    pub fn read_frame(&mut self, frame: &dyn Frame) -> Result<GraphFile, StreamError> {
        self.settings.check()?;
        self.settings.check_for_edges()?;
        frame::read(frame, Collector::new(&self.settings, &mut self.on_note))
    }

    /// Reads a map that is in memory, row by row. Each of the `costs` is that of a straight step
    /// into its cell, or infinity for a wall.
    ///
    /// # Errors
    ///
    /// A cost is negative, NaN or too large, the map is empty or too large, or the settings do not
    /// go together.
    ///
    /// ```
    /// let costs = [1.0, f64::INFINITY, 1.0, 1.0, 4.0, 1.0];
    /// let graph = hideseek::stream::GraphReader::new().read_costs(3, &costs)?;
    /// let table = hideseek::Generator::listed(&graph.edges).generate()?;
    /// assert_eq!(table.distance(0, 2)?, Some(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_costs(&mut self, width: usize, costs: &[f64]) -> Result<GraphFile, StreamError> {
        self.settings.check()?;
        self.settings.check_for_map()?;
        let marks = &self.settings.map;
        if marks.open.is_some() || marks.walls.is_some() || !marks.terrain.is_empty() {
            return Err(StreamError::Settings { conflict: "a map of costs has no marks" });
        }
        map::read("an array", width, costs, &self.settings)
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
