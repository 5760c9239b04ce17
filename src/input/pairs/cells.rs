//! Reads the ends of a pair on a map, where each may be a position or a cell.
//!
//! A row may have two cells, as in `1,0 3,0`, or four numbers. Two numbers alone are positions, so
//! a row of cells that has lost one must not pass for those. The file's first row tells them apart.

use super::dialect::{Content, Dialect, Form, Opening, Row};
use super::scenario;
use crate::graph::naming::grid::Grid;
use crate::input::cell::{Coordinates, within_brackets};
use crate::input::doubt::Message;
use crate::input::line::check_length;
use crate::input::text::comments::without_comment;
use crate::input::text::loose::split_loosely;
use crate::input::text::number::{Comma, is_numeric};
use crate::input::text::spaces::trim;
use crate::pair::Pair;

pub fn read_line<'a>(
    grid: Grid<'_>,
    dialect: &Dialect,
    comma: Option<Comma>,
    line: &'a [u8],
) -> Result<Content<'a>, Message> {
    check_length(line)?;
    if dialect.form == Form::TwoNumbers
        && let Some(row) = four_numbers(dialect, comma, line)
    {
        return Ok(Content::Row(row));
    }
    let content = dialect.read(line);
    // Among rows such as `1,0 3,0`, the row `1 3` has lost nothing, and is two positions.
    let may_be_positions = |has_comma: bool| has_comma && !line.contains(&b',') && content.is_ok();
    match (dialect.opening, &content) {
        (_, Ok(Content::Nothing | Content::EmptyFields { .. })) => {}
        (Opening::Scenario, Ok(_)) => scenario::check_size(grid, dialect.delimiter, line)?,
        (Opening::Cells { has_comma }, _)
            if dialect.form == Form::TwoNumbers && !may_be_positions(has_comma) =>
        {
            return Err(
                "this row does not have the four numbers of two cells, as the first has".into()
            );
        }
        (Opening::Positions, Ok(Content::Row(row)))
            if lacks_coordinate(dialect, comma, line, row) =>
        {
            return Err("a number of a cell is missing; write each cell as x,y".into());
        }
        _ => {}
    }
    content
}

/// Whether a row such as `1,0 3,` has a comma to spare, and so is no cell beside a position.
fn lacks_coordinate(dialect: &Dialect, comma: Option<Comma>, line: &[u8], row: &Row<'_>) -> bool {
    let is_bare_cell =
        |field: &[u8]| !field.starts_with(b"\"") && Coordinates::in_field(field, comma).is_some();
    dialect.form == Form::TwoNumbers
        && is_bare_cell(row.ends.start) != is_bare_cell(row.ends.target)
        && without_comment(line).iter().filter(|&&byte| byte == b',').count() > 1
}

/// The row of a line that has four numbers and nothing else, if they are two cells.
fn four_numbers<'a>(dialect: &Dialect, comma: Option<Comma>, line: &'a [u8]) -> Option<Row<'a>> {
    let is_bracketed = matches!(trim(line), [b'(' | b'[', ..] | [b'"', b'(' | b'[', ..]);
    let words = split_loosely(line);
    let parts = words.flat_map(|word| word.split(|byte| b",\"()[] ".contains(byte)));
    let mut numbers = parts.filter(|part| !part.is_empty());
    let mut next_cell = || Some(Coordinates { x: numbers.next()?, y: numbers.next()? });
    let cells = [next_cell()?, next_cell()?];
    if numbers.next().is_some()
        || !cells.iter().all(|cell| is_numeric(cell.x) && is_numeric(cell.y))
    {
        return None;
    }
    let has_two_words = split_loosely(line).count() == 2;
    let are_cells = match dialect.opening {
        _ if is_bracketed => true,
        _ if has_two_words && comma.is_some() => false,
        // Among positions, the commas of `1,200` and `1,200,2,300` may group thousands.
        Opening::Positions => has_two_words && !cells.iter().any(|cell| cell.may_be_grouped()),
        _ => !line.contains(&b',') || !cells.iter().any(|cell| cell.is_surely_grouped()),
    };
    let ends = dialect.ends.map(|column| cells[column]);
    let row = Row {
        ends: ends.map(|cell| cell.x),
        ys: Some(ends.map(|cell| cell.y)),
        field_count: dialect.width,
    };
    are_cells.then_some(row)
}

/// The coordinates of each end that is a cell.
#[inline]
pub fn coordinates<'a>(
    row: &Row<'a>,
    opening: Opening,
    comma: Option<Comma>,
) -> Pair<Option<Coordinates<'a>>> {
    if let Some(ys) = row.ys {
        let start = Coordinates { x: row.ends.start, y: ys.start };
        let target = Coordinates { x: row.ends.target, y: ys.target };
        return Pair { start, target }.map(Some);
    }
    let cells = row.ends.map(|field| Coordinates::in_field(field, comma));
    if opening != Opening::Positions && cells.all(|cell| cell.is_some()) {
        return cells;
    }
    // Beside a position, `1,200` may be one too. It is then refused as ambiguous.
    row.ends.map(|field| {
        let is_sure =
            |cell: &Coordinates<'_>| !cell.may_be_grouped() || within_brackets(field).is_some();
        Coordinates::in_field(field, comma).filter(is_sure)
    })
}

/// The two cells of a line, if both of its ends are such.
pub fn both_cells<'a>(
    grid: Grid<'_>,
    dialect: &Dialect,
    comma: Option<Comma>,
    line: &'a [u8],
) -> Option<Pair<Coordinates<'a>>> {
    let Ok(Content::Row(row)) = read_line(grid, dialect, comma, line) else { return None };
    coordinates(&row, dialect.opening, comma).filter_map(|cell| cell)
}
