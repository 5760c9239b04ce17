//! The `stats` command, which sums up the distances of a window as text or as JSON.
//!
//! The counting itself is in `histogram`.

mod counts;
mod histogram;
mod sides;

use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};

use hideseek::{Decimal, Table};
use serde_json::json;

use crate::args::{InfoFormat, Stats};
use crate::failure::Failure;
use crate::output::{Contents, Output};
use crate::progress::Progress;
use crate::puzzle::Workload;
use crate::window::{self, pair_count};
use counts::{Bin, Longest, Summary, TooMuch};
use histogram::Tracks;

/// This is a few minutes' work for a band table.
const MOST_PAIRS: u64 = 1 << 40;
const HOW_TO_NARROW: &str = "--starts or --targets narrows it";
const BARS: u64 = 16;
const BAR_WIDTH: usize = 40;

pub fn run(args: &Stats) -> Result<(), Failure> {
    args.window.check_for(&args.subject)?;
    let puzzle = args.subject.open(Workload::WholeTable, args.threads.count())?;
    let window = args.window.within(puzzle.table())?;
    let pairs = pair_count(&window);
    let too_much = |cause: TooMuch| Failure::data(format!("{cause}; {HOW_TO_NARROW}"));
    let tracks = Tracks::new(puzzle.table(), &window).map_err(too_much)?;
    if tracks.pairs() > MOST_PAIRS {
        return Err(Failure::data(format!(
            "{} pairs are too many; the limit is {MOST_PAIRS}, and {HOW_TO_NARROW}",
            tracks.pairs()
        )));
    }
    let progress = Progress::new("counting");
    let summary = histogram::summarise(&tracks, args.threads.count(), |done, total| {
        progress.update_and_warn(done, total, HOW_TO_NARROW)
    });
    progress.clear();
    let summary = summary.map_err(too_much)?;
    let output = Output::open(None, Contents::Other, &[])?;
    let written = match args.format {
        InfoFormat::Text => {
            (&output).write_all(as_text(puzzle.table(), pairs, &summary).as_bytes())
        }
        InfoFormat::Json => write_json(BufWriter::new(&output), puzzle.table(), pairs, &summary),
    };
    written.map_err(|error| Failure::writing(&output.name, error))?;
    output.finish()
}

impl Summary {
    fn reachable_pairs(&self) -> u64 {
        self.bins.iter().map(|bin| bin.pairs).sum()
    }

    fn sum(&self) -> u128 {
        let sums = self.bins.iter().map(|bin| u128::from(bin.distance) * u128::from(bin.pairs));
        sums.sum::<u128>() + self.remainders
    }

    fn mean(&self, decimals: u32) -> f64 {
        self.sum() as f64 / self.reachable_pairs() as f64 / 10_u64.pow(decimals) as f64
    }
}

/// This is not one `json!`, which would hold a value for every number of a long histogram.
fn write_json(
    mut out: impl Write,
    table: &Table<'_>,
    pairs: u64,
    summary: &Summary,
) -> io::Result<()> {
    let unreachable = pairs - summary.reachable_pairs();
    let in_units = |distance: u32| Decimal::new(distance.into(), table.decimals());
    let or_null = |show: &dyn Fn(Longest) -> String| summary.longest.map_or("null".into(), show);
    let longest = or_null(&|longest| in_units(longest.distance).to_string());
    let longest_pair =
        or_null(&|Longest { pair, .. }| window::as_json(table, [pair.start, pair.target]));
    let mean = json!(summary.mean(table.decimals()));
    let sum = Decimal::new(summary.sum(), table.decimals());
    write!(
        out,
        "{{\"pairs\":{pairs},\"unreachable\":{unreachable},\"longest\":{longest},\
         \"longest_pair\":{longest_pair},\"mean\":{mean},\"sum\":{sum},\"histogram\":["
    )?;
    for (index, Bin { distance, pairs }) in summary.bins.iter().enumerate() {
        let distance = in_units(*distance);
        write!(out, "{}[{distance},{pairs}]", if index == 0 { "" } else { "," })?;
    }
    match summary.step {
        1 => writeln!(out, "]}}")?,
        step => writeln!(out, "],\"histogram_step\":{}}}", in_units(step))?,
    }
    out.flush()
}

fn as_text(table: &Table<'_>, pairs: u64, summary: &Summary) -> String {
    let unreachable = pairs - summary.reachable_pairs();
    let mut text = format!("pairs:        {pairs}\nunreachable:  {unreachable}\n");
    let Some(Longest { distance, pair }) = summary.longest else { return text };
    let pair = pair.map(|end| table.naming().name(end).as_word());
    let decimals = table.decimals();
    let distance = Decimal::new(distance.into(), decimals);
    let _ = writeln!(text, "longest:      {distance}, from {} to {}", pair.start, pair.target);
    let _ =
        writeln!(text, "mean:         {:.*}\n", decimals.max(3) as usize, summary.mean(decimals));
    text + &bar_chart(summary, decimals)
}

/// Each bar stands for the same number of distances. There is at least one bin.
fn bar_chart(Summary { bins, step, .. }: &Summary, decimals: u32) -> String {
    let shortest = u64::from(bins[0].distance);
    let longest = u64::from(bins[bins.len() - 1].distance) + u64::from(step - 1);
    let distances_per_bar =
        (longest - shortest + 1).div_ceil(BARS).next_multiple_of((*step).into());
    let mut bars = vec![0; (longest - shortest + 1).div_ceil(distances_per_bar) as usize];
    for bin in bins {
        bars[((u64::from(bin.distance) - shortest) / distances_per_bar) as usize] += bin.pairs;
    }
    let tallest = bars.iter().copied().fold(1, u64::max);
    let in_units = |distance: u64| Decimal::new(distance.into(), decimals).to_string();
    let digits = in_units(longest).len();
    let mut chart = String::new();
    for (first, pairs) in (shortest..).step_by(distances_per_bar as usize).zip(bars) {
        let _ = write!(chart, "{:>digits$}", in_units(first));
        if distances_per_bar > 1 {
            let _ = write!(
                chart,
                "..{:<digits$}",
                in_units(longest.min(first + distances_per_bar - 1))
            );
        }
        let bar = "#".repeat((pairs as f64 / tallest as f64 * BAR_WIDTH as f64).ceil() as usize);
        let _ = writeln!(chart, "  {bar:BAR_WIDTH$}  {pairs}");
    }
    chart
}
