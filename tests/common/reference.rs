//! A slow, obvious solver that shares no code with the product, down to its own move parser.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap};

use num_bigint::BigUint;

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub moves: String,
    pub min: u32,
    pub max: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub name: String,
    pub to: u32,
    pub cost: u64,
}

/// The edges out of each position.
pub struct Graph {
    min: u32,
    edges: Vec<Vec<Edge>>,
}

impl Puzzle {
    pub fn new(moves: &str, min: u32, max: u32) -> Self {
        Self { moves: moves.into(), min, max }
    }

    pub fn graph(&self) -> Graph {
        let edges_from = |from: u32| {
            let edges = self.moves.split(',').filter_map(|text| {
                let (name, cost) = text.split_once(':').unwrap_or((text, "1"));
                let to = apply(name, from.into())?;
                let allowed =
                    to != i64::from(from) && to >= self.min.into() && to <= self.max.into();
                allowed.then(|| Edge {
                    name: name.into(),
                    to: to as u32,
                    cost: cost.parse().unwrap(),
                })
            });
            edges.collect()
        };
        Graph { min: self.min, edges: (self.min..=self.max).map(edges_from).collect() }
    }
}

fn apply(name: &str, x: i64) -> Option<i64> {
    let number = |text: &str| text.parse::<i64>().unwrap();
    match name.split_at(1) {
        ("/", by) => (x % number(by) == 0).then(|| x / number(by)),
        ("*", rest) => Some(match rest.find(['+', '-']) {
            Some(sign) => x * number(&rest[..sign]) + number(&rest[sign..]),
            None => x * number(rest),
        }),
        _ => Some(x + number(name)),
    }
}

impl Graph {
    pub fn listed(min: u32, max: u32, listed: impl IntoIterator<Item = (u32, Edge)>) -> Self {
        let mut edges: Vec<Vec<Edge>> = (min..=max).map(|_| Vec::new()).collect();
        for (from, edge) in listed.into_iter().filter(|(from, edge)| *from != edge.to) {
            edges[(from - min) as usize].push(edge);
        }
        Self { min, edges }
    }

    pub fn edges(&self, from: u32) -> &[Edge] {
        &self.edges[self.index(from)]
    }

    pub fn index(&self, position: u32) -> usize {
        (position - self.min) as usize
    }

    /// Dijkstra's search: the distance to every position, lowest first.
    pub fn distances_from(&self, start: u32) -> Vec<Option<u64>> {
        let mut distances = vec![None; self.edges.len()];
        let mut open = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((distance, position))) = open.pop() {
            if distances[self.index(position)].is_none() {
                distances[self.index(position)] = Some(distance);
                open.extend(
                    self.edges(position).iter().map(|e| Reverse((distance + e.cost, e.to))),
                );
            }
        }
        distances
    }

    /// The number of shortest routes to every position, as the product prints it.
    pub fn counts_from(&self, start: u32) -> Vec<String> {
        let distances = self.distances_from(start);
        let positions = || self.min..self.min + self.edges.len() as u32;
        let mut unfinished: HashMap<u32, Vec<u32>> = positions().map(|p| (p, Vec::new())).collect();
        for from in positions() {
            for edge in self.edges(from) {
                let before = distances[self.index(from)];
                if before.is_some()
                    && before.map(|d| d + edge.cost) == distances[self.index(edge.to)]
                {
                    unfinished.get_mut(&edge.to).unwrap().push(from);
                }
            }
        }
        // Count a position once all before it are counted. What is left lies on or after a cycle.
        let mut counts: HashMap<u32, BigUint> = HashMap::new();
        let mut candidates: BTreeSet<u32> = positions().collect();
        while let Some(position) = candidates.pop_first() {
            let before = &unfinished[&position];
            if !counts.contains_key(&position) && before.iter().all(|p| counts.contains_key(p)) {
                let ways = before.iter().map(|p| &counts[p]).sum::<BigUint>();
                counts.insert(position, ways + u8::from(position == start));
                candidates.extend(self.edges(position).iter().map(|edge| edge.to));
            }
        }
        positions().map(|p| counts.get(&p).map_or("infinite".into(), BigUint::to_string)).collect()
    }
}
