//! Finds the nearby targets of one start by Dijkstra's search over the table's moves.
//!
//! That is the quickest way while the answer lies close. The search has a *budget* of moves to try,
//! and gives up once looking up every target would have been quicker.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use super::list::TargetIndex;
use super::selection::{Selection, Wanted};
use crate::graph::{Direction, Graph, Neighbour};
use crate::layout::shared::candidate::Candidate;
use crate::route::visits::ByPosition;
use crate::table::QueryError;

/// The memory that one search leaves to the next.
#[derive(Default)]
pub(super) struct Search {
    distances: ByPosition,
    /// These have a position in the place of an index.
    queue: BinaryHeap<Reverse<Candidate>>,
}

impl Search {
    /// Gives `None` if the budget or the memory for the search runs out.
    pub fn select(
        &mut self,
        graph: Graph<'_>,
        start: u32,
        targets: &TargetIndex<'_>,
        wanted: Wanted,
        mut budget: usize,
    ) -> Result<Option<Selection>, QueryError> {
        let mut selection = Selection::new(wanted);
        self.distances.clear();
        self.queue.clear();
        self.distances.insert(start, 0);
        self.queue.push(Reverse(Candidate::new(0, start)));
        while let Some(Reverse(reached)) = self.queue.pop() {
            let distance = reached.distance();
            let position = reached.index();
            if distance > selection.radius {
                break;
            }
            if self.distances.get(&position) != Some(&distance.into()) {
                continue;
            }
            for index in targets.indices_of(position) {
                selection.offer(distance, index)?;
            }
            for Neighbour { by, position } in graph.neighbours(Direction::Forwards, position) {
                if budget == 0
                    || self.distances.try_reserve(1).and(self.queue.try_reserve(1)).is_err()
                {
                    return Ok(None);
                }
                budget -= 1;
                let further = distance.saturating_add(by.cost());
                if further <= selection.radius && self.improve(position, further) {
                    self.queue.push(Reverse(Candidate::new(further, position)));
                }
            }
        }
        Ok(Some(selection))
    }

    /// Records a distance, unless one that is no longer is known.
    #[inline]
    fn improve(&mut self, position: u32, distance: u32) -> bool {
        match self.distances.entry(position) {
            Entry::Occupied(known) if *known.get() <= distance.into() => false,
            entry => {
                entry.insert_entry(distance.into());
                true
            }
        }
    }
}
