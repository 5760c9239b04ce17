//! Damaged files are refused, and wrong ones are found out.

#![cfg(feature = "cli")]

mod common;

use common::fixtures::FIXTURES;
use common::reference::Puzzle;
use common::reseal;
use hideseek::{LoadError, QueryError, Table, Verifier, VerifyError};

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

#[test]
fn a_valid_checksum_does_not_excuse_an_impossible_header() {
    // The offsets of max, layout, value bits, cells, the number of moves and a multiplier.
    for (at, value) in
        [(24, 1 << 24), (28, 4), (32, 0), (52, u32::MAX), (56, 33), (56, 32), (64, 0)]
    {
        for fixture in FIXTURES {
            let mut bytes = fixture.bytes.to_vec();
            bytes[at..at + 4].copy_from_slice(&value.to_le_bytes());
            reseal(&mut bytes);
            assert!(matches!(Table::from_bytes(&bytes), Err(LoadError::Malformed { .. })), "{at}");
        }
    }
}

/// Every pair that the table gets wrong, lowest target first.
fn wrong_pairs(puzzle: &Puzzle, table: &Table) -> Vec<(u32, u32)> {
    let (graph, mut wrong) = (puzzle.graph(), Vec::new());
    for start in puzzle.min..=puzzle.max {
        for (target, expected) in (puzzle.min..).zip(graph.distances_from(start)) {
            if table.distance(start, target).unwrap().map(u64::from) != expected {
                wrong.push((target, start));
            }
        }
    }
    wrong.sort();
    wrong
}

#[test]
fn verify_names_the_first_wrong_pair_after_any_change_to_a_cell() {
    let free_cycles = common::table("+2:0,-2:0,+1", 0, 30);
    let fixtures = FIXTURES
        .map(|fixture| (fixture.bytes, Puzzle::new(fixture.moves, fixture.min, fixture.max)));
    for (original, puzzle) in
        fixtures.into_iter().chain([(free_cycles.as_bytes(), Puzzle::new("+2:0,-2:0,+1", 0, 30))])
    {
        let mut caught = 0;
        for at in 128..original.len() - 8 {
            let mut bytes = original.to_vec();
            bytes[at] = bytes[at].wrapping_add(if at % 3 == 0 { 255 } else { 1 });
            reseal(&mut bytes);
            let table = Table::from_bytes(&bytes).unwrap();
            let table = table.with_kernel(hideseek::Kernel::Portable).unwrap();
            let named = match Verifier::new(&table).threads(1).verify() {
                Ok(_) => None,
                Err(VerifyError::WrongDistance { start, target, .. }) => Some((target, start)),
                Err(other) => panic!("{other}"),
            };
            assert_eq!(
                named,
                wrong_pairs(&puzzle, &table).first().copied(),
                "{puzzle:?} byte {at}"
            );
            caught += u32::from(named.is_some());
        }
        assert!(caught > 20, "{puzzle:?}");
    }
}

#[test]
fn routes_over_nonsense_end_in_an_error() {
    let mut bytes = FIXTURES[3].bytes.to_vec();
    bytes[128..].fill(0x11);
    let table = Table::from_bytes_skipping_checksum(&bytes).unwrap();
    let last = table.path(5, 17).unwrap().unwrap().last().unwrap();
    assert!(matches!(last, Err(QueryError::Inconsistent { target: 17, .. })));
    assert!(matches!(table.count(5, 17), Err(QueryError::Inconsistent { .. })));
}
