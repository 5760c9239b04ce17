//! `--layout` and `--distances-only`, and the other commands on what they make.

use super::sandbox::Sandbox;

fn with_streets(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("streets.csv", include_bytes!("../fixtures/streets.csv"));
    sandbox.run(&format!("generate --edges streets.csv --output t.hst {flags}")).read_a_graph();
    sandbox
}

#[test]
fn every_command_gives_the_same_on_every_layout() {
    let outputs = ["cuts", "tiles", "dense"].map(|layout| {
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
fn a_layout_that_does_not_serve_is_refused_with_the_reason() {
    let sandbox = with_streets("");
    let generate = |flags: &str| sandbox.run(&format!("generate --output u.hst {flags}"));
    generate("--layout cuts").fails(&["listed moves", "leave out --layout"]);
    generate("--layout cuts --edges streets.csv --targets 3..4").ends(1, &["every target"]);
    generate("--layout band").misused(&["cuts, tiles, dense"]);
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
