//! What the caller says about a file of pairs, and how one end is read by that.

use super::dialect::{Content, Dialect, Form, Row};
use super::{cells, labels};
use crate::graph::naming::ids::Ids;
use crate::graph::naming::{Naming, Scheme};
use crate::input::cell::Coordinates;
use crate::input::columns::Column;
use crate::input::doubt::Message;
use crate::input::id::id;
use crate::input::position::position;
use crate::input::text::number::Comma;
use crate::pair::Pair;
use crate::span::Span;

/// An end or a pair, and whether it was asked for in cells.
#[derive(Clone, Copy)]
pub struct Asked<T> {
    pub positions: T,
    pub is_in_cells: bool,
}

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub naming: Naming<'a>,
    /// This is only for messages. A position outside it is refused later, with the other rows.
    pub range: Span,
    /// The start and the target, if the caller has chosen their columns. With four, these are
    /// the x of each and then the y of each.
    pub columns: &'a [Column],
    pub comma: Option<Comma>,
    /// If each line is to be written back, the number of columns that will be added to it.
    pub appended_columns: Option<usize>,
}

impl Settings<'_> {
    #[inline]
    pub fn content_of<'l>(
        &self,
        line: &'l [u8],
        dialect: &Dialect,
    ) -> Result<Content<'l>, Message> {
        match self.naming.scheme {
            Scheme::Positions | Scheme::Ids(_) => dialect.read(line),
            Scheme::MapPositions(grid) | Scheme::MapCells(grid) => {
                cells::read_line(grid, dialect, self.comma, line)
            }
            Scheme::Labels(all) => labels::read_line(all, dialect, line),
        }
    }

    #[inline]
    pub fn pair_in(&self, row: &Row<'_>, dialect: &Dialect) -> Result<Asked<Pair>, Message> {
        let cells = match self.naming.grid() {
            Some(_) => cells::coordinates(row, dialect.opening, self.comma),
            None => Pair::both(None),
        };
        let end = |cell: Option<Coordinates<'_>>, field| match cell.zip(self.naming.grid()) {
            Some((cell, grid)) => cell.position(grid, self.comma),
            None => self.end_in(field, dialect.form),
        };
        let start = end(cells.start, row.ends.start)?;
        let target = end(cells.target, row.ends.target)?;
        Ok(Asked {
            positions: Pair { start, target },
            is_in_cells: cells.any(|cell| cell.is_some()),
        })
    }

    /// The position of the node that a field names, other than by its cell.
    #[inline]
    pub fn end_in(&self, field: &[u8], form: Form) -> Result<u32, Message> {
        match self.naming.scheme {
            Scheme::Labels(all) => labels::position(all, field, form),
            Scheme::Ids(all) => self.position_of_id(all, field),
            Scheme::Positions | Scheme::MapPositions(_) | Scheme::MapCells(_) => {
                position(field, self.comma, self.range)
            }
        }
    }

    /// The position of the node that is named by text that stands alone, and so has no quotes.
    pub fn end_named(&self, text: &str) -> Result<Asked<u32>, Message> {
        let field = text.trim().as_bytes();
        let cell = Coordinates::in_field(field, self.comma).zip(self.naming.grid());
        let position = match (cell, self.naming.labels()) {
            (Some((cell, grid)), _) => cell.position(grid, self.comma),
            (_, Some(all)) => {
                labels::find(all, text).ok_or_else(|| labels::unknown(text.as_bytes()))
            }
            (None, None) => self.end_in(field, Form::Columns),
        };
        Ok(Asked { positions: position?, is_in_cells: cell.is_some() })
    }

    fn position_of_id(&self, all: Ids<'_>, field: &[u8]) -> Result<u32, Message> {
        let id = id(field, self.comma)?;
        all.position_of(id).ok_or_else(|| format!("{id} is not an id of the table").into())
    }
}
