//! The hub layout. `graph_layouts.rs` has what it shares with cuts.

use std::collections::BTreeSet;

use fastrand::Rng;
use hideseek::{Edge, Edges, GenerateError, Generator, Layout, LayoutKind, Solver, Table, limits};

use crate::common::compare::{check_distances, check_routes};
use crate::common::format_reader::Reader;
use crate::common::random::cases;
use crate::common::roads::{Road, both_ways, by_hubs, edges_of, graph_of, scale_free};
use crate::common::{as_cell, on_every_kernel};

/// Compares some rows with the reference, on every kernel and in the independent reader.
fn check_rows(roads: &[Road], table: &Table, starts: impl IntoIterator<Item = u32>) {
    let (min, max) = (table.rules().min(), table.rules().max());
    let graph = graph_of(min, max, roads);
    let reader = Reader::new(table.as_bytes()).unwrap();
    assert!(reader.is_whole());
    for start in starts {
        let expected = graph.distances_from(start);
        for table in on_every_kernel(table) {
            let mut row = vec![0; expected.len()];
            table.row_into(start, &mut row).unwrap();
            assert!(row.iter().copied().eq(expected.iter().copied().map(as_cell)), "{table:?}");
            let singly = (min..=max).map(|target| table.distance(start, target).unwrap());
            assert!(singly.map(|found| found.map(u64::from)).eq(expected.iter().copied()));
        }
        for (target, &expected) in (min..=max).zip(&expected).step_by(expected.len() / 30 + 1) {
            assert_eq!(reader.distance(start.into(), target.into()), expected);
        }
    }
}

/// A scale-free core, and beside it stars, tangles and chains, of which some hang on the core.
fn mixture(random: &mut Rng) -> Vec<[u32; 2]> {
    let mut nodes = random.u32(2..200);
    let mut pairs = scale_free(random, nodes);
    for _ in 0..random.u32(..4) {
        let first = if random.bool() { random.u32(..nodes) } else { nodes };
        let last = nodes + random.u32(1..60);
        let kind = random.u8(..3);
        for node in nodes + 1..=last {
            match kind {
                0 => pairs.push([node, first]),
                1 => pairs.extend([0; 3].map(|_| [node, random.u32(nodes..=last)])),
                _ => pairs.push([node, if node == nodes + 1 { first } else { node - 1 }]),
            }
        }
        nodes = last + 1;
    }
    pairs
}

#[test]
fn social_graphs_equal_the_reference() {
    const COSTS: [&[u32]; 7] =
        [&[1], &[1], &[7], &[0, 0, 1, 2], &[3, 7, 20, 900], &[1, 70_000, 9_000_000], &[0]];
    let mut seen = BTreeSet::new();
    for seed in cases(140) {
        let random = &mut Rng::with_seed(seed);
        let costs = COSTS[seed as usize % COSTS.len()];
        let one_way_tenths = [0, 0, 3, 10][random.usize(..4)];
        let min = [0, 7, limits::POSITION - 500][random.usize(..3)];
        let mut roads = Vec::new();
        for mut pair in mixture(random) {
            random.shuffle(&mut pair);
            let [from, to] = pair.map(|node| min + node);
            let cost = costs[random.usize(..costs.len())];
            roads.push([from, to, cost]);
            roads.extend((random.u8(..10) >= one_way_tenths).then_some([to, from, cost]));
        }
        let max = roads.iter().map(|&[from, to, _]| from.max(to)).max().unwrap();
        let table = by_hubs(&edges_of(min, max, &roads)).generate().unwrap();
        let graph = graph_of(min, max, &roads);
        check_distances(&graph, &table);
        check_rows(&roads, &table, [random.u32(min..=max)]);
        if max - min < 40 {
            check_routes(&graph, &[Solver::from(&table)]);
        }
        seen.insert(Reader::new(table.as_bytes()).unwrap().hub_widths());
    }
    for widths in [[4, 1, 2], [8, 2, 2], [8, 4, 4]] {
        assert!(seen.contains(&widths), "no {widths:?} in {seen:?}");
    }
}

#[test]
fn long_chains_have_short_lists_and_distances_past_255() {
    for (core, length) in [(2, 3000), (300, 700), (300, 260), (300, 130)] {
        let chain = (core..core + length).map(|node| [node, node + 1]);
        let pairs = scale_free(&mut Rng::with_seed(1), core).into_iter().chain(chain);
        for is_joined in [false, true] {
            let bridge = is_joined.then_some([0, core]);
            let roads = both_ways(pairs.clone().chain(bridge).map(|[from, to]| [from, to, 1]));
            let last = core + length;
            let table = by_hubs(&edges_of(0, last, &roads)).generate().unwrap();
            assert!(
                matches!(table.layout(), Layout::Hubs { longest_list: ..150, .. }),
                "{table:?}"
            );
            check_rows(&roads, &table, [0, core, core + 1, core + length / 2, last]);
        }
    }
}

/// A core of 70 well-joined nodes fills the heads, so the short chains beside it go in the lists.
#[test]
fn sums_at_the_edge_of_each_width_equal_the_reference() {
    let mut seen = BTreeSet::new();
    for bits in [3, 4, 7, 8, 11, 12, 14, 15, 16, 17, 27, 28, 29, 30] {
        for (dear, is_in_core) in (-2..2).flat_map(|step| [(step, false), (step, true)]) {
            let dear = (1_u32 << bits).saturating_add_signed(dear).min(limits::COST);
            let core =
                (0..70).flat_map(|node| (1..9).map(move |step| [node, (node + step) % 70, 1]));
            let chains = (70..250).filter(|node| node % 3 != 0).map(|node| [node, node + 1, dear]);
            let spokes = [[0, 251, dear], [9, 252, dear - 1]].into_iter().filter(|_| is_in_core);
            let roads = both_ways(core.chain(chains).chain(spokes));
            let table = by_hubs(&edges_of(0, 252, &roads)).generate().unwrap();
            check_rows(&roads, &table, [0, 70, 71, 72, 247, 251]);
            seen.insert(Reader::new(table.as_bytes()).unwrap().hub_widths());
        }
    }
    let seen_at = |index: usize| BTreeSet::from_iter(seen.iter().map(|widths| widths[index]));
    assert_eq!([seen_at(1), seen_at(2)], [[1, 2, 4].into(), [2, 4, 8].into()]);
}

#[test]
fn lists_of_many_rows_equal_the_reference() {
    // In a clique each node needs every one before it.
    for (nodes, costs) in [(700, 1..=1), (360, 70_000..=99_999), (360, 900_000_000..=limits::COST)]
    {
        let random = &mut Rng::with_seed(1);
        let pairs = (0..nodes).flat_map(|from| (0..from).map(move |to| [from, to]));
        let kept: Vec<_> = pairs.filter(|_| random.u8(..20) > 0).collect();
        let roads =
            both_ways(kept.into_iter().map(|[from, to]| [from, to, random.u32(costs.clone())]));
        let table = by_hubs(&edges_of(0, nodes - 1, &roads)).generate().unwrap();
        assert!(matches!(table.layout(), Layout::Hubs { longest_list: 300.., .. }), "{table:?}");
        check_rows(&roads, &table, (0..nodes).step_by(17));
    }
}

fn network(nodes: u32) -> (Vec<Road>, Edges) {
    let pairs = scale_free(&mut Rng::with_seed(1), nodes).into_iter();
    let roads = both_ways(pairs.map(|[from, to]| [from, to, 1]));
    let edges = edges_of(0, nodes - 1, &roads);
    (roads, edges)
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let (two_way, _) = network(13_000);
    let one_way = two_way.iter().filter(|&&[from, to, _]| (from + 2 * to) % 5 > 0);
    let with_costs = one_way.map(|&[from, to, _]| [from, to, (from ^ to) % 9]).collect();
    for roads in [two_way, with_costs] {
        let edges = edges_of(0, 12_999, &roads);
        let tables = [1, 2, 7].map(|threads| by_hubs(&edges).threads(threads).generate().unwrap());
        assert!(tables.iter().all(|table| table.as_bytes() == tables[0].as_bytes()));
        check_rows(&roads, &tables[0], [0, 99, 5000, 12_999]);
    }
}

#[test]
fn the_leaves_of_a_star_share_one_record() {
    let roads = both_ways((1..50_000).map(|leaf| [0, leaf, 1]));
    let edges = edges_of(0, 49_999, &roads);
    let table = by_hubs(&edges).max_size(900_000).generate().unwrap();
    assert!(table.sizes().distances < 5 * 50_000, "{table:?}");
    check_rows(&roads, &table, [0, 777]);
}

#[test]
fn a_table_that_is_too_large_is_refused_before_the_searches_with_a_close_estimate() {
    let (_, edges) = network(25_000);
    let bytes = by_hubs(&edges).generate().unwrap().as_bytes().len() as u64;
    assert!(by_hubs(&edges).max_size(bytes).generate().is_ok());
    for allowed in [bytes / 100, bytes * 2 / 3] {
        let generator = by_hubs(&edges).max_size(allowed).progress(|_, _| panic!("it has begun"));
        let Err(GenerateError::TooLarge { estimate, .. }) = generator.generate() else { panic!() };
        assert!((bytes * 3 / 4..bytes * 4 / 3).contains(&estimate), "{estimate} for {bytes}");
    }
}

#[test]
fn a_table_that_free_moves_or_twins_make_small_is_not_refused() {
    let (unit_costs, _) = network(25_000);
    let often_free = unit_costs.iter().map(|&[from, to, _]| [from, to, (from + to) % 3]).collect();
    let twins = both_ways((90..4000).flat_map(|node| (0..90).map(move |other| [node, other, 1])));
    for roads in [often_free, twins] {
        let edges = edges_of(0, 24_999, &roads);
        let bytes = by_hubs(&edges).generate().unwrap().as_bytes().len() as u64;
        assert!(by_hubs(&edges).max_size(bytes).generate().is_ok());
    }
}

#[test]
fn hubs_are_refused_with_the_reason() {
    let refusal = |generator: Generator| generator.generate().unwrap_err().to_string();
    let written = Generator::new(hideseek::Rules::new("+1", 0..=99).unwrap());
    assert!(refusal(written.layout(LayoutKind::Hubs)).contains("listed moves"));
    assert!(refusal(by_hubs(&network(99).1).starts(0..=3)).contains("every start"));
    let mut random = Rng::with_seed(1);
    let tangle = Edges::from_fn(0..=199_999, |_| [0; 3].map(|_| Edge::to(random.u32(..200_000))));
    assert!(refusal(by_hubs(&tangle.unwrap())).contains(&format!("more than {}", limits::HUBS)));
}
