//! Turns the cells of a map into moves, whether they came from a file or from memory.
//!
//! Each cell has the cost of a straight step into it, or is a wall.

use std::f64::consts::SQRT_2;

use super::costs::Costs;
use super::reading::{GraphFile, Reading};
use super::settings::Settings;
use crate::graph::edges::grid::{GridStep, Walls};
use crate::graph::edges::{Edge, EdgeError, Edges};
use crate::input::doubt::Message;
use crate::input::error::StreamError;
use crate::input::place::Place;

/// What stands for a wall among the costs of the cells.
pub const WALL: f64 = f64::INFINITY;
/// This keeps the error of a diagonal step to one part in 6,600.
const DIAGONAL_SCALE: u32 = 1000;

impl From<EdgeError> for Message {
    fn from(error: EdgeError) -> Self {
        error.to_string().into()
    }
}

/// `cells` are row by row. The reading calls the map a `kind`.
pub fn read(
    kind: &str,
    width: usize,
    cells: &[f64],
    settings: &Settings,
) -> Result<GraphFile, StreamError> {
    if !cells.len().is_multiple_of(width) {
        return Err(StreamError::Settings { conflict: "the cells do not fill whole rows" });
    }
    into_graph(kind, width, cells, settings).map_err(|cause| Place::Whole.refuse(cause))
}

fn into_graph(
    kind: &str,
    width: usize,
    cells: &[f64],
    settings: &Settings,
) -> Result<GraphFile, Message> {
    let height = cells.len() / width.max(1);
    let walls = Walls::new(width, height, |position| cells[position as usize] != WALL)?;
    let name_cell = |position: usize| format!("{},{}", position % width, position / width);
    if let Some(position) = cells.iter().position(|cost| cost.is_nan() || *cost < 0.0) {
        let cell = name_cell(position);
        let cost = cells[position];
        return Err(format!("the cell {cell} costs {cost}, which is no number from 0 up").into());
    }

    let map = &settings.map;
    let diagonal_cost = map.diagonal_cost.unwrap_or(SQRT_2);
    let has_uneven_steps = map.has_diagonals && diagonal_cost != 1.0;
    let usual_scale = (has_uneven_steps && settings.decimals.is_none()).then_some(DIAGONAL_SCALE);
    let mut costs = Costs::new(settings.scale.or(usual_scale), settings.decimals);
    let add_step = |edges: &mut Edges, GridStep { from, to, name, is_diagonal }| {
        let cost = cells[to as usize] * if is_diagonal { diagonal_cost } else { 1.0 };
        let shown = || format!("the cost {cost} of a step into {}", name_cell(to as usize));
        let kept = costs.of_float(cost, shown)?;
        kept.add_move(edges, from, Edge::to(to).named(name)).map_err(Message::from)
    };
    let corners = map.has_diagonals.then(|| map.corners.unwrap_or(0));
    let mut edges = walls.into_edges(corners, add_step)?;

    let open_cells = || cells.iter().filter(|&&cost| cost != WALL);
    let is_even = !has_uneven_steps && open_cells().all(|&cost| cost == 1.0);
    let neighbours = if map.has_diagonals { 8 } else { 4 };
    let edge_count = edges.moves().len() as u64 / 2;
    let mut reading = Reading {
        format: format!("{kind}, {width} wide and {height} high, with {neighbours} neighbours"),
        nodes: open_cells().count() as u64,
        edges: edge_count,
        two_way_edges: edge_count,
        edges_without_cost: if is_even { edge_count } else { 0 },
        ..Reading::default()
    };
    costs.finish(&mut edges, &mut reading)?;
    Ok(GraphFile { edges, reading })
}
