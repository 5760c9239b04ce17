//! Chooses the layout of a table, and has it filled.
//!
//! Written moves get the first layout that serves them. For a whole graph of listed moves, the size
//! of its cuts, which take little time, bounds the time that is spent on tiles or a dense table.

use super::pairwise;
use crate::layout::shared::floats::FLOAT_LIMIT;
use crate::layout::{LayoutKind, cells, cuts, digits};
use crate::limits;
use crate::pair::End;
use crate::rules::band::BandRules;
use crate::task::{GenerateError, TableFile, Task};

/// So many pairs are searched in a moment.
const FEW_PAIRS: u64 = 1 << 26;
/// Tiles must search every pair, so they are tried only where that takes time in proportion to the
/// size that they must beat.
const MOST_PAIRS_PER_BYTE: u64 = 2048;
/// A lookup in cuts takes longer, so they must save at least this much.
const LEAST_SAVING_BYTES: u64 = 4096;
/// Cuts hardly ever take less, so tiles that do are taken without trying them.
const LEAST_CUT_BYTES_PER_NODE: usize = 16;

pub(super) fn choose_and_fill(
    task: &Task<'_>,
    asked: Option<LayoutKind>,
) -> Result<TableFile, GenerateError> {
    let may_have_cuts = task.rules.listed.is_some() && task.part.is_whole();
    match asked {
        Some(LayoutKind::Cuts) if may_have_cuts => {
            cuts::build::fill(task, limits::GATE)?.ok_or(GenerateError::WrongLayout {
                reason: "cuts need a graph that gates of at most 1024 nodes separate, as a map is",
            })
        }
        Some(LayoutKind::Cuts) => Err(GenerateError::WrongLayout {
            reason: "cuts need a table of listed moves that holds every start and every target",
        }),
        Some(LayoutKind::Tiles | LayoutKind::Dense) => pairwise::fill(task, asked),
        None if may_have_cuts => fill_smallest_tried(task),
        None => fill_first_that_serves(task),
    }
}

fn fill_smallest_tried(task: &Task<'_>) -> Result<TableFile, GenerateError> {
    let nodes = task.rules.positions();
    let is_regular = is_regular(task);
    if is_regular {
        let other_bytes = task.contents.listing_bytes.len() + task.contents.section_bytes.len();
        let least_by_cuts = other_bytes + nodes * LEAST_CUT_BYTES_PER_NODE;
        if let Some(file) = pairwise_below(task, least_by_cuts as u64)? {
            return Ok(file);
        }
    }
    // With a wider cut, the table would save little over a dense one and be much slower.
    let widest_cut = (nodes / 32 + 16).min(limits::GATE);
    let by_cuts = match cuts::build::fill(task, widest_cut) {
        Ok(Some(file)) => file,
        Ok(None) => return pairwise::fill(task, None),
        Err(error) if is_lack_of_room(error) && task.part.pairs() <= limits::SEARCHED_PAIRS => {
            return pairwise::fill(task, None);
        }
        Err(error) => return Err(error),
    };
    if !is_regular && task.part.pairs() > FEW_PAIRS {
        return Ok(by_cuts);
    }
    let bytes_to_beat = by_cuts.size() + LEAST_SAVING_BYTES;
    Ok(pairwise_below(task, bytes_to_beat)?.unwrap_or(by_cuts))
}

/// Tiles or a dense table, if one is smaller than `bytes_to_beat` and quick enough to make.
fn pairwise_below(task: &Task<'_>, bytes_to_beat: u64) -> Result<Option<TableFile>, GenerateError> {
    if task.part.pairs() > FEW_PAIRS.max(MOST_PAIRS_PER_BYTE * bytes_to_beat) {
        return Ok(None);
    }
    match pairwise::fill_below(task, None, bytes_to_beat) {
        Ok(file) => Ok(file.filter(|file| file.size() < bytes_to_beat)),
        Err(error) if is_lack_of_room(error) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Whether another layout might still succeed.
fn is_lack_of_room(error: GenerateError) -> bool {
    use GenerateError::{OutOfMemory, TooLarge, TooManyPairs};
    matches!(error, TooLarge { .. } | TooManyPairs { .. } | OutOfMemory { .. })
}

/// Whether nearly every position has the moves of the one before it, as in an open grid. Tiles of a
/// large graph repeat often enough to beat cuts only then.
fn is_regular(task: &Task<'_>) -> bool {
    let listing = task.graph().listing;
    let strides = |position: u32| {
        let moves = listing.moves_at(End::Start, position);
        moves.map(move |listed| (listed.to.wrapping_sub(position), listed.cost))
    };
    let later_positions = task.rules.range().range().skip(1);
    let changes = later_positions.filter(|&position| strides(position).ne(strides(position - 1)));
    changes.count() <= task.rules.positions() / 10
}

/// The order is digits, cells, and then tiles or dense.
fn fill_first_that_serves(task: &Task<'_>) -> Result<TableFile, GenerateError> {
    let Some(band_rules) = BandRules::of(task.rules) else { return pairwise::fill(task, None) };
    let is_whole = task.part.is_whole();
    match digits::build::fill(task, band_rules) {
        Ok(Some(file)) => Ok(file),
        Ok(None) if is_whole && task.rules.max() < FLOAT_LIMIT => {
            cells::build::fill(task, band_rules)
        }
        Ok(None) => pairwise::fill(task, None),
        Err(error @ (GenerateError::Cancelled | GenerateError::KernelDisagrees { .. })) => {
            Err(error)
        }
        // Digits hold every pair. The distances of a part may fit though others do not.
        Err(_) if !is_whole => pairwise::fill(task, None),
        Err(error) => Err(error),
    }
}
