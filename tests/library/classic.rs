//! The embedded table, the ways to open a file, and the kernels.

use std::collections::VecDeque;
use std::io::Write;

use hideseek::{Kernel, QueryError, Table, classic};

use crate::common::{on_every_kernel, table};

fn plain_bfs(start: usize) -> Vec<u32> {
    let mut distances = vec![u32::MAX; 100_001];
    distances[start] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(x) = queue.pop_front() {
        for next in [x.wrapping_sub(1), x + 1, 2 * x] {
            if next <= 100_000 && distances[next] == u32::MAX {
                distances[next] = distances[x] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}

#[test]
fn whole_rows_equal_plain_bfs_however_the_table_is_opened() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("classic.hst");
    table("+1,-1,*2", 0, 100_000).save(&path).unwrap();
    #[allow(unsafe_code)]
    // SAFETY: the file is this test's own.
    let mapped = unsafe { Table::map(&path) }.unwrap();
    let read = Table::read(&path).unwrap();
    let shifted = [&[0], classic().as_bytes()].concat();
    let unaligned = Table::from_bytes(&shifted[1..]).unwrap();
    assert!(mapped.as_bytes() == classic().as_bytes());

    let mut row = vec![0; 100_001];
    for start in
        [0, 1, 2, 3, 5, 127, 128, 15_964, 33_333, 49_999, 50_000, 50_001, 65_536, 99_999, 100_000]
    {
        let expected = plain_bfs(start as usize);
        for table in [classic(), &mapped, &read, &unaligned] {
            assert!(
                (0..).zip(&expected).all(|(k, &d)| table.distance(start, k) == Ok(Some(d))),
                "{start}"
            );
            for table in on_every_kernel(table) {
                table.row_into(start, &mut row).unwrap();
                assert!(row == expected, "{start} on {}", table.kernel());
            }
        }
    }
}

#[test]
fn the_table_is_small_and_can_be_shared() {
    let (shared, owned) = (classic(), Table::from_vec(classic().as_bytes().to_vec()).unwrap());
    let sizes = std::thread::spawn(move || [shared, &owned].map(|table| table.as_bytes().len()));
    assert!(sizes.join().unwrap().iter().all(|&size| size <= 8 << 10));
}

#[test]
fn every_kernel_equals_the_portable_one_around_the_vector_width() {
    for kernel in Kernel::ALL {
        let verdict = if kernel.is_supported() { "TESTED" } else { "NOT TESTED" };
        // Not `eprintln!`, which the test runner hides.
        writeln!(std::io::stderr(), "{verdict}: the {kernel} kernel").unwrap();
    }
    let rules = [
        "+1,-1,*2",
        "+1:2,-1,*2:0",
        "+1,*2,*3:900",
        "-1,+1:70000,/7",
        "+1,-1,*2,*3,*5",
        "+1:700,-1:1001,*2",
        "-1:3,+1:5,/2",
        "+1,-1,*3",
        "+13,-7",
    ];
    let mut random = fastrand::Rng::with_seed(2);
    for table in rules.map(|moves| table(moves, 0, 20_000)) {
        let portable = table.with_kernel(Kernel::Portable).unwrap();
        for length in (0..70).chain([127, 128, 129, 5000]) {
            let mut positions =
                || (0..length + 3).map(|_| random.u32(..=20_000) >> random.u8(..8)).collect();
            let (starts, targets): (Vec<u32>, Vec<u32>) = (positions(), positions());
            for offset in 0..3 {
                let answer = |table: &Table| {
                    let (mut out, part) = (vec![7; length + 3], offset..offset + length);
                    table
                        .distances_into(
                            &starts[part.clone()],
                            &targets[part.clone()],
                            &mut out[part],
                        )
                        .unwrap();
                    out
                };
                for table in on_every_kernel(&table) {
                    assert_eq!(
                        answer(&table),
                        answer(&portable),
                        "{table:?} on {}",
                        table.kernel()
                    );
                }
            }
        }
    }
}

#[test]
fn the_highest_positions_are_exact_in_every_kernel() {
    let max = (1 << 24) - 1;
    for multiplier in [2, 3] {
        // The range leaves room for one multiplication, so the answers are plain arithmetic.
        let min = max / multiplier - 9000;
        let table = table(&format!("+1,*{multiplier}"), min, max);
        let targets: Vec<u32> = (max - 999..=max).collect();
        for start in [min, max / multiplier - 200, max / multiplier, max / multiplier + 1] {
            let by_hand = |&k: &u32| match (k / multiplier).checked_sub(start) {
                Some(steps) => steps + 1 + k % multiplier,
                None => k - start,
            };
            let mut out = vec![0; targets.len()];
            for table in on_every_kernel(&table) {
                table.distances_into(&vec![start; out.len()], &targets, &mut out).unwrap();
                assert_eq!(out, targets.iter().map(by_hand).collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn a_batch_names_its_first_bad_index_in_every_kernel() {
    for table in [table("+1,-1,*2", 0, 99), table("+1,*3", 10, 99), table("+2,-1", 10, 99)] {
        let below = table.rules().min().wrapping_sub(1);
        for table in on_every_kernel(&table) {
            for (bad, value) in
                (0..37).zip([100, u32::MAX, 1 << 31, 1 << 24, below].into_iter().cycle())
            {
                let (good, mut other, mut out) = ([50; 37], [50; 37], [9; 37]);
                (other[36], other[bad]) = (100, value);
                for (starts, targets, expected) in [(&good, &other, true), (&other, &good, false)] {
                    let Err(QueryError::OutOfRange { position, is_target, index, .. }) =
                        table.distances_into(starts, targets, &mut out)
                    else {
                        panic!("{value} at {bad} passed");
                    };
                    assert_eq!((position, is_target, index), (value, expected, Some(bad)));
                    assert_eq!(out[..bad], [0; 37][..bad]);
                }
            }
        }
    }
}

#[test]
fn a_long_batch_and_a_single_lookup_refuse_what_lies_just_outside() {
    for (min, max) in [(0, 99), (1, 100), (1, 99)] {
        let table = table("+1,-1,*2", min, max);
        for value in [min.wrapping_sub(1), max + 1, 1 << 17, 1 << 31] {
            assert!(table.distance(value, 50).is_err() && table.distance(50, value).is_err());
            for (table, bad) in on_every_kernel(&table).zip([0, 77, 300].into_iter().cycle()) {
                let (good, mut other, mut out) = ([50; 320], [50; 320], [9; 320]);
                other[bad] = value;
                for (starts, targets) in [(&good, &other), (&other, &good)] {
                    let error = table.distances_into(starts, targets, &mut out).unwrap_err();
                    assert!(
                        matches!(error, QueryError::OutOfRange { index, .. } if index == Some(bad))
                    );
                    assert_eq!(out[..bad], [0; 320][..bad]);
                }
            }
        }
    }
}

#[test]
fn bad_questions_get_errors() {
    let message = |result: Result<(), QueryError>| result.unwrap_err().to_string();
    let table = classic();
    assert_eq!(
        message(table.distance(100_001, 0).map(drop)),
        "start 100001 is outside the range 0..=100000"
    );
    assert!(
        message(table.distances_into(&[1, 2], &[1], &mut [0; 2]))
            .contains("`targets` has length 1")
    );
    assert!(message(table.distances_into(&[1], &[1], &mut [])).contains("`out` has length 0"));
    assert!(message(table.row_into(5, &mut [0; 9])).contains("should have length 100001"));
    assert!(message(table.column_into(100_001, &mut [])).starts_with("target 100001 is outside"));
    assert!(table.path(0, 100_001).is_err() && table.count(100_001, 0).is_err());
}
