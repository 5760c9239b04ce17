//! What the page needs in order to draw a map.

use hideseek::{Cell, Grid, QueryError, Table};

use crate::with_table;

/// In place of the cost of a cell.
const WALL: u32 = u32::MAX;
/// No stored move leads straight into the cell.
const UNKNOWN: u32 = u32::MAX - 1;

fn make_room(numbers: &mut Vec<u32>, length: usize, value: u32) -> Result<(), QueryError> {
    numbers.clear();
    numbers.try_reserve(length).map_err(|_| QueryError::OutOfMemory)?;
    numbers.resize(length, value);
    Ok(())
}

/// The numbers are the cost of a straight step into each cell of the map, or `WALL` or `UNKNOWN`.
/// Returns 1 if there are diagonal steps too, and otherwise 0.
#[unsafe(no_mangle)]
pub extern "C" fn terrain(handle: usize) -> i32 {
    with_table(handle, |table, costs, _| {
        let Some(grid) = table.grid() else { return Ok(0) };
        make_room(costs, table.rules().positions(), UNKNOWN)?;
        Ok(find_costs(table, grid, costs).into())
    })
}

/// A table records no terrain, but its moves show it. This returns whether any move is diagonal.
fn find_costs(table: &Table<'_>, grid: Grid<'_>, costs: &mut [u32]) -> bool {
    let mut has_diagonals = false;
    for (from, Cell { x, y }) in (0..).map_while(|from| Some((from, grid.cell(from)?))) {
        if grid.is_wall(from) {
            costs[from as usize] = WALL;
            continue;
        }
        for (step, to) in table.moves_from(from).filter(|&(_, to)| !grid.is_wall(to)) {
            match grid.cell(to).map(|cell| (cell.x.abs_diff(x), cell.y.abs_diff(y))) {
                Some((0, 1) | (1, 0)) => costs[to as usize] = step.cost().min(costs[to as usize]),
                Some((1, 1)) => has_diagonals = true,
                _ => {}
            }
        }
    }
    has_diagonals
}

/// The numbers are the distances from `position` to each target or, for a column, from each start
/// to it. Returns how many there are.
#[unsafe(no_mangle)]
pub extern "C" fn line(handle: usize, position: u32, is_column: bool) -> i32 {
    with_table(handle, |table, numbers, _| {
        let others = if is_column { table.starts() } else { table.targets() };
        make_room(numbers, (others.end() - others.start()) as usize + 1, 0)?;
        if is_column {
            table.column_into(position, numbers)?;
        } else {
            table.row_into(position, numbers)?;
        }
        Ok(numbers.len())
    })
}
