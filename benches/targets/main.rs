//! Every speed and size target, as ratios from one run. Name sections to run only those:
//! `cargo bench --bench targets -- lookups text`.

mod generating;
mod lookups;
mod measure;
#[path = "../peers/mod.rs"]
mod peers;
mod report;
mod text;

use report::Report;

type Section = fn(&mut Report);

const SECTIONS: [(&str, Section); 6] = [
    ("lookups", lookups::classic_table),
    ("text", text::streams),
    ("start", text::start_up),
    ("classic", generating::classic_table),
    ("relatives", generating::relatives),
    ("growth", generating::growth),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` also runs this, without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let mut report = Report::default();
    for (name, section) in SECTIONS {
        if arguments.len() == 1 || arguments.iter().any(|argument| argument == name) {
            section(&mut report);
        }
    }
    report.finish();
}
