//! What holds for both cuts and hubs.

use std::sync::Mutex;

use fastrand::Rng;
use hideseek::{GenerateError, Generator, Layout, LayoutKind, Solver, Table, Verifier, limits};

use crate::common;
use crate::common::compare::{check_distances, check_matrices, check_next_steps, check_routes};
use crate::common::fixtures::{
    CUTS, CUTS_4, CUTS_ALONE, CUTS_ALONE_4, HUBS, HUBS_ONE_WAY, HUBS_WIDE,
};
use crate::common::format_reader::Reader;
use crate::common::random::cases;
use crate::common::reference::Graph;
use crate::common::reseal;
use crate::common::roads::{Road, both_ways, edges_of, graph_of, pillars, random_roads};

const KINDS: [LayoutKind; 2] = [LayoutKind::Cuts, LayoutKind::Hubs];

/// Whether free moves lead from some position to another and back.
fn has_free_cycle(graph: &Graph, roads: &[Road]) -> bool {
    let mut free = roads.iter().filter(|&&[from, to, cost]| cost == 0 && from != to);
    free.any(|&[from, to, _]| graph.distances_from(to)[graph.index(from)] == Some(0))
}

#[test]
fn random_graphs_equal_the_reference() {
    let mut stopped = 0;
    for seed in cases(440) {
        let random = &mut Rng::with_seed(seed);
        let nodes = random.u32(1..if seed % 5 == 0 { 420 } else { 110 });
        let min = [0, 7, limits::POSITION - 500][random.usize(..3)];
        let max = min + nodes - 1;
        let roads = random_roads(random, min, nodes, seed % 4);
        let graph = graph_of(min, max, &roads);
        let kind = if seed % 11 < 8 { LayoutKind::Cuts } else { LayoutKind::Hubs };
        let generator = Generator::listed(&edges_of(min, max, &roads)).layout(kind);
        let bytes = generator.generate().unwrap().as_bytes().to_vec();
        let table = Table::from_bytes(&bytes).unwrap();
        assert!(table.layout().to_string().starts_with(kind.name()));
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
    assert!(stopped > cases(440).end / 64, "{stopped}");
}

#[test]
fn the_size_allowed_is_kept_to_the_byte() {
    let edges = pillars(40);
    for kind in [None, Some(LayoutKind::Cuts), Some(LayoutKind::Hubs)] {
        let generator = || kind.into_iter().fold(Generator::listed(&edges), Generator::layout);
        let bytes = generator().generate().unwrap().as_bytes().len() as u64;
        assert!(generator().max_size(bytes).generate().is_ok());
        let error = generator().max_size(bytes - 1).generate().unwrap_err();
        assert!(matches!(error, GenerateError::TooLarge { within_limit: true, .. }), "{error}");
    }
}

#[test]
fn progress_rises_to_its_total_and_can_be_cancelled() {
    let edges = pillars(50);
    for (kind, fewest_reports) in KINDS.into_iter().zip([100, 50]) {
        let reports = Mutex::new(Vec::new());
        let record = |done, total| reports.lock().unwrap().push([done, total]);
        let generator = || Generator::listed(&edges).layout(kind).progress(record);
        generator().generate().unwrap();
        let all = std::mem::take(&mut *reports.lock().unwrap());
        assert!(
            all.len() > fewest_reports && all.is_sorted() && all[all.len() - 1][0] == all[0][1]
        );
        for count in [1, all.len() * 3 / 4] {
            let result =
                generator().cancel_if(|| reports.lock().unwrap().len() >= count).generate();
            assert_eq!(result.unwrap_err(), GenerateError::Cancelled);
        }
    }
}

#[test]
fn a_distance_past_the_limit_is_found_even_where_both_halves_are_within_it() {
    for (nodes, is_two_way) in [(6_u32, true), (6, false), (200, true), (200, false)] {
        for (kind, excess) in KINDS.into_iter().flat_map(|kind| [(kind, 0), (kind, 1)]) {
            let total = u64::from(limits::DISTANCE) + excess;
            let steps = u64::from(nodes - 1);
            let cost = |at: u64| (total * (at + 1) / steps - total * at / steps) as u32;
            let there = (0..steps).map(|at| [at as u32, at as u32 + 1, cost(at)]);
            let back =
                there.clone().filter(|_| is_two_way).map(|[from, to, cost]| [to, from, cost]);
            let last = steps as u32;
            let roads: Vec<Road> = there.chain(back).collect();
            let edges = edges_of(0, last, &roads);
            match Generator::listed(&edges).layout(kind).generate() {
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
fn equal_costs_that_add_up_past_the_limit_are_found() {
    for kind in KINDS {
        let generate = |last: u32| {
            let roads = both_ways((0..last).map(|node| [node, node + 1, 43_000_000]));
            Generator::listed(&edges_of(0, last, &roads)).layout(kind).generate()
        };
        assert_eq!(generate(99).unwrap().distance(99, 0), Ok(Some(4_257_000_000)));
        assert!(matches!(
            generate(100),
            Err(GenerateError::DistanceTooLong { start: 0 | 100, .. })
        ));
    }
}

/// The graph of a fixture. `cost` gets the numbers of a row.
fn graph_in(text: &str, is_two_way: bool, cost: impl Fn(&[u32]) -> u32) -> Graph {
    let road = |row: &str| {
        let numbers: Vec<u32> = row.split(',').map(|number| number.parse().unwrap()).collect();
        [numbers[0], numbers[1], cost(&numbers)]
    };
    let there = text.lines().skip(1).map(road);
    let roads = if is_two_way { both_ways(there) } else { there.collect() };
    graph_of(1, roads.iter().map(|&[from, to, _]| from.max(to)).max().unwrap(), &roads)
}

#[test]
fn the_fixtures_answer_rightly() {
    let streets = include_str!("../fixtures/streets.csv");
    let tolls = include_str!("../fixtures/tolls.csv");
    for (bytes, graph) in [
        (CUTS, graph_in(streets, false, |row| row[2])),
        (CUTS_ALONE, graph_in(streets, true, |row| row[2])),
        (CUTS_4, graph_in(streets, false, |row| row[2])),
        (CUTS_ALONE_4, graph_in(streets, true, |row| 10_000 * row[2])),
        (HUBS, graph_in(include_str!("../fixtures/friends.csv"), true, |_| 1)),
        (HUBS_ONE_WAY, graph_in(tolls, false, |row| row[2])),
        (HUBS_WIDE, graph_in(tolls, true, |row| row[3])),
    ] {
        let table = Table::from_bytes(bytes).unwrap();
        let reader = Reader::new(bytes).unwrap();
        assert!(reader.is_whole());
        assert!(matches!(
            table.layout(),
            Layout::Cuts { regions: 3.., .. } | Layout::Hubs { longest_list: 2.., .. }
        ));
        if table.has_moves() {
            check_distances(&graph, &table);
        }
        for start in table.starts() {
            for (target, expected) in table.targets().zip(graph.distances_from(start)) {
                assert_eq!(table.distance(start, target).unwrap().map(u64::from), expected);
                assert_eq!(reader.distance(start.into(), target.into()), expected);
            }
        }
    }
    let widths =
        [HUBS, HUBS_ONE_WAY, HUBS_WIDE].map(|bytes| Reader::new(bytes).unwrap().hub_widths());
    assert_eq!(widths, [[4, 1, 2], [8, 4, 4], [8, 4, 8]]);
}

#[test]
fn a_flipped_bit_in_cuts_changes_no_answer_or_fails_the_proof() {
    [CUTS, CUTS_4].into_iter().for_each(|bytes| flip_bits(bytes, 1));
}

#[test]
fn a_flipped_bit_in_hubs_changes_no_answer_or_fails_the_proof() {
    [HUBS, HUBS_ONE_WAY, HUBS_WIDE].into_iter().for_each(|bytes| flip_bits(bytes, 13));
}

/// Flips each bit before the payload and in its first 512 bytes, and one in every `step` of the rest.
fn flip_bits(original: &[u8], step: usize) {
    let answers = |table: &Table| -> Vec<_> {
        let pairs =
            table.starts().flat_map(|start| table.targets().map(move |target| (start, target)));
        let singly =
            pairs.map(|(start, target)| table.distance(start, target).unwrap().unwrap_or(u32::MAX));
        let all: Vec<u32> = table.starts().collect();
        let mut together = vec![0; 2 * all.len().pow(2)];
        let (matrix, rows) = together.split_at_mut(all.len().pow(2));
        table.matrix_into(&all, &all, matrix).unwrap();
        (1..)
            .zip(rows.chunks_mut(all.len()))
            .for_each(|(start, row)| table.row_into(start, row).unwrap());
        singly.chain(together).collect()
    };
    let expected = answers(&Table::from_bytes(original).unwrap());
    let payload = Reader::new(original).unwrap().payload() as usize;
    let mut caught = 0;
    let is_flipped = |bit: &usize| bit / 8 < payload + 512 || bit.is_multiple_of(step);
    for bit in (8 * 20..8 * (original.len() - 8)).filter(is_flipped) {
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
    assert!(caught > 1000, "{caught}");
    for length in 0..original.len() {
        assert!(Table::from_bytes_skipping_checksum(&original[..length]).is_err());
    }
}
