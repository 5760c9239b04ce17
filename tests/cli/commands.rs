//! Each command, used rightly and wrongly.

use serde_json::{Value, json};

use super::sandbox::Sandbox;
use crate::common::fixtures::FIXTURES;
use crate::common::reseal;

#[test]
fn one_pair_gets_the_judges_output() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("query 5 17").success(), "4\n");
    assert_eq!(sandbox.feed("query", "5 17").success(), "4\n");
    assert_eq!(sandbox.run("path 5 17").success(), "4\n5 4 8 16 17\n");
    assert_eq!(sandbox.run("path 5 5").success(), "0\n5\n");
    assert_eq!(sandbox.run("count 5 17").success(), "4\n2\n");
}

#[test]
fn a_bad_argument_is_named_with_the_range() {
    let sandbox = Sandbox::new();
    for value in ["100001", "-1", "abc", "1.5", "99999999999999999999999"] {
        assert_eq!(
            sandbox.run(&format!("query 5 {value}")).fails(&[value, "0..=100000"]).text(),
            ""
        );
    }
    sandbox.write("small.hst", FIXTURES[1].bytes);
    sandbox
        .run("path 1 5 --table small.hst")
        .fails(&["small.hst", "1 is outside the range 2..=30"]);
}

#[test]
fn wrong_usage_has_status_2() {
    let sandbox = Sandbox::new();
    for (arguments, part) in [
        ("", "Usage"),
        ("query 5", "<K>"),
        ("query 5 17 --input pairs.txt", "--input"),
        ("query --format xml", "xml"),
        ("query --columns a", "two names"),
        ("query --columns 0,1", "counted from 1"),
        ("query --columns 1,2 --input-format u32le", "only text"),
        ("path 5 17 --format u32le", "distances alone"),
        ("generate", "--output"),
        ("generate --output t --moves +1", "--max"),
        ("generate --output t --max 9", "--moves"),
        ("generate --output t --preset classic --max 9", "--preset"),
        ("generate --output t --preset nope", "\"nope\""),
        ("generate --output t --moves +1,*0 --max 9", "\"*0\""),
        ("generate --output t --moves +1 --min 10 --max 9", "min 10 is above max 9"),
        ("generate --output t --moves +1 --min -1 --max 9", "from 0"),
        ("plot --output p.svg", "only PNG"),
        ("query 5 17 --format steps", "only a path"),
        ("query --append --format json", "keeps the format"),
        ("query 5 17 --table t --preset 1697", "--preset"),
        ("query 5 17 --moves +1,+1:2 --max 20", "repeats move 1"),
        ("generate --output t --starts 1..2 --targets 1..2", "either"),
        ("generate --output t --starts 1..100001", "outside the range"),
        ("check", "PROGRAM"),
        ("plot --output p.png --starts 9..3", "above the last"),
    ] {
        sandbox.run(arguments).misused(&[part]);
    }
    assert_eq!(sandbox.files(), [""; 0]);
}

#[test]
fn help_has_examples_and_presets() {
    let sandbox = Sandbox::new();
    for command in [
        "",
        "query",
        "path",
        "count",
        "generate",
        "info",
        "verify",
        "stats",
        "check",
        "plot",
        "completions",
    ] {
        assert!(
            sandbox.run(&format!("{command} --help")).success().contains("Example"),
            "{command}"
        );
    }
    let help = sandbox.run("generate -h").success();
    assert!(hideseek::Preset::ALL.iter().all(|preset| help.contains(preset.name)));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            sandbox.run(&format!("completions {shell}")).success().contains("keep-going"),
            "{shell}"
        );
    }
}

#[test]
fn generate_writes_the_embedded_table_by_default() {
    let sandbox = Sandbox::new();
    for options in ["", "--preset 1697 --threads 3", "--moves +1,-1,x2 --max 100000 --threads 1"] {
        assert_eq!(sandbox.run(&format!("generate --output t.hst {options}")).success(), "");
        assert!(sandbox.read("t.hst") == hideseek::classic().as_bytes());
    }
}

#[test]
fn every_command_works_on_every_layout() {
    let sandbox = Sandbox::new();
    for (moves, layout, answer) in [
        ("-1,*2", "band", "2\n4 3 6\n"),
        ("-1,+3:5,*2", "tiles", "2\n4 3 6\n"),
        ("-1,+3:5,*2,/3:2,*3+1:4", "dense", "2\n4 3 6\n"),
    ] {
        sandbox.run(&format!("generate --moves {moves} --min 1 --max 50 --output t.hst")).success();
        assert_eq!(sandbox.run("path 4 6 --table t.hst").success(), answer);
        assert_eq!(sandbox.run("count 4 6 --table t.hst --no-checksum").success(), "2\n1\n");
        assert_eq!(
            sandbox.run("verify --table t.hst --kernel portable").success(),
            "ok: all 2500 pairs are right\n"
        );
        sandbox.run("plot --table t.hst --output p.png").success();

        let info: Value =
            serde_json::from_str(&sandbox.run("info --table t.hst --format json").success())
                .unwrap();
        let fields = ["moves", "min", "max", "layout", "bytes", "plain_bytes", "format_version"]
            .map(|key| &info[key]);
        assert_eq!(
            json!(fields),
            json!([moves, 1, 50, layout, sandbox.read("t.hst").len(), 10_000, 4])
        );
        let text = sandbox.run("info --table t.hst").success();
        assert!(
            [moves, "1..=50", layout, "10000 bytes", "format version: 4"]
                .iter()
                .all(|part| text.contains(part))
        );
    }
}

#[test]
fn verify_fails_on_one_wrong_cell_under_a_valid_checksum() {
    let (sandbox, mut bytes) = (Sandbox::new(), FIXTURES[0].bytes.to_vec());
    // Band 4, for the targets that are 17 modulo 32.
    bytes[128 + 2 * 33] -= 1;
    reseal(&mut bytes);
    sandbox.write("t.hst", bytes);
    sandbox.run("info --table t.hst").success();
    sandbox.run("verify --table t.hst").fails(&["t.hst", "from 0 to 17", "says 5", "finds 6"]);
}

#[test]
fn a_damaged_table_is_refused_with_cause_and_remedy() {
    let (sandbox, good) = (Sandbox::new(), FIXTURES[0].bytes);
    let changed = |at: usize| [&good[..at], &[good[at] + 1], &good[at + 1..]].concat();
    for (bytes, cause, remedy) in [
        (vec![], "empty", "generate"),
        (b"n,k\n5,17\n".into(), "not a hideseek table", "generate"),
        (good[..200].into(), "cut short", "generate"),
        ([good, b"\n"].concat(), "too long", "generate"),
        (changed(200), "checksum", "generate"),
        ([&good[..8], &[9], &good[9..]].concat(), "format version 9", "upgrade"),
    ] {
        sandbox.write("t.hst", bytes);
        assert_eq!(
            sandbox.run("query 5 17 --table t.hst").fails(&["t.hst", cause, remedy]).text(),
            ""
        );
        assert!(
            hideseek::Table::read(sandbox.path("t.hst")).unwrap_err().to_string().contains(cause)
        );
    }
    sandbox.write("t.hst", changed(good.len() - 1));
    assert_eq!(sandbox.run("query 5 17 --table t.hst --no-checksum").success(), "4\n");
    sandbox.run("info --table gone.hst").fails(&["gone.hst", "no such", "generate"]);
    sandbox.run("info --table .").fails(&["folder", "name a table file"]);
}

#[test]
fn plot_colours_pairs_by_their_distance() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --moves +1,*2 --min 1 --max 50 --output t.hst").success();
    sandbox
        .run("plot --table t.hst --starts 1..4 --targets 1..=4 --size 400 --output p.png")
        .success();
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(sandbox.read("p.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let line = reader.next_frame(&mut pixels).unwrap().line_size;
    let colour = |n: usize, k: usize| &pixels[(520 - 100 * n) * line + (50 + 100 * k) * 3..][..3];
    assert_eq!(
        [colour(1, 1), colour(1, 2), colour(1, 3)],
        [colour(4, 4), colour(2, 4), colour(1, 4)]
    );
    assert!(colour(1, 1) != colour(1, 2) && colour(1, 2) != colour(1, 3));
    assert_eq!(colour(3, 2), [215; 3]);

    sandbox
        .run("plot --table t.hst --starts 0..4 --output p.png")
        .fails(&["--starts 0..4", "1..=50"]);
    sandbox.run("plot --table t.hst --output t.hst").misused(&["the table"]);
    sandbox.run("plot --starts 7..7 --targets 7..7 --size 1 --output p.png").success();
}

#[test]
fn every_command_works_on_tiles_and_on_a_part() {
    let sandbox = Sandbox::new();
    for (part, pairs) in [("", 9_000_000), ("--starts 4..5", 6000), ("--targets 6..105", 300_000)] {
        sandbox
            .run(&format!("generate --moves -1,+3,*2:5 --min 1 --max 3000 --output t.hst {part}"))
            .success();
        assert_eq!(sandbox.run("path 4 6 --table t.hst").success(), "2\n4 3 6\n");
        assert_eq!(sandbox.run("count 4 6 --table t.hst").success(), "2\n2\n");
        assert!(
            sandbox
                .run("verify --table t.hst")
                .success()
                .starts_with(&format!("ok: all {pairs} pairs"))
        );
        assert!(sandbox.run("stats --table t.hst").success().contains(&pairs.to_string()));
        assert!(sandbox.run("plot --table t.hst --output -").stdout.starts_with(b"\x89PNG"));
        let info = sandbox.run("info --table t.hst").success();
        assert!(
            info.contains(&pairs.to_string()) && (pairs == 6000 || info.contains("tiles")),
            "{info}"
        );
    }
    sandbox
        .run("query 4 5 --table t.hst")
        .fails(&["5 is outside the table's part, the targets 6..=105"]);
    let outcome = sandbox.feed("query --table t.hst --keep-going", "4 6\n4 5\n4 7\n");
    assert_eq!(outcome.fails(&["line 2", "6..=105"]).text(), "2\nerror\n1\n");
}

#[test]
fn rules_need_no_file() {
    let sandbox = Sandbox::new();
    for (arguments, expected) in [
        ("query 5 17 --preset 13549", "2\n"),
        ("count 5 17 --preset 12851", "4\n2\n"),
        ("path 5 17 --preset 13913 --format steps", "-1\t4\t1\n*2\t8\t2\n*2\t16\t3\n+1\t17\t4\n"),
        ("path 2 162 --moves *2,*10+1 --min 1 --max 1000000000", "4\n2 4 8 81 162\n"),
        ("query 4 42 --moves *2,*10+1 --min 1 --max 1000000000", "-1\n"),
        ("query 15116544 1 --moves *2,/6 --min 1 --max 2000000000", "12\n"),
        ("query 2000000000 0 --moves -1,/2,/3 --max 2000000000", "32\n"),
        (
            "verify --preset 520B --starts 1..9",
            "ok: all 180000 pairs are right (starts 1..=9, targets 1..=20000)\n",
        ),
    ] {
        assert_eq!(sandbox.run(arguments).success(), expected, "{arguments}");
    }
    assert_eq!(
        sandbox.feed("path --moves +1,*2:3 --max 20 --format steps", "5 11\n9 2\n").success(),
        "*2\t10\t3\n+1\t11\t4\n\nunreachable\n\n"
    );
    let outcome =
        sandbox.feed("query --moves *2,*10+1 --min 1 --max 1000000000", "2 162\n100 40021\n");
    assert_eq!(outcome.ends(0, &["a search of its own"]).text(), "4\n4\n");
    assert!(sandbox.run("info --preset divide").success().contains("+1,-1,/5,/11"));
    assert!(
        sandbox
            .run("verify --preset 2998 --sample 5000")
            .success()
            .contains("a sample of 5000 of the 400000000 pairs")
    );
}
