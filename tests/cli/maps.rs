//! Maps and their cells, through the command.

use serde_json::{Value, json};

use super::sandbox::Sandbox;

fn level(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", "..#..\n..#..\n.....\n");
    sandbox.run(&format!("generate --grid level.txt --output t.hst {flags}")).read_a_graph();
    sandbox
}

#[test]
fn a_cell_is_accepted_wherever_a_position_is() {
    let sandbox = level("");
    let run = |arguments: &str| sandbox.run(&format!("{arguments} --table t.hst")).success();
    assert_eq!(run("path 1,0 1,2"), "2\n1,0 1,1 1,2\n");
    assert_eq!(run("path 1 1,2"), "2\n1,0 1,1 1,2\n");
    assert_eq!(run("path 1 11"), "2\n1 6 11\n");
    assert_eq!(run("count (0,0) 1,1"), "2\n2\n");
    assert!(run("stats --starts 1,0 --targets 3,0..4,0").contains("longest:      7"));
    assert!(run("verify --starts 0,1").starts_with("ok: all 15 pairs"));
    let picked = sandbox.feed("query --table t.hst --columns 4,3,2,1", "0,3,0,1\n");
    assert_eq!(picked.success(), "6\n");
    sandbox.feed("query --columns 4,3,2,1", "0,3,0,1\n").misused(&["no map"]);
    let part = level("--targets 3,0");
    assert_eq!(part.run("query 1,0 3,0 --table t.hst").success(), "6\n");
    part.run("query 1,0 4,0 --table t.hst").fails(&["4,0 is not among the targets"]);
}

#[test]
fn a_cell_outside_is_an_error_and_a_wall_gets_a_note() {
    let sandbox = level("");
    sandbox.run("query 0,0 5,0 --table t.hst").fails(&["5,0", "5 wide and 3 high"]);
    sandbox.run("stats --starts 0,3 --table t.hst").fails(&["0,3", "5 wide and 3 high"]);
    let wall = sandbox.run("query 0,0 2,1 --table t.hst");
    assert_eq!(wall.ends(0, &["the cell 2,1 is a wall"]).text(), "-1\n");
    let walls = sandbox.feed("query --table t.hst", "0 1\n2 2\n0 7\n");
    assert_eq!(walls.ends(0, &["line 2", "the cell 2,0 is a wall"]).text(), "1\n0\n-1\n");
    assert_eq!(walls.stderr.lines().count(), 1);
    sandbox.run("generate --grid level.txt --starts 2,0 --output u.hst").ends(1, &["is a wall"]);
}

#[test]
fn the_flags_for_diagonals_set_the_units() {
    for (flags, distance, facts) in [
        ("--diagonals", "6000", json!([0, 1000, 0.214])),
        ("--diagonals --corners 1 --decimals 4", "4.8284", json!([4, 1, 0.0000136])),
        ("--diagonals --corners 2 --diagonal-cost 1", "4", json!([0, 1, 0])),
        ("--terrain .=1.5", "9.0", json!([1, 1, 0])),
    ] {
        let sandbox = level(flags);
        assert_eq!(
            sandbox.run("query 1,0 3,0 --table t.hst").success().trim(),
            distance,
            "{flags}"
        );
        let info: Value =
            sandbox.run("info --table t.hst --format json").success().parse().unwrap();
        assert_eq!(json!([info["decimals"], info["scale"], info["rounding"]]), facts);
        assert_eq!(json!([info["width"], info["height"]]), json!([5, 3]));
    }
}

#[test]
fn an_unknown_mark_is_refused_with_the_flags_that_settle_it() {
    let sandbox = Sandbox::new();
    sandbox.write("tiles.csv", "-1,7,-1\n-1,-1,4\n");
    let generate =
        |flags: &str| sandbox.run(&format!("generate --grid tiles.csv --output t.hst {flags}"));
    generate("").fails(&["line 1", "--open MARKS", "--walls MARKS", "--terrain MARK=COST"]);
    for flags in ["--open -1", "--walls 4,7", "--terrain -1=1 --walls 7,4"] {
        generate(flags).read_a_graph();
        assert_eq!(sandbox.run("query 0,0 1,1 --table t.hst").success(), "2\n");
    }
    generate("--walls 9").ends(0, &["no cell has any of the marks"]);
    for flags in [
        "--open 1 --walls 2",
        "--corners 1",
        "--diagonals --corners 3",
        "--terrain 7",
        "--terrain 7=-1",
    ] {
        generate(flags).misused(&[]);
    }
}

#[test]
fn the_header_gives_the_size_and_the_decimals() {
    let header = level("--decimals 2").run("export --table t.hst --output - --name cave").success();
    for line in ["#define cave_WIDTH 5", "#define cave_HEIGHT 3", "#define cave_DECIMALS 2"] {
        assert!(header.lines().any(|own| own == line), "{line}");
    }
}
