//! Fills a matrix from cuts, in *tiles* that stay in the cache.
//!
//! A tile has some starts of similar rank, which meet most targets in the same few regions, and some
//! consecutive targets of the list. It is worked out in the order of the ranks, and each of its rows
//! is then copied out in the order of the list.

use std::mem;

use super::ranked::Ranked;
use crate::bytes::UNREACHABLE;
use crate::layout::cuts::matrix::SPARE_PLACES;
use crate::layout::cuts::shape::CutShape;
use crate::memory::{filled, with_room};
use crate::pair::Pair;
use crate::parallel;
use crate::table::{QueryError, Table};

const TILE_STARTS: usize = 128;
const TILE_TARGETS: usize = 2048;
/// So many starts are sorted together, which bounds the memory for that.
const SORTED_STARTS: usize = 1 << 16;

/// Each node of a tile is unpacked for several regions, and that is most of a small tile's cost.
pub(super) fn cost(counts: Pair<u64>) -> u64 {
    const UNPACKING_COST: u64 = 110;
    const REGION_COST: u64 = 250;
    let unpacked = counts.start * counts.target.div_ceil(TILE_TARGETS as u64)
        + counts.target * counts.start.div_ceil(TILE_STARTS as u64);
    let regions = counts.start.min(counts.target);
    counts.start * counts.target + UNPACKING_COST * unpacked + REGION_COST * regions
}

/// The targets of one column of tiles.
struct Columns {
    ranks: Vec<u32>,
    /// For each target of the list, its place in a row of the tile.
    places: Vec<u16>,
}

struct Tile<'a> {
    start_ranks: &'a [u32],
    columns: &'a Columns,
    /// For each start, the tile's share of its row in the matrix.
    rows: Vec<&'a mut [u32]>,
}

/// A position in a gap gets no route, and the row of such a start is left as it is.
pub(super) fn fill(
    table: &Table<'_>,
    shape: &CutShape,
    lists: Pair<&[u32]>,
    out: &mut [u32],
) -> Result<(), QueryError> {
    let no_room = |_| QueryError::OutOfMemory;
    let threads = table.threads_for(out.len());
    let all_columns =
        lists.target.chunks(TILE_TARGETS).map(|targets| Columns::new(table, shape, targets));
    let all_columns: Vec<Columns> = all_columns.collect::<Result<_, _>>()?;
    let width = lists.target.len();
    let blocks = out.chunks_mut(SORTED_STARTS.saturating_mul(width));
    for (starts, out) in lists.start.chunks(SORTED_STARTS).zip(blocks) {
        let Ranked { ranks, indices } = Ranked::new(table, shape, starts)?;
        let mut rests: Vec<&mut [u32]> = with_room(starts.len()).map_err(no_room)?;
        rests.extend(out.chunks_mut(width));
        let mut tiles = Vec::new();
        for (start_ranks, indices) in ranks.chunks(TILE_STARTS).zip(indices.chunks(TILE_STARTS)) {
            for columns in &all_columns {
                let mut rows = with_room(indices.len()).map_err(no_room)?;
                for &index in indices {
                    let rest = &mut rests[index as usize];
                    let (share, later) = mem::take(rest).split_at_mut(columns.places.len());
                    rows.push(share);
                    *rest = later;
                }
                tiles.push(Tile { start_ranks, columns, rows });
            }
        }
        parallel::map(threads, tiles, |tile| tile.fill(table, shape))?;
    }
    Ok(())
}

impl Columns {
    fn new(table: &Table<'_>, shape: &CutShape, targets: &[u32]) -> Result<Self, QueryError> {
        let Ranked { ranks, indices } = Ranked::new(table, shape, targets)?;
        // A target with no rank reads the first spare place.
        let mut places =
            filled(ranks.len() as u16, targets.len()).map_err(|_| QueryError::OutOfMemory)?;
        for (place, index) in (0..).zip(indices) {
            places[index as usize] = place;
        }
        Ok(Self { ranks, places })
    }
}

impl Tile<'_> {
    fn fill(self, table: &Table<'_>, shape: &CutShape) -> Result<(), QueryError> {
        let Self { start_ranks, columns, rows } = self;
        let row_length = columns.ranks.len() + SPARE_PLACES;
        let mut by_rank =
            filled(UNREACHABLE, rows.len() * row_length).map_err(|_| QueryError::OutOfMemory)?;
        let ranks = Pair { start: start_ranks, target: &columns.ranks };
        shape.matrix(table.kernel(), table.payload(), ranks, &mut by_rank);
        for (row, by_rank) in rows.into_iter().zip(by_rank.chunks(row_length)) {
            for (distance, &place) in row.iter_mut().zip(&columns.places) {
                *distance = by_rank[usize::from(place)];
            }
        }
        Ok(())
    }
}
