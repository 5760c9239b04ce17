//! Random rule sets against the reference: every pair, route and count.

use fastrand::Rng;
use hideseek::{GenerateError, Generator, Layout, LayoutKind, Solver, Table, Verifier, limits};

use crate::common::compare::{check_distances, check_routes};
use crate::common::random::{DigitRules, any_part, any_puzzle, band_puzzle, cases};
use crate::common::reference::Puzzle;
use crate::common::{as_cell, rules};

fn generate_and_check(puzzle: &Puzzle) -> Table<'static> {
    let generated = Generator::new(rules(puzzle)).generate().unwrap();
    let table = Table::from_vec(generated.as_bytes().to_vec()).unwrap();
    assert_eq!(table.rules(), &rules(puzzle));
    check_distances(&puzzle.graph(), &table);
    table
}

fn either_puzzle(seed: u64, widest: u32) -> (Puzzle, Rng) {
    let mut random = Rng::with_seed(seed);
    let make = if seed.is_multiple_of(2) { band_puzzle } else { any_puzzle };
    (make(&mut random, widest), random)
}

#[test]
fn tiles_and_parts_equal_the_reference() {
    for seed in cases(1000) {
        let (puzzle, mut random) = either_puzzle(seed, if seed % 50 < 2 { 1200 } else { 150 });
        let generator =
            any_part(Generator::new(rules(&puzzle)), puzzle.min..=puzzle.max, &mut random);
        let table = if seed % 8 < 6 { generator.layout(LayoutKind::Tiles) } else { generator }
            .generate()
            .unwrap();
        assert!(seed % 8 >= 6 || matches!(table.layout(), Layout::Tiles { .. }));
        check_distances(&puzzle.graph(), &Table::from_bytes(table.as_bytes()).unwrap());
    }
}

#[test]
fn digits_serve_every_base_cost_and_top_within_their_condition() {
    for seed in cases(700) {
        let random = &mut Rng::with_seed(seed);
        let (min, max) = (random.u32(..2), random.u32(40..300));
        let puzzle = Puzzle::new(&DigitRules::new(random, 70_000).moves(), min, max);
        assert!(
            matches!(generate_and_check(&puzzle).layout(), Layout::Band { by_digits: true, .. }),
            "{puzzle:?}"
        );
    }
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
    let mut dense = 0;
    for seed in cases(500) {
        let table = generate_and_check(&any_puzzle(&mut Rng::with_seed(seed), 150));
        dense += u64::from(matches!(table.layout(), Layout::Dense { .. }));
    }
    assert!(dense > cases(500).end / 2, "only {dense} tables were dense");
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
fn routes_and_counts_equal_the_reference_in_a_table_a_part_and_a_search() {
    let mut infinite = 0;
    for seed in cases(600) {
        let (puzzle, mut random) = either_puzzle(seed, if seed % 20 == 0 { 120 } else { 30 });
        let (rules, graph) = (rules(&puzzle), puzzle.graph());
        let table = Generator::new(rules).generate().unwrap();
        let part = any_part(Generator::new(rules), puzzle.min..=puzzle.max, &mut random)
            .generate()
            .unwrap();
        infinite += check_routes(
            &graph,
            &[Solver::from(&table), Solver::from(&part), Solver::searching(&rules).unwrap()],
        );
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
                check_distances(&graph, &table);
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
    assert!(outcomes.iter().all(|&count| count > cases(100).end), "{outcomes:?}");
}

#[test]
fn the_bytes_do_not_depend_on_the_thread_count() {
    let puzzles = [
        ("+1,-1,*2", 20_000),
        ("+1,-1,*2", 19_999),
        ("+1:3,-1,*2,*3:0", 9000),
        ("+2,-3,*2:4", 700),
        ("+1,-1,*3,-10", 5000),
        ("+1:40,-3:19,*7:300", 3000),
    ];
    for (moves, max) in puzzles {
        let rules = rules(&Puzzle::new(moves, 0, max));
        let tables =
            [1, 2, 7].map(|threads| Generator::new(rules).threads(threads).generate().unwrap());
        assert!(tables.iter().all(|table| table.as_bytes() == tables[0].as_bytes()), "{moves}");
    }
}
