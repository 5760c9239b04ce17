//! Stores a band table by digits, if that gives the right answers.
//!
//! The matrices come from a short `ladder`, whatever the range. They are exact for most rules with
//! one multiplier, but not for all, and the generator does not rely on knowing which. It searches
//! for every target, and keeps the digits only if the real lookup agrees with what it finds.

mod comparison;
mod ladder;

use super::shape::{DigitShape, MOST_CHUNK_VALUES, Matrix};
use crate::bytes::UNREACHABLE;
use crate::bytes::numbers::whole_byte_bits;
use crate::limits;
use crate::rules::band::BandRules;
use crate::search::TOO_LONG;
use crate::search::band::bands::Bands;
use crate::task::{GenerateError, TableFile, Task};
use comparison::lookup_matches_search;
use ladder::search_matrices;

/// Gives `None` if digits do not serve these rules, or take more than the size allowed.
pub(crate) fn fill(
    task: &Task<'_>,
    band_rules: BandRules,
) -> Result<Option<TableFile>, GenerateError> {
    let bands = Bands::new(task.rules, band_rules);
    let chunk_digits = match bands.multipliers.first().map(|multiplier| multiplier.factor) {
        // Base 2 has other means to be fast, so its chunks can stay small.
        None | Some(2) => 8,
        Some(base) => MOST_CHUNK_VALUES.ilog(base),
    };
    let Some(mut shape) = DigitShape::new(task.rules, 32, chunk_digits) else { return Ok(None) };
    // A *wide* range has too many targets to search for all, and no other layout can hold it.
    let is_wide = task.rules.positions() > limits::VISITED_POSITIONS;
    if is_wide && !is_always_exact(&shape) {
        return Ok(None);
    }
    bands.check_walk_down()?;

    let matrices = [search_matrices(&shape, 1), search_matrices(&shape, chunk_digits)].concat();
    let entries = || matrices.iter().copied().flat_map(Matrix::entries);
    let longest = entries().filter(|&entry| entry < TOO_LONG).max().unwrap_or(0);
    shape.value_bits = whole_byte_bits(longest);
    let mut file = match task.blank_file(&shape.payload()) {
        Err(GenerateError::TooLarge { .. }) if !is_wide => return Ok(None),
        file => file?,
    };
    let value_bytes = shape.value_bits as usize / 8;
    for (bytes, entry) in file.payload_mut().chunks_mut(value_bytes).zip(entries()) {
        // An entry that is too long is part of no route that fits.
        let entry = if entry < TOO_LONG { entry } else { UNREACHABLE };
        bytes.copy_from_slice(&entry.to_le_bytes()[..value_bytes]);
    }

    if !lookup_matches_search(task, &bands, shape, &file, is_wide)? {
        return Ok(None);
    }
    if is_wide && bands.may_be_too_long() {
        let reason = "with these costs, distances on so wide a range may pass 32 bits";
        return Err(GenerateError::TooWide { reason });
    }
    Ok(Some(file))
}

/// Whether digits are exact on any range. Where they are not, a route may gain by leaving out a
/// multiplication, or be stopped by the lower end of the range.
fn is_always_exact(shape: &DigitShape) -> bool {
    let Some(cost) = shape.multiply_cost else { return true };
    let beats_steps = |up: u32| u64::from(cost) <= u64::from(shape.base - 1) * u64::from(up);
    shape.rules.lowest == 1 && shape.rules.up.is_none_or(beats_steps)
}
