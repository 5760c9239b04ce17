//! Ranges too wide for a search of every position, against a recursion.

use std::collections::HashMap;

use fastrand::Rng;
use hideseek::{GenerateError, Generator, QueryError, Rules, Solver, Verifier, limits};

use crate::common::random::{DigitRules, cases};
use crate::common::{as_cell, on_every_kernel, table};

/// Walk to `k`, or to a multiple of the base next to it.
fn recursion(
    rules: &DigitRules,
    max: u64,
    n: u64,
    k: u64,
    known: &mut HashMap<u64, Option<u64>>,
) -> Option<u64> {
    let walk = |from: u64, to: u64| match from.abs_diff(to) {
        0 => Some(0),
        steps => Some(steps * if from < to { rules.up? } else { rules.down? }),
    };
    if let Some(&distance) = known.get(&k) {
        return distance;
    }
    let mut best = walk(n, k);
    for before in [k / rules.base, k / rules.base + 1] {
        if before >= 1 && before < k && before * rules.base <= max {
            let rest = recursion(rules, max, n, before, known).zip(walk(before * rules.base, k));
            best = best.into_iter().chain(rest.map(|(a, b)| a + b + rules.multiply)).min();
        }
    }
    known.insert(k, best);
    best
}

fn check_against_the_recursion(rules: &DigitRules, max: u32, random: &mut Rng) {
    let table = table(&rules.moves(), 0, max);
    assert!(table.as_bytes().len() <= 33 << 10);
    let powers = (0..33).filter_map(|power| u32::try_from(rules.base.checked_pow(power)?).ok());
    let marks = powers
        .flat_map(|power| [power, max / power])
        .flat_map(|mark| [mark.saturating_sub(1), mark, mark.saturating_add(1)]);
    let ends: Vec<u32> = marks
        .chain(max - 17..=max)
        .chain((0..30).map(|shift| random.u32(..=max) >> shift))
        .filter(|&end| end <= max)
        .collect();
    let (starts, targets): (Vec<u32>, Vec<u32>) =
        ends.iter().flat_map(|&n| ends.iter().map(move |&k| (n, k))).unzip();
    let expected = starts.iter().zip(&targets).map(|(&n, &k)| {
        let (n, k) = if rules.reversed { (k, n) } else { (n, k) };
        as_cell(recursion(rules, max.into(), n.into(), k.into(), &mut HashMap::new()))
    });
    let (expected, mut out): (Vec<u32>, _) = (expected.collect(), vec![0; starts.len()]);
    for table in on_every_kernel(&table) {
        table.distances_into(&starts, &targets, &mut out).unwrap();
        assert!(out == expected, "{table:?} on {}", table.kernel());
    }
    for ((&n, &k), &expected) in starts.iter().zip(&targets).zip(&expected) {
        assert_eq!(
            table.distance(n, k).unwrap().unwrap_or(u32::MAX),
            expected,
            "{table:?} {n} to {k}"
        );
    }
    let search = Solver::searching(table.rules()).unwrap();
    for index in (0..starts.len()).step_by(37) {
        assert_eq!(
            search.distance(starts[index], targets[index]).unwrap().unwrap_or(u32::MAX),
            expected[index]
        );
    }
    assert_eq!(Verifier::new(&table).sample(20_000).verify(), Ok(20_000));
}

#[test]
fn wide_tables_equal_the_recursion_around_each_power_and_the_top() {
    for seed in cases(14) {
        let random = &mut Rng::with_seed(seed);
        let (rules, max) = match seed {
            0 | 1 => (
                DigitRules { base: 2, up: Some(1), down: Some(1), multiply: seed, reversed: false },
                limits::POSITION - seed as u32,
            ),
            2..8 => (DigitRules::new(random, 1), random.u32(1 << 31..4_290_000_000)),
            _ => (DigitRules::new(random, 100), random.u32(1 << 24..1 << 25)),
        };
        check_against_the_recursion(&rules, max, random);
    }
}

/// These lie on both sides of where a lookup needs middle runs, or its costs pass a byte.
#[test]
fn unit_steps_equal_the_recursion_on_each_side_of_two_bytes_of_digits() {
    let random = &mut Rng::with_seed(17);
    for max in [131_070, 131_071, 131_072, 262_145] {
        for (multiply, reversed) in [(1, false), (0, false), (1, true)] {
            let rules = DigitRules { base: 2, up: Some(1), down: Some(1), multiply, reversed };
            check_against_the_recursion(&rules, max, random);
        }
    }
}

#[test]
fn large_bases_and_dear_steps_equal_the_recursion() {
    let random = &mut Rng::with_seed(0);
    for (base, up, down, max) in [
        (2, Some(10), Some(11), 100_000),
        (2, Some(14), Some(15), 100_000),
        (2, Some(3000), Some(5000), 100_000),
        (4, None, Some(1), (1 << 20) - 1),
        (10, Some(1), Some(2), 1_000_000),
        (32, Some(1), Some(1), (1 << 20) - 1),
        (33, Some(1), Some(1), 100_000),
        (64, Some(1), None, 4095),
        (65, Some(1), None, 4224),
        (129, Some(0), Some(1), 100_000),
        (1024, Some(1), Some(1), 100_000),
    ] {
        let multiply = up.unwrap_or(1);
        let rules = DigitRules { base, up, down, multiply, reversed: base % 3 == 1 };
        check_against_the_recursion(&rules, max, random);
    }
}

#[test]
fn long_walks_are_counted_at_once_and_never_held() {
    let table = table("+1,-1,*2", 0, limits::POSITION);
    assert_eq!(table.count(1_500_000_000, 4_000_000_000).unwrap().to_u64(), Some(1));
    assert_eq!(
        table.path(4_000_000_000, 0).unwrap().unwrap().nth(2).unwrap().unwrap().position,
        3_999_999_997
    );
    assert!(matches!(
        table.path(4_000_000_000, 0).unwrap().unwrap().positions(),
        Err(QueryError::TooManyPositions { .. })
    ));
}

#[test]
fn steps_alone_have_a_wide_table_and_dear_ones_are_refused() {
    assert_eq!(
        table("+1", 7, limits::POSITION).distance(7, limits::POSITION),
        Ok(Some(limits::POSITION - 7))
    );
    let generate =
        |moves| Generator::new(Rules::new(moves, 0..=limits::POSITION).unwrap()).generate();
    assert!(matches!(generate("+1,-1:2,*2"), Err(GenerateError::DistanceTooLong { .. })));
    assert!(matches!(generate("+1:3,*2"), Err(GenerateError::DistanceTooLong { .. })));
    assert!(matches!(generate("+1,*2,*3"), Err(GenerateError::TooWide { .. })));
}
