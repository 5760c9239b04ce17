//! Chooses between the layouts that keep a distance for each pair, which serve any moves.
//!
//! The search runs over the whole range from each anchor, a *strip* of neighbouring anchors at a
//! time. The strips are cut into tiles, or packed into a dense table if that turns out smaller.

use crate::layout::{LayoutKind, dense, tiles};
use crate::limits;
use crate::search::network::Network;
use crate::search::strips;
use crate::task::{GenerateError, TableFile, Task};

/// Fills the layout that was asked for, or else the smaller.
pub(super) fn fill(task: &Task<'_>, asked: Option<LayoutKind>) -> Result<TableFile, GenerateError> {
    let file = fill_below(task, asked, u64::MAX)?;
    Ok(file.expect("a dense table is smaller than that"))
}

/// Gives `None` once both layouts are likely to take `bytes_to_beat` or more.
pub(super) fn fill_below(
    task: &Task<'_>,
    asked: Option<LayoutKind>,
    bytes_to_beat: u64,
) -> Result<Option<TableFile>, GenerateError> {
    if task.rules.positions() > limits::VISITED_POSITIONS {
        return Err(GenerateError::TooWide {
            reason: "past 16777216 positions a table needs steps of one, a min of 0 or 1, and at \
                     most one multiplier or divisor, up to 1024 and no dearer than the steps it saves",
        });
    }
    if task.part.pairs() > limits::SEARCHED_PAIRS {
        return Err(GenerateError::TooManyPairs { pairs: task.part.pairs() });
    }
    let network = Network::new(task)?;
    let longest = strips::probe(&network)?;
    let dense_bytes =
        task.contents.file_bytes(&dense::build::shape_for(task.part, longest).payload());
    let by_tiles = match asked {
        Some(LayoutKind::Dense) => None,
        Some(LayoutKind::Tiles) => tiles::build::fill(task, &network, u64::MAX)?,
        _ => tiles::build::fill(task, &network, dense_bytes.min(bytes_to_beat))?,
    };
    if by_tiles.is_some() || dense_bytes >= bytes_to_beat {
        return Ok(by_tiles);
    }
    dense::build::fill(task, &network, longest).map(Some)
}
