//! Chooses the layout of a table, and has it filled.
//!
//! A caller may name the layout. Otherwise written moves get bands if they have them, and for all
//! other moves the layouts are weighed against each other.

use super::pairwise::Pairwise;
use super::reasons::Reasons;
use super::weighing;
use crate::layout::links::Links;
use crate::layout::shared::floats::FLOAT_LIMIT;
use crate::layout::{LayoutKind, cells, cuts, digits, hubs};
use crate::limits;
use crate::rules::band::BandRules;
use crate::task::{GenerateError, TableFile, Task};

pub(super) fn choose_and_fill(
    task: &Task<'_>,
    asked: Option<LayoutKind>,
) -> Result<(TableFile, Option<Reasons>), GenerateError> {
    if let Some(kind) = asked {
        return Ok((fill_as_asked(task, kind)?, None));
    }
    match fill_bands(task)? {
        Some(file) => Ok((file, Some(Reasons::Bands))),
        None => weighing::fill_best(task).map(|(file, reasons)| (file, Some(reasons))),
    }
}

fn fill_as_asked(task: &Task<'_>, kind: LayoutKind) -> Result<TableFile, GenerateError> {
    let refusal = |reason| GenerateError::WrongLayout { reason };
    match kind {
        LayoutKind::Cuts | LayoutKind::Hubs if !task.is_whole_graph() => Err(refusal(
            "cuts and hubs need a table of listed moves that holds every start and every target",
        )),
        LayoutKind::Cuts => cuts::build::fill(task, &Links::of(task)?, limits::GATE)?.ok_or(refusal(
            "cuts need a graph that gates of at most 1024 nodes separate, as a map is",
        )),
        LayoutKind::Hubs => hubs::build::fill(task, &Links::of(task)?)?.ok_or(refusal(
            "hubs need a graph in which no node needs more than 8192 of them, as in a social network",
        )),
        LayoutKind::Tiles => Pairwise::new(task)?.fill_tiles(),
        LayoutKind::Dense => Pairwise::new(task)?.fill_dense(),
    }
}

/// Digits if they serve, and otherwise cells.
fn fill_bands(task: &Task<'_>) -> Result<Option<TableFile>, GenerateError> {
    let Some(band_rules) = BandRules::of(task.rules) else { return Ok(None) };
    let is_whole = task.part.is_whole();
    match digits::build::fill(task, band_rules) {
        Ok(None) if is_whole && task.rules.max() < FLOAT_LIMIT => {
            cells::build::fill(task, band_rules).map(Some)
        }
        Err(error @ (GenerateError::Cancelled | GenerateError::KernelDisagrees { .. })) => {
            Err(error)
        }
        // Digits hold every pair. The distances of a part may fit though others do not.
        Err(_) if !is_whole => Ok(None),
        by_digits => by_digits,
    }
}
