//! `info`.

use std::ops::RangeInclusive;

use bytesize::ByteSize;
use hideseek::{Layout, Table};
use serde_json::json;

use crate::args::{Info, InfoFormat};
use crate::failure::Failure;
use crate::output;
use crate::puzzle::Need;

pub fn run(args: &Info) -> Result<(), Failure> {
    let puzzle = args.subject.open(Need::Table, 0)?;
    let description = match args.format {
        InfoFormat::Text => as_text(puzzle.table()),
        InfoFormat::Json => as_json(puzzle.table()),
    };
    output::print(description.as_bytes())
}

fn as_text(table: &Table<'_>) -> String {
    let (rules, bytes, plain) = (table.rules(), table.as_bytes().len() as u64, plain_bytes(table));
    let comparison = if plain >= bytes.into() {
        format!("{:.1} times as large", plain as f64 / bytes as f64)
    } else {
        "smaller, having no header".into()
    };
    let rounded =
        u64::try_from(plain).map_or("16 EiB or more".into(), |plain| ByteSize(plain).to_string());
    let mut lines = vec![
        ("moves", move_list(table)),
        ("range", format!("{}..={}", rules.min(), rules.max())),
        ("pairs", pairs(table).to_string()),
        ("layout", table.layout().to_string()),
        ("size", format!("{bytes} bytes ({})", ByteSize(bytes))),
        ("plain table", format!("{plain} bytes ({rounded}), {comparison}")),
        ("format version", table.format_version().to_string()),
    ];
    lines.splice(2..2, part(table).map(|(ends, part)| (ends, format!("{part:?}"))));
    lines.iter().map(|(name, value)| format!("{:16}{value}\n", format!("{name}:"))).collect()
}

fn as_json(table: &Table<'_>) -> String {
    let (layout, value_bits, bands, folded) = match table.layout() {
        Layout::Band { value_bits, bands, folded, .. } => {
            ("band", Some(value_bits), Some(bands), folded)
        }
        Layout::Dense { value_bits, .. } => ("dense", Some(value_bits), None, false),
        Layout::Tiles { value_bits, .. } => ("tiles", Some(value_bits), None, false),
        _ => ("other", None, None, false),
    };
    let before = json!({
        "moves": move_list(table),
        "min": table.rules().min(),
        "max": table.rules().max(),
        "pairs": pairs(table),
        "layout": layout,
        "value_bits": value_bits,
        "bands": bands,
        "folded": folded,
        "bytes": table.as_bytes().len(),
    });
    let mut after = json!({ "format_version": table.format_version() });
    if let Some((ends, part)) = part(table) {
        after[ends] = json!([part.start(), part.end()]);
    }
    if let Some(count) = table.rules().listed_moves() {
        after["edges"] = count.into();
    }
    // The size of a plain table may pass 64 bits, which a `Value` cannot hold.
    let (before, after) = (before.to_string(), after.to_string());
    format!(
        "{},\"plain_bytes\":{},{}\n",
        &before[..before.len() - 1],
        plain_bytes(table),
        &after[1..]
    )
}

/// As `--moves` takes it, unless the moves are listed.
fn move_list(table: &Table<'_>) -> String {
    let moves: Vec<String> = table.rules().moves().iter().map(|step| format!("{step:#}")).collect();
    table.rules().listed_moves().map_or(moves.join(","), |count| format!("{count} listed"))
}

fn part(table: &Table<'_>) -> Option<(&'static str, RangeInclusive<u32>)> {
    let ends = [("starts", table.starts()), ("targets", table.targets())];
    ends.into_iter().find(|(_, ends)| *ends != (table.rules().min()..=table.rules().max()))
}

fn pairs(table: &Table<'_>) -> u64 {
    [table.starts(), table.targets()]
        .map(|ends| u64::from(ends.end() - ends.start()) + 1)
        .iter()
        .product()
}

/// A `u32` for every pair.
fn plain_bytes(table: &Table<'_>) -> u128 {
    u128::from(pairs(table)) * size_of::<u32>() as u128
}
