//! The search for the columns of a band table.
//!
//! A cell holds the distances from two starts to one target, so the search runs against the moves,
//! from 32 neighbouring targets `k` at once. A shortest route multiplies only from next to some
//! `k / P`. So the search visits only the *window* of positions around those quotients, one for
//! each product `P`, and each of its links is a multiplication with the few steps that follow it.
//! A pass down and up each column then adds the walk with which a route begins.

use std::ops::RangeInclusive;

use super::bands::{Bands, Multiplier};
use super::waypoints::{INFINITE, Waypoint};
use crate::bytes::UNREACHABLE;
use crate::limits;
use crate::rules::band::BandEnds;
use crate::search::{Adjacency, Sweep};
use crate::span::Span;
use crate::task::GenerateError;

/// The number of targets in one search.
pub(crate) const LANES: usize = 32;

/// One band of a column, with the exact distances from its ends.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub band: usize,
    pub ends: BandEnds<Waypoint>,
}

pub(crate) struct Windows<'a> {
    bands: &'a Bands,
    /// The position of each node, ascending. Node 0 is the lowest positive position.
    positions: Vec<u32>,
    /// For each band, a position in its window minus the node for that position.
    offsets: Vec<u32>,
    /// The target in lane 0.
    first_target: u32,
    graph: Adjacency,
    sweep: Sweep<u32, LANES>,
    column: Vec<Cell>,
}

impl<'a> Windows<'a> {
    pub fn new(bands: &'a Bands) -> Self {
        Self {
            bands,
            positions: Vec::new(),
            offsets: vec![0; bands.count()],
            first_target: 0,
            graph: Adjacency::default(),
            sweep: Sweep::default(),
            column: Vec::new(),
        }
    }

    /// Searches for any number of targets, and hands each one with its column to `take`.
    #[inline(always)]
    pub fn each_column<E: From<GenerateError>>(
        &mut self,
        targets: Span,
        check_lengths: bool,
        mut take: impl FnMut(u32, &[Cell]) -> Result<(), E>,
    ) -> Result<(), E> {
        let bands = self.bands;
        for first in targets.range().step_by(LANES) {
            let last = first.saturating_add(LANES as u32 - 1).min(targets.last);
            self.search(first..=last);
            for target in first..=last {
                let column = self.column(target);
                if check_lengths {
                    bands.check_lengths(target, column)?;
                }
                take(target, column)?;
            }
        }
        Ok(())
    }

    /// Searches from at most `LANES` targets. Target 0 needs no search, since only a walk reaches
    /// it.
    pub fn search(&mut self, targets: RangeInclusive<u32>) {
        let first = self.bands.rules.lowest.max(*targets.start());
        let last = *targets.end();
        if first > last {
            return;
        }
        self.first_target = first;
        self.list_positions(Span { first, last });
        self.link_positions();
        let offset = self.offsets[0];
        self.sweep.run(&self.graph, (first..=last).map(|target| (target - offset) as usize));
    }

    /// Lists the windows from the lowest up. Where two overlap, they share their nodes.
    fn list_positions(&mut self, targets: Span) {
        let mut highest_listed = self.bands.rules.lowest;
        self.positions.clear();
        self.positions.push(highest_listed);
        for (offset, product) in self.offsets.iter_mut().zip(&self.bands.products).rev() {
            let first_new = (targets.first / product).max(highest_listed + 1);
            let last = (targets.last / product + 1).min(targets.last);
            self.positions.extend(first_new..last + 1);
            highest_listed = highest_listed.max(last);
            *offset = highest_listed - (self.positions.len() as u32 - 1);
        }
    }

    /// For each multiplier, links each position to the two that are nearest to its quotient.
    fn link_positions(&mut self) {
        let Self { bands, positions, graph, .. } = self;
        let lowest = bands.rules.lowest;
        // For each multiplier, the node at the floor of the last quotient. These only ever rise.
        let mut floor_nodes = [0; limits::MOVES];
        graph.clear();
        for &position in &*positions {
            for (&Multiplier { factor, cost }, floor_node) in
                bands.multipliers.iter().zip(&mut floor_nodes)
            {
                let floor = position / factor;
                while positions[*floor_node] < floor {
                    *floor_node += 1;
                }
                let arrival = Waypoint { position, distance: cost.into() };
                let mut link = |node: usize, cost: u64| {
                    if cost != INFINITE {
                        graph.link(node, cost);
                    }
                };
                let has_floor = floor >= lowest;
                if has_floor {
                    link(*floor_node, bands.steps.up_to(floor * factor, arrival));
                }
                let is_exact = has_floor && floor * factor == position;
                let overshoot = u64::from(lowest.max(floor + 1)) * u64::from(factor);
                if !is_exact && overshoot <= bands.range.last.into() {
                    let node_above = *floor_node + usize::from(has_floor);
                    link(node_above, bands.steps.down_to(overshoot as u32, arrival));
                }
            }
            graph.end_node();
        }
    }

    /// The column of one of the searched targets. A band with no start in it has no cell.
    pub fn column(&mut self, target: u32) -> &[Cell] {
        self.column.clear();
        if target == 0 {
            let high = Waypoint { position: 0, distance: 0 };
            let low = Waypoint { position: 1, distance: self.bands.steps.down_to(1, high) };
            self.column.push(Cell { band: 0, ends: BandEnds { high, low } });
        } else {
            self.list_cells_with_walks_up(target);
            self.add_walks_down();
        }
        &self.column
    }

    /// Goes down the ends of the bands. Each keeps its searched distance, or walks up to the last.
    #[inline(always)]
    fn list_cells_with_walks_up(&mut self, target: u32) {
        let Self { bands, offsets, sweep, column, .. } = self;
        let lane = (target - self.first_target) as usize;
        let steps = bands.steps;
        let mut above = Waypoint { position: target, distance: 0 };
        let mut next_end = |position: u32, node: u32| {
            let searched = sweep.distances(node as usize)[lane];
            let searched = if searched == UNREACHABLE { INFINITE } else { searched.into() };
            above = Waypoint { position, distance: searched.min(steps.up_to(position, above)) };
            above
        };
        let lowest = bands.rules.lowest;
        let mut band = 0;
        let mut highest = target;
        while highest >= lowest {
            let below = target / bands.products[band + 1];
            if below < highest {
                let high = next_end(highest, highest - offsets[band]);
                let low = if below < lowest {
                    next_end(lowest, 0)
                } else {
                    next_end(below + 1, below + 1 - offsets[band + 1])
                };
                column.push(Cell { band, ends: BandEnds { high, low } });
            }
            band += 1;
            highest = below;
        }
    }

    /// Goes back up the ends, and lets each walk down to the last if that is shorter.
    #[inline(always)]
    fn add_walks_down(&mut self) {
        let steps = self.bands.steps;
        let mut below = Waypoint { position: self.bands.rules.lowest, distance: INFINITE };
        let mut shorten = |end: &mut Waypoint| {
            end.distance = end.distance.min(steps.down_to(end.position, below));
            below = *end;
        };
        for cell in self.column.iter_mut().rev() {
            shorten(&mut cell.ends.low);
            shorten(&mut cell.ends.high);
        }
    }
}
