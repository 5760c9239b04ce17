//! The search itself.
//!
//! A node is *dirty* if its distances have changed since they were last passed on. To *visit* it is
//! to pass them along each of its links, with one addition and one minimum for all sources. A
//! *sweep* goes up or down the nodes and visits the dirty ones, and sweeps alternate until none is
//! left. If that takes too long, the rest are visited nearest first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, TryReserveError};

use super::adjacency::{Adjacency, Link};
use super::length::Length;
use crate::bytes::UNREACHABLE;
use crate::kernel::vector::Vector;
use crate::kernel::{Kernel, Routine};

/// So many nodes make a *block*, whose flags are looked at together.
const BLOCK: usize = 64;
/// How often a sweep may turn back at one block.
const TURNS: usize = 2;
/// A visit from the queue takes as long as so many in a sweep.
const QUEUED_VISIT: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Aligned<T> {
    lanes: T,
}

/// The result of one search, and the memory for the next.
#[derive(Default)]
pub(crate) struct Sweep<T, const LANES: usize> {
    distances: Vec<Aligned<[T; LANES]>>,
    dirty: Vec<[u8; BLOCK]>,
    /// Whether any source has reached the node. Only such blocks need clearing afterwards.
    reached: Vec<[u8; BLOCK]>,
    /// The visits of all its searches. One from the queue counts as `QUEUED_VISIT` of them.
    pub visits: usize,
}

impl<T: Length, const LANES: usize> Sweep<T, LANES> {
    const UNREACHED: Aligned<[T; LANES]> = Aligned { lanes: [T::UNREACHED; LANES] };

    pub fn try_reserve(&mut self, nodes: usize) -> Result<(), TryReserveError> {
        let more = nodes.next_multiple_of(BLOCK).saturating_sub(self.distances.len());
        self.distances.try_reserve_exact(more)?;
        self.dirty.try_reserve_exact(more / BLOCK)?;
        self.reached.try_reserve_exact(more / BLOCK)
    }

    /// Searches from up to `LANES` nodes. The first of them gets lane 0.
    pub fn run(&mut self, graph: &Adjacency, sources: impl Iterator<Item = usize>) {
        self.begin(graph, sources);
        self.settle(graph);
    }

    /// Forgets the last search, and puts each source at 0 in its lane.
    pub fn begin(&mut self, graph: &Adjacency, sources: impl Iterator<Item = usize>) {
        let blocks = graph.nodes().div_ceil(BLOCK).max(self.dirty.len());
        self.distances.resize(blocks * BLOCK, Self::UNREACHED);
        self.dirty.resize(blocks, [0; BLOCK]);
        self.reached.resize(blocks, [0; BLOCK]);
        for (distances, reached) in self.distances.chunks_mut(BLOCK).zip(&mut self.reached) {
            if any_set(reached) {
                distances.fill(Self::UNREACHED);
                *reached = [0; BLOCK];
            }
        }
        for (lane, node) in sources.enumerate() {
            self.distances[node].lanes[lane] = 0.into();
            self.dirty.as_flattened_mut()[node] = 1;
        }
    }

    /// Passes distances along the links until none changes.
    pub fn settle(&mut self, graph: &Adjacency) {
        Kernel::best().run(Settle { sweep: self, graph });
    }

    /// Passes distances once from each of `nodes` to each other, as if a link joined them.
    /// `distance` gives its cost, or `UNREACHABLE`, for two indices into `nodes`.
    pub fn jump(&mut self, nodes: &[u32], distance: impl Fn(usize, usize) -> u32) {
        Kernel::best().run(Jump { sweep: self, nodes, distance });
    }

    #[inline(always)]
    pub fn distances(&self, node: usize) -> &[T; LANES] {
        &self.distances[node].lanes
    }

    /// For each node, 1 if any source reached it. Some zeros follow the last node.
    #[inline(always)]
    pub fn reached(&self) -> &[u8] {
        self.reached.as_flattened()
    }

    /// The longest distance that the search found.
    pub fn longest(&self) -> u32 {
        Kernel::best().run(Longest { sweep: self })
    }
}

#[inline(always)]
fn any_set(flags: &[u8; BLOCK]) -> bool {
    let (words, _) = flags.as_chunks();
    words.iter().fold(0, |all, &word| all | u64::from_ne_bytes(word)) != 0
}

/// Lowers `known` to `from + cost` in each lane, and says whether that changed any.
#[inline(always)]
fn relax<T: Length, const LANES: usize>(
    from: &[T; LANES],
    cost: u32,
    known: &mut [T; LANES],
) -> bool {
    let mut lowered = *known;
    let mut has_changed = false;
    // `build.rs` runs this without optimisation, where an iterator would be much slower.
    let mut lane = 0;
    while lane < LANES {
        lowered[lane] = Ord::min(from[lane].plus(cost), known[lane]);
        has_changed |= lowered[lane] != known[lane];
        lane += 1;
    }
    *known = lowered;
    has_changed
}

/// Visits dirty nodes until there are none. The compiler vectorises its loops for each kernel.
struct Settle<'a, T, const LANES: usize> {
    sweep: &'a mut Sweep<T, LANES>,
    graph: &'a Adjacency,
}

impl<T: Length, const LANES: usize> Routine for Settle<'_, T, LANES> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self, _: V) {
        let blocks = self.graph.nodes().div_ceil(BLOCK);
        // After this many visits, a plain search from each source would have been quicker.
        let whole_budget = LANES * blocks * BLOCK;
        let mut budget = whole_budget;
        for upwards in [true, false].into_iter().cycle() {
            let visits = if upwards {
                self.sweep_once::<true>(blocks)
            } else {
                self.sweep_once::<false>(blocks)
            };
            if visits == 0 {
                return;
            }
            self.sweep.visits += visits + blocks / 4;
            // Looking at the flags of four blocks takes about as long as one visit.
            budget = match budget.checked_sub(visits + blocks / 4) {
                Some(left) => left,
                None if self.visit_nearest_first().is_ok() => return,
                // The queue did not fit in memory. Sweeps need none, and can go on from here.
                None => whole_budget,
            };
        }
    }
}

impl<T: Length, const LANES: usize> Settle<'_, T, LANES> {
    /// Returns the number of visits.
    #[inline(always)]
    fn sweep_once<const UPWARDS: bool>(&mut self, blocks: usize) -> usize {
        let mut visits = 0;
        for blocks_done in 0..blocks {
            let block = if UPWARDS { blocks_done } else { blocks - 1 - blocks_done };
            let behind =
                if UPWARDS { block.saturating_sub(1) } else { blocks - blocks_done.max(1) };
            let first_visits = self.visit_block::<UPWARDS>(block);
            visits += first_visits;
            // What a link against the sweep improves is passed on now, while it is in the cache
            // and before worse distances have spread.
            let turns = if first_visits > 0 && !self.graph.is_breadth_first { TURNS } else { 0 };
            for _ in 0..turns {
                let visits_back = if UPWARDS {
                    self.visit_block::<false>(block) + self.visit_block::<false>(behind)
                } else {
                    self.visit_block::<true>(block) + self.visit_block::<true>(behind)
                };
                if visits_back == 0 {
                    break;
                }
                visits += visits_back;
                visits += self.visit_block::<UPWARDS>(behind);
                visits += self.visit_block::<UPWARDS>(block);
            }
        }
        visits
    }

    /// Visits the dirty nodes of one block, and returns their number.
    #[inline(always)]
    fn visit_block<const UPWARDS: bool>(&mut self, block: usize) -> usize {
        let Sweep { distances, dirty, reached, .. } = &mut *self.sweep;
        if !any_set(&dirty[block]) {
            return 0;
        }
        // Slices of one length let the compiler check an index into both only once.
        let distances = &mut distances[..];
        let dirty = &mut dirty.as_flattened_mut()[..distances.len()];
        let reached = &mut reached[block];
        let links = self.graph.links();
        let mut visits = 0;
        for nodes_done in 0..BLOCK {
            let offset = if UPWARDS { nodes_done } else { BLOCK - 1 - nodes_done };
            let node = block * BLOCK + offset;
            if dirty[node] == 0 {
                continue;
            }
            dirty[node] = 0;
            reached[offset] = 1;
            visits += 1;
            let from = distances[node].lanes;
            for &Link { to, cost } in links.leaving(node) {
                let has_changed = relax(&from, cost, &mut distances[to as usize].lanes);
                dirty[to as usize] |= u8::from(has_changed);
            }
        }
        visits
    }

    /// This is for nodes in an order that sweeps cannot follow. Taking the least changed distance
    /// first visits a node about once for each source, at the worst.
    #[inline(always)]
    fn visit_nearest_first(&mut self) -> Result<(), TryReserveError> {
        let Sweep { distances, dirty, reached, visits } = &mut *self.sweep;
        let dirty = dirty.as_flattened_mut();
        let reached = reached.as_flattened_mut();
        let dirty_nodes = (0..self.graph.nodes()).filter(|&node| dirty[node] != 0);
        let waiting =
            |node: usize| Reverse(Waiting { least_change: T::from(0), node: node as u32 });
        let mut queue = BinaryHeap::new();
        queue.try_reserve(dirty_nodes.clone().count())?;
        queue.extend(dirty_nodes.map(waiting));
        while let Some(Reverse(next)) = queue.pop() {
            let node = next.node as usize;
            if dirty[node] == 0 {
                continue;
            }
            let links = self.graph.links().leaving(node);
            queue.try_reserve(links.len())?;
            dirty[node] = 0;
            reached[node] = 1;
            *visits += QUEUED_VISIT;
            let from = distances[node].lanes;
            for &Link { to, cost } in links {
                let before = distances[to as usize].lanes;
                let after = &mut distances[to as usize].lanes;
                if relax(&from, cost, after) {
                    let if_changed =
                        |(&new, old): (&T, T)| if new < old { new } else { T::UNREACHED };
                    let changes = after.iter().zip(before).map(if_changed);
                    let least_change = changes.fold(T::UNREACHED, Ord::min);
                    dirty[to as usize] = 1;
                    queue.push(Reverse(Waiting { least_change, node: to }));
                }
            }
        }
        Ok(())
    }
}

/// A dirty node in the queue, which is ordered by the least of its distances that changed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting<T> {
    least_change: T,
    node: u32,
}

struct Jump<'a, T, const LANES: usize, D> {
    sweep: &'a mut Sweep<T, LANES>,
    nodes: &'a [u32],
    distance: D,
}

impl<T: Length, const LANES: usize, D: Fn(usize, usize) -> u32> Routine for Jump<'_, T, LANES, D> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: V) {
        let Sweep { distances, dirty, .. } = self.sweep;
        for (from_index, &node) in self.nodes.iter().enumerate() {
            let from = distances[node as usize].lanes;
            if from == [T::UNREACHED; LANES] {
                continue;
            }
            for (to_index, &to) in self.nodes.iter().enumerate() {
                let cost = (self.distance)(from_index, to_index);
                if cost != UNREACHABLE {
                    let has_changed = relax(&from, cost, &mut distances[to as usize].lanes);
                    dirty.as_flattened_mut()[to as usize] |= u8::from(has_changed);
                }
            }
        }
    }
}

struct Longest<'a, T, const LANES: usize> {
    sweep: &'a Sweep<T, LANES>,
}

impl<T: Length, const LANES: usize> Routine for Longest<'_, T, LANES> {
    type Output = u32;

    #[inline(always)]
    fn run<V: Vector>(self, _: V) -> u32 {
        let mut successors = [T::from(0); LANES];
        for (block, reached) in self.sweep.distances.chunks(BLOCK).zip(&self.sweep.reached) {
            if !any_set(reached) {
                continue;
            }
            for distances in block {
                for (highest, distance) in successors.iter_mut().zip(distances.lanes) {
                    *highest = Ord::max(*highest, distance.wrapping_successor());
                }
            }
        }
        successors.into_iter().map(T::into).fold(1, Ord::max) - 1
    }
}
