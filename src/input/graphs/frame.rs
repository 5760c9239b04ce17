//! Reads a graph from columns that are already in memory.
//!
//! They go through the same roles and the same collector as the columns of a file, so a data frame
//! and the file that it saves to give the same table.

use std::io;

use super::cells::{Cells, Roles};
use super::collector::Collector;
use super::field::{Field, Number};
use super::reading::GraphFile;
use super::roles::{Columns, has_number};
use crate::input::columns::named_ends;
use crate::input::error::StreamError;
use crate::input::place::Place;
use crate::input::text::syntax::Syntax;

/// So many rows are looked at where the columns go by position.
const SAMPLED_ROWS: usize = 64;

/// Named columns of one length, such as a data frame, for
/// [`GraphReader::read_frame`](crate::stream::GraphReader::read_frame).
///
/// ```
/// use std::io::Result;
///
/// use hideseek::stream::{Frame, GraphReader, Value};
///
/// struct Roads([String; 3]);
///
/// impl Frame for Roads {
///     fn format(&self) -> &str { "roads" }
///     fn names(&self) -> &[String] { &self.0 }
///     fn rows(&self) -> usize { 1 }
///     fn value<'t>(&self, _: usize, column: usize, _: &'t mut String) -> Result<Value<'t>> {
///         Ok([Value::Integer(1), Value::Integer(2), Value::Float(0.5)][column])
///     }
/// }
///
/// let roads = Roads(["from", "to", "cost"].map(String::from));
/// let graph = GraphReader::new().read_frame(&roads)?;
/// assert_eq!((graph.edges.rules().highest_cost(), graph.reading.decimals), (5, 1));
/// # Ok::<(), hideseek::stream::StreamError>(())
/// ```
pub trait Frame {
    /// What the reading calls it.
    fn format(&self) -> &str;
    /// The name of each column.
    fn names(&self) -> &[String];
    /// The number of edges.
    fn rows(&self) -> usize;
    /// The value of a cell. Text that has nowhere else to live can go into `room`, which is empty.
    ///
    /// # Errors
    ///
    /// Any error ends the reading.
    fn value<'t>(
        &'t self,
        row: usize,
        column: usize,
        room: &'t mut String,
    ) -> io::Result<Value<'t>>;

    /// So many of the last columns are the index of a data frame.
    fn index_levels(&self) -> usize {
        0
    }

    /// Whether the first two columns are the ends of a graph that knows its own directions, and the
    /// others are its attributes.
    fn is_graph(&self) -> bool {
        false
    }

    /// Gives the nodes that belong to the graph whether or not an edge touches them, by their index
    /// from 0, and `None` after the last.
    ///
    /// # Errors
    ///
    /// As for [`value`](Self::value).
    fn node<'t>(&'t self, _index: usize, _room: &'t mut String) -> io::Result<Option<Value<'t>>> {
        Ok(None)
    }
}

/// What a cell of a [`Frame`] holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A whole number.
    Integer(i64),
    /// Any number. NaN is a missing value.
    Float(f64),
    /// A whole number from a float that is too narrow to tell it from its neighbours. It can be a
    /// cost, but no position or id.
    Inexact(f64),
    /// Text, with no quotes or escapes. If it is empty, the value is missing.
    Text(&'a str),
    /// An attribute that this edge does not have.
    Absent,
    /// An attribute that has no value. As in networkx, an edge with such a cost is not there.
    Null,
}

impl<'a> Value<'a> {
    fn field(self) -> Option<Field<'a>> {
        match self {
            Self::Integer(value) => Some(Field::Number(Number::Whole(value))),
            Self::Float(value) => Some(Field::of_float(value)),
            Self::Inexact(value) => Some(Field::Number(Number::Real(value))),
            Self::Text(text) => Some(Field::Text(text.as_bytes())),
            Self::Null => Some(Field::MISSING),
            Self::Absent => None,
        }
    }
}

pub fn read(frame: &dyn Frame, mut collector: Collector<'_>) -> Result<GraphFile, StreamError> {
    collector.syntax = Syntax::Plain;
    collector.labels.are_trusted = frame.is_graph();
    let roles = find_roles(frame, &collector)?;

    let mut rooms: Cells<String> = Cells::default();
    for index in 0.. {
        rooms.from.clear();
        let Some(node) = frame.node(index, &mut rooms.from).map_err(StreamError::Read)? else {
            break;
        };
        let place = Place::Item { noun: "node", index };
        let row = Cells { from: node.field(), to: node.field(), ..Cells::default() };
        let kept = collector.ends(&row).and_then(|ends| collector.keep_nodes(ends));
        kept.map_err(|cause| place.refuse(cause))?;
    }
    for index in 0..frame.rows() {
        add_edge(frame, index, &roles, &mut rooms, &mut collector)?;
    }
    collector.finish_columns(frame.format(), roles, frame.names())
}

/// The caller lends `rooms` to spare each edge an allocation.
fn add_edge(
    frame: &dyn Frame,
    index: usize,
    roles: &Roles,
    rooms: &mut Cells<String>,
    collector: &mut Collector<'_>,
) -> Result<(), StreamError> {
    let place = Place::Item { noun: "edge", index };
    let mut row: Cells<Option<Field<'_>>> = Cells::default();
    let mut has_null_cost = false;
    let cells = row.each_mut().into_iter().zip(rooms.each_mut());
    for ((cell, room), &column) in cells.zip(roles.columns.each()) {
        let Some(column) = column else { continue };
        room.clear();
        let value = frame.value(index, column, room).map_err(StreamError::Read)?;
        *cell = value.field();
        has_null_cost |= value == Value::Null && roles.columns.cost == Some(column);
    }
    if [row.from, row.to].iter().any(|end| matches!(end, None | Some(Field::Text([])))) {
        return Err(place.refuse("an end is missing"));
    }
    let rivals = roles.rivals.iter().filter(|_| row.cost.is_none());
    let with_numbers = columns_with_numbers(frame, index, roles.suspects.iter().chain(rivals))?;
    if !with_numbers.is_empty() {
        return Err(place.refuse(roles.unclear_cost(frame.names(), with_numbers.into_iter())));
    }
    if has_null_cost {
        return Ok(());
    }
    collector.add_row(&place, roles, &row).map_err(|cause| place.refuse(cause))
}

/// The first rows are compared with the names of the columns, so they are needed as text.
fn text_of(frame: &dyn Frame, row: usize, column: usize) -> Result<Vec<u8>, StreamError> {
    let mut room = String::new();
    let value = frame.value(row, column, &mut room).map_err(StreamError::Read)?;
    Ok(value.field().unwrap_or(Field::MISSING).with_text(<[u8]>::to_vec))
}

fn find_roles(frame: &dyn Frame, collector: &Collector<'_>) -> Result<Roles, StreamError> {
    let names = frame.names();
    let goes_by_position = !frame.is_graph()
        && collector.settings.columns.is_none()
        && matches!(named_ends(names), Ok(None));
    let sampled_rows = if goes_by_position { frame.rows().min(SAMPLED_ROWS) } else { 0 };
    let texts_of = |row| (0..names.len()).map(|column| text_of(frame, row, column)).collect();
    let texts: Vec<Vec<Vec<u8>>> = (0..sampled_rows).map(texts_of).collect::<Result<_, _>>()?;
    let sample: Vec<Vec<&[u8]>> =
        texts.iter().map(|row| row.iter().map(Vec::as_slice).collect()).collect();
    let columns = Columns {
        names,
        index_levels: frame.index_levels(),
        are_attributes: frame.is_graph(),
        sample: &sample,
    };
    let mut roles =
        columns.find_roles(collector.settings).map_err(|cause| Place::Whole.refuse(cause))?;
    if frame.is_graph() {
        roles.drop_direction();
    }
    Ok(roles)
}

fn columns_with_numbers<'a>(
    frame: &dyn Frame,
    row: usize,
    columns: impl Iterator<Item = &'a usize>,
) -> Result<Vec<usize>, StreamError> {
    let mut found = Vec::new();
    for &column in columns {
        let mut room = String::new();
        let is_number = match frame.value(row, column, &mut room).map_err(StreamError::Read)? {
            Value::Integer(_) => true,
            Value::Float(value) | Value::Inexact(value) => value.is_finite(),
            Value::Text(text) => has_number(text.as_bytes()),
            Value::Absent | Value::Null => false,
        };
        if is_number {
            found.push(column);
        }
    }
    Ok(found)
}
