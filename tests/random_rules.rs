//! Random rule sets against the reference: every pair, route and count.

#![cfg(feature = "cli")]

mod common;

use common::random::{any_puzzle, band_puzzle};
use common::reference::{Graph, Puzzle};
use common::{as_cell, on_every_kernel, rules};
use fastrand::Rng;
use hideseek::{GenerateError, Generator, Layout, Table, Verifier, limits};

/// Multiplies the number of cases, for a longer run by hand.
fn cases(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("HIDESEEK_CASES").map_or(1, |factor| factor.parse().unwrap())
}

fn check_distances(puzzle: &Puzzle, table: &Table) {
    let graph = puzzle.graph();
    let mut row = vec![0; table.rules().positions()];
    for start in puzzle.min..=puzzle.max {
        let expected = graph.distances_from(start);
        for (target, expected) in (puzzle.min..).zip(&expected) {
            let found = table.distance(start, target).unwrap().map(u64::from);
            assert_eq!(found, *expected, "{puzzle:?} {start} to {target}");
        }
        let expected: Vec<u32> = expected.into_iter().map(as_cell).collect();
        for table in on_every_kernel(table) {
            table.row_into(start, &mut row).unwrap();
            assert_eq!(row, expected, "{puzzle:?} from {start} on {}", table.kernel());
        }
    }
    assert_eq!(Verifier::new(table).verify(), Ok((row.len() as u64).pow(2)), "{puzzle:?}");
}

fn generate_and_check(puzzle: &Puzzle) -> Table<'static> {
    let generated = Generator::new(rules(puzzle)).generate().unwrap();
    let table = Table::from_vec(generated.as_bytes().to_vec()).unwrap();
    assert_eq!(table.rules(), &rules(puzzle));
    check_distances(puzzle, &table);
    table
}

/// Follows the route move by move, and returns its cost.
fn walk(graph: &Graph, table: &Table, start: u32, target: u32) -> Option<u64> {
    let (mut position, mut cost) = (start, 0);
    for step in table.path(start, target).unwrap()? {
        let step = step.unwrap();
        let edge =
            graph.edges(position).iter().find(|edge| edge.name == step.by.to_string()).unwrap();
        assert_eq!(edge.to, step.position);
        (position, cost) = (edge.to, cost + edge.cost);
    }
    assert_eq!(position, target);
    Some(cost)
}

#[test]
fn band_tables_equal_the_reference() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in cases(1200) {
        let puzzle = band_puzzle(&mut Rng::with_seed(seed), 200);
        match generate_and_check(&puzzle).layout() {
            Layout::Band { folded, value_bits, .. } => seen.insert((folded, value_bits)),
            other => panic!("{puzzle:?} got {other}"),
        };
    }
    assert_eq!(seen.len(), 6, "every width occurs folded and unfolded: {seen:?}");
}

#[test]
fn dense_tables_equal_the_reference() {
    for seed in cases(500) {
        generate_and_check(&any_puzzle(&mut Rng::with_seed(seed), 150));
    }
}

#[test]
fn band_tables_of_several_jobs_pass_verify() {
    for seed in cases(40) {
        let puzzle = band_puzzle(&mut Rng::with_seed(seed), 9000);
        let table = Generator::new(rules(&puzzle)).generate().unwrap();
        // Free cycles make `verify` search for each target, so those rules get rows instead.
        if puzzle.moves.matches(":0").count() < 2 {
            assert!(Verifier::new(&table).verify().is_ok(), "{puzzle:?}");
        }
        let (graph, mut row) = (puzzle.graph(), vec![0; table.rules().positions()]);
        for start in (puzzle.min..=puzzle.max).step_by(499) {
            table.row_into(start, &mut row).unwrap();
            let expected = graph.distances_from(start).into_iter().map(as_cell);
            assert!(row.iter().copied().eq(expected), "{puzzle:?} from {start}");
        }
    }
}

#[test]
fn routes_and_counts_equal_the_reference() {
    let mut infinite = 0;
    for seed in cases(600) {
        let make = if seed % 2 == 0 { band_puzzle } else { any_puzzle };
        let puzzle = make(&mut Rng::with_seed(seed), 40);
        let (graph, table) = (puzzle.graph(), Generator::new(rules(&puzzle)).generate().unwrap());
        for start in puzzle.min..=puzzle.max {
            let expected = graph.distances_from(start).into_iter().zip(graph.counts_from(start));
            for (target, (distance, count)) in (puzzle.min..).zip(expected) {
                assert_eq!(
                    walk(&graph, &table, start, target),
                    distance,
                    "{puzzle:?} {start} {target}"
                );
                let found = table.count(start, target).unwrap();
                assert_eq!(found.to_string(), count, "{puzzle:?} {start} to {target}");
                infinite += u32::from(found.is_infinite());
            }
        }
    }
    assert!(infinite > 0);
}

#[test]
fn rules_are_refused_exactly_when_a_distance_is_too_long() {
    let mut outcomes = [0, 0];
    for seed in cases(1500) {
        let random = &mut Rng::with_seed(seed);
        let mut puzzle =
            if seed % 4 == 0 { any_puzzle(random, 60) } else { band_puzzle(random, 60) };
        let names = puzzle.moves.split(',').map(|text| text.split(':').next().unwrap());
        let priced =
            names.map(|name| format!("{name}:{}", random.u32(..=limits::COST) >> random.u8(..5)));
        puzzle.moves = priced.collect::<Vec<_>>().join(",");
        let graph = puzzle.graph();
        match Generator::new(rules(&puzzle)).generate() {
            Ok(table) => {
                check_distances(&puzzle, &table);
                outcomes[0] += 1;
            }
            Err(GenerateError::DistanceTooLong { start, target, .. }) => {
                let distance = graph.distances_from(start)[graph.index(target)];
                assert!(distance > Some(limits::DISTANCE.into()), "{puzzle:?} {start} {target}");
                outcomes[1] += 1;
            }
            Err(other) => panic!("{puzzle:?}: {other}"),
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn the_bytes_do_not_depend_on_the_thread_count() {
    let puzzles = [
        ("+1,-1,*2", 20_000),
        ("+1,-1,*2", 19_999),
        ("+1:3,-1,*2,*3:0", 9000),
        ("+2,-3,*2:4", 700),
    ];
    for (moves, max) in puzzles {
        let rules = rules(&Puzzle::new(moves, 0, max));
        let tables =
            [1, 2, 7].map(|threads| Generator::new(rules).threads(threads).generate().unwrap());
        assert!(tables.iter().all(|table| table.as_bytes() == tables[0].as_bytes()), "{moves}");
    }
}
