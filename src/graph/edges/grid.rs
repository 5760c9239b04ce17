//! The moves of a map whose cells are open or walls.
//!
//! The position of a cell is `y * width + x`, and `y` grows downwards, so north is the row above.

use std::f64::consts::SQRT_2;

use super::{Edge, EdgeError, Edges};
use crate::limits;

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

impl Edges {
    /// The moves `N`, `E`, `S` and `W` between the open cells of a map. The position of a cell is
    /// `y * width + x`, and north is towards `y = 0`.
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
        Self::with_headings(&HEADINGS[..4], width, height, step_cost, is_open)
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
        Self::with_headings(&HEADINGS, width, height, step_cost, is_open)
    }

    fn with_headings(
        headings: &[Heading],
        width: u32,
        height: u32,
        step_cost: u32,
        is_open: impl Fn(u32, u32) -> bool,
    ) -> Result<Self, EdgeError> {
        let cells = u64::from(width) * u64::from(height);
        let limit = limits::VISITED_POSITIONS;
        if !(1..=limit as u64).contains(&cells) {
            let message = format!("the map has {cells} cells, and must have from 1 to {limit}");
            return Err(EdgeError { message });
        }
        let diagonal_cost = (f64::from(step_cost) * SQRT_2).round() as u32;
        let mut edges = Self::new(0..=cells as u32 - 1)?;
        for from in 0..cells as u32 {
            let x = from % width;
            let y = from / width;
            for &Heading { name, right, down } in headings {
                let to_x = x.wrapping_add_signed(right);
                let to_y = y.wrapping_add_signed(down);
                let corners = [(x, y), (to_x, to_y), (to_x, y), (x, to_y)];
                if to_x < width && to_y < height && corners.iter().all(|&(x, y)| is_open(x, y)) {
                    let cost = if right == 0 || down == 0 { step_cost } else { diagonal_cost };
                    edges.add(from, Edge::to(to_y * width + to_x).cost(cost).named(name))?;
                }
            }
        }
        Ok(edges)
    }
}
