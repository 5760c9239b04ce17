//! Seeded graphs with narrow places or with hubs, for the product and for the reference.

use fastrand::Rng;
use hideseek::{Edge, Edges, Generator, LayoutKind};

use super::reference::{self, Graph};

/// From, to and cost.
pub type Road = [u32; 3];

pub fn edges_of(min: u32, max: u32, roads: &[Road]) -> Edges {
    let mut edges = Edges::new(min..=max).unwrap();
    roads.iter().for_each(|&[from, to, cost]| edges.add(from, Edge::to(to).cost(cost)).unwrap());
    edges
}

pub fn graph_of(min: u32, max: u32, roads: &[Road]) -> Graph {
    let edge = |&[from, to, cost]: &Road| {
        (from, reference::Edge { name: format!("{from}->{to}"), to, cost: cost.into() })
    };
    Graph::listed(min, max, roads.iter().map(edge))
}

pub fn by_cuts<'a>(edges: &Edges) -> Generator<'a> {
    Generator::listed(edges).layout(LayoutKind::Cuts)
}

pub fn by_hubs<'a>(edges: &Edges) -> Generator<'a> {
    Generator::listed(edges).layout(LayoutKind::Hubs)
}

pub fn both_ways(roads: impl Iterator<Item = Road>) -> Vec<Road> {
    roads.flat_map(|[from, to, cost]| [[from, to, cost], [to, from, cost]]).collect()
}

pub fn pillars(side: u32) -> Edges {
    let is_open = |x: u32, y: u32| !(x * x + 3 * y * y + x * y).is_multiple_of(11);
    Edges::grid_with_diagonals(side, side, 10, is_open).unwrap()
}

/// Each node is joined to a few earlier ones, which it picks in proportion to their degrees.
pub fn scale_free(random: &mut Rng, nodes: u32) -> Vec<[u32; 2]> {
    let mut pairs = vec![[1, 0]];
    for node in 2..nodes {
        for _ in 0..[1, 1, 2, 8][random.usize(..4)] {
            pairs.push([node, pairs[random.usize(..pairs.len())][random.usize(..2)]]);
        }
    }
    pairs
}

/// Pairs of neighbours among `0..nodes`: a grid with holes, a tree, stars, or scattered clumps.
fn neighbours(random: &mut Rng, nodes: u32, family: u64) -> Vec<[u32; 2]> {
    let width = random.u32(2..=2 * nodes.isqrt() + 1);
    let hubs = random.u32(1..24);
    let mut pairs = Vec::new();
    for node in 1..nodes {
        let earlier = match family {
            0 => vec![node - u32::from(node % width > 0), node.checked_sub(width).unwrap_or(node)],
            1 => vec![node - 1 - random.u32(..node.min(width))],
            2 => (0..hubs.min(node)).filter(|&hub| hub == 0 || random.bool()).collect(),
            _ => (0..random.u32(..4)).map(|_| node - random.u32(..=node % width)).collect(),
        };
        let is_kept = |_: &u32| family != 0 || random.u8(..8) > 0;
        pairs.extend(earlier.into_iter().filter(is_kept).map(|other| [node, other]));
    }
    pairs
}

pub fn random_roads(random: &mut Rng, min: u32, nodes: u32, family: u64) -> Vec<Road> {
    let costs: &[u32] =
        [&[1][..], &[0, 1, 1, 2], &[3, 7, 20, 900], &[1, 70_000, 9_000_000]][random.usize(..4)];
    roads_costing(random, min, nodes, family, costs)
}

pub fn roads_costing(
    random: &mut Rng,
    min: u32,
    nodes: u32,
    family: u64,
    costs: &[u32],
) -> Vec<Road> {
    let one_way_tenths = [0, 0, 3, 10][random.usize(..4)];
    let mut positions: Vec<u32> = (min..min + nodes).collect();
    if random.bool() {
        random.shuffle(&mut positions);
    }
    let mut roads = Vec::new();
    for mut pair in neighbours(random, nodes, family) {
        random.shuffle(&mut pair);
        let [from, to] = pair.map(|node| positions[node as usize]);
        let cost = costs[random.usize(..costs.len())];
        roads.push([from, to, cost]);
        if random.u8(..10) >= one_way_tenths {
            roads.push([to, from, cost]);
        }
    }
    roads
}
