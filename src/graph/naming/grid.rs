//! The cells of a table that was made from a map.
//!
//! The position of a cell is `y * width + x`. The section has a bit for each, which is set if the
//! cell is open. The moves cannot tell that, since an open cell among walls has none.

use core::fmt;

use crate::limits;
use crate::span::Span;

/// A place on a map, counted from 0 at the top left. It displays as `x,y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct GridShape {
    pub width: u32,
    pub height: u32,
}

impl GridShape {
    pub const fn from_fields(range: Span, fields: [u64; 4]) -> Option<Self> {
        const MOST: u64 = limits::VISITED_POSITIONS as u64;
        let [width @ ..=MOST, height @ ..=MOST, 0, 0] = fields else { return None };
        if range.first != 0 || range.len() != width * height || range.len() > MOST {
            return None;
        }
        Some(Self { width: width as u32, height: height as u32 })
    }

    pub const fn fields(&self) -> [u64; 4] {
        [self.width as u64, self.height as u64, 0, 0]
    }

    pub const fn bytes(&self) -> usize {
        (self.width * self.height).div_ceil(u8::BITS) as usize
    }
}

/// The size and the walls of a map. It displays as `3 wide and 2 high`.
///
/// ```
/// use hideseek::{Cell, Edges, Generator};
///
/// let edges = Edges::grid(3, 2, 1, |x, y| (x, y) != (1, 0))?;
/// let table = Generator::listed(&edges).generate()?;
/// let grid = table.grid().unwrap();
/// let corner = grid.position(Cell { x: 2, y: 1 }).unwrap();
/// assert_eq!(table.distance(0, corner)?, Some(3));
/// assert_eq!(grid.cell(1), Some(Cell { x: 1, y: 0 }));
/// assert!(grid.is_wall(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    shape: GridShape,
    open_bits: &'a [u8],
}

impl<'a> Grid<'a> {
    /// `bytes` begins with the section.
    #[inline]
    pub(crate) fn new(shape: GridShape, bytes: &'a [u8]) -> Self {
        Self { shape, open_bits: &bytes[..shape.bytes()] }
    }

    /// The number of columns.
    pub const fn width(self) -> u32 {
        self.shape.width
    }

    /// The number of rows.
    pub const fn height(self) -> u32 {
        self.shape.height
    }

    /// The position of a cell, or `None` if it lies outside the map.
    #[inline]
    pub fn position(self, Cell { x, y }: Cell) -> Option<u32> {
        (x < self.width() && y < self.height()).then(|| y * self.width() + x)
    }

    /// The cell at a position, or `None` if there is no such position.
    #[inline]
    pub fn cell(self, position: u32) -> Option<Cell> {
        let cell = Cell { x: position % self.width(), y: position / self.width() };
        (cell.y < self.height()).then_some(cell)
    }

    /// Whether there is a wall at a position. No route leads to a wall, or from one.
    #[inline]
    pub fn is_wall(self, position: u32) -> bool {
        position < self.width() * self.height()
            && self.open_bits[(position / u8::BITS) as usize] >> (position % u8::BITS) & 1 == 0
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl fmt::Display for Grid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} wide and {} high", self.width(), self.height())
    }
}

impl fmt::Debug for Grid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
