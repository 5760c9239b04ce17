//! `stats`.

use std::fmt::Write;

use serde_json::json;

use crate::args::{InfoFormat, Stats};
use crate::failure::Failure;
use crate::histogram::{self, Summary};
use crate::output;
use crate::progress::Progress;
use crate::puzzle::Need;

/// A few minutes' work for a band table.
const MOST_PAIRS: u64 = 1 << 40;
const NARROW: &str = "--starts or --targets narrows it";
const BARS: u64 = 16;
const BAR_WIDTH: f64 = 40.0;

pub fn run(args: &Stats) -> Result<(), Failure> {
    let puzzle = args.subject.open(Need::Table, args.threads.count())?;
    let window = args.window.within(puzzle.table())?;
    let pairs: u64 = window.iter().map(|ends| u64::from(ends.end() - ends.start()) + 1).product();
    if pairs > MOST_PAIRS {
        return Err(Failure::data(format!(
            "{pairs} pairs are too many; the limit is {MOST_PAIRS}, and {NARROW}"
        )));
    }
    let progress = Progress::new("counting");
    let summary =
        histogram::summarise(puzzle.table(), window, args.threads.count(), |done, total| {
            progress.update_and_warn(done, total, NARROW)
        });
    progress.clear();
    let summary = summary.map_err(|cause| Failure::data(format!("{cause}; {NARROW}")))?;
    let report = match args.format {
        InfoFormat::Text => as_text(pairs, &summary),
        InfoFormat::Json => as_json(pairs, &summary),
    };
    output::print(report.as_bytes())
}

/// The number of pairs with a route, and the sum of their distances.
fn totals(summary: &Summary) -> (u64, u128) {
    let sums =
        summary.histogram.iter().map(|&(distance, pairs)| u128::from(distance) * u128::from(pairs));
    (summary.histogram.iter().map(|&(_, pairs)| pairs).sum(), sums.sum())
}

fn as_json(pairs: u64, summary: &Summary) -> String {
    let (reachable, sum) = totals(summary);
    let (longest, pair) = (
        json!(summary.longest.map(|(distance, _)| distance)),
        json!(summary.longest.map(|(_, pair)| pair)),
    );
    // Not one `json!`, which would hold a value for every number of a long histogram.
    let histogram = serde_json::to_string(&summary.histogram).unwrap_or_default();
    let (unreachable, mean) = (pairs - reachable, json!(sum as f64 / reachable as f64));
    format!(
        "{{\"pairs\":{pairs},\"unreachable\":{unreachable},\"longest\":{longest},\"longest_pair\":{pair},\
         \"mean\":{mean},\"sum\":{sum},\"histogram\":{histogram}}}\n"
    )
}

fn as_text(pairs: u64, summary: &Summary) -> String {
    let (reachable, sum) = totals(summary);
    let mut text = format!("pairs:        {pairs}\nunreachable:  {}\n", pairs - reachable);
    let Some((longest, [n, k])) = summary.longest else { return text };
    let _ = writeln!(
        text,
        "longest:      {longest}, from {n} to {k}\nmean:         {:.3}\n",
        sum as f64 / reachable as f64
    );

    let (shortest, longest) = (u64::from(summary.histogram[0].0), u64::from(longest));
    let step = (longest - shortest + 1).div_ceil(BARS);
    let mut bars = vec![0; (longest - shortest + 1).div_ceil(step) as usize];
    for &(distance, pairs) in &summary.histogram {
        bars[((u64::from(distance) - shortest) / step) as usize] += pairs;
    }
    let (tallest, digits) = (bars.iter().copied().fold(1, u64::max), longest.to_string().len());
    for (first, pairs) in (shortest..).step_by(step as usize).zip(bars) {
        let last = if step > 1 {
            format!("..{:<digits$}", longest.min(first + step - 1))
        } else {
            String::new()
        };
        let bar = "#".repeat((pairs as f64 / tallest as f64 * BAR_WIDTH).ceil() as usize);
        let _ = writeln!(
            text,
            "{first:>digits$}{last}  {bar:width$}  {pairs}",
            width = BAR_WIDTH as usize
        );
    }
    text
}
