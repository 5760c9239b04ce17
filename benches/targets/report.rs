//! Prints Markdown tables, and keeps the numbers that `benches/chart.py` draws.

use serde_json::{Map, Value};

use crate::measure::scratch;

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

#[derive(Default)]
pub struct Report {
    targets: Vec<[String; 4]>,
    pub chart: Map<String, Value>,
}

impl Report {
    pub fn target(&mut self, name: &str, measured: f64, target: Target) {
        let (wanted, is_met) = match target {
            Target::AtLeast(least) => (format!("at least {least}"), measured >= least),
            Target::AtMost(most) => (format!("at most {most}"), measured <= most),
        };
        let verdict = if measured.is_nan() {
            "not measured"
        } else if is_met {
            "met"
        } else {
            "**missed**"
        };
        self.targets.push([name.into(), wanted, rounded(measured), verdict.into()]);
    }

    pub fn finish(self) {
        heading(&["Measure", "Target", "Measured", ""]);
        self.targets.iter().for_each(|target| row(target));
        std::fs::write(scratch("chart.json"), Value::Object(self.chart).to_string()).unwrap();
    }
}

pub fn heading(names: &[&str]) {
    println!("\n| {} |\n{}|", names.join(" | "), "|---".repeat(names.len()));
}

pub fn numbers(name: &str, values: impl IntoIterator<Item = f64>) {
    row(&[name.into()].into_iter().chain(values.into_iter().map(rounded)).collect::<Vec<String>>());
}

fn row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

/// Three significant digits, or the whole number.
fn rounded(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize)
}
