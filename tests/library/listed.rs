//! Moves that are listed one by one, against the reference.

use fastrand::Rng;
use hideseek::{Edge, Edges, GenerateError, Generator, LayoutKind, Solver, Table, limits};

use crate::common;
use crate::common::compare::{check_distances, check_routes};
use crate::common::random::{any_part, any_puzzle, cases};
use crate::common::reference::{self, Graph, Puzzle};

fn edges_of(graph: &Graph, min: u32, max: u32) -> Edges {
    let listed = |from: u32| {
        graph
            .edges(from)
            .iter()
            .map(|edge| Edge::to(edge.to).cost(edge.cost as u32).named(&edge.name))
    };
    Edges::from_fn(min..=max, listed).unwrap()
}

#[test]
fn random_graphs_equal_the_reference() {
    let mut infinite = 0;
    for seed in cases(400) {
        let random = &mut Rng::with_seed(seed);
        let (min, size) = (
            [0, 7, limits::POSITION - 200][random.usize(..3)],
            random.u32(1..if seed % 10 == 0 { 200 } else { 30 }),
        );
        let mut positions: Vec<u32> = (min..min + size).collect();
        random.shuffle(&mut positions);
        let (mut edges, mut listed) = (Edges::new(min..=min + size - 1).unwrap(), Vec::new());
        for index in 0..random.usize(..3 * size as usize) {
            // Mostly neighbours in the shuffled order, which makes long routes and parallel moves.
            let at = random.usize(..positions.len());
            let other = if random.u8(..5) == 0 {
                random.usize(..positions.len())
            } else {
                (at + random.usize(..3)) % positions.len()
            };
            let (from, to, cost) =
                (positions[at], positions[other], [0, 1, 1, 1, 2, 40_000][random.usize(..6)]);
            let name = if index % 3 == 0 { String::new() } else { format!("move {}", index % 7) };
            edges.add(from, Edge::to(to).cost(cost).named(&name)).unwrap();
            let name = if name.is_empty() { format!("{from}->{to}") } else { name };
            listed.push((from, reference::Edge { name, to, cost: cost.into() }));
        }
        let graph = Graph::listed(min, min + size - 1, listed);
        let whole =
            Table::from_vec(Generator::listed(&edges).generate().unwrap().as_bytes().to_vec())
                .unwrap();
        let part = any_part(Generator::listed(&edges), min..=min + size - 1, random)
            .layout(LayoutKind::Tiles)
            .generate()
            .unwrap();
        [&whole, &part].into_iter().for_each(|table| check_distances(&graph, table));
        infinite += check_routes(&graph, &[Solver::from(&whole), Solver::from(&part)]);
    }
    assert!(infinite > 0);
}

#[test]
fn a_move_list_and_its_own_edges_give_the_same_answers() {
    for seed in cases(150) {
        let puzzle = any_puzzle(&mut Rng::with_seed(seed), 30);
        let graph = puzzle.graph();
        let listed =
            Generator::listed(&edges_of(&graph, puzzle.min, puzzle.max)).generate().unwrap();
        let written = Generator::new(common::rules(&puzzle)).generate().unwrap();
        check_routes(&graph, &[Solver::from(&written), Solver::from(&listed)]);
    }
}

#[test]
fn an_order_that_sweeps_cannot_follow_is_still_right() {
    // Each free move turns back across the whole range.
    let zigzag = |x: u32| {
        [Edge::to(x + 1).cost(1000), Edge::to(if x < 400 { 799 - x } else { 800 - x }).cost(0)]
    };
    let edges = Edges::from_fn(0..=799, zigzag).unwrap();
    assert_eq!(Generator::listed(&edges).generate().unwrap().distance(0, 400), Ok(Some(0)));
    let puzzle = Puzzle::new("+301,-300,*2:90000", 0, 602);
    check_distances(&puzzle.graph(), &Generator::new(common::rules(&puzzle)).generate().unwrap());
}

#[test]
fn bad_moves_are_named() {
    let refusal = |edge: Edge| Edges::new(0..=9).unwrap().add(3, edge).unwrap_err().to_string();
    assert!(refusal(Edge::to(4).cost(limits::COST + 1)).contains("from 3 to 4 costs 1000000001"));
    assert!(
        refusal(Edge::to(4).named("é".repeat(33))).contains("name of 66 bytes; the limit is 64")
    );
    let too_wide = Edges::from_fn(0..=1 << 24, |_| [Edge::to(0)]).unwrap_err();
    assert!(too_wide.to_string().contains("16777216 positions"));
    let rules = Edges::new(0..=9).unwrap().rules();
    assert_eq!(Generator::new(rules).generate().unwrap_err(), GenerateError::MovesNotGiven);
    assert!(Solver::searching(&rules).is_none());
}
