//! Puts a list of positions in the order in which cuts take them.

use crate::layout::cuts::shape::CutShape;
use crate::memory::with_room;
use crate::table::{QueryError, Table};

/// A position in a gap has no rank.
#[inline]
pub(super) fn rank_at(table: &Table<'_>, shape: &CutShape, position: u32) -> Option<u32> {
    let node = table.nodes().map_or(Some(position), |nodes| nodes.node_at(position))?;
    shape.rank_of(table.payload(), node)
}

/// The positions of a list that have ranks, by rising rank.
pub(super) struct Ranked {
    pub ranks: Vec<u32>,
    /// The index of each in the list.
    pub indices: Vec<u32>,
}

impl Ranked {
    /// The indices of the list must fit a `u32`.
    pub fn new(table: &Table<'_>, shape: &CutShape, list: &[u32]) -> Result<Self, QueryError> {
        let no_room = |_| QueryError::OutOfMemory;
        let mut both: Vec<u64> = with_room(list.len()).map_err(no_room)?;
        for (index, &position) in (0..).zip(list) {
            both.extend(rank_at(table, shape, position).map(|rank| u64::from(rank) << 32 | index));
        }
        both.sort_unstable();
        let mut ranks = with_room(both.len()).map_err(no_room)?;
        ranks.extend(both.iter().map(|&both| (both >> 32) as u32));
        let mut indices = with_room(both.len()).map_err(no_room)?;
        indices.extend(both.iter().map(|&both| both as u32));
        Ok(Self { ranks, indices })
    }
}
