//! Every figure of `docs/performance.md`, as ratios within one run. Name sections to run only
//! those: `cargo bench --bench figures -- lookups text`. The sections `maps`, `social` and
//! `choice` also take graph files.

mod bands;
mod cells;
mod choice;
mod graph_text;
mod graphs;
mod header;
mod listed;
mod lookups;
mod maps;
mod matrices;
mod measure;
#[path = "../peers/mod.rs"]
mod peers;
mod ranges;
mod report;
mod social;
mod text;
mod tiles;

use report::Chart;

type Section = fn(&mut Chart);

const SECTIONS: [(&str, Section); 20] = [
    ("lookups", lookups::classic_table),
    ("ranges", ranges::beside_the_built_in_table),
    ("wide", lookups::widest_range),
    ("text", text::streams),
    ("edge-files", graph_text::edge_files),
    ("labels", graph_text::labelled_streams),
    ("cells", cells::streams),
    ("one-pair", text::one_pair),
    ("classic", bands::classic_table),
    ("bands", bands::relatives),
    ("tiles", tiles::beside_a_search),
    ("costs", tiles::uneven_costs),
    ("listed", listed::beside_a_search),
    ("maps", maps::beside_peers),
    ("rooms", maps::growth),
    ("social", social::beside_searches),
    ("scale-free", social::growth),
    ("choice", choice::beside_each_layout),
    ("header", header::beside_the_library),
    ("growth", tiles::growth),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` also runs this, without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let mut chart = Chart::new();
    for (name, section) in SECTIONS {
        if arguments.len() == 1 || arguments.iter().any(|argument| argument == name) {
            section(&mut chart);
        }
    }
    for (name, numbers) in chart {
        std::fs::write(measure::scratch(&format!("{name}.json")), numbers.to_string()).unwrap();
    }
}
