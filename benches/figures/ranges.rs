//! Single lookups under the classic moves on other ranges and in a header, beside the built-in table.

use hideseek::{Generator, Rules, classic, limits};

use crate::header::{PAIRS, export_and_compile, seconds_in_header};
use crate::measure::{best, seconds};
use crate::peers::{MAX, Pairs, Spread};
use crate::report::{self, Chart};

const RANGES: [(u32, u32); 4] = [(0, MAX), (1, MAX), (0, 1_000_000_000), (0, limits::POSITION)];
// The rivals are the built-in table, the header, and then a table for each range.
const BUILT_IN: usize = 0;
const HEADER: usize = 1;
const FIRST_RANGE: usize = 2;

pub fn beside_the_built_in_table(_: &mut Chart) {
    export_and_compile("");
    let [uniform, far] = [Spread::Uniform, Spread::Far].map(nanoseconds);
    report::heading(&[
        "Classic moves, single",
        "uniform, ns",
        "far, ns",
        "times as long as the built-in table: uniform",
        "far",
    ]);
    let ranges = RANGES.map(|(min, max)| format!("A table on {min}..={max}"));
    let names =
        ["The built-in table".into(), "Its exported header".into()].into_iter().chain(ranges);
    for ((name, own_uniform), own_far) in names.zip(&uniform).zip(&far) {
        let ratios = [own_uniform / uniform[BUILT_IN], own_far / far[BUILT_IN]];
        report::numbers(&name, [*own_uniform, *own_far, ratios[0], ratios[1]]);
    }
}

fn nanoseconds(spread: Spread) -> Vec<f64> {
    let others = RANGES.map(|(min, max)| {
        let table = Generator::new(Rules::new("+1,-1,*2", min..=max).unwrap()).generate().unwrap();
        let pairs = Pairs::new(spread, PAIRS, max).at_least(min);
        let mut expected = vec![0; PAIRS];
        pairs.look_up(&table, &mut expected);
        (table, pairs, expected)
    });
    let mut out = vec![0; PAIRS];
    let times = best(15, FIRST_RANGE + others.len(), |rival| {
        // The first range is that of the built-in table and the header.
        let (table, pairs, expected) = &others[rival.saturating_sub(FIRST_RANGE)];
        if rival == HEADER {
            return seconds_in_header(pairs, expected);
        }
        let time = best(3, 1, |_| match rival {
            BUILT_IN => seconds(|| pairs.look_up_singly(classic(), &mut out)),
            _ => seconds(|| pairs.look_up_singly(table, &mut out)),
        });
        assert!(out == *expected, "{table:?} differs from its batch");
        time[0]
    });
    times.into_iter().map(|time| time * 1e9 / PAIRS as f64).collect()
}
