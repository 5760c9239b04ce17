//! Fractional costs and long ids, through the command.

use super::sandbox::{Outcome, Sandbox};

const ROADS: &str = include_str!("../fixtures/ids.csv");

fn generate(sandbox: &Sandbox, file: &str, flags: &str) -> Outcome {
    sandbox.write("roads.csv", file);
    sandbox.run(&format!("generate --edges roads.csv --output t.hst {flags}"))
}

#[test]
fn every_command_speaks_in_ids_and_units() {
    let sandbox = Sandbox::new();
    generate(&sandbox, ROADS, "").ends(0, &["the nodes have ids", "1 decimal", "none is rounded"]);
    let run = |arguments: &str| sandbox.run(&format!("{arguments} --table t.hst"));
    assert_eq!(run("path -7 5822714326").success(), "350.8\n-7 12 5822714326\n");
    assert!(
        run("stats --starts -7..12").success().contains("353.8, from -7 to 9223372036854775807")
    );
    let summary = run("stats --starts -7 --targets 12 --format json").success();
    assert!(
        summary.contains(r#""longest":140.2,"longest_pair":[-7,12],"mean":140.2,"sum":140.2,"#),
        "{summary}"
    );
    assert!(run("verify --targets 12").success().contains("targets 12..=12"));
    assert!(run("info").success().contains("decimals:       1\nrounding:       none\n"));
    run("query 1 12").fails(&["1 is not an id"]);
    run("query --input-format u32le").misused(&["ids"]);
    run("plot --output p.png").misused(&["ids"]);
    run("check --list").misused(&["ids"]);

    generate(&sandbox, ROADS, "--starts 12").read_a_graph();
    assert_eq!(run("query 12 -7").success(), "211.1\n");
    run("query -7 12").fails(&["-7 is not among the starts"]);
    generate(&sandbox, ROADS, "--starts 13..99").ends(1, &["no id"]);
}

#[test]
fn the_rounding_is_stated() {
    let sandbox = Sandbox::new();
    let info = || sandbox.run("info --table t.hst").success();
    generate(&sandbox, "1,2,10.26\n2,3,0.004\n", "--decimals 1")
        .ends(0, &["1 decimal", "at most 0.096"]);
    assert_eq!(sandbox.run("query 1 3 --table t.hst").success(), "10.4\n");
    assert!(info().contains("at most 0.096 for each cost"));
    sandbox.run("check --table t.hst --list").misused(&["decimals"]);
    generate(&sandbox, "1,2,10.26\n", "--scale 10").ends(0, &["multiplied by 10", "at most 0.4"]);
    assert!(info().contains("multiplied by 10\n"));

    let chain: String = (1..9)
        .map(|from| format!("{from},{},1.0001\n1{from},1{},90000\n", from + 1, from + 1))
        .collect();
    generate(&sandbox, &chain, "").ends(0, &["do not fit", "keeps 3", "at most 0.0001"]);
    generate(&sandbox, &chain, "--decimals 5").fails(&["line 2", "above the limit"]);
    generate(&sandbox, &chain, "--decimals 1 --scale 10").misused(&["--scale"]);
    generate(&sandbox, "1,2,1e-30\n", "").fails(&["too small"]);
}

#[test]
fn three_decimals_are_refused_only_where_they_could_be_thousands() {
    let sandbox = Sandbox::new();
    for file in ["1,2,274.088\n2,3,5.604\n", "1\t2\t1.500\n2\t3\t2.300\n", "1;2;1,500\n"] {
        generate(&sandbox, file, "").fails(&["line 1", "ambiguous", "--decimals 3"]);
    }
    generate(&sandbox, "1,2,274.088\n2,3,5.604\n", "--decimals 3").read_a_graph();
    assert_eq!(sandbox.run("query 1 3 --table t.hst").success(), "279.692\n");
    generate(&sandbox, "1,2,274.088\n2,3,5.6\n3,4,750\n", "").read_a_graph();
    generate(&sandbox, "1\t2\t750\n2\t3\t1.250\n", "").fails(&[
        "line 2",
        "ambiguous",
        "--decimals 3",
    ]);
    generate(&sandbox, "1\t2\t750\n2\t3\t1.250\n", "--decimals 3").read_a_graph();
    assert_eq!(sandbox.run("query 1 3 --table t.hst").success(), "751.250\n");
}

#[test]
fn a_histogram_of_too_many_distances_drops_a_decimal() {
    const NODES: u64 = 3200;
    let sandbox = Sandbox::new();
    let mut random = fastrand::Rng::with_seed(1);
    let costs: Vec<u64> = (1..NODES).map(|_| random.u64(10_000..99_999)).collect();
    let row = |(cost, to): (&u64, u64)| format!("{} {to} {cost}e-3\n", to - 1);
    generate(&sandbox, &costs.iter().zip(1..).map(row).collect::<String>(), "").read_a_graph();
    let summary = sandbox.run("stats --table t.hst --format json").success();
    let in_units = |whole: u64| format!("{}.{:03}", whole / 1000, whole % 1000);
    let longest = in_units(costs.iter().sum());
    let sum = in_units(costs.iter().zip(1..).map(|(cost, to)| cost * to * (NODES - to)).sum());
    let beginning = &summary[..200];
    assert!(beginning.contains(&format!("\"longest\":{longest},")), "{beginning}");
    assert!(beginning.contains(&format!("\"sum\":{sum},")), "{beginning}");
    assert!(summary.ends_with("\"histogram_step\":0.010}\n"));
}
