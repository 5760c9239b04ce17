//! The `info` command, which describes a table as text or as JSON.
//!
//! A table's size is set beside that of a `plain` one.

mod plain;

use std::ops::RangeInclusive;

use bytesize::ByteSize;
use hideseek::{Layout, Table};
use serde_json::{Value, json};

use crate::args::{Info, InfoFormat};
use crate::failure::Failure;
use crate::output;
use crate::puzzle::Workload;
use crate::window::{self, describe, pair_count, whole};
use plain::Plain;

pub fn run(args: &Info) -> Result<(), Failure> {
    let puzzle = args.subject.open(Workload::WholeTable, 0)?;
    let description = match args.format {
        InfoFormat::Text => as_text(puzzle.table()),
        InfoFormat::Json => as_json(puzzle.table()),
    };
    output::print(description.as_bytes())
}

fn as_text(table: &Table<'_>) -> String {
    let rules = table.rules();
    let bytes = table.as_bytes().len() as u64;

    let mut text = String::new();
    let mut add =
        |name: &str, value: String| text += &format!("{:16}{value}\n", format!("{name}:"));
    let left_out = if table.has_moves() { "" } else { ", and left out" };
    add("moves", format!("{}{left_out}", rules.move_list()));
    if table.has_labels() {
        add("labels", rules.positions().to_string());
    } else if table.has_ids() {
        add("ids", format!("{}, in {}", rules.positions(), describe(table, &(0..=rules.max()))));
    } else {
        add("range", format!("{}..={}", rules.min(), rules.max()));
    }
    if let Some(grid) = table.grid() {
        add("map", grid.to_string());
    }
    if table.scale() > 1 {
        add("scale", format!("costs and distances are multiplied by {}", table.scale()));
    }
    if table.decimals() > 0 || !table.rounding().is_zero() {
        add("decimals", table.decimals().to_string());
        let most = format!("at most {} for each cost", table.rounding());
        add("rounding", if table.rounding().is_zero() { "none".into() } else { most });
    }
    if let Some(Part { side, positions }) = part(table) {
        add(side, describe(table, &positions));
    }
    add("pairs", pair_count(&whole(table)).to_string());
    add("layout", table.layout().to_string());
    add("size", exact_and_rounded(bytes.into()));
    if let Some(narrowest) = plain::narrowest(table) {
        let sizes = table.sizes();
        let shares = [
            ("  in distances", sizes.distances),
            ("  in moves", sizes.moves),
            ("  in labels", sizes.labels),
            ("  in ids", sizes.ids),
            ("  in walls", sizes.walls),
            ("  in the index", sizes.node_index),
        ];
        for (name, bytes) in shares.into_iter().filter(|&(_, bytes)| bytes > 0) {
            add(name, exact_and_rounded(bytes.into()));
        }
        let comparison = compare(&narrowest, bytes, "smaller");
        add("plain table", format!("{comparison}, with {}-bit values", narrowest.value_bits));
    } else {
        add("plain table", compare(&plain::of_u32(table), bytes, "smaller, having no header"));
    }
    add("format version", table.format_version().to_string());
    text
}

fn exact_and_rounded(bytes: u128) -> String {
    let rounded =
        u64::try_from(bytes).map_or("16 EiB or more".into(), |bytes| ByteSize(bytes).to_string());
    format!("{bytes} bytes ({rounded})")
}

fn compare(plain: &Plain, table_bytes: u64, if_smaller: &str) -> String {
    let size = exact_and_rounded(plain.bytes);
    if plain.bytes < table_bytes.into() {
        return format!("{size}, {if_smaller}");
    }
    format!("{size}, {:.1} times as large", plain.bytes as f64 / table_bytes as f64)
}

fn as_json(table: &Table<'_>) -> String {
    let layout = LayoutFields::of(table.layout());
    let before = json!({
        "moves": table.rules().move_list().to_string(),
        "min": table.rules().min(),
        "max": table.rules().max(),
        "pairs": pair_count(&whole(table)),
        "layout": layout.name,
        "value_bits": layout.value_bits,
        "bands": layout.bands,
        "folded": layout.is_folded,
        "bytes": table.as_bytes().len(),
    });
    let mut after = json!({ "format_version": table.format_version() });
    if let Some(Part { side, positions }) = part(table) {
        after[side] = parsed(&window::as_json(table, [*positions.start(), *positions.end()]));
    }
    if let Layout::Cuts { regions, widest_gate, .. } = table.layout() {
        after["regions"] = regions.into();
        after["widest_gate"] = widest_gate.into();
    }
    if let Layout::Hubs { longest_list, .. } = table.layout() {
        after["longest_list"] = longest_list.into();
    }
    if let Some(count) = table.rules().listed_moves() {
        after["edges"] = count.into();
    }
    if table.has_labels() {
        after["labels"] = table.rules().positions().into();
    }
    if table.has_ids() {
        after["ids"] = table.rules().positions().into();
    }
    if let Some(grid) = table.grid() {
        after["width"] = grid.width().into();
        after["height"] = grid.height().into();
    }
    if let Some(narrowest) = plain::narrowest(table) {
        let sizes = table.sizes();
        after["decimals"] = table.decimals().into();
        after["scale"] = table.scale().into();
        after["rounding"] = parsed(&table.rounding().to_string());
        after["has_moves"] = table.has_moves().into();
        after["distance_bytes"] = sizes.distances.into();
        after["move_bytes"] = sizes.moves.into();
        after["label_bytes"] = sizes.labels.into();
        after["id_bytes"] = sizes.ids.into();
        after["wall_bytes"] = sizes.walls.into();
        after["index_bytes"] = sizes.node_index.into();
        after["narrowest_plain_bytes"] = json!(narrowest.bytes);
        after["narrowest_plain_bits"] = narrowest.value_bits.into();
    }
    // The size of a plain table may pass 64 bits, which a `Value` cannot hold. So it is written
    // between two objects, in place of their inner braces.
    let before = before.to_string();
    let after = after.to_string();
    format!(
        "{},\"plain_bytes\":{},{}\n",
        &before[..before.len() - 1],
        plain::of_u32(table).bytes,
        &after[1..]
    )
}

fn parsed(json: &str) -> Value {
    json.parse().expect("names and decimals are written as JSON")
}

/// What the JSON says of a layout.
#[derive(Default)]
struct LayoutFields {
    name: &'static str,
    value_bits: Option<u32>,
    bands: Option<u32>,
    is_folded: bool,
}

impl LayoutFields {
    // `Layout` is open to new variants, so it takes this lint to point here when one is added.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn of(layout: Layout) -> Self {
        let simple =
            |name, value_bits| Self { name, value_bits: Some(value_bits), ..Self::default() };
        match layout {
            Layout::Band { value_bits, bands, folded, .. } => {
                Self { bands: Some(bands), is_folded: folded, ..simple("band", value_bits) }
            }
            Layout::Dense { value_bits, .. } => simple("dense", value_bits),
            Layout::Tiles { value_bits, .. } => simple("tiles", value_bits),
            Layout::Cuts { .. } => Self { name: "cuts", ..Self::default() },
            Layout::Hubs { .. } => Self { name: "hubs", ..Self::default() },
            _ => Self { name: "other", ..Self::default() },
        }
    }
}

/// The positions that a table holds at one end, where those are not the whole range.
struct Part {
    side: &'static str,
    positions: RangeInclusive<u32>,
}

fn part(table: &Table<'_>) -> Option<Part> {
    let range = table.rules().min()..=table.rules().max();
    let starts = Part { side: "starts", positions: table.starts() };
    let targets = Part { side: "targets", positions: table.targets() };
    [starts, targets].into_iter().find(|part| part.positions != range)
}
