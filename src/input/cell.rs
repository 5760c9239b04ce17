//! Reads an end that is a cell of a map, and words what is wrong with it.

use super::doubt::Message;
use super::text::excerpt;
use super::text::number::{Comma, NumberError, is_numeric, whole_number};
use super::text::quotes::unquote;
use super::text::spaces::trim;
use crate::graph::naming::grid::{Cell, Grid};

/// The two numbers of a cell, as they were written.
#[derive(Clone, Copy)]
pub struct Coordinates<'a> {
    pub x: &'a [u8],
    pub y: &'a [u8],
}

impl<'a> Coordinates<'a> {
    /// Those of a field such as `3,5`, `"(3, 5)"` or `[3,5]`. A caller who says what a comma means
    /// within a number has no cells without brackets.
    pub fn in_field(field: &'a [u8], comma: Option<Comma>) -> Option<Self> {
        let inner = within_brackets(field);
        let text = inner.or(comma.is_none().then(|| unquote(field)))?;
        let comma_at = text.iter().position(|&byte| byte == b',')?;
        let cell = Self { x: trim(&text[..comma_at]), y: trim(&text[comma_at + 1..]) };
        let are_numbers = is_numeric(cell.x) && is_numeric(cell.y) && !cell.y.contains(&b',');
        (are_numbers && (inner.is_some() || !cell.is_surely_grouped())).then_some(cell)
    }

    /// Whether the two could be the thousands and the rest of one number, as in `12,345`.
    pub fn may_be_grouped(self) -> bool {
        self.x.len() <= 3 && self.y.len() == 3 && !self.x.starts_with(b"0")
    }

    /// Nobody writes a cell as `1,000`.
    pub fn is_surely_grouped(self) -> bool {
        self.may_be_grouped() && self.y.starts_with(b"0")
    }

    #[inline]
    pub fn position(self, grid: Grid<'_>, comma: Option<Comma>) -> Result<u32, Message> {
        let coordinate = |field: &[u8]| match whole_number(field, comma) {
            Ok(number) => Ok(number.try_into().unwrap_or(u32::MAX)),
            Err(NumberError::Negative | NumberError::TooLarge) => Ok(u32::MAX),
            Err(_) => Err(format!(
                "{} is not a whole number, as x and y must be",
                excerpt(unquote(field))
            )),
        };
        let cell = Cell { x: coordinate(self.x)?, y: coordinate(self.y)? };
        grid.position(cell).ok_or_else(|| {
            let written = excerpt(&[unquote(self.x), unquote(self.y)].join(&b','));
            format!("the cell {written} is outside the map, which is {grid}; x and y count from 0")
                .into()
        })
    }
}

pub fn within_brackets(field: &[u8]) -> Option<&[u8]> {
    match unquote(field) {
        [b'(', inner @ .., b')'] | [b'[', inner @ .., b']'] => Some(inner),
        _ => None,
    }
}

/// What a note says of a position that is a wall, or `None` if it is none.
pub fn about_wall(grid: Grid<'_>, position: u32) -> Option<String> {
    let cell = grid.cell(position).filter(|_| grid.is_wall(position))?;
    Some(format!("the cell {cell} is a wall, so no route leads to it or from it"))
}

pub fn is_number_or_cell(field: &[u8]) -> bool {
    is_numeric(field) || Coordinates::in_field(field, None).is_some()
}
