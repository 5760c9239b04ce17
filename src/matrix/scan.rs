//! Finds the nearby targets of some starts by looking at every target, a piece of the matrix at a
//! time. This serves any table, and is the quickest way if the targets are few or much is wanted.

use super::list::List;
use super::selection::Selection;
use super::whole;
use crate::layout::Layout;
use crate::memory::filled;
use crate::table::{QueryError, Table};

/// A piece of the matrix has at most so many distances.
const PIECE: usize = 1 << 20;

pub(super) fn pair_cost(table: &Table<'_>) -> usize {
    match table.layout() {
        Layout::Band { .. } => 2,
        Layout::Dense { .. } => 4,
        Layout::Cuts { .. } if table.lookup.as_cuts().is_none() => 100,
        Layout::Cuts { .. } | Layout::Tiles { .. } => 10,
        Layout::Hubs { .. } => 30,
    }
}

/// Offers every target to the selection of each start.
pub(super) fn select(
    table: &Table<'_>,
    starts: &[u32],
    targets: List<'_>,
    selections: &mut [Selection],
) -> Result<(), QueryError> {
    let Some(width) = PIECE.checked_div(starts.len()) else { return Ok(()) };
    let width = width.clamp(1, targets.len());
    let mut piece = filled(0, starts.len() * width).map_err(|_| QueryError::OutOfMemory)?;
    for first in (0..targets.len()).step_by(width) {
        let targets = targets.get(first..first + width.min(targets.len() - first));
        let piece = &mut piece[..starts.len() * targets.len()];
        whole::fill(table, starts, &targets, piece)?;
        for (selection, row) in selections.iter_mut().zip(piece.chunks(targets.len())) {
            for (index, &distance) in (first..).zip(row) {
                selection.offer(distance, index as u32)?;
            }
        }
    }
    Ok(())
}
