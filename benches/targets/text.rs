//! The command as a whole process: long streams, and one question.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::Write as _;

use crate::measure::{command, hideseek, peak_megabytes, processes, scratch};
use crate::peers::{MAX, Pairs, Spread, formula};
use crate::report::Target::AtMost;
use crate::report::{self, Report};

pub fn streams(report: &mut Report) {
    let pairs = Pairs::new(Spread::Uniform, 10_000_000, MAX);
    let (mut text, mut expected) = (String::new(), String::new());
    for (&start, &target) in pairs.starts.iter().zip(&pairs.targets) {
        writeln!(text, "{start} {target}").unwrap();
        writeln!(expected, "{}", formula::popcount(start, target)).unwrap();
    }
    let write = |name: &str, text: &str, copies: usize| {
        let mut file = File::create(scratch(name)).unwrap();
        (0..copies).for_each(|_| file.write_all(text.as_bytes()).unwrap());
        file.sync_all().unwrap();
    };
    write("10m.txt", &text, 1);
    write("10m.csv", &text.replace(' ', ",").replace('\n', "\r\n"), 1);
    let queries =
        ["query --input 10m.txt", "query --input 10m.csv", "query --input 10m.txt --threads 1"];
    for query in queries {
        assert!(
            hideseek(query).output().unwrap().stdout == expected.as_bytes(),
            "{query} is wrong"
        );
    }

    let [plain, csv, one_thread] = queries.map(hideseek);
    let times = processes(9, [command("wc", "-w 10m.txt"), plain, csv, one_thread]);
    report::heading(&["10M text pairs", "ms", "against `wc -w`"]);
    for (name, time) in
        ["`wc -w`", "`query`", "`query`, CSV with CRLF", "`query`, one thread"].iter().zip(times)
    {
        report::numbers(name, [time * 1e3, time / times[0]]);
    }
    report.target("10M text pairs: time against `wc -w`", times[1] / times[0], AtMost(0.15));
    report.target(
        "10M pairs as CSV with CRLF: time against plain text",
        times[2] / times[1],
        AtMost(1.5),
    );

    write("100m.txt", &text, 10);
    report.target("10M text pairs: peak MB", peak_megabytes(queries[0]), AtMost(32.0));
    report.target(
        "100M text pairs: peak MB",
        peak_megabytes("query --input 100m.txt"),
        AtMost(32.0),
    );
    ["10m.txt", "10m.csv", "100m.txt"]
        .iter()
        .for_each(|name| fs::remove_file(scratch(name)).unwrap());
}

pub fn start_up(report: &mut Report) {
    fs::write(scratch("empty.rs"), "fn main() {}").unwrap();
    assert!(command("rustc", "-O empty.rs").status().unwrap().success());
    assert_eq!(hideseek("query 5 17").output().unwrap().stdout, b"4\n");
    let [empty, query] = processes(1000, [command(scratch("empty"), ""), hideseek("query 5 17")]);
    report::heading(&["Whole process", "ms"]);
    report::numbers("an empty Rust program", [empty * 1e3]);
    report::numbers("`hideseek query 5 17`", [query * 1e3]);
    report.target("`query 5 17`: time against an empty Rust program", query / empty, AtMost(1.5));
}
