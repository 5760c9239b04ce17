//! Generating and verifying, for the classic rules and their relatives.

use hideseek::{Generator, Preset, Table};
use serde_json::json;

use crate::lookups::{Rival, race};
use crate::measure::{best, hideseek, peak_megabytes, processes, scratch, seconds};
use crate::peers::search::{Bfs, Recursion, classic_moves};
use crate::peers::{MAX, OUT_OF_CACHE, Pairs, Spread};
use crate::report::Target::{AtLeast, AtMost};
use crate::report::{self, Report};

const GENERATE: &str = "generate --output bench.hst";
const COLUMNS: [&str; 5] =
    ["MB", "generate, ms", "peak MB", "batch, uniform, ns", "batch, far, ns"];

/// One plain search from every start, on one thread. Only the searching is timed.
fn search_every_start<const MOVES: usize>(
    table: &Table<'_>,
    moves: impl Fn(u32) -> [u32; MOVES],
) -> f64 {
    let max = table.rules().max();
    let (mut bfs, mut row) = (Bfs::new(max), vec![0; max as usize + 1]);
    let search = |start: u32| {
        let time = seconds(|| _ = bfs.run(start, None, &moves));
        table.row_into(start, &mut row).unwrap();
        assert!(row == bfs.distances, "row {start} is wrong");
        time
    };
    (0..=max).map(search).sum()
}

pub fn classic_table(report: &mut Report) {
    let plain = search_every_start(hideseek::classic(), classic_moves);
    let [generate, generate_alone] =
        processes(30, [hideseek(GENERATE), hideseek(&format!("{GENERATE} --threads 1"))]);
    let [verify, verify_alone] = processes(2, [hideseek("verify"), hideseek("verify --threads 1")]);
    report::heading(&["Classic table", "seconds", "speed against plain BFS"]);
    for (name, time) in [
        ("plain BFS from every start, one thread", plain),
        ("`generate`", generate),
        ("`generate`, one thread", generate_alone),
        ("`verify`", verify),
        ("`verify`, one thread", verify_alone),
    ] {
        report::numbers(name, [time, plain / time]);
    }
    report.target(
        "`generate`: speed against plain BFS from every start",
        plain / generate,
        AtLeast(200.0),
    );
    report.target("`generate`: peak MB", peak_megabytes(GENERATE), AtMost(100.0));
    report.target(
        "`verify`: speed against plain BFS from every start",
        plain / verify,
        AtLeast(3.0),
    );
}

struct Generated {
    table: Table<'static>,
    time: f64,
    /// The time of the classic table, taken in turns with `time`.
    classic_time: f64,
    figures: [f64; COLUMNS.len()],
}

fn generate(moves: &str, min: u32, max: u32) -> Generated {
    let arguments = format!("{GENERATE} --moves {moves} --min {min} --max {max}");
    let rounds = if max <= MAX { 7 } else { 3 };
    let [classic_time, time] =
        processes(rounds, [hideseek("generate --output classic.hst"), hideseek(&arguments)]);
    let table = Table::read(scratch("bench.hst")).unwrap();
    let [uniform, far] = [Spread::Uniform, Spread::Far].map(|spread| {
        let mut pairs = Pairs::new(spread, OUT_OF_CACHE, max);
        pairs.starts.iter_mut().chain(&mut pairs.targets).for_each(|end| *end = min.max(*end));
        race(&mut [Rival::batch("batch", Table::read(scratch("bench.hst")).unwrap())], &pairs)[0]
    });
    let figures =
        [table.as_bytes().len() as f64 / 1e6, time * 1e3, peak_megabytes(&arguments), uniform, far];
    report::numbers(&format!("`{moves}` on {min}..={max}"), figures);
    Generated { table, time, classic_time, figures }
}

pub fn relatives(report: &mut Report) {
    report::heading(&[&["Rules"], &COLUMNS[..]].concat());
    let presets =
        Preset::ALL.iter().map(|preset| generate(preset.moves, preset.min, preset.max).time);
    report.target("The slowest preset: seconds", presets.fold(0.0, f64::max), AtMost(5.0));

    let dear = generate("+1,-1,*2:1000", 0, MAX);
    report.target(
        "`*2:1000`: time against the classic",
        dear.time / dear.classic_time,
        AtMost(2.0),
    );

    let three = generate("+1,-1,*2,*3,*5", 0, MAX);
    report.target("`*2,*3,*5`: MB", three.figures[0], AtMost(64.0));
    report.target(
        "`*2,*3,*5`: time against the classic",
        three.time / three.classic_time,
        AtMost(40.0),
    );
    let mut memoised = Recursion::new(MAX);
    let recursion = Rival::new("recursion", move |pairs, out| {
        pairs.singly(out, |n, k| memoised.distance(n, k))
    });
    let mut rivals = [recursion.on_first(50_000), Rival::batch("batch", three.table)];
    let times = race(&mut rivals, &Pairs::new(Spread::Far, OUT_OF_CACHE, MAX));
    report.target(
        "`*2,*3,*5` batch, far: speed against memoised recursion",
        times[0] / times[1],
        AtLeast(100.0),
    );

    dense(report, "+1,-1,*2,/2", |x| {
        [x + 1, x.wrapping_sub(1), x * 2, if x % 2 == 0 { x / 2 } else { x }]
    });
    let below = u32::wrapping_sub;
    dense(report, "+1,-1,+2,-2,+3,-3,*2,*3", |x| {
        [x + 1, below(x, 1), x + 2, below(x, 2), x + 3, below(x, 3), x * 2, x * 3]
    });
    dense(report, "+2,-1", |x| [x + 2, below(x, 1)]);
}

/// Both sides fill a table in fresh memory, and neither writes a file.
fn dense<const MOVES: usize>(
    report: &mut Report,
    list: &str,
    moves: impl Fn(u32) -> [u32; MOVES] + Copy,
) {
    const LAST: u32 = 10_000;
    let table = generate(list, 0, LAST).table;
    search_every_start(&table, moves);
    let fill_plainly = || {
        let (mut bfs, mut cells) = (Bfs::new(LAST), Vec::with_capacity((LAST as usize + 1).pow(2)));
        for start in 0..=LAST {
            bfs.run(start, None, moves);
            cells.extend(bfs.distances.iter().map(|&distance| distance as u16));
        }
        std::hint::black_box(cells);
    };
    let generator = Generator::new(*table.rules());
    let times = best(3, 2, |rival| match rival {
        0 => seconds(fill_plainly),
        _ => seconds(|| drop(generator.generate().unwrap())),
    });
    let name = format!("Dense `{list}`: speed against a plain search per start");
    report.target(&name, times[0] / times[1], AtLeast(1.0));
}

pub fn growth(report: &mut Report) {
    report::heading(&[&["Rules"], &COLUMNS[..]].concat());
    let ranges = [10_000, MAX, 1_000_000, 10_000_000];
    let figures = ranges.map(|max| generate("+1,-1,*2", 0, max).figures);
    report.target(
        "Ten times the range: time against the classic",
        figures[2][1] / figures[1][1],
        AtMost(20.0),
    );
    report.target(
        "Ten times the range: memory against the classic",
        figures[2][2] / figures[1][2],
        AtMost(20.0),
    );
    report
        .chart
        .insert("growth".into(), ranges.iter().zip(figures).map(|row| json!(row)).collect());
}
