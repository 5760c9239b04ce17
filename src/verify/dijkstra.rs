//! The slow proof: Dijkstra's search, backwards from one target.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::graph::{Direction, Graph};
use crate::rules::Rules;

const UNSEEN: u64 = u64::MAX;

#[derive(Default)]
pub(super) struct PlainSearch {
    distances: Vec<u64>,
    open: BinaryHeap<Reverse<(u64, u32)>>,
}

impl PlainSearch {
    /// The distance from every position, lowest first.
    pub fn distances_to(
        &mut self,
        rules: &Rules,
        target: u32,
    ) -> impl Iterator<Item = Option<u64>> {
        let index = |position: u32| (position - rules.min()) as usize;
        self.distances.clear();
        self.distances.resize(rules.positions(), UNSEEN);
        self.distances[index(target)] = 0;
        self.open.push(Reverse((0, target)));
        while let Some(Reverse((distance, position))) = self.open.pop() {
            if distance > self.distances[index(position)] {
                continue;
            }
            for (step, before) in (Graph { rules }).neighbours(Direction::Backwards, position) {
                let longer = distance + u64::from(step.cost);
                if longer < self.distances[index(before)] {
                    self.distances[index(before)] = longer;
                    self.open.push(Reverse((longer, before)));
                }
            }
        }
        self.distances.iter().map(|&distance| (distance != UNSEEN).then_some(distance))
    }
}
