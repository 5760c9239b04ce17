//! Lookups beside their peers.

use hideseek::{Kernel, Table, classic};
use serde_json::json;

use crate::measure::{best, seconds};
use crate::peers::search::{Bfs, classic_moves};
use crate::peers::{IN_CACHE, MAX, OUT_OF_CACHE, Pairs, Spread, formula};
use crate::report::Target::{AtLeast, AtMost};
use crate::report::{self, Report};

const COPY: &str = "copy limit";
const HALVING: &str = "halving loop";
const VECTORISED: &str = "formula, vectorised";
const SINGLE: &str = "table, single";
const CASES: [(Spread, usize); 4] = [
    (Spread::Uniform, IN_CACHE),
    (Spread::Far, IN_CACHE),
    (Spread::Uniform, OUT_OF_CACHE),
    (Spread::Far, OUT_OF_CACHE),
];

type Answer = Box<dyn FnMut(&Pairs, &mut [u32])>;

pub struct Rival {
    name: String,
    /// A slow rival answers only the first pairs.
    most_pairs: usize,
    answer: Answer,
}

impl Rival {
    pub fn new(name: &str, answer: impl FnMut(&Pairs, &mut [u32]) + 'static) -> Self {
        Self { name: name.into(), most_pairs: usize::MAX, answer: Box::new(answer) }
    }

    pub fn on_first(self, most_pairs: usize) -> Self {
        Self { most_pairs, ..self }
    }

    pub fn batch(name: &str, table: Table<'static>) -> Self {
        Self::new(name, move |pairs, out| pairs.look_up(&table, out))
    }
}

/// Nanoseconds per pair for each rival. All must answer as the last does.
pub fn race(rivals: &mut [Rival], pairs: &Pairs) -> Vec<f64> {
    let mut out = vec![0; pairs.starts.len()];
    let mut expected = out.clone();
    (rivals[rivals.len() - 1].answer)(pairs, &mut expected);
    best(9, rivals.len(), |index| {
        let Rival { name, most_pairs, answer } = &mut rivals[index];
        let out = &mut out[..expected.len().min(*most_pairs)];
        let repeats = if *most_pairs == usize::MAX { 2 + (1 << 19) / out.len() } else { 1 };
        out.fill(0);
        let time = best(repeats, 1, |_| seconds(|| answer(pairs, std::hint::black_box(out))))[0];
        assert!(name == COPY || *out == expected[..out.len()], "{name} gives wrong answers");
        time * 1e9 / out.len() as f64
    })
}

fn classic_rivals() -> Vec<Rival> {
    let mut bfs = Bfs::new(MAX);
    let search = move |pairs: &Pairs, out: &mut [u32]| {
        pairs.singly(out, |n, k| bfs.run(n, Some(k), classic_moves))
    };
    let mut rivals = vec![
        Rival::new("BFS per query", search).on_first(300),
        Rival::new(HALVING, |pairs, out| pairs.singly(out, formula::halving_loop)),
        Rival::new("formula, scalar", |pairs, out| pairs.singly(out, formula::popcount)),
        Rival::new(VECTORISED, formula::popcount_vectorised),
        Rival::new(COPY, formula::copy_limit),
        Rival::new(SINGLE, |pairs, out| pairs.look_up_singly(classic(), out)),
    ];
    for &kernel in Kernel::ALL {
        match classic().with_kernel(kernel) {
            Some(table) => rivals.push(Rival::batch(&format!("table, batch, {kernel}"), table)),
            None => println!("This CPU cannot run the {kernel} kernel."),
        }
    }
    rivals
}

pub fn classic_table(report: &mut Report) {
    let mut rivals = classic_rivals();
    let times = CASES.map(|(spread, count)| race(&mut rivals, &Pairs::new(spread, count, MAX)));
    let of = |index: usize| times.each_ref().map(|case| case[index]);
    let named = |name: &str| of(rivals.iter().position(|rival| rival.name == name).unwrap());

    report::heading(&["ns per pair", "uniform, 16K", "far, 16K", "uniform, 4M", "far, 4M"]);
    (0..rivals.len()).for_each(|index| report::numbers(&rivals[index].name, of(index)));
    let peers = rivals.iter().enumerate().map(|(index, rival)| json!([rival.name, of(index)]));
    report.chart.insert("peers".into(), peers.collect());

    let (halving, single, copy, vectorised) =
        (named(HALVING), named(SINGLE), named(COPY), named(VECTORISED));
    let against_peers = |batch: [f64; 4]| {
        [vectorised[0] / batch[0], vectorised[1] / batch[1], batch[2] / copy[2], batch[3] / copy[3]]
    };
    let formula = ["speed against the formula: uniform, 16K", "far, 16K"];
    report::heading(&[
        "Kernel",
        formula[0],
        formula[1],
        "time against the copy: uniform, 4M",
        "far, 4M",
    ]);
    for kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_supported()) {
        report::numbers(kernel.name(), against_peers(named(&format!("table, batch, {kernel}"))));
    }

    let batch = of(rivals.len() - 1);
    let ratios = against_peers(batch);
    report.target("File size, KiB", classic().as_bytes().len() as f64 / 1024.0, AtMost(512.0));
    report.target(
        "Single lookup, uniform: speed against the halving loop",
        halving[2] / single[2],
        AtLeast(3.0),
    );
    report.target(
        "Single lookup, far: speed against the halving loop",
        halving[3] / single[3],
        AtLeast(10.0),
    );
    report.target(
        "Batch of 4M, uniform: speed against the halving loop",
        halving[2] / batch[2],
        AtLeast(8.0),
    );
    report.target("Batch of 4M, uniform: time against the copy limit", ratios[2], AtMost(1.25));
    report.target("Batch of 4M, far: time against the copy limit", ratios[3], AtMost(1.25));
    report.target(
        "Batch in cache, uniform: speed against the vectorised formula",
        ratios[0],
        AtLeast(1.3),
    );
    report.target(
        "Batch in cache, far: speed against the vectorised formula",
        ratios[1],
        AtLeast(1.3),
    );
}
