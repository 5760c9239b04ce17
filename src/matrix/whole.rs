//! Fills a whole matrix, in whichever way costs least for its shape.

use super::ranked::rank_at;
use super::tiles;
use crate::bytes::UNREACHABLE;
use crate::layout::cuts::shape::CutShape;
use crate::memory::{filled, with_room};
use crate::pair::{End, Pair};
use crate::parallel;
use crate::table::{QueryError, Table};

/// The costs in cuts of a pair of a batch, and of each node of a line.
const PAIR_COST: u64 = 25;
const LINE_COST: u64 = 3;

/// The table holds all the starts and targets, and `out` has a place for each pair.
pub(super) fn fill(
    table: &Table<'_>,
    starts: &[u32],
    targets: &[u32],
    out: &mut [u32],
) -> Result<(), QueryError> {
    if out.is_empty() {
        return Ok(());
    }
    let Some(shape) = table.lookup.as_cuts() else {
        return by_batches(table, starts, targets, out);
    };
    let lists = Pair { start: starts, target: targets };
    let counts = lists.map(|list| list.len() as u64);
    let shorter = if counts.start <= counts.target { End::Start } else { End::Target };
    let batch_cost = PAIR_COST * out.len() as u64;
    let line_cost = LINE_COST * u64::from(shape.nodes) + 2 * counts.get(shorter.other());
    let lines_cost = counts.get(shorter).saturating_mul(line_cost);
    let tiles_cost = tiles::cost(counts);
    if batch_cost <= lines_cost.min(tiles_cost) {
        return by_batches(table, starts, targets, out);
    }
    if lines_cost < tiles_cost {
        by_lines(table, shape, lists, shorter, out)?;
    } else {
        tiles::fill(table, shape, lists, out)?;
    }
    // Both ways leave a position in a gap with no route at all, yet it reaches itself.
    let Some(nodes) = table.nodes() else { return Ok(()) };
    for (&start, row) in starts.iter().zip(out.chunks_mut(targets.len())) {
        if nodes.node_at(start).is_none() {
            for (distance, &target) in row.iter_mut().zip(targets) {
                *distance = if target == start { 0 } else { UNREACHABLE };
            }
        }
    }
    Ok(())
}

fn by_batches(
    table: &Table<'_>,
    starts: &[u32],
    targets: &[u32],
    out: &mut [u32],
) -> Result<(), QueryError> {
    const BLOCK: usize = 1024;
    table.in_pieces(out, |first, out| {
        let mut row = first / targets.len();
        let mut column = first % targets.len();
        let mut block = Pair::both([0; BLOCK]);
        for out in out.chunks_mut(BLOCK) {
            let mut filled = 0;
            while filled < out.len() {
                let run = (out.len() - filled).min(targets.len() - column);
                block.start[filled..][..run].fill(starts[row]);
                block.target[filled..][..run].copy_from_slice(&targets[column..][..run]);
                filled += run;
                column += run;
                if column == targets.len() {
                    row += 1;
                    column = 0;
                }
            }
            table.distances_into(&block.start[..filled], &block.target[..filled], out)?;
        }
        Ok(())
    })
}

/// Finds the whole line of each position of the list at this `end`, and picks the others from it.
fn by_lines(
    table: &Table<'_>,
    shape: &CutShape,
    lists: Pair<&[u32]>,
    end: End,
    out: &mut [u32],
) -> Result<(), QueryError> {
    let no_room = |_| QueryError::OutOfMemory;
    let others = lists.get(end.other());
    let mut ranks = with_room(others.len()).map_err(no_room)?;
    ranks
        .extend(others.iter().map(|&position| rank_at(table, shape, position).unwrap_or(u32::MAX)));
    let nodes = table.nodes();
    let find_line = |table: &Table<'_>, position: u32, line: &mut [u32]| match nodes
        .map_or(Some(position), |nodes| nodes.node_at(position))
    {
        Some(node) => table.line_by_rank(shape, node, end, line),
        None => line.fill(UNREACHABLE),
    };
    let pick = |line: &[u32], rank: u32| line.get(rank as usize).copied().unwrap_or(UNREACHABLE);
    let new_line = || filled(UNREACHABLE, shape.nodes as usize).map_err(no_room);
    if end == End::Target {
        let mut line = new_line()?;
        for (column, &target) in lists.target.iter().enumerate() {
            find_line(table, target, &mut line);
            for (distance, &rank) in
                out[column..].iter_mut().step_by(lists.target.len()).zip(&ranks)
            {
                *distance = pick(&line, rank);
            }
        }
        return Ok(());
    }
    let threads = table.threads_for(lists.start.len().saturating_mul(shape.nodes as usize));
    // The threads take a share of the rows each if there are enough, and otherwise share each row.
    let alone = table.with_threads(1);
    let has_rows_for_all = lists.start.len() >= threads;
    let table = if has_rows_for_all { &alone } else { table };
    let share =
        if has_rows_for_all { lists.start.len().div_ceil(threads) } else { lists.start.len() };
    let shares = lists.start.chunks(share).zip(out.chunks_mut(share * ranks.len())).collect();
    let filled = parallel::map(threads, shares, |(starts, out): (&[u32], &mut [u32])| {
        let mut line = new_line()?;
        for (&start, row) in starts.iter().zip(out.chunks_mut(ranks.len())) {
            find_line(table, start, &mut line);
            row.iter_mut().zip(&ranks).for_each(|(distance, &rank)| *distance = pick(&line, rank));
        }
        Ok(())
    });
    filled.map(drop)
}
