//! The search for a band table.
//!
//! A cell holds the distances from two starts to one target, so the search runs against the
//! moves, from 32 neighbouring targets `k` at once. It need only visit the windows around each
//! `k / P`, which those targets share, and each edge is a multiplication with the few steps that
//! follow it. A sweep up and down then adds the walk with which a route begins.

use std::ops::RangeInclusive;

use super::super::error::GenerateError;
use super::super::sweep::{Adjacency, Sweep};
use super::bands::Bands;
use super::ends::{End, Ends, NO_ROUTE, Steps};
use crate::limits;

pub(super) const LANES: usize = 32;

pub(super) struct Windows<'a> {
    bands: &'a Bands,
    steps: Steps,
    /// The position of each node, ascending. Node 0 is the lowest positive position.
    positions: Vec<u32>,
    /// For each band, a position in its window minus the node for it.
    offsets: Vec<u32>,
    first_target: u32,
    graph: Adjacency,
    search: Sweep<u32, LANES>,
    column: Vec<(usize, Ends)>,
}

impl<'a> Windows<'a> {
    pub fn new(bands: &'a Bands) -> Self {
        Self {
            bands,
            steps: Steps::new(&bands.rules),
            positions: Vec::new(),
            offsets: vec![0; bands.count()],
            first_target: 0,
            graph: Adjacency::default(),
            search: Sweep::default(),
            column: Vec::new(),
        }
    }

    /// Searches from at most `LANES` targets.
    pub fn search(&mut self, targets: RangeInclusive<u32>) {
        let (first, last) = (self.bands.rules.lowest.max(*targets.start()), *targets.end());
        if first > last {
            return;
        }
        self.first_target = first;
        self.list_positions(first, last);
        self.connect();
        let offset = self.offsets[0];
        self.search.run(&self.graph, (first..=last).map(|target| (target - offset) as usize));
    }

    fn list_positions(&mut self, first: u32, last: u32) {
        let mut listed = self.bands.rules.lowest;
        self.positions.clear();
        self.positions.push(listed);
        for (offset, product) in self.offsets.iter_mut().zip(&self.bands.products).rev() {
            let top = (last / product + 1).min(last);
            self.positions.extend((first / product).max(listed + 1)..top + 1);
            listed = listed.max(top);
            *offset = listed - (self.positions.len() as u32 - 1);
        }
    }

    /// Joins each position to the two nearest to its quotient by each multiplier.
    fn connect(&mut self) {
        let Self { bands, steps, positions, graph, .. } = self;
        let (lowest, mut cursors) = (bands.rules.lowest, [0; limits::MOVES]);
        graph.clear();
        for &position in &*positions {
            for (&(multiplier, cost), below) in bands.multipliers.iter().zip(&mut cursors) {
                let floor = position / multiplier;
                while positions[*below] < floor {
                    *below += 1;
                }
                let arrival = End { position, distance: cost.into() };
                let mut join = |to: usize, cost: u64| {
                    if cost != NO_ROUTE {
                        graph.link(to, cost);
                    }
                };
                if floor >= lowest {
                    join(*below, steps.up_to(floor * multiplier, arrival));
                }
                let overshoot = u64::from(lowest.max(floor + 1)) * u64::from(multiplier);
                let exact = floor >= lowest && floor * multiplier == position;
                if !exact && overshoot <= bands.max.into() {
                    join(
                        *below + usize::from(floor >= lowest),
                        steps.down_to(overshoot as u32, arrival),
                    );
                }
            }
            graph.end_node();
        }
    }

    /// Searches for any number of targets, and hands each one's column to `take`.
    #[inline(always)]
    pub fn each_column<E: From<GenerateError>>(
        &mut self,
        targets: RangeInclusive<u32>,
        check_lengths: bool,
        mut take: impl FnMut(u32, &[(usize, Ends)]) -> Result<(), E>,
    ) -> Result<(), E> {
        let bands = self.bands;
        for first in targets.clone().step_by(LANES) {
            let lanes = first..=first.saturating_add(LANES as u32 - 1).min(*targets.end());
            self.search(lanes.clone());
            for target in lanes {
                let column = self.column(target);
                if check_lengths {
                    bands.check_lengths(target, column)?;
                }
                take(target, column)?;
            }
        }
        Ok(())
    }

    /// Each band of one of the searched targets that has any start, with the exact distances
    /// from its ends.
    pub fn column(&mut self, target: u32) -> &[(usize, Ends)] {
        let Self { bands, steps, offsets, search, column, .. } = self;
        let mut above = End { position: target, distance: 0 };
        column.clear();
        if target == 0 {
            let low = End { position: 1, distance: steps.down_to(1, above) };
            column.push((0, Ends { high: above, low }));
            return column;
        }

        let lane = (target - self.first_target) as usize;
        let mut settle_from_above = |position: u32, node: u32| {
            let searched = search.distances(node as usize)[lane];
            let searched = if searched == u32::MAX { NO_ROUTE } else { searched.into() };
            above = End { position, distance: searched.min(steps.up_to(position, above)) };
            above
        };
        let (lowest, mut band, mut highest) = (bands.rules.lowest, 0, target);
        while highest >= lowest {
            let next = target / bands.products[band + 1];
            if next < highest {
                let high = settle_from_above(highest, highest - offsets[band]);
                let low = if next < lowest {
                    settle_from_above(lowest, 0)
                } else {
                    settle_from_above(next + 1, next + 1 - offsets[band + 1])
                };
                column.push((band, Ends { high, low }));
            }
            (band, highest) = (band + 1, next);
        }

        let mut below = End { position: lowest, distance: NO_ROUTE };
        let mut settle_from_below = |end: &mut End| {
            end.distance = end.distance.min(steps.down_to(end.position, below));
            below = *end;
        };
        for (_, ends) in column.iter_mut().rev() {
            settle_from_below(&mut ends.low);
            settle_from_below(&mut ends.high);
        }
        column
    }
}
