//! Names a pair whose distance is past the limit, if there is one.
//!
//! Two distances within the limit may add up to one that is not. So each start whose record could
//! give such a sum gets a whole search. Only a graph near the limit has any.

use super::Ranked;
use super::heads::Heads;
use super::item::Item;
use super::lists::Lists;
use super::search::Searcher;
use crate::limits;
use crate::task::GenerateError;

pub(super) fn check<I: Item>(
    Ranked { task, graph, order, .. }: Ranked<'_>,
    heads: &Heads,
    lists: &Lists<I>,
) -> Result<(), GenerateError> {
    let limit = limits::DISTANCE / graph.unit;
    let longest = heads.longest.max(lists.longest);
    if longest <= limit / 2 {
        return Ok(());
    }
    let mut searcher = Searcher::new(graph);
    for (start, (head, list)) in heads.ways[0].iter().zip(&lists.ways[0]).enumerate() {
        let in_head = head.distances(heads.value_bytes);
        let furthest_hub = in_head.chain(list.iter().map(|item| item.distance())).fold(0, u32::max);
        if furthest_hub.saturating_add(longest) <= limit {
            continue;
        }
        task.check_cancelled()?;
        let reached = searcher.reach_all(graph.opposite(0), start as u32);
        let furthest = reached[reached.len() - 1] as usize;
        if searcher.distances[furthest] > limit {
            let [start, target] = [start, furthest].map(|rank| task.rules.min() + order[rank]);
            return Err(GenerateError::DistanceTooLong { start, target });
        }
    }
    Ok(())
}
