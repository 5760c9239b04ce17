//! The command `matrix`.

use super::sandbox::{Outcome, Sandbox};
use crate::common::fixtures::{GAPS, GAPS_STARTS, IDS, LABELS_4, MAP};

/// Runs `matrix` on a table, or with no bytes on the classic one.
fn matrix(table: &[u8], starts: impl AsRef<[u8]>, targets: &str, flags: &str) -> Outcome {
    let sandbox = Sandbox::new();
    sandbox.write("t.hst", table);
    sandbox.write("from.txt", starts);
    sandbox.write("to.txt", targets);
    let subject = if table.is_empty() { "" } else { "--table t.hst" };
    sandbox.run(&format!("matrix --from from.txt --to to.txt {subject} {flags}"))
}

#[test]
fn each_format_has_the_same_order() {
    let ask = |flags| matrix(&[], "3\n1\n3\n", "2\n6\n", &format!("--moves +1,*2 --max 9 {flags}"));
    assert_eq!(ask("").success(), "-1 1\n1 3\n-1 1\n");
    let words = [u32::MAX, 1, 1, 3, u32::MAX, 1].map(u32::to_le_bytes);
    assert_eq!(ask("--format u32le").stdout, words.as_flattened());
    for format in ["--format csv", "--format json"] {
        let pairs = "3 2\n3 6\n1 2\n1 6\n3 2\n3 6\n";
        let by_query = Sandbox::new().feed(&format!("query --moves +1,*2 --max 9 {format}"), pairs);
        assert_eq!(ask(format).success(), by_query.success());
    }
    assert_eq!(ask("--nearest 5").success(), "3 6 1\n1 2 1\n1 6 3\n3 6 1\n");
    assert_eq!(ask("--within 0.9 --format csv").success(), "n,k,distance\n");
    ask("--nearest 1 --format u32le").misused(&["which targets"]);
    ask("--nearest 0").misused(&["from 1"]);
    ask("--within -1").misused(&["from 0 up"]);
    ask("--within nan").misused(&["from 0 up"]);
}

#[test]
fn ties_keep_the_order_of_the_targets_and_both_limits_apply() {
    let ask = |flags| matrix(&[], "5\n", "17\n10\n4\n6\n3\n4\n", flags).success();
    assert_eq!(ask("--within 2"), "5 10 1\n5 4 1\n5 6 1\n5 4 1\n5 3 2\n");
    assert_eq!(ask("--within 2 --nearest 2"), "5 10 1\n5 4 1\n");
    assert_eq!(ask("--nearest 1 --format json"), "{\"n\":5,\"k\":10,\"distance\":1}\n");
}

#[test]
fn nodes_and_distances_are_in_the_terms_of_the_table() {
    let labels = matrix(LABELS_4, "Seoul\n", "New York, NY\n\"Busan\"\n", "");
    assert_eq!(labels.success(), "-1 325\n");
    let itself = matrix(LABELS_4, "New York, NY", "New York, NY", "--nearest 1");
    assert_eq!(itself.success(), "\"New York, NY\" \"New York, NY\" 0\n");
    let ids = |flags| matrix(IDS, "-7\n", "5822714326\n12\n-9223372036854775808", flags).success();
    assert_eq!(ids(""), "350.8 140.2 -1\n");
    assert_eq!(ids("--within 350.8"), "-7 12 140.2\n-7 5822714326 350.8\n");
    assert_eq!(ids("--within 350.79"), "-7 12 140.2\n");
    assert_eq!(matrix(MAP, "1,1\n", "0\n", "--within 2000").success(), "1,1 0,0 1414\n");
    assert_eq!(matrix(MAP, "41\n", "0\n", "--within 2000").success(), "41 0 1414\n");
    let wall = matrix(MAP, "0,0\n2,0\n", "2,0\n", "");
    assert_eq!(wall.ends(0, &["--from from.txt: line 2", "2,0 is a wall"]).text(), "-1\n0\n");
}

#[test]
fn a_list_that_is_left_out_is_every_node() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("matrix --moves +1 --min 4 --max 5").success(), "0 1\n-1 0\n");
    sandbox.write("level.txt", ".#.\n.##\n");
    sandbox.run("generate --grid level.txt --output level.hst").read_a_graph();
    assert_eq!(sandbox.run("matrix --table level.hst").success(), "0 -1 1\n-1 0 -1\n1 -1 0\n");
    for (table, starts) in [(GAPS, 5), (GAPS_STARTS, 4)] {
        sandbox.write("t.hst", table);
        let text = sandbox.run("matrix --table t.hst").success();
        assert!(text.lines().map(|line| line.split(' ').count()).eq(vec![5; starts]), "{text}");
    }
    let wide = sandbox.feed("matrix --moves +1,-1,*2 --max 4000000000 --from - --within 1", "999");
    assert_eq!(wide.success(), "999 999 0\n999 998 1\n999 1000 1\n999 1998 1\n");
    assert_eq!(sandbox.feed("matrix --from - --to -", "5\n17\n").success(), "0 4\n12 0\n");
}

#[test]
fn empty_lists_give_empty_answers() {
    assert_eq!(matrix(&[], "", "5", "").success(), "");
    assert_eq!(matrix(&[], "5\n6", "", "").success(), "\n\n");
    assert_eq!(matrix(&[], "5", "# none", "--nearest 1").success(), "");
}

#[test]
fn a_list_is_read_as_people_save_it() {
    let utf_16: Vec<u8> = "\u{FEFF}5\r\n6\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spellings = [
        "\u{FEFF}5\r\n6",
        "node_id\n5.0\n\n 6 \n",
        "# depots\r\"5\"\r6 # last",
        "Start;;\n5;;\n6,\n;;\n",
        "sep=;\nnode\n5\n6\n",
    ];
    for list in spellings.map(str::as_bytes).into_iter().chain([&utf_16[..]]) {
        assert_eq!(matrix(&[], list, "17", "").success(), "4\n4\n", "{list:?}");
    }
    for list in ["x,y\n1,1\n", "(1, 1)", "\"1,1\"", "X;Y;\n1;1;", "1\t1", "1 1", "[1,1]", "41"] {
        assert_eq!(matrix(MAP, list, "0,0", "").success(), "1414\n", "{list:?}");
    }
    for list in [
        "x,y\n1,0",
        "y,x\n0,1",
        "Row;Col\n0;1",
        "# y x\n0 1",
        "# r,c\n0,1",
        "# note\ncolumn,row\n1,0",
    ] {
        assert_eq!(matrix(MAP, list, "1,0", "").success(), "0\n", "{list:?}");
    }
    assert_eq!(matrix(LABELS_4, "name\n Seoul ,,\n", "Busan", "").success(), "325\n");
}

#[test]
fn a_line_that_is_no_node_is_refused_with_its_list_and_its_place() {
    let classic: &[u8] = &[];
    for (table, list, cause) in [
        (classic, "5\n\n100001\n", "line 3: \"100001\": 100001 is outside the range"),
        (classic, "5\n\"\"\n", "line 2: \"\\\"\\\"\": the node is missing"),
        (classic, "5\n#N/A\n", "line 2"),
        (classic, "5\nnode\n", "line 2"),
        (classic, "5,0\n", "2 fields"),
        (classic, "depot\n5\n", "if this line is a header, put # before it"),
        (classic, "PK\x03\x04", "workbook"),
        (LABELS_4, "Atlantis\n", "\"Atlantis\" is not a label"),
        (IDS, "13\n", "13 is not an id"),
        (MAP, "40,0\n", "outside the map"),
        (MAP, "3,\n", "both x and y"),
        (MAP, "i,j\n1,0\n", "x and then y"),
        (MAP, "1,0 3,0\n", "line 1"),
        (GAPS_STARTS, "4000000000\n", "outside the table's part"),
    ] {
        assert_eq!(matrix(table, list, "", "").fails(&["--from from.txt: ", cause]).text(), "");
    }
    matrix(&[], "5", "17\nx", "").fails(&["--to to.txt: line 2"]);
    matrix(&[], "5", "17", "--output to.txt").misused(&["the output is the list of nodes itself"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_matrix_larger_than_memory_is_streamed() {
    let script = "ulimit -v 300000; $HIDESEEK matrix --format u32le | head -c 400000000 | wc -c";
    let outcome = Sandbox::new().shell(script);
    assert_eq!((outcome.status, outcome.text().as_str()), (Some(0), "400000000\n"));
    // A slow machine gets an estimate for the whole matrix, and nothing else may be said.
    let is_estimate = |line: &str| line.starts_with("hideseek: this will take ");
    assert!(outcome.stderr.lines().all(is_estimate), "{}", outcome.stderr);
}
