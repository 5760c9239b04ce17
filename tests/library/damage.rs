//! Damaged files are refused, and wrong ones are found out.

use std::ops::Range;

use hideseek::{Layout, LoadError, QueryError, Rules, Table, Verifier, VerifyError};

use crate::common;
use crate::common::fixtures::FIXTURES;
use crate::common::format_reader::Reader;
use crate::common::reference::{Edge, Graph, Puzzle};
use crate::common::reseal;

fn changed(bytes: &[u8], at: usize, value: u32) -> LoadError {
    let mut bytes = bytes.to_vec();
    bytes[at..at + 4].copy_from_slice(&value.to_le_bytes());
    reseal(&mut bytes);
    Table::from_bytes(&bytes).unwrap_err()
}

#[test]
fn a_valid_checksum_does_not_excuse_an_impossible_header() {
    // The offsets of max, layout, value bits, cells, the number of moves and a multiplier.
    let old = [(24, 1 << 24), (28, 0), (32, 0), (52, u32::MAX), (56, 33), (56, 32), (64, 0)];
    // The offsets of layout, min, side, the part's last line, the number of moves, kind and cost.
    let new = [(20, 0), (24, 9999), (40, 0), (52, 9999), (60, 33), (68, 0), (72, u32::MAX)];
    for fixture in FIXTURES {
        for (at, value) in if fixture.version == 1 { old } else { new } {
            assert!(
                matches!(changed(fixture.bytes, at, value), LoadError::Malformed { .. }),
                "{at}"
            );
        }
    }
}

#[test]
fn what_a_later_release_may_write_is_not_called_damage() {
    // The version, the layout, a 64-bit max, the kind of part and the kind of move.
    for (fixture, at) in [(0, 8), (0, 28), (4, 8), (4, 20), (4, 36), (4, 40), (4, 68)] {
        let message = changed(FIXTURES[fixture].bytes, at, 99).to_string();
        assert!(
            message.contains("made by a newer hideseek") && !message.contains("damaged"),
            "{message}"
        );
    }
}

/// The first pair that the table gets wrong, in the order of its whole lines.
fn first_wrong_pair(expected: &[Vec<Option<u64>>], table: &Table) -> Option<(u32, u32)> {
    let min = table.rules().min();
    let pairs = table.starts().flat_map(|start| table.targets().map(move |target| (start, target)));
    let is_wrong = |&(n, k): &(u32, u32)| {
        table.distance(n, k).unwrap().map(u64::from)
            != expected[(n - min) as usize][(k - min) as usize]
    };
    let by_rows = table.starts().count() < table.targets().count();
    pairs.filter(is_wrong).min_by_key(|&(n, k)| if by_rows { (n, k) } else { (k, n) })
}

#[test]
fn verify_names_the_first_wrong_pair_after_any_change_to_the_payload() {
    let free_cycles = common::table("+2:0,-2:0,+1", 0, 30);
    let fixtures = FIXTURES.map(|fixture| (fixture.bytes, fixture.graph()));
    for (original, graph) in fixtures
        .into_iter()
        .chain([(free_cycles.as_bytes(), Puzzle::new("+2:0,-2:0,+1", 0, 30).graph())])
    {
        let rules = *Table::from_bytes(original).unwrap().rules();
        let expected: Vec<_> =
            (rules.min()..=rules.max()).map(|start| graph.distances_from(start)).collect();
        let mut caught = 0;
        for at in Reader::new(original).unwrap().payload() as usize..original.len() - 8 {
            let mut bytes = original.to_vec();
            bytes[at] = bytes[at].wrapping_add(if at % 3 == 0 { 255 } else { 1 });
            reseal(&mut bytes);
            let table = Table::from_bytes(&bytes).unwrap();
            let table = table.with_kernel(hideseek::Kernel::Portable).unwrap();
            let result = Verifier::new(&table).threads(1).verify();
            let named = match result {
                Ok(_) | Err(VerifyError::WrongEntry { .. }) => None,
                Err(VerifyError::WrongDistance { start, target, .. }) => Some((start, target)),
                Err(other) => panic!("{other}"),
            };
            assert_eq!(named, first_wrong_pair(&expected, &table), "{rules} byte {at}");
            assert!(
                result.is_err() || !matches!(table.layout(), Layout::Band { by_digits: true, .. })
            );
            caught += u32::from(result.is_err());
        }
        assert!(caught > 20, "{rules}");
    }
}

#[test]
fn a_wide_table_with_a_wrong_entry_fails_its_check() {
    let mut bytes = common::table("+1,-1,*2", 0, u32::MAX - 2).as_bytes().to_vec();
    let at = Reader::new(&bytes).unwrap().payload() as usize + 500;
    bytes[at] += 1;
    reseal(&mut bytes);
    assert!(Verifier::new(&Table::from_bytes(&bytes).unwrap()).sample(1).verify().is_err());
}

/// The listed moves of the fixture: eight of 16 bytes each, and then their second order.
const MOVES: Range<usize> = 128..128 + 8 * 16;
const SECOND_ORDER: Range<usize> = MOVES.end..MOVES.end + 8 * 4;

/// The moves that the bytes hold, unless they break a rule of `docs/format.md`.
fn listed_graph(bytes: &[u8], rules: &Rules) -> Option<Graph> {
    let words = |range: Range<usize>| -> Vec<u32> {
        bytes[range].as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
    };
    let moves = words(MOVES);
    let (moves, _) = moves.as_chunks::<4>();
    let mut by_end: Vec<u32> = (0..8).collect();
    by_end.sort_by_key(|&number| moves[number as usize][1]);
    let range = rules.min()..=rules.max();
    let fits = |&[from, to, cost, _]: &[u32; 4]| {
        range.contains(&from) && range.contains(&to) && cost <= rules.highest_cost()
    };
    let is_sound = moves.iter().all(fits)
        && moves.is_sorted_by_key(|[from, ..]| from)
        && words(SECOND_ORDER) == by_end;
    let edge = |&[from, to, cost, _]: &[u32; 4]| {
        (from, Edge { name: String::new(), to, cost: cost.into() })
    };
    is_sound.then(|| Graph::listed(rules.min(), rules.max(), moves.iter().map(edge)))
}

#[test]
fn damaged_listed_moves_cause_no_panic_and_are_found_out() {
    let mut wrong_pairs = 0;
    for at in MOVES.start..SECOND_ORDER.end {
        for value in (0..10).chain([255]) {
            let mut bytes = FIXTURES[11].bytes.to_vec();
            bytes[at] = value;
            common::fuzz::table(&bytes);
            let table = Table::from_bytes_skipping_checksum(&bytes).unwrap();
            let result = Verifier::new(&table).threads(1).verify();
            let Some(graph) = listed_graph(&bytes, table.rules()) else {
                assert_eq!(result, Err(VerifyError::DamagedMoves), "byte {at} as {value}");
                continue;
            };
            // The moves are still some graph, and the distances are right only if they are its own.
            let expected: Vec<_> =
                table.starts().map(|start| graph.distances_from(start)).collect();
            let named = match result {
                Ok(_) => None,
                Err(VerifyError::WrongDistance { start, target, .. }) => Some((start, target)),
                Err(other) => panic!("byte {at} as {value}: {other}"),
            };
            assert_eq!(named, first_wrong_pair(&expected, &table), "byte {at} as {value}");
            wrong_pairs += u32::from(named.is_some());
        }
    }
    assert!(wrong_pairs > 20, "{wrong_pairs}");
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
