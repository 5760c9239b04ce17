//! Reads the rows of a map, in which each character is a cell that is open or a wall.
//!
//! A map that has been through a spreadsheet has separators between its cells, or after its rows.

use crate::graph::edges::Edges;
use crate::input::doubt::{Doubt, Message};
use crate::input::error::StreamError;
use crate::input::graphs::reading::{GraphFile, Reading};
use crate::input::graphs::settings::Settings;
use crate::input::graphs::source::{Line, Source};
use crate::input::place::Place;
use crate::input::text::excerpt;
use crate::input::text::fields::Delimiter;
use crate::input::text::quotes::unquote;
use crate::input::text::spaces::trim;
use crate::limits;

const PLAIN: Legend = Legend { open: b".", walls: b"#" };
/// This keeps the error of a diagonal step to one part in 6,600.
const DIAGONAL_SCALE: u32 = 1000;

/// What the characters of a map mean.
#[derive(Clone, Copy)]
pub struct Legend {
    pub open: &'static [u8],
    pub walls: &'static [u8],
}

pub struct Rows {
    legend: Legend,
    width: Option<usize>,
    /// Whether each cell is open, row by row.
    cells: Vec<bool>,
    has_ended: bool,
}

pub fn read(source: Source<'_>, settings: &Settings) -> Result<GraphFile, StreamError> {
    Rows::read(source, 0, PLAIN, None)?.into_graph("a grid", settings)
}

/// As an edge table, the walls of a plain grid would be comments and the rest titles.
pub fn refuse_if_plain(source: &Source<'_>) -> Result<(), StreamError> {
    let rows = || source.head_lines().map(|head| trim(head.line.text));
    let is_row = |text: &[u8]| text.iter().all(|byte| b".#".contains(byte));
    if rows().all(is_row) && rows().any(|text| text.contains(&b'.')) {
        return Err(Place::Whole.refuse(Doubt::Grid.saying("this is a map, not a list of edges")));
    }
    Ok(())
}

impl Rows {
    /// Reads the lines from `at` on.
    pub fn read(
        source: Source<'_>,
        at: usize,
        legend: Legend,
        width: Option<usize>,
    ) -> Result<Self, StreamError> {
        let mut rows = Self { legend, width, cells: Vec::new(), has_ended: false };
        source.for_each_line(at, |line| rows.add(line))?;
        Ok(rows)
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width.unwrap_or(1).max(1)
    }

    fn add(&mut self, line: Line<'_>) -> Result<(), Message> {
        let row = letters(line.text)?;
        if row.is_empty() {
            self.has_ended = !self.cells.is_empty();
            return Ok(());
        }
        if self.has_ended {
            return Err("a blank line parts this row from the map above it".into());
        }
        let Legend { open, walls } = self.legend;
        if let Some(x) =
            row.iter().position(|letter| !open.contains(letter) && !walls.contains(letter))
        {
            let letter: String = String::from_utf8_lossy(&row[x..]).chars().take(1).collect();
            let [letter, open, walls] = [letter.as_bytes(), open, walls].map(excerpt);
            let cell = x + 1;
            return Err(
                format!("cell {cell} is {letter}; {open} is open, and {walls} is a wall").into()
            );
        }
        let width = *self.width.get_or_insert(row.len());
        if row.len() != width {
            return Err(
                format!("this row has {} cells, and the map is {width} wide", row.len()).into()
            );
        }
        if self.cells.len() + width > limits::VISITED_POSITIONS {
            return Err(
                format!("too many cells; the limit is {}", limits::VISITED_POSITIONS).into()
            );
        }
        self.cells.try_reserve(width).map_err(|_| "the map does not fit in memory")?;
        self.cells.extend(row.iter().map(|letter| open.contains(letter)));
        Ok(())
    }

    pub fn into_graph(self, format: &str, settings: &Settings) -> Result<GraphFile, StreamError> {
        let width = self.width.unwrap_or(0) as u32;
        let height = self.height() as u32;
        let is_open = |x: u32, y: u32| self.cells[(y * width + x) as usize];
        let scale = settings.scale.or(settings.has_diagonals.then_some(DIAGONAL_SCALE));
        let step_cost = scale.unwrap_or(1);
        let edges = match settings.has_diagonals {
            true => Edges::grid_with_diagonals(width, height, step_cost, is_open),
            false => Edges::grid(width, height, step_cost, is_open),
        };
        let edges = edges.map_err(|error| Place::Whole.refuse(error.to_string()))?;
        let neighbours = if settings.has_diagonals { 8 } else { 4 };
        let edge_count = edges.moves().len() as u64 / 2;
        let reading = Reading {
            format: format!(
                "{format}, {width} wide and {height} high, with {neighbours} neighbours"
            ),
            nodes: self.cells.iter().filter(|&&is_open| is_open).count() as u64,
            edges: edge_count,
            two_way_edges: edge_count,
            edges_without_cost: if settings.has_diagonals { 0 } else { edge_count },
            scale,
            ..Reading::default()
        };
        Ok(GraphFile { edges, reading })
    }
}

/// The cells of a row, without any separators or quotes.
fn letters(line: &[u8]) -> Result<Vec<u8>, Message> {
    // Between spaces, the usual split would take a wall for a comment.
    let mut fields: Vec<&[u8]> = match Delimiter::of(line) {
        Delimiter::Spaces => trim(line).split(|&byte| byte == b' ').map(unquote).collect(),
        delimiter => delimiter.split(line).map(unquote).collect(),
    };
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    if fields.len() > 1 && fields.iter().any(|field| field.len() != 1) {
        return Err("a row of a map has one character for each cell, and none may be empty".into());
    }
    Ok(fields.concat())
}
