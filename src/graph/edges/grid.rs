//! The moves of a map whose cells are open or walls.
//!
//! The position of a cell is `y * width + x`, and `y` grows downwards, so north is the row above.

use std::f64::consts::SQRT_2;

use super::{Edge, EdgeError, Edges};
use crate::graph::naming::NameShape;
use crate::graph::naming::grid::{Cell, Grid, GridShape};
use crate::graph::naming::owned::NodeNames;
use crate::limits;
use crate::memory::filled;

struct Heading {
    name: &'static str,
    right: i32,
    down: i32,
}

const fn heading(name: &'static str, right: i32, down: i32) -> Heading {
    Heading { name, right, down }
}

/// The straight ones come first.
const HEADINGS: [Heading; 8] = [
    heading("N", 0, -1),
    heading("E", 1, 0),
    heading("S", 0, 1),
    heading("W", -1, 0),
    heading("NE", 1, -1),
    heading("SE", 1, 1),
    heading("SW", -1, 1),
    heading("NW", -1, -1),
];

/// One move from an open cell to another.
#[derive(Clone, Copy)]
pub(crate) struct GridStep {
    pub from: u32,
    pub to: u32,
    pub name: &'static str,
    pub is_diagonal: bool,
}

/// The size and the walls of a map, as a file holds them.
pub(crate) struct Walls {
    shape: GridShape,
    open_bits: Vec<u8>,
}

impl Walls {
    pub fn new(
        width: usize,
        height: usize,
        is_open: impl Fn(u32) -> bool,
    ) -> Result<Self, EdgeError> {
        let cells = width as u128 * height as u128;
        let limit = limits::VISITED_POSITIONS;
        if !(1..=limit as u128).contains(&cells) {
            let message = format!("the map has {cells} cells, and must have from 1 to {limit}");
            return Err(EdgeError { message });
        }
        let shape = GridShape { width: width as u32, height: height as u32 };
        let mut open_bits = filled(0, shape.bytes())
            .map_err(|_| EdgeError { message: "the map does not fit in memory".into() })?;
        for position in (0..cells as u32).filter(|&position| is_open(position)) {
            open_bits[(position / u8::BITS) as usize] |= 1 << (position % u8::BITS);
        }
        Ok(Self { shape, open_bits })
    }

    /// The edges of the map. `add` adds the move for each step. With `corners` there are diagonal
    /// steps too, each of which passes at most so many walls.
    pub fn into_edges<E: From<EdgeError>>(
        self,
        corners: Option<u32>,
        mut add: impl FnMut(&mut Edges, GridStep) -> Result<(), E>,
    ) -> Result<Edges, E> {
        let grid = Grid::new(self.shape, &self.open_bits);
        let headings = if corners.is_some() { &HEADINGS[..] } else { &HEADINGS[..4] };
        let open_at = |x, y| grid.position(Cell { x, y }).filter(|&cell| !grid.is_wall(cell));
        let mut edges = Edges::new(0..=grid.width() * grid.height() - 1)?;
        for from in edges.range.range().filter(|&cell| !grid.is_wall(cell)) {
            let x = from % grid.width();
            let y = from / grid.width();
            for &Heading { name, right, down } in headings {
                let to_x = x.wrapping_add_signed(right);
                let to_y = y.wrapping_add_signed(down);
                let Some(to) = open_at(to_x, to_y) else { continue };
                // For a straight step, these two cells are its own ends.
                let beside = [open_at(to_x, y), open_at(x, to_y)];
                let walls_passed = beside.iter().filter(|cell| cell.is_none()).count() as u32;
                if walls_passed <= corners.unwrap_or(0) {
                    let is_diagonal = right != 0 && down != 0;
                    add(&mut edges, GridStep { from, to, name, is_diagonal })?;
                }
            }
        }
        edges.node_names =
            NodeNames::Section { shape: NameShape::Grid(self.shape), bytes: self.open_bits };
        Ok(edges)
    }
}

impl Edges {
    /// The moves `N`, `E`, `S` and `W` between the open cells of a map. The position of a cell is
    /// `y * width + x`, and north is towards `y = 0`. The table records the [`Grid`].
    ///
    /// # Errors
    ///
    /// The map is empty or has more than [`limits::VISITED_POSITIONS`] cells, or the cost or the
    /// number of moves is past one of the [`limits`].
    ///
    /// ```
    /// let map = [b".#.", b"..."];
    /// let edges = hideseek::Edges::grid(3, 2, 1, |x, y| map[y as usize][x as usize] == b'.')?;
    /// let table = hideseek::Generator::listed(&edges).generate()?;
    /// assert_eq!(table.distance(0, 2)?, Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grid(
        width: u32,
        height: u32,
        step_cost: u32,
        is_open: impl Fn(u32, u32) -> bool,
    ) -> Result<Self, EdgeError> {
        Self::even_grid(None, width, height, step_cost, is_open)
    }

    /// Like [`grid`](Self::grid), with `NE`, `SE`, `SW` and `NW` too. Those cost the square root of
    /// 2 times as much, rounded, and never cut the corner of a wall.
    ///
    /// # Errors
    ///
    /// As for [`grid`](Self::grid).
    pub fn grid_with_diagonals(
        width: u32,
        height: u32,
        step_cost: u32,
        is_open: impl Fn(u32, u32) -> bool,
    ) -> Result<Self, EdgeError> {
        Self::even_grid(Some(0), width, height, step_cost, is_open)
    }

    fn even_grid(
        corners: Option<u32>,
        width: u32,
        height: u32,
        step_cost: u32,
        is_open: impl Fn(u32, u32) -> bool,
    ) -> Result<Self, EdgeError> {
        let is_open = |position: u32| is_open(position % width, position / width);
        let diagonal_cost = (f64::from(step_cost) * SQRT_2).round() as u32;
        Walls::new(width as usize, height as usize, is_open)?.into_edges(corners, |edges, step| {
            let cost = if step.is_diagonal { diagonal_cost } else { step_cost };
            edges.add(step.from, Edge::to(step.to).cost(cost).named(step.name))
        })
    }
}
