//! The cut layout, the choice of a layout, and the next move on graphs.

use std::sync::Mutex;

use fastrand::Rng;
use hideseek::{
    Edge, Edges, GenerateError, Generator, Layout, LayoutKind, QueryError, Rules, Solver, Table,
    Verifier, VerifyError, limits,
};

use crate::common;
use crate::common::compare::{check_distances, check_matrices, check_next_steps, check_routes};
use crate::common::fixtures::{CUTS, CUTS_4, CUTS_ALONE, CUTS_ALONE_4};
use crate::common::format_reader::Reader;
use crate::common::random::cases;
use crate::common::reference::Graph;
use crate::common::reseal;
use crate::common::roads::{Road, by_cuts, edges_of, graph_of, random_roads, roads_costing};

/// Whether free moves lead from some position to another and back.
fn has_free_cycle(graph: &Graph, roads: &[Road]) -> bool {
    let mut free = roads.iter().filter(|&&[from, to, cost]| cost == 0 && from != to);
    free.any(|&[from, to, _]| graph.distances_from(to)[graph.index(from)] == Some(0))
}

#[test]
fn random_graphs_equal_the_reference() {
    let mut stopped = 0;
    for seed in cases(320) {
        let random = &mut Rng::with_seed(seed);
        let nodes = random.u32(1..if seed % 5 == 0 { 420 } else { 110 });
        let min = [0, 7, limits::POSITION - 500][random.usize(..3)];
        let max = min + nodes - 1;
        let roads = random_roads(random, min, nodes, seed % 4);
        let graph = graph_of(min, max, &roads);
        let bytes = by_cuts(&edges_of(min, max, &roads)).generate().unwrap().as_bytes().to_vec();
        let table = Table::from_bytes(&bytes).unwrap();
        assert!(matches!(table.layout(), Layout::Cuts { .. }));
        check_distances(&graph, &table);
        if check_next_steps(&graph, &table) > 0 {
            assert!(has_free_cycle(&graph, &roads), "seed {seed}");
            stopped += 1;
        }
        if nodes < 40 {
            check_routes(&graph, &[Solver::from(&table)]);
        }

        let reader = Reader::new(&bytes).unwrap();
        assert!(reader.is_whole());
        let start = random.u32(min..=max);
        let row = (min..=max).map(|target| reader.distance(start.into(), target.into()));
        assert!(row.eq(graph.distances_from(start)), "seed {seed}");
        let mut expected = roads.clone();
        expected.sort_by_key(|&[from, ..]| from);
        let stored = reader.edges().into_iter().map(|(from, to, cost, _)| [from, to, cost]);
        assert!(stored.eq(expected.iter().map(|road| road.map(u64::from))), "seed {seed}");
    }
    assert!(stopped > cases(320).end / 64, "{stopped}");
}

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

fn pillars(side: u32) -> Edges {
    let is_open = |x: u32, y: u32| !(x * x + 3 * y * y + x * y).is_multiple_of(11);
    Edges::grid_with_diagonals(side, side, 10, is_open).unwrap()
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
fn the_smallest_layout_is_chosen() {
    let dslr = |x: u32| [2 * x % 1000, (x + 999) % 1000, x % 100 * 10 + x / 100].map(Edge::to);
    let open = Edges::grid(64, 40, 1, |_, _| true).unwrap();
    for (edges, name) in
        [(pillars(40), "cuts"), (open, "tiles"), (Edges::from_fn(0..=999, dslr).unwrap(), "dense")]
    {
        let chosen = Generator::listed(&edges).generate().unwrap();
        assert!(chosen.layout().to_string().starts_with(name), "{chosen:?}");
        for kind in [LayoutKind::Cuts, LayoutKind::Tiles, LayoutKind::Dense] {
            let forced = Generator::listed(&edges).layout(kind).generate().unwrap();
            let kind_name = format!("{kind:?}").to_lowercase();
            assert!(forced.layout().to_string().starts_with(&kind_name));
            assert!(forced.as_bytes().len() >= chosen.as_bytes().len(), "{forced:?} {chosen:?}");
        }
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
fn the_size_allowed_is_kept_to_the_byte() {
    let edges = pillars(40);
    let bytes = Generator::listed(&edges).generate().unwrap().as_bytes().len() as u64;
    assert!(Generator::listed(&edges).max_size(bytes).generate().is_ok());
    for generator in [Generator::listed(&edges), by_cuts(&edges)] {
        let error = generator.max_size(bytes - 1).generate().unwrap_err();
        assert!(matches!(error, GenerateError::TooLarge { within_limit: true, .. }), "{error}");
    }
}

#[test]
fn progress_rises_to_its_total_and_can_be_cancelled() {
    let edges = pillars(50);
    let reports = Mutex::new(Vec::new());
    let record = |done, total| reports.lock().unwrap().push([done, total]);
    by_cuts(&edges).progress(record).generate().unwrap();
    let all = std::mem::take(&mut *reports.lock().unwrap());
    assert!(all.len() > 100 && all.is_sorted() && all[all.len() - 1][0] == all[0][1]);
    for count in [1, all.len() * 3 / 4] {
        let generator = by_cuts(&edges).progress(record);
        let result = generator.cancel_if(|| reports.lock().unwrap().len() >= count).generate();
        assert_eq!(result.unwrap_err(), GenerateError::Cancelled);
    }
}

#[test]
fn a_distance_past_the_limit_is_found_even_where_both_halves_are_within_it() {
    for (nodes, is_two_way) in [(6_u32, true), (6, false), (200, true), (200, false)] {
        for excess in [0, 1] {
            let total = u64::from(limits::DISTANCE) + excess;
            let steps = u64::from(nodes - 1);
            let cost = |at: u64| (total * (at + 1) / steps - total * at / steps) as u32;
            let there = (0..steps).map(|at| [at as u32, at as u32 + 1, cost(at)]);
            let back =
                there.clone().filter(|_| is_two_way).map(|[from, to, cost]| [to, from, cost]);
            let last = steps as u32;
            let roads: Vec<Road> = there.chain(back).collect();
            let edges = edges_of(0, last, &roads);
            match by_cuts(&edges).generate() {
                Ok(table) => {
                    assert_eq!(table.distance(0, last).unwrap().map(u64::from), Some(total));
                    let all: Vec<u32> = (0..nodes).collect();
                    check_matrices(&graph_of(0, last, &roads), &table, &all, &all);
                }
                Err(GenerateError::DistanceTooLong { start, target, .. }) => {
                    assert_eq!((excess, start.abs_diff(target)), (1, last));
                }
                Err(other) => panic!("{other}"),
            }
        }
    }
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

fn streets(is_two_way: bool, scale: u32) -> Graph {
    let rows = include_str!("../fixtures/streets.csv").lines().skip(1);
    let numbers: Vec<u32> =
        rows.flat_map(|row| row.split(',')).map(|n| n.parse().unwrap()).collect();
    let there = numbers.as_chunks().0.iter().map(|&[from, to, cost]| [from, to, cost * scale]);
    let back = there.clone().filter(|_| is_two_way).map(|[from, to, cost]| [to, from, cost]);
    graph_of(1, 40, &there.chain(back).collect::<Vec<_>>())
}

#[test]
fn the_fixtures_answer_rightly() {
    for bytes in [CUTS, CUTS_4] {
        check_distances(&streets(false, 1), &Table::from_bytes(bytes).unwrap());
    }
    for (bytes, graph) in [
        (CUTS, streets(false, 1)),
        (CUTS_ALONE, streets(true, 1)),
        (CUTS_4, streets(false, 1)),
        (CUTS_ALONE_4, streets(true, 10_000)),
    ] {
        let table = Table::from_bytes(bytes).unwrap();
        let reader = Reader::new(bytes).unwrap();
        assert!(reader.is_whole() && matches!(table.layout(), Layout::Cuts { regions: 3.., .. }));
        for start in 1..=40 {
            for (target, expected) in (1..=40).zip(graph.distances_from(start)) {
                assert_eq!(table.distance(start, target).unwrap().map(u64::from), expected);
                assert_eq!(reader.distance(start.into(), target.into()), expected);
            }
        }
    }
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

#[test]
fn a_flipped_bit_changes_no_answer_or_fails_the_proof() {
    [CUTS, CUTS_4].into_iter().for_each(flip_each_bit);
}

fn flip_each_bit(original: &[u8]) {
    let answers = |table: &Table| -> Vec<_> {
        let pairs = (1..=40).flat_map(|start| (1..=40).map(move |target| (start, target)));
        let singly =
            pairs.map(|(start, target)| table.distance(start, target).unwrap().unwrap_or(u32::MAX));
        let all: Vec<u32> = (1..=40).collect();
        let mut together = vec![0; 2 * 40 * 40];
        let (matrix, rows) = together.split_at_mut(40 * 40);
        table.matrix_into(&all, &all, matrix).unwrap();
        (1..).zip(rows.chunks_mut(40)).for_each(|(start, row)| table.row_into(start, row).unwrap());
        singly.chain(together).collect()
    };
    let expected = answers(&Table::from_bytes(original).unwrap());
    let payload = Reader::new(original).unwrap().payload() as usize;
    let mut caught = 0;
    for bit in 8 * 20..8 * (original.len() - 8) {
        let mut bytes = original.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(Table::from_bytes(&bytes).is_err());
        common::fuzz::table(&bytes);
        reseal(&mut bytes);
        if bit / 8 >= payload {
            let table = Table::from_bytes(&bytes).unwrap();
            let is_proved = Verifier::new(&table).threads(1).verify().is_ok();
            assert_eq!(is_proved, answers(&table) == expected, "bit {bit}");
            caught += u32::from(!is_proved);
        }
    }
    assert!(caught > 2000, "{caught}");
    for length in 0..original.len() {
        assert!(Table::from_bytes_skipping_checksum(&original[..length]).is_err());
    }
}
