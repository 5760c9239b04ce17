//! `--layout` and `--distances-only`, and the other commands on what they make.

use super::sandbox::Sandbox;
use crate::common::roads::scale_free;

fn with_streets(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("streets.csv", include_bytes!("../fixtures/streets.csv"));
    sandbox.run(&format!("generate --edges streets.csv --output t.hst {flags}")).read_a_graph();
    sandbox
}

#[test]
fn every_command_gives_the_same_on_every_layout() {
    let outputs = ["cuts", "hubs", "tiles", "dense"].map(|layout| {
        let sandbox = with_streets(&format!("--layout {layout} --undirected"));
        let ask =
            |words: &str| sandbox.feed(&format!("{words} --table t.hst"), "1 40\n33 8\n").success();
        assert!(ask("info").contains(&format!("layout:         {layout}, ")));
        ask("plot --output p.png");
        let commands = ["query", "path --format steps", "count", "stats", "verify", "check --list"];
        (commands.map(ask), sandbox.read("p.png"))
    });
    assert!(outputs.iter().all(|output| *output == outputs[0]));
}

#[test]
fn info_gives_the_gate_and_what_each_thing_takes() {
    let sandbox = with_streets("--layout cuts --labels");
    let text = sandbox.run("info --table t.hst").success();
    for part in
        ["widest gate ", "in distances: ", "in moves: ", "in labels: ", "1600 bytes", "8-bit"]
    {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
    let json = sandbox.run("info --table t.hst --format json").success();
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let number = |key: &str| json[key].as_u64().unwrap();
    assert!(json["layout"] == "cuts" && (1..=16).contains(&number("widest_gate")));
    let shares = number("distance_bytes") + number("move_bytes") + number("label_bytes");
    assert!((shares..shares + 400).contains(&number("bytes")));
    assert!(number("move_bytes") < 5 * number("edges"));
}

#[test]
fn a_network_gets_hubs_and_info_gives_its_longest_list() {
    let sandbox = Sandbox::new();
    let rows = scale_free(&mut fastrand::Rng::with_seed(1), 3000).into_iter();
    sandbox.write("net.csv", rows.map(|[from, to]| format!("p{from},p{to}\n")).collect::<String>());
    let flags = "generate --edges net.csv --labels --undirected --header no --output t.hst";
    let run = sandbox.run(flags);
    run.ends(0, &["\nhideseek: the layout is hubs: cuts would be too wide; "]);
    let json = sandbox.run("info --table t.hst --format json").success();
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let line = format!("layout:         hubs, longest list {}\n", json["longest_list"]);
    assert!(
        json["layout"] == "hubs" && sandbox.run("info --table t.hst").success().contains(&line)
    );
    assert_eq!(sandbox.run("path p1 p0 --table t.hst").success(), "1\np1 p0\n");

    let refused = sandbox.run(&format!("{flags} --max-size 100KB"));
    let size = format!("estimated {} bytes", json["bytes"]);
    assert!(!refused.ends(1, &[&size, "raise --max-size"]).stderr.contains("range"));
}

#[test]
fn a_layout_that_does_not_serve_is_refused_with_the_reason() {
    let sandbox = with_streets("");
    let generate = |flags: &str| sandbox.run(&format!("generate --output u.hst {flags}"));
    generate("--layout cuts").fails(&["listed moves", "leave out --layout"]);
    generate("--layout cuts --edges streets.csv --targets 3..4").ends(1, &["every target"]);
    generate("--layout band").misused(&["cuts, hubs, tiles, dense"]);
    assert_eq!(sandbox.files(), ["streets.csv", "t.hst"]);
}

#[test]
fn whatever_needs_the_moves_says_that_they_are_left_out() {
    let sandbox = with_streets("--distances-only");
    let ask = |words: &str| sandbox.feed(&format!("{words} --table t.hst"), "1 3\n");
    assert_eq!(ask("query").success(), "5\n");
    assert!(ask("info").success().contains("55 listed, and left out"));
    for words in ["stats", "plot --output p.png", "check --list"] {
        ask(words).success();
    }
    for words in ["path", "path 1 3", "count", "verify", "check --answer path --list"] {
        assert_eq!(ask(words).fails(&["distances only"]).text(), "");
    }
}
