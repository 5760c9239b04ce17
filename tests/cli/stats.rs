//! `stats` against the reference.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::sandbox::Sandbox;
use crate::common::random::{any_puzzle, band_puzzle};

#[test]
fn stats_equal_the_reference_on_random_rules_and_windows() {
    let sandbox = Sandbox::new();
    for seed in 0..120 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let puzzle = if seed % 2 == 0 { band_puzzle(random, 700) } else { any_puzzle(random, 300) };
        let (graph, min, max) = (puzzle.graph(), puzzle.min, puzzle.max);
        let [first, last] =
            if seed % 3 == 0 { [random.u32(min..=max), random.u32(min..=max)] } else { [min, max] };
        let (mut histogram, mut longest, mut pairs) = (BTreeMap::<u64, u64>::new(), None, 0);
        for (n, distances) in (first..=max).map(|n| (n, graph.distances_from(n))) {
            for (k, distance) in (min..=last).zip(distances) {
                distance.inspect(|&distance| *histogram.entry(distance).or_default() += 1);
                (longest, pairs) =
                    (longest.max(distance.map(|distance| (distance, Reverse([n, k])))), pairs + 1);
            }
        }
        let (reachable, sum): (u64, u64) =
            (histogram.values().sum(), histogram.iter().map(|(d, pairs)| d * pairs).sum());
        let flags = format!(
            "--moves {} --min {min} --max {max} --starts {first}..{max} --targets {min}..{last}",
            puzzle.moves
        );
        let mut found: Value =
            serde_json::from_str(&sandbox.run(&format!("stats {flags} --format json")).success())
                .unwrap();
        let mean = found.as_object_mut().unwrap().remove("mean").unwrap().as_f64();
        assert!(mean.map_or(reachable == 0, |mean| (mean * reachable as f64 - sum as f64).abs()
            <= 1e-9 * sum as f64));
        let expected = json!({
            "pairs": pairs, "unreachable": pairs - reachable, "sum": sum, "histogram": Vec::from_iter(histogram),
            "longest": longest.map(|found| found.0), "longest_pair": longest.map(|found| found.1.0),
        });
        assert_eq!(found, expected, "{flags}");
    }
}

#[test]
fn text_has_a_bar_chart() {
    let text = Sandbox::new().run("stats --moves +1 --max 2").success();
    let bar = |length: usize| format!("{:40}", "#".repeat(length));
    let chart = format!("0  {}  3\n1  {}  2\n2  {}  1\n", bar(40), bar(27), bar(14));
    assert_eq!(
        text,
        format!(
            "pairs:        9\nunreachable:  3\nlongest:      2, from 0 to 2\nmean:         0.667\n\n{chart}"
        )
    );
}

#[test]
fn runs_of_long_distances_add_up_with_single_ones() {
    let flags = "--moves +1 --max 3000000 --starts 0..299 --targets 1048000..1050000";
    let found: Value = serde_json::from_str(
        &Sandbox::new().run(&format!("stats {flags} --format json")).success(),
    )
    .unwrap();
    let mut histogram = BTreeMap::<u64, u64>::new();
    for start in 0..300 {
        (1_048_000..=1_050_000)
            .for_each(|target| *histogram.entry(target - start).or_default() += 1);
    }
    assert_eq!(found["histogram"], json!(Vec::from_iter(histogram)));
    assert_eq!(found["longest_pair"], json!([0, 1_050_000]));
}
