//! Breadth-first searches over a graph whose moves all go both ways and cost 1.

use std::mem;

use super::roads::Roads;

const UNREACHED: u8 = u8::MAX;

/// Keeps its memory between searches. Distances must be below 255.
pub struct Steps {
    neighbours: Neighbours,
    distances: Vec<u8>,
    queue: Vec<u32>,
    /// The searches from the two ends mark their nodes with `round` and with the number after it.
    marks: Vec<u32>,
    round: u32,
    levels: [Vec<u32>; 2],
    next_level: Vec<u32>,
}

struct Neighbours {
    firsts: Vec<u32>,
    nodes: Vec<u32>,
}

impl Neighbours {
    #[inline(always)]
    fn of(&self, node: u32) -> &[u32] {
        &self.nodes[self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize]
    }
}

impl Steps {
    pub fn new(roads: &Roads) -> Self {
        let count = roads.positions.len();
        let mut neighbours = Neighbours { firsts: vec![0], nodes: Vec::new() };
        for node in 0..count as u32 {
            let first = neighbours.nodes.len();
            neighbours.nodes.extend(roads.leaving(node).iter().map(|road| road.to));
            // The two searches meet sooner if each tries its best-joined neighbours first.
            neighbours.nodes[first..].sort_by_key(|&other| !roads.leaving(other).len());
            neighbours.firsts.push(neighbours.nodes.len() as u32);
        }
        Self {
            neighbours,
            distances: vec![UNREACHED; count],
            queue: vec![0; count + 1],
            marks: vec![0; count],
            round: 0,
            levels: Default::default(),
            next_level: Vec::new(),
        }
    }

    /// The distance to every node. It has no branch for whether a neighbour is new.
    pub fn reach_all(&mut self, start: u32) -> &[u8] {
        self.distances.fill(UNREACHED);
        self.distances[start as usize] = 0;
        self.queue[0] = start;
        let mut queued = 1;
        let mut visited = 0;
        while visited < queued {
            let node = self.queue[visited];
            visited += 1;
            let next = self.distances[node as usize] + 1;
            for &other in self.neighbours.of(node) {
                let known = &mut self.distances[other as usize];
                self.queue[queued] = other;
                queued += usize::from(*known == UNREACHED);
                *known = next.min(*known);
            }
        }
        &self.distances
    }

    /// Searches from both ends, always on the side that has fewer moves to try, and stops at the
    /// first node that both have reached.
    pub fn between(&mut self, start: u32, target: u32) -> u32 {
        if start == target {
            return 0;
        }
        self.round += 2;
        let mut moves = [0; 2];
        for (side, end) in [start, target].into_iter().enumerate() {
            self.marks[end as usize] = self.round + side as u32;
            self.levels[side].clear();
            self.levels[side].push(end);
            moves[side] = self.neighbours.of(end).len();
        }
        let mut distance = 0;
        while moves[0].min(moves[1]) > 0 {
            distance += 1;
            let side = usize::from(moves[1] < moves[0]);
            let own_mark = self.round + side as u32;
            self.next_level.clear();
            moves[side] = 0;
            for &node in &self.levels[side] {
                for &other in self.neighbours.of(node) {
                    let mark = mem::replace(&mut self.marks[other as usize], own_mark);
                    if mark == own_mark ^ 1 {
                        return distance;
                    }
                    if mark != own_mark {
                        self.next_level.push(other);
                        moves[side] += self.neighbours.of(other).len();
                    }
                }
            }
            mem::swap(&mut self.levels[side], &mut self.next_level);
        }
        u32::MAX
    }
}
