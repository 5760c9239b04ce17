//! Finds the nodes of a graph, and builds their index where the gaps between them would cost much.

use std::collections::TryReserveError;

use super::{NodeShape, Nodes, WORD_BYTES, Word};
use crate::graph::listing::listed::ListedMove;
use crate::memory::{filled, with_room};
use crate::span::Span;

/// A table of so many positions is small and quick whatever its gaps. An index would only slow
/// its lookups.
const FEW_POSITIONS: u64 = 1024;

/// The positions that any move touches, lowest first.
pub(crate) fn touched(range: Span, moves: &[ListedMove]) -> Result<Vec<u32>, TryReserveError> {
    let ends = moves.iter().flat_map(|listed| [listed.from, listed.to]);
    let most = 2 * moves.len();
    // Flags are much faster than a sort, as long as they take no more memory.
    if range.len() <= (most * size_of::<u32>()) as u64 {
        let mut is_touched = filled(false, range.len() as usize)?;
        ends.for_each(|position| is_touched[(position - range.first) as usize] = true);
        let mut positions = with_room(is_touched.iter().filter(|&&flag| flag).count())?;
        let flagged = range.range().zip(is_touched);
        positions.extend(flagged.filter_map(|(position, flag)| flag.then_some(position)));
        return Ok(positions);
    }
    let mut positions = with_room(most)?;
    positions.extend(ends);
    positions.sort_unstable();
    positions.dedup();
    Ok(positions)
}

/// Whether more than a tenth of a range that is not small lies in gaps.
pub(crate) fn needs_index(range: Span, nodes: usize) -> bool {
    range.len() > FEW_POSITIONS && 10 * (range.len() - nodes as u64) > range.len()
}

/// An index as a file holds it.
pub(crate) struct NodeIndex {
    pub shape: NodeShape,
    pub bytes: Vec<u8>,
}

impl NodeIndex {
    /// `positions` are in order, and there is at least one.
    pub fn of(range: Span, positions: &[u32]) -> Result<Self, TryReserveError> {
        let mut shape = NodeShape::new(range, positions.len() as u32);
        let mut bytes = Vec::new();
        for level in (0..shape.levels).rev() {
            let words = words_of_level(&shape, level, positions)?;
            shape.words += words.len() as u32;
            let mut first = if level == 0 { 0 } else { shape.words };
            bytes.try_reserve_exact(words.len() * WORD_BYTES)?;
            for shares in words {
                bytes.extend(Word { shares, first }.to_bytes());
                first += shares.count_ones();
            }
        }
        bytes.try_reserve_exact(size_of_val(positions))?;
        bytes.extend(positions.iter().flat_map(|position| position.to_le_bytes()));
        Ok(Self { shape, bytes })
    }

    pub fn nodes(&self) -> Nodes<'_> {
        Nodes::new(&self.shape, &self.bytes)
    }
}

/// The shares of each word. Only the top level has words for runs without a node.
fn words_of_level(
    shape: &NodeShape,
    level: u32,
    positions: &[u32],
) -> Result<Vec<u32>, TryReserveError> {
    let run_at = |position: u32| shape.run_at(position, level + 1);
    let mut words = with_room(positions.len())?;
    for run in positions.chunk_by(|&lower, &higher| run_at(lower) == run_at(higher)) {
        if level + 1 == shape.levels {
            words.resize(run_at(run[0]) as usize, 0);
        }
        let share = |&position: &u32| 1 << (shape.run_at(position, level) % u32::BITS);
        words.push(run.iter().map(share).fold(0, |shares, share| shares | share));
    }
    if level + 1 == shape.levels {
        words.resize(shape.top_words() as usize, 0);
    }
    Ok(words)
}
