//! Searches over a table's own listed moves: Dijkstra's, and A* for a grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hideseek::Table;

use super::Pairs;

#[derive(Clone, Copy)]
pub struct Road {
    pub to: u32,
    pub cost: u32,
}

/// The positions that a move touches, numbered from 0 as *nodes*.
pub struct Roads {
    pub positions: Vec<u32>,
    firsts: Vec<u32>,
    roads: Vec<Road>,
    grid: Option<Grid>,
}

struct Grid {
    /// The column and the row of each node.
    cells: Vec<[u32; 2]>,
    straight_cost: u32,
    /// Two straight steps, if there are no diagonals.
    diagonal_cost: u32,
}

impl Roads {
    pub fn of(table: &Table<'_>) -> Self {
        let moves = || {
            table
                .starts()
                .flat_map(|from| table.moves_from(from).map(move |(by, to)| (from, by, to)))
        };
        let mut positions: Vec<u32> = moves().flat_map(|(from, _, to)| [from, to]).collect();
        positions.sort_unstable();
        positions.dedup();
        let mut firsts = vec![0];
        let mut roads = Vec::new();
        for &from in &positions {
            let node = |position| positions.binary_search(&position).unwrap() as u32;
            roads.extend(
                table.moves_from(from).map(|(by, to)| Road { to: node(to), cost: by.cost() }),
            );
            firsts.push(roads.len() as u32);
        }
        let named = |name| moves().find(|&(_, by, _)| table.name_of(by) == Some(name));
        let grid = named("S").map(|(from, south, to)| {
            let width = to - from;
            Grid {
                cells: positions
                    .iter()
                    .map(|position| [position % width, position / width])
                    .collect(),
                straight_cost: south.cost(),
                diagonal_cost: named("SE").map_or(2 * south.cost(), |(_, by, _)| by.cost()),
            }
        });
        Self { positions, firsts, roads, grid }
    }

    pub fn as_positions(&self, by_nodes: &Pairs) -> Pairs {
        let positions =
            |nodes: &[u32]| nodes.iter().map(|&node| self.positions[node as usize]).collect();
        Pairs { starts: positions(&by_nodes.starts), targets: positions(&by_nodes.targets) }
    }

    pub fn leaving(&self, node: u32) -> &[Road] {
        &self.roads[self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize]
    }

    /// The distance if there were no walls. A graph with no coordinates gets 0, which makes A*
    /// Dijkstra's search with an early stop.
    fn estimate(&self, node: u32, target: u32) -> u32 {
        let Some(grid) = &self.grid else { return 0 };
        let [from, to] = [node, target].map(|node| grid.cells[node as usize]);
        let across = from[0].abs_diff(to[0]);
        let down = from[1].abs_diff(to[1]);
        across.min(down) * grid.diagonal_cost + across.abs_diff(down) * grid.straight_cost
    }
}

/// Keeps its memory between searches, and clears only what the last one touched.
pub struct Searcher<'a> {
    roads: &'a Roads,
    pub distances: Vec<u32>,
    touched: Vec<u32>,
    /// A key in the upper half of each, and a node in the lower.
    open: BinaryHeap<Reverse<u64>>,
}

impl<'a> Searcher<'a> {
    pub fn new(roads: &'a Roads) -> Self {
        let distances = vec![u32::MAX; roads.positions.len()];
        Self { roads, distances, touched: Vec::new(), open: BinaryHeap::new() }
    }

    pub fn dijkstra(&mut self, start: u32) {
        self.search(start, u32::MAX, |_| 0);
    }

    pub fn a_star(&mut self, start: u32, target: u32) -> u32 {
        let roads = self.roads;
        self.search(start, target, |node| roads.estimate(node, target));
        self.distances[target as usize]
    }

    fn search(&mut self, start: u32, target: u32, estimate: impl Fn(u32) -> u32) {
        self.touched.drain(..).for_each(|node| self.distances[node as usize] = u32::MAX);
        self.open.clear();
        let waiting = |node: u32, distance: u32| {
            Reverse(u64::from(distance + estimate(node)) << 32 | u64::from(node))
        };
        self.distances[start as usize] = 0;
        self.touched.push(start);
        self.open.push(waiting(start, 0));
        while let Some(next) = self.open.pop() {
            let node = next.0 as u32;
            let distance = self.distances[node as usize];
            if node == target {
                return;
            }
            if next != waiting(node, distance) {
                continue;
            }
            for &Road { to, cost } in self.roads.leaving(node) {
                if distance + cost < self.distances[to as usize] {
                    self.distances[to as usize] = distance + cost;
                    self.touched.push(to);
                    self.open.push(waiting(to, distance + cost));
                }
            }
        }
    }
}
