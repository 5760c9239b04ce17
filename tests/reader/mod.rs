//! The reader alone. These tests need no feature, so they also run on the `no_std` crate.

use hideseek::{Kernel, Layout, LoadError, QueryError, Rules, Table, classic};

use crate::common::fixtures::FIXTURES;
use crate::common::reference::{Graph, Puzzle};

fn check_row(table: &Table, graph: &Graph, start: u32) {
    let distances = graph.distances_from(start);
    let expected: Vec<_> =
        table.targets().map(|k| distances[graph.index(k)].map(|d| d as u32)).collect();
    assert!(
        table.targets().map(|k| table.distance(start, k).unwrap()).eq(expected.iter().copied()),
        "{table:?}"
    );
    for table in Kernel::ALL.iter().filter_map(|&kernel| table.with_kernel(kernel)) {
        let mut row = vec![0; expected.len()];
        table.row_into(start, &mut row).unwrap();
        assert!(
            row.into_iter().eq(expected.iter().map(|d| d.unwrap_or(u32::MAX))),
            "{table:?} {start} {}",
            table.kernel()
        );
    }
}

#[test]
fn files_of_every_version_open_and_answer_rightly() {
    let mut layouts = std::collections::BTreeSet::new();
    for fixture in FIXTURES {
        let (table, graph) = (Table::from_bytes(fixture.bytes).unwrap(), fixture.graph());
        assert_eq!(table.format_version(), fixture.version);
        if !fixture.moves.is_empty() {
            assert_eq!(Ok(*table.rules()), Rules::new(fixture.moves, fixture.min..=fixture.max));
        }
        table.starts().for_each(|start| check_row(&table, &graph, start));
        layouts
            .insert((fixture.version, fixture.bytes[if fixture.version == 1 { 28 } else { 20 }]));
    }
    assert_eq!(
        layouts.len(),
        3 + 5 + 1,
        "a layout of written moves lacks its fixture: {layouts:?}"
    );
}

#[test]
fn the_embedded_table_is_tiny_and_right() {
    assert!(matches!(classic().layout(), Layout::Band { by_digits: true, .. }));
    assert!(classic().as_bytes().len() <= 2 << 10);
    let graph = Puzzle::new("+1,-1,*2", 0, 100_000).graph();
    [0, 1, 3, 777, 50_001, 100_000]
        .into_iter()
        .for_each(|start| check_row(classic(), &graph, start));
}

#[test]
fn a_pair_outside_a_part_is_an_error_that_names_the_part() {
    static PART: &Table = hideseek::include_table!("../fixtures/v2-dense-starts.hst");
    let error = PART.distances_into(&[5, 10], &[40, 1], &mut [0; 2]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "start 10 at index 1 is outside the table's part, the starts 5..=9"
    );
    assert!(matches!(PART.distance(41, 1), Err(QueryError::OutOfRange { .. })));
    assert_eq!(PART.column_into(7, &mut [0; 5]), Ok(()));
}

#[test]
fn an_embedded_table_has_its_labels_and_its_gaps() {
    static ROADS: &Table = hideseek::include_table!("../fixtures/v3-labels.hst");
    static GAPS: &Table = hideseek::include_table!("../fixtures/v3-gaps.hst");
    assert_eq!((ROADS.position_of("제주"), ROADS.position_of("Paris")), (Some(3), None));
    assert_eq!((ROADS.label_of(0), ROADS.distance(0, 3)), (Some("Seoul"), Ok(Some(625))));
    let mut out = [0; 3];
    GAPS.distances_into(&[5, 6, 6], &[1_600_001, 6, 5], &mut out).unwrap();
    assert_eq!(out, [4, 0, hideseek::UNREACHABLE]);
}

#[test]
fn every_flipped_bit_is_refused() {
    for fixture in FIXTURES {
        for bit in 0..fixture.bytes.len() * 8 {
            let mut bytes = fixture.bytes.to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            let error = Table::from_bytes(&bytes).unwrap_err();
            assert!(bit < 20 * 8 || error == LoadError::Checksum, "{error}");
        }
    }
}

#[test]
fn every_truncation_and_extension_is_refused_even_without_the_checksum() {
    for fixture in FIXTURES {
        let longer = [fixture.bytes, &[0; 70]].concat();
        for length in (0..longer.len()).filter(|&length| length != fixture.bytes.len()) {
            let error = Table::from_bytes(&longer[..length]).unwrap_err();
            assert_eq!(Table::from_bytes_skipping_checksum(&longer[..length]).unwrap_err(), error);
            match error {
                LoadError::Empty => assert_eq!(length, 0),
                LoadError::Truncated { .. } => assert!(length < fixture.bytes.len()),
                LoadError::Extended { .. } => assert!(length > fixture.bytes.len()),
                other => panic!("{other}"),
            }
        }
    }
}
