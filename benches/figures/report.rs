//! Prints Markdown tables.

use serde_json::{Map, Value};

/// The numbers that `benches/chart.py` draws.
pub type Chart = Map<String, Value>;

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
