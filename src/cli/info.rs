//! `info`.

use bytesize::ByteSize;
use hideseek::{Layout, Table};
use serde_json::json;

use crate::args::{Info, InfoFormat};
use crate::failure::Failure;
use crate::files;

pub fn run(args: &Info) -> Result<(), Failure> {
    let table = args.table.open()?;
    let description = match args.format {
        InfoFormat::Text => as_text(&table),
        InfoFormat::Json => as_json(&table),
    };
    files::print(description.as_bytes())
}

fn as_text(table: &Table<'_>) -> String {
    let (rules, bytes, plain) = (table.rules(), table.as_bytes().len() as u64, plain_bytes(table));
    let comparison = if plain >= bytes {
        format!("{:.1} times as large", plain as f64 / bytes as f64)
    } else {
        "smaller, having no header".into()
    };
    let lines = [
        ("moves", move_list(table)),
        ("range", format!("{}..={}", rules.min(), rules.max())),
        ("pairs", pairs(table).to_string()),
        ("layout", table.layout().to_string()),
        ("size", format!("{bytes} bytes ({})", ByteSize(bytes))),
        ("plain table", format!("{plain} bytes ({}), {comparison}", ByteSize(plain))),
        ("format version", table.format_version().to_string()),
    ];
    lines.map(|(name, value)| format!("{:16}{value}\n", format!("{name}:"))).concat()
}

fn as_json(table: &Table<'_>) -> String {
    let (layout, value_bits, bands, folded) = match table.layout() {
        Layout::Band { value_bits, bands, folded, .. } => {
            ("band", Some(value_bits), Some(bands), folded)
        }
        Layout::Dense { value_bits, .. } => ("dense", Some(value_bits), None, false),
        _ => ("other", None, None, false),
    };
    let description = json!({
        "moves": move_list(table),
        "min": table.rules().min(),
        "max": table.rules().max(),
        "pairs": pairs(table),
        "layout": layout,
        "value_bits": value_bits,
        "bands": bands,
        "folded": folded,
        "bytes": table.as_bytes().len(),
        "plain_bytes": plain_bytes(table),
        "format_version": table.format_version(),
    });
    format!("{description}\n")
}

/// As `--moves` takes it.
fn move_list(table: &Table<'_>) -> String {
    table.rules().moves().iter().map(|step| format!("{step:#}")).collect::<Vec<_>>().join(",")
}

fn pairs(table: &Table<'_>) -> u64 {
    (table.rules().positions() as u64).pow(2)
}

/// A `u32` for every pair.
fn plain_bytes(table: &Table<'_>) -> u64 {
    pairs(table) * size_of::<u32>() as u64
}
