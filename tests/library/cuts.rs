//! The cut layout, and the next move on graphs. `graph_layouts.rs` has what cuts share with hubs.

use fastrand::Rng;
use hideseek::{
    Edge, Edges, Generator, LayoutKind, QueryError, Rules, Table, Verifier, VerifyError, limits,
};

use crate::common::compare::{check_distances, check_matrices};
use crate::common::fixtures::CUTS_ALONE;
use crate::common::format_reader::Reader;
use crate::common::random::cases;
use crate::common::roads::{
    Road, by_cuts, edges_of, graph_of, pillars, random_roads, roads_costing,
};

#[test]
fn distances_at_the_edge_of_each_width_equal_the_reference() {
    for bytes in 1..=3 {
        let gap = (1 << (8 * bytes)) - 1;
        let mut widths = Vec::new();
        for seed in cases(120) {
            let random = &mut Rng::with_seed(seed);
            // One-way moves need room for the sum of two values.
            let dear = [gap, gap / 2][random.usize(..2)] + random.u32(..3) - 1;
            let nodes = random.u32(2..40);
            let costs = [dear, random.u32(..2), 0, 0, 0, 0, 0];
            let roads = roads_costing(random, 0, nodes, seed % 4, &costs);
            let table = by_cuts(&edges_of(0, nodes - 1, &roads)).generate().unwrap();
            check_distances(&graph_of(0, nodes - 1, &roads), &table);
            widths.extend(Reader::new(table.as_bytes()).unwrap().value_bytes());
        }
        assert!(widths.contains(&bytes) && widths.contains(&(bytes + 1)), "{bytes}");
    }
}

#[test]
fn words_widen_past_65_535_nodes() {
    for nodes in [65_535, 65_536] {
        let roads: Vec<Road> = (1..nodes)
            .flat_map(|node| [[node, (node - 1) / 2, 1 + node % 7], [(node - 1) / 2, node, 2]])
            .collect();
        let graph = graph_of(0, nodes - 1, &roads);
        let table = by_cuts(&edges_of(0, nodes - 1, &roads)).generate().unwrap();
        let reader = Reader::new(table.as_bytes()).unwrap();
        assert!(reader.is_whole());
        let ends = [0, 777, nodes - 1];
        for start in ends {
            let expected = graph.distances_from(start);
            let mut row = vec![0; nodes as usize];
            table.row_into(start, &mut row).unwrap();
            assert!(row.iter().map(|&distance| Some(distance.into())).eq(expected.iter().copied()));
            for target in ends {
                assert_eq!(reader.distance(start.into(), target.into()), expected[target as usize]);
                assert_eq!(table.distance(start, target), Ok(Some(row[target as usize])));
            }
        }
        let targets: Vec<u32> = (0..nodes).rev().step_by(900).collect();
        check_matrices(&graph, &table, &targets[..33], &targets);
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let roads = random_roads(&mut Rng::with_seed(1), 0, 6000, 0);
    for edges in [pillars(80), edges_of(0, 5999, &roads)] {
        let tables = [1, 2, 7].map(|threads| by_cuts(&edges).threads(threads).generate().unwrap());
        assert!(tables.iter().all(|table| table.as_bytes() == tables[0].as_bytes()));
        assert_eq!(Verifier::new(&tables[0]).sample(100_000).verify(), Ok(100_000));
    }
}

#[test]
fn cuts_are_refused_with_the_reason() {
    let refusal = |generator: Generator| generator.generate().unwrap_err().to_string();
    let written = Generator::new(Rules::new("+1", 0..=99).unwrap()).layout(LayoutKind::Cuts);
    assert!(refusal(written).contains("listed moves"));
    assert!(refusal(by_cuts(&pillars(9)).starts(0..=3)).contains("every start"));
    let mut random = Rng::with_seed(1);
    let tangle = Edges::from_fn(0..=9999, |_| [0; 6].map(|_| Edge::to(random.u32(..=9999))));
    assert!(refusal(by_cuts(&tangle.unwrap())).contains(&format!("at most {}", limits::GATE)));
}

#[test]
fn the_next_move_follows_free_moves_unless_they_may_go_round() {
    let chain = [[0, 1, 0], [1, 2, 0], [2, 3, 0], [3, 4, 5]];
    let next = |roads: &[Road], start: u32| {
        let table = Generator::listed(&edges_of(0, 4, roads)).generate().unwrap();
        table.next_step(start, 4).map(|step| step.map(|step| step.position))
    };
    assert_eq!(
        [0, 1, 2, 3, 4].map(|at| next(&chain, at).unwrap()),
        [1, 2, 3, 4, 0].map(|to| (to > 0).then_some(to))
    );
    let cycle = [&chain[..], &[[1, 0, 0]]].concat();
    assert!(matches!(next(&cycle, 0), Err(QueryError::FreeCycle { position: 0, target: 4, .. })));
    assert_eq!(next(&cycle, 2), Ok(Some(3)));

    let edges = edges_of(0, 4, &chain);
    let of_starts = Generator::listed(&edges).starts(0..=1).generate().unwrap();
    assert_eq!(of_starts.next_step(0, 4), Err(QueryError::OnlySomeStarts));
    let of_targets = Generator::listed(&edges).targets(4..=4).generate().unwrap();
    assert_eq!(of_targets.next_step(0, 4).unwrap().unwrap().position, 1);
    assert!(of_targets.next_step(0, 3).is_err() && of_targets.next_step(5, 4).is_err());
}

#[test]
fn the_next_move_skips_gaps_and_keeps_its_name() {
    let table = by_cuts(&pillars(60)).generate().unwrap();
    let wall = 0;
    assert_eq!([table.next_step(wall, 61), table.next_step(61, wall)], [Ok(None); 2]);
    let far = Edges::grid(3000, 2, 1, |x, _| x >= 2990).unwrap();
    let table = by_cuts(&far).generate().unwrap();
    let step = table.next_step(2995, 5995).unwrap().unwrap();
    assert_eq!((table.name_of(step.by), step.position), (Some("S"), 5995));
    assert_eq!(step.by.apply(2995), Some(5995));
    assert_eq!([table.next_step(7, 2995), table.next_step(7, 7)], [Ok(None); 2]);
}

#[test]
fn what_needs_the_moves_says_that_they_are_left_out() {
    let table = Table::from_bytes(CUTS_ALONE).unwrap();
    assert!(!table.has_moves() && table.moves_from(1).next().is_none());
    assert_eq!(table.next_step(1, 2), Err(QueryError::MovesLeftOut));
    assert_eq!(table.path(1, 2).err(), Some(QueryError::MovesLeftOut));
    assert_eq!(table.count(1, 2).err(), Some(QueryError::MovesLeftOut));
    assert_eq!(Verifier::new(&table).verify(), Err(VerifyError::MovesLeftOut));
}
