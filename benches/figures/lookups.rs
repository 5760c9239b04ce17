//! Lookups beside their peers.

use hideseek::{Generator, Kernel, Rules, Table, classic, limits};
use serde_json::json;

use crate::measure::{best, seconds};
use crate::peers::formula::singly_at_its_best;
use crate::peers::search::{Bfs, classic_moves};
use crate::peers::{IN_CACHE, MAX, OUT_OF_CACHE, Pairs, Spread, formula};
use crate::report::{self, Chart};

const COPY: &str = "copy limit";
const COLUMNS: [&str; 5] = ["ns per pair", "uniform, 16K", "far, 16K", "uniform, 4M", "far, 4M"];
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

    pub fn single(name: &str, table: Table<'static>) -> Self {
        Self::new(name, move |pairs, out| pairs.look_up_singly(&table, out))
    }

    pub fn batch(name: &str, table: Table<'static>) -> Self {
        Self::new(name, move |pairs, out| pairs.look_up(&table, out))
    }
}

/// Nanoseconds per pair for each rival. All must answer as the last does.
pub fn race(rivals: &mut [Rival], pairs: &Pairs) -> Vec<f64> {
    assert!(rivals.len() > 1, "a rival cannot check itself");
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

/// The time of a random read from an array of 1 GB, where many are under way at once.
pub fn random_read_nanoseconds() -> f64 {
    let array: Vec<u32> = (0..1 << 28).collect();
    let indices = Pairs::new(Spread::Uniform, OUT_OF_CACHE, (1 << 28) - 1);
    let copies = Rival::new("indices", |pairs, out| pairs.each(out, |index, _| index));
    let reads =
        Rival::new("reads", move |pairs, out| pairs.each(out, |index, _| array[index as usize]));
    race(&mut [copies, reads], &indices)[1]
}

fn halving_loop() -> Rival {
    Rival::new("halving loop", |pairs, out| singly_at_its_best(pairs, out, formula::halving_loop))
}

fn classic_rivals() -> Vec<Rival> {
    let mut bfs = Bfs::new(MAX);
    let search = move |pairs: &Pairs, out: &mut [u32]| {
        singly_at_its_best(pairs, out, |n, k| bfs.run(n, Some(k), classic_moves))
    };
    let mut rivals = vec![
        Rival::new("BFS per query", search).on_first(300),
        halving_loop(),
        Rival::new("formula, scalar", |pairs, out| {
            singly_at_its_best(pairs, out, formula::popcount)
        }),
        Rival::new(COPY, formula::copy_limit),
        Rival::new("table, single", |pairs, out| pairs.look_up_singly(classic(), out)),
        Rival::new("table, single, same instructions", |pairs, out| {
            singly_at_its_best(
                pairs,
                out,
                #[inline(always)]
                |n, k| classic().distance(n, k).unwrap().unwrap(),
            )
        }),
    ];
    for table in Kernel::ALL.iter().filter_map(|&kernel| classic().with_kernel(kernel)) {
        let kernel = table.kernel();
        if kernel != Kernel::Portable {
            rivals.push(Rival::new(&format!("formula, {kernel}"), move |pairs, out| {
                formula::popcount_vectorised(kernel, pairs, out)
            }));
        }
        rivals.push(Rival::batch(&format!("table, batch, {kernel}"), table));
    }
    rivals
}

pub fn classic_table(chart: &mut Chart) {
    let mut rivals = classic_rivals();
    let times = CASES.map(|(spread, count)| race(&mut rivals, &Pairs::new(spread, count, MAX)));
    let of = |index: usize| times.each_ref().map(|case| case[index]);
    let named = |name: &str| of(rivals.iter().position(|rival| rival.name == name).unwrap());

    report::heading(&COLUMNS);
    (0..rivals.len()).for_each(|index| report::numbers(&rivals[index].name, of(index)));
    let peers = rivals.iter().enumerate().map(|(index, rival)| json!([rival.name, of(index)]));
    chart.insert("peers".into(), peers.collect());

    let mut heading = COLUMNS;
    heading[0] = "Times as fast as the formula";
    report::heading(&heading);
    let compare = |name: &str, formula: &str| {
        let ratios = named(formula).into_iter().zip(named(name));
        report::numbers(name, ratios.map(|(formula, table)| formula / table));
    };
    compare("table, single", "formula, scalar");
    compare("table, single, same instructions", "formula, scalar");
    for kernel in Kernel::ALL[1..].iter().filter(|kernel| kernel.is_supported()) {
        compare(&format!("table, batch, {kernel}"), &format!("formula, {kernel}"));
    }
}

pub fn widest_range(_: &mut Chart) {
    // The halving loop knows no top, and an even one stops no route.
    let max = limits::POSITION - 1;
    let table = Generator::new(Rules::new("+1,-1,*2", 0..=max).unwrap()).generate().unwrap();
    let mut rivals = [halving_loop().on_first(1 << 20), Rival::batch("batch", table)];
    report::heading(&[
        "Widest range, 4M pairs",
        "halving loop, ns",
        "batch, ns",
        "times as fast as the loop",
    ]);
    for spread in [Spread::Uniform, Spread::Far] {
        let times = race(&mut rivals, &Pairs::new(spread, OUT_OF_CACHE, max));
        report::numbers(&spread.to_string(), [times[0], times[1], times[0] / times[1]]);
    }
}
