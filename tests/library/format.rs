//! The file format: its description is enough to read it.

use hideseek::{Generator, LayoutKind, Table};

use crate::common::fixtures::FIXTURES;
use crate::common::format_reader::Reader;
use crate::common::random::{any_puzzle, band_puzzle};
use crate::common::reference::{Graph, Puzzle};
use crate::common::rules;

fn check_with_the_independent_reader(graph: &Graph, table: &Table) {
    let reader = Reader::new(table.as_bytes()).unwrap();
    assert!(reader.is_whole(), "{table:?}");
    for start in table.starts().step_by(1 + table.rules().max() as usize / 20_000 * 9000) {
        let distances = graph.distances_from(start);
        for target in table.targets().step_by(1 + table.rules().max() as usize / 20_000) {
            let found = reader.distance(start.into(), target.into());
            assert_eq!(found, distances[graph.index(target)], "{table:?} {start} {target}");
        }
    }
}

#[test]
fn the_description_is_enough_to_read_any_table() {
    check_with_the_independent_reader(
        &Puzzle::new("+1,-1,*2", 0, 100_000).graph(),
        hideseek::classic(),
    );
    for fixture in FIXTURES {
        check_with_the_independent_reader(
            &fixture.graph(),
            &Table::from_bytes(fixture.bytes).unwrap(),
        );
    }
    for seed in 0..400 {
        let make = if seed % 4 == 0 { any_puzzle } else { band_puzzle };
        let puzzle = make(&mut fastrand::Rng::with_seed(seed), 80);
        let generator = Generator::new(rules(&puzzle));
        let generator = if seed % 8 < 2 { generator.layout(LayoutKind::Tiles) } else { generator };
        let generator = if seed % 3 == 0 {
            generator.targets(puzzle.min.midpoint(puzzle.max)..=puzzle.max)
        } else {
            generator
        };
        check_with_the_independent_reader(&puzzle.graph(), &generator.generate().unwrap());
    }
    let edges = Reader::new(FIXTURES[11].bytes).unwrap().edges();
    assert_eq!(
        (edges.len(), edges[1], edges[2], edges[5]),
        (8, (1, 2, 4, "bridge"), (2, 3, 0, ""), (5, 9, 2, "계단"))
    );
}
