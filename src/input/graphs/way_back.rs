//! Adds the way back of each edge that goes both ways, unless the file lists it itself.
//!
//! OSMnx has a row for each direction of a two-way street, and their costs may differ. Other files
//! have one row for such a street. That is known only once all the rows have been read.

use std::collections::TryReserveError;

use super::repeats::{Repeat, repeats};
use super::ways::Way;
use crate::graph::edges::{EdgeError, Edges};
use crate::graph::listing::listed::ListedMove;
use crate::memory::filled;

/// What to do for a row that says that it goes both ways, as one does whose `oneway` is no.
///
/// ```
/// use hideseek::stream::{GraphReader, WayBack};
///
/// let file = b"u,v,oneway\n1,2,no\n2,1,no\n2,3,no\n";
/// assert!(GraphReader::new().read(&file[..]).is_err());
/// let graph = GraphReader::new().way_back(WayBack::Add).read(&file[..])?;
/// assert_eq!(graph.edges.rules().listed_moves(), Some(4));
/// # Ok::<(), hideseek::stream::StreamError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WayBack {
    /// The file has a row for each way back that exists, so none is added.
    Listed,
    /// The way back is added at the same cost, unless a row has it at that cost already.
    Add,
}

/// Whether a file lists the ways back of its two-way streets.
pub enum Streets {
    NoneListed,
    AllListed,
    /// This is the index of the first move whose way back is not listed, though others are.
    Mixed {
        unlisted: usize,
    },
}

/// `ways` has an item for each move.
pub fn judge_streets(moves: &[ListedMove], ways: &[Way]) -> Result<Streets, TryReserveError> {
    let is_street = |index: usize| ways[index] == Way::Street && !is_loop(&moves[index]);
    if !(0..moves.len()).any(is_street) {
        return Ok(Streets::NoneListed);
    }
    let is_paired = pair_up(moves.len(), &mut repeats(moves, is_street)?, |_| ())?;
    Ok(match (0..moves.len()).find(|&index| is_street(index) && !is_paired[index]) {
        None => Streets::AllListed,
        Some(unlisted) if is_paired.contains(&true) => Streets::Mixed { unlisted },
        Some(_) => Streets::NoneListed,
    })
}

/// Marks each move that goes both ways and whose way back is listed at the same cost as going
/// forward only. It would otherwise count as two routes.
pub fn keep_listed(moves: &[ListedMove], ways: &mut [Way]) -> Result<(), TryReserveError> {
    let goes_both = |index: usize| ways[index] != Way::Forward && !is_loop(&moves[index]);
    if !(0..moves.len()).any(goes_both) {
        return Ok(());
    }
    let mut repeats = repeats(moves, goes_both)?;
    let mut is_paired = pair_up(moves.len(), &mut repeats, |repeat| repeat.cost)?;
    // In a file that lists only some edges twice, a ferry is not the way back of a bridge.
    let is_partial = (0..moves.len()).any(|index| goes_both(index) && !is_paired[index]);
    if is_partial && is_paired.contains(&true) {
        let key = |repeat: &Repeat| [repeat.cost, moves[repeat.index as usize].name_offset];
        is_paired = pair_up(moves.len(), &mut repeats, key)?;
    }
    for (way, _) in ways.iter_mut().zip(is_paired).filter(|&(_, is_paired)| is_paired) {
        *way = Way::Forward;
    }
    Ok(())
}

pub fn add(edges: &mut Edges, ways: &[Way]) -> Result<(), EdgeError> {
    let mut going_both = (0..ways.len()).filter(|&index| ways[index] != Way::Forward);
    going_both.try_for_each(|index| edges.add_opposite(index))
}

fn is_loop(listed: &ListedMove) -> bool {
    listed.from == listed.to
}

/// Says for each move whether it has a partner that goes the other way and has the same `key`. No
/// move is the partner of two.
fn pair_up<Key: Ord>(
    move_count: usize,
    repeats: &mut [Repeat],
    key: impl Fn(&Repeat) -> Key,
) -> Result<Vec<bool>, TryReserveError> {
    let mut is_paired = filled(false, move_count)?;
    for group in repeats.chunk_by_mut(|one, other| one.nodes() == other.nodes()) {
        // Nearly every group is such a pair, which needs no sorting.
        if let [one, other] = group {
            let are_partners = one.goes_up() != other.goes_up() && key(one) == key(other);
            is_paired[one.index as usize] = are_partners;
            is_paired[other.index as usize] = are_partners;
            continue;
        }
        group.sort_unstable_by_key(|repeat| (key(repeat), repeat.goes_up(), repeat.index));
        for alike in group.chunk_by(|one, other| key(one) == key(other)) {
            let (down, up) = alike.split_at(alike.partition_point(|repeat| !repeat.goes_up()));
            for (one, other) in down.iter().zip(up) {
                is_paired[one.index as usize] = true;
                is_paired[other.index as usize] = true;
            }
        }
    }
    Ok(is_paired)
}
