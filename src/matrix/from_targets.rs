//! Finds the nearest target of every node at once, by one search against the moves from all the
//! targets together.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, TryReserveError};

use super::list::List;
use crate::graph::Direction;
use crate::graph::gaps::Nodes;
use crate::layout::shared::candidate::Candidate;
use crate::memory::filled;
use crate::pair::End;
use crate::span::Span;
use crate::table::Table;

pub(super) struct NearestTargets<'a> {
    nodes: Option<Nodes<'a>>,
    /// The range in which the moves are stored. A node's *place* counts from its beginning.
    range: Span,
    by_place: Vec<Candidate>,
}

/// A move to some node.
#[derive(Clone, Copy, Default)]
struct Arrival {
    from_place: u32,
    cost: u32,
}

impl<'a> NearestTargets<'a> {
    /// The table has its moves, and few enough nodes to visit each.
    pub fn search(
        table: &'a Table<'a>,
        targets: List<'_>,
        radius: u32,
    ) -> Result<Self, TryReserveError> {
        let range = table.description.header.stored_part().range;
        let by_place = filled(Candidate::NONE, range.len() as usize)?;
        let mut nearest = Self { nodes: table.nodes(), range, by_place };
        let mut queue = Queue::new();
        for index in 0..targets.len() {
            if let Some(place) = nearest.place_of(targets.position(index)) {
                nearest.offer(place, Candidate::new(0, index as u32), &mut queue)?;
            }
        }
        let listed = ListedArrivals::of(table, range)?;
        let graph = table.graph();
        while let Some(Reverse((candidate, place))) = queue.pop() {
            if candidate != nearest.by_place[place as usize] {
                continue;
            }
            let mut follow = |Arrival { from_place, cost }| match candidate.further_by(cost) {
                further if further.distance() <= radius => {
                    nearest.offer(from_place, further, &mut queue)
                }
                _ => Ok(()),
            };
            match &listed {
                Some(listed) => listed.at(place).iter().copied().try_for_each(follow)?,
                None => {
                    for before in graph.neighbours(Direction::Backwards, range.first + place) {
                        follow(Arrival {
                            from_place: before.position - range.first,
                            cost: before.by.cost(),
                        })?;
                    }
                }
            }
        }
        Ok(nearest)
    }

    /// This gives `None` for a position in a gap.
    #[inline]
    pub fn of(&self, position: u32) -> Option<Candidate> {
        Some(self.by_place[self.place_of(position)? as usize])
    }

    #[inline]
    fn place_of(&self, position: u32) -> Option<u32> {
        self.nodes
            .map_or(Some(position.wrapping_sub(self.range.first)), |nodes| nodes.node_at(position))
    }

    #[inline]
    fn offer(
        &mut self,
        place: u32,
        candidate: Candidate,
        queue: &mut Queue,
    ) -> Result<(), TryReserveError> {
        if candidate < self.by_place[place as usize] {
            self.by_place[place as usize] = candidate;
            queue.try_reserve(1)?;
            queue.push(Reverse((candidate, place)));
        }
        Ok(())
    }
}

/// Candidates, each with the place for which it is one.
type Queue = BinaryHeap<Reverse<(Candidate, u32)>>;

/// The listed moves by where they end. Most files have them only by where they begin.
struct ListedArrivals {
    /// Where those of each place begin, and where those of the last end.
    firsts: Vec<u32>,
    arrivals: Vec<Arrival>,
}

impl ListedArrivals {
    fn of(table: &Table<'_>, range: Span) -> Result<Option<Self>, TryReserveError> {
        let Some(count) = table.rules().listed_moves() else { return Ok(None) };
        // A damaged table may have moves that leave the range, or seem to have more than it says.
        let moves = || {
            let all = range.range().flat_map(|node| table.listing().moves_at(End::Start, node));
            all.take(count).filter(|listed| range.contains(listed.to))
        };
        let mut firsts = filled(0_u32, range.len() as usize + 1)?;
        moves().for_each(|listed| firsts[(listed.to - range.first) as usize] += 1);
        for place in 1..firsts.len() {
            firsts[place] += firsts[place - 1];
        }
        let mut arrivals = filled(Arrival::default(), count)?;
        moves().for_each(|listed| {
            let first = &mut firsts[(listed.to - range.first) as usize];
            *first -= 1;
            arrivals[*first as usize] =
                Arrival { from_place: listed.from - range.first, cost: listed.cost };
        });
        Ok(Some(Self { firsts, arrivals }))
    }

    #[inline]
    fn at(&self, place: u32) -> &[Arrival] {
        let place = place as usize;
        &self.arrivals[self.firsts[place] as usize..self.firsts[place + 1] as usize]
    }
}
