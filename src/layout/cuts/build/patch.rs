//! A region as a small graph of its own, with no costs or directions.
//!
//! The nodes of a *patch* are numbered from 0, one component after another with the largest first,
//! and breadth-first within each. Cutting a patch thus reads memory nearly in order.

use std::cmp::Reverse;
use std::ops::Range;

use crate::layout::links::Links;

/// The number of a node that has none yet.
const UNSEEN: u32 = u32::MAX;
/// The number of a node that is left out.
const REMOVED: u32 = u32::MAX - 1;

#[derive(Default)]
pub(super) struct Patch {
    /// What each node is in the whole graph.
    pub whole_numbers: Vec<u32>,
    /// The number of nodes in the first component.
    pub largest_component: usize,
    /// Where the neighbours of each node begin, and where the last end.
    firsts: Vec<u32>,
    neighbours: Vec<u32>,
}

/// The components of a patch without some of its nodes.
struct Components {
    /// The nodes, breadth-first within each component.
    order: Vec<u32>,
    /// The index of each node in `order`, or `REMOVED`.
    indices: Vec<u32>,
    /// Where each component lies in `order`, largest first.
    runs: Vec<Range<u32>>,
}

impl Patch {
    pub fn whole(links: &Links) -> Self {
        let mut unordered = Self { firsts: vec![0], ..Self::default() };
        for node in 0..links.nodes() as u32 {
            unordered.push(node, links.leaving(node).iter().map(|link| link.to));
        }
        let components = unordered.components(&[]);
        unordered.part(&components, &components.runs)
    }

    pub fn len(&self) -> usize {
        self.whole_numbers.len()
    }

    #[inline]
    pub fn neighbours(&self, node: u32) -> &[u32] {
        let node = node as usize;
        &self.neighbours[self.firsts[node] as usize..self.firsts[node + 1] as usize]
    }

    /// Shares out the components that `cut` leaves, as evenly as their sizes allow.
    pub fn sides(&self, cut: &[u32]) -> [Self; 2] {
        let components = self.components(cut);
        let mut shares = [Vec::new(), Vec::new()];
        let mut sizes = [0, 0];
        for run in &components.runs {
            let lighter = usize::from(sizes[1] < sizes[0]);
            sizes[lighter] += run.len();
            shares[lighter].push(run.clone());
        }
        shares.map(|runs| self.part(&components, &runs))
    }

    /// The patch of the other nodes, and what each of them is in this one.
    pub fn without(&self, removed: &[u32]) -> (Self, Vec<u32>) {
        let components = self.components(removed);
        let Components { order, runs, .. } = &components;
        let nodes = runs.iter().flat_map(|run| &order[run.start as usize..run.end as usize]);
        (self.part(&components, runs), nodes.copied().collect())
    }

    /// The number of moves from `source` to each node of the first component.
    pub fn hops_from(&self, source: u32) -> Vec<u32> {
        let mut hops = vec![UNSEEN; self.largest_component];
        hops[source as usize] = 0;
        // Every neighbour is written and only a new one is kept, which spares a branch that the
        // processor would often guess wrong.
        let mut queue = vec![source; self.largest_component + 1];
        let mut queued = 1;
        for visited in 0..self.largest_component {
            let node = queue[visited];
            let next_hops = hops[node as usize] + 1;
            for &other in self.neighbours(node) {
                let known = &mut hops[other as usize];
                queue[queued] = other;
                queued += usize::from(*known == UNSEEN);
                *known = next_hops.min(*known);
            }
        }
        hops
    }

    fn push(&mut self, whole_number: u32, neighbours: impl Iterator<Item = u32>) {
        self.whole_numbers.push(whole_number);
        self.neighbours.extend(neighbours);
        self.firsts.push(self.neighbours.len() as u32);
    }

    fn components(&self, removed: &[u32]) -> Components {
        let mut indices = vec![UNSEEN; self.len()];
        removed.iter().for_each(|&node| indices[node as usize] = REMOVED);
        let mut order = Vec::with_capacity(self.len());
        let mut runs = Vec::new();
        for root in 0..self.len() as u32 {
            if indices[root as usize] != UNSEEN {
                continue;
            }
            let first = order.len();
            indices[root as usize] = first as u32;
            order.push(root);
            let mut visited = first;
            while let Some(&node) = order.get(visited) {
                visited += 1;
                for &other in self.neighbours(node) {
                    if indices[other as usize] == UNSEEN {
                        indices[other as usize] = order.len() as u32;
                        order.push(other);
                    }
                }
            }
            runs.push(first as u32..order.len() as u32);
        }
        runs.sort_by_key(|run| Reverse(run.len()));
        Components { order, indices, runs }
    }

    /// The patch of some components, which come largest first.
    fn part(&self, components: &Components, runs: &[Range<u32>]) -> Self {
        let nodes = runs.iter().map(Range::len).sum();
        let mut part = Self {
            whole_numbers: Vec::with_capacity(nodes),
            largest_component: runs.first().map_or(0, Range::len),
            firsts: Vec::with_capacity(nodes + 1),
            neighbours: Vec::with_capacity(self.neighbours.len().div_ceil(self.len()) * nodes),
        };
        part.firsts.push(0);
        for run in runs {
            let first_number = part.len() as u32;
            for &node in &components.order[run.start as usize..run.end as usize] {
                let others = self.neighbours(node).iter();
                let indices = others.map(|&other| components.indices[other as usize]);
                let kept = indices.filter(|&index| index != REMOVED);
                let numbers = kept.map(|index| index - run.start + first_number);
                part.push(self.whole_numbers[node as usize], numbers);
            }
        }
        part
    }
}
