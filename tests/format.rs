//! The file format: old files keep opening, and its description is enough to read it.

#![cfg(feature = "cli")]

mod common;

use common::fixtures::FIXTURES;
use common::format_reader::Reader;
use common::random::{any_puzzle, band_puzzle};
use common::reference::Puzzle;
use common::{as_cell, on_every_kernel, rules};
use hideseek::{Generator, Table};

#[test]
fn version_1_files_open_and_answer_rightly() {
    for fixture in FIXTURES {
        let puzzle = Puzzle::new(fixture.moves, fixture.min, fixture.max);
        let (table, graph) = (Table::from_bytes(fixture.bytes).unwrap(), puzzle.graph());
        assert_eq!((table.rules(), table.format_version()), (&rules(&puzzle), 1));
        let mut row = vec![0; table.rules().positions()];
        for start in puzzle.min..=puzzle.max {
            for table in on_every_kernel(&table) {
                table.row_into(start, &mut row).unwrap();
                assert!(
                    row.iter().copied().eq(graph.distances_from(start).into_iter().map(as_cell))
                );
            }
        }
    }
}

fn check_with_the_independent_reader(puzzle: &Puzzle, bytes: &[u8]) {
    let (reader, graph) = (Reader(bytes), puzzle.graph());
    assert!(reader.is_whole(), "{puzzle:?}");
    for start in (puzzle.min..=puzzle.max).step_by(1 + puzzle.max as usize / 20_000 * 5000) {
        for (target, expected) in (puzzle.min..).zip(graph.distances_from(start)) {
            assert_eq!(
                reader.distance(start.into(), target.into()),
                expected,
                "{puzzle:?} {start} {target}"
            );
        }
    }
}

#[test]
fn the_description_is_enough_to_read_any_table() {
    check_with_the_independent_reader(
        &Puzzle::new("+1,-1,*2", 0, 100_000),
        hideseek::classic().as_bytes(),
    );
    for fixture in FIXTURES {
        check_with_the_independent_reader(
            &Puzzle::new(fixture.moves, fixture.min, fixture.max),
            fixture.bytes,
        );
    }
    for seed in 0..400 {
        let make = if seed % 4 == 0 { any_puzzle } else { band_puzzle };
        let puzzle = make(&mut fastrand::Rng::with_seed(seed), 100);
        check_with_the_independent_reader(
            &puzzle,
            Generator::new(rules(&puzzle)).generate().unwrap().as_bytes(),
        );
    }
}
