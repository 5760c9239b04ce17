//! Reads a graph from columns that are already in memory, for the Python package.
//!
//! Each cell is written as text and then read as a file's would be, so a data frame and the file
//! that it saves to give the same table.

use std::io;

use super::cells::{Cells, Roles, Row};
use super::collector::Collector;
use super::roles::{Columns, has_number};
use super::source::Place;
use super::{GraphFile, GraphReader};
use crate::stream::messages::StreamError;
use crate::stream::names::named_ends;
use crate::text::syntax::Syntax;

/// So many rows are looked at where the columns go by position.
const SAMPLED_ROWS: usize = 64;

/// Named columns of one length. An error ends the reading, and comes back as it is, within
/// [`StreamError::Read`].
pub trait Frame {
    /// What the reading calls it.
    fn format(&self) -> &str;
    /// The name of each column.
    fn names(&self) -> &[String];
    /// So many of the last columns are the index of a data frame.
    fn index_levels(&self) -> usize;
    /// Whether the first two columns are the ends of a graph that knows its own directions, and the
    /// others are its attributes.
    fn is_graph(&self) -> bool;
    /// The number of edges.
    fn rows(&self) -> usize;
    /// Writes a cell's text, which is empty for a missing value.
    fn cell(&self, row: usize, column: usize, text: &mut Vec<u8>) -> io::Result<Cell>;
    /// The number of nodes that belong to the graph whether or not an edge touches them.
    fn nodes(&self) -> usize;
    /// Writes the text of one of those.
    fn node(&self, index: usize, text: &mut Vec<u8>) -> io::Result<()>;
}

/// What a cell of a frame was.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    /// Its text has been written.
    Written,
    /// It is an attribute that this edge does not have.
    Absent,
    /// It is an attribute that is `None`. For networkx, an edge with such a cost is not there.
    Null,
}

impl GraphReader<'_> {
    #[doc(hidden)]
    pub fn read_frame(&mut self, frame: &dyn Frame) -> Result<GraphFile, StreamError> {
        self.settings.check()?;
        let mut collector = Collector::new(&self.settings, &mut self.on_note);
        collector.syntax = Syntax::Plain;
        collector.nodes.are_trusted = frame.is_graph();
        let roles = find_roles(frame, &collector)?;

        let mut texts: Cells<Vec<u8>> = Cells::default();
        for index in 0..frame.nodes() {
            texts.from.clear();
            frame.node(index, &mut texts.from).map_err(StreamError::Read)?;
            let place = Place::Item { noun: "node", index };
            collector.node(&texts.from).map_err(|cause| place.refuse(cause))?;
        }
        for index in 0..frame.rows() {
            add_edge(frame, index, &roles, &mut texts, &mut collector)?;
        }
        collector.finish_columns(frame.format(), roles, frame.names())
    }
}

/// The caller lends `texts` to spare each edge an allocation.
fn add_edge(
    frame: &dyn Frame,
    index: usize,
    roles: &Roles,
    texts: &mut Cells<Vec<u8>>,
    collector: &mut Collector<'_>,
) -> Result<(), StreamError> {
    let place = Place::Item { noun: "edge", index };
    let mut row = Row::default();
    let mut cost = Cell::Absent;
    let cells = row.each_mut().into_iter().zip(texts.each_mut());
    for ((cell, text), &column) in cells.zip(roles.columns.each()) {
        let Some(column) = column else { continue };
        text.clear();
        let kind = frame.cell(index, column, text).map_err(StreamError::Read)?;
        *cell = (kind != Cell::Absent).then_some(text.as_slice());
        if roles.columns.cost == Some(column) {
            cost = kind;
        }
    }
    if [row.from, row.to].iter().any(|end| end.is_none_or(<[u8]>::is_empty)) {
        return Err(place.refuse("an end is missing"));
    }
    let rivals = roles.rivals.iter().filter(|_| cost == Cell::Absent);
    let with_numbers = columns_with_numbers(frame, index, roles.suspects.iter().chain(rivals))?;
    if !with_numbers.is_empty() {
        return Err(place.refuse(roles.unclear_cost(frame.names(), with_numbers.into_iter())));
    }
    if cost == Cell::Null {
        return Ok(());
    }
    collector.add_row(&place, roles, &row).map_err(|cause| place.refuse(cause))
}

fn text_of(frame: &dyn Frame, row: usize, column: usize) -> Result<Vec<u8>, StreamError> {
    let mut text = Vec::new();
    frame.cell(row, column, &mut text).map_err(StreamError::Read)?;
    Ok(text)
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
        if has_number(&text_of(frame, row, column)?) {
            found.push(column);
        }
    }
    Ok(found)
}
