//! `generate --edges`.

use super::sandbox::Sandbox;

#[test]
fn an_edge_file_may_take_any_form_of_a_query_file() {
    let sandbox = Sandbox::new();
    for input in [
        "from,to,cost,name\n1,2,5,ferry\n2,7,1,\"a, b\"\n",
        "\u{FEFF}Label;Weight;Target;Source\r\nferry;5,0;2;1\r\n;;;\r\na, b;1;7;2\r\n",
        "2\n1 2 5 ferry\n2 7 1 \"a, b\"\n",
        "{\"from\":1,\"to\":2,\"cost\":5,\"name\":\"ferry\"}\n{\"from\":2,\"to\":7,\"name\":\"a\\u002c b\"}\n",
    ] {
        sandbox.feed("generate --edges - --output t.hst", input).read_a_graph();
        assert_eq!(
            sandbox.run("path 1 7 --table t.hst --format steps").success(),
            "ferry\t2\t5\na, b\t7\t6\n"
        );
        assert_eq!(sandbox.run("verify --table t.hst").success(), "ok: all 49 pairs are right\n");
    }
    sandbox.feed("generate --edges - --min 0 --max 9 --output t.hst", "1 2\n").read_a_graph();
    assert!(
        sandbox.run("info --table t.hst").success().contains("1 listed\nrange:          0..=9")
    );
}

#[test]
fn a_bad_edge_is_refused_with_its_line_and_cause() {
    let sandbox = Sandbox::new();
    for (row, cause) in [
        ("1,x,1,a", "not a number"),
        ("1,10,1,a", "10 is outside the range 0..=9"),
        ("1,2,-1,a", "the cost \"-1\""),
        ("1,2,-0.5,a", "the cost \"-0.5\""),
        ("1,2,1000000001,a", "from 0 to 1000000000"),
        ("1,,1,a", "column 2 is empty"),
        ("1,2,1,a,b", "too many columns"),
        ("1,2,,a", "the cost is missing"),
    ] {
        sandbox.write("e.csv", format!("from,to,cost,name\n1,2,1,a\n{row}\n"));
        sandbox
            .run("generate --edges e.csv --max 9 --output t.hst")
            .fails(&["e.csv", "line 3", cause]);
    }
    sandbox.feed("generate --edges - --output t.hst", "from,to\n").fails(&["no moves"]);
    sandbox.run("generate --edges e.csv --output e.csv").misused(&["is the edge file"]);
    assert_eq!(sandbox.files(), ["e.csv"]);
}

#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox
        .feed(
            "generate --edges - --output t.hst",
            "from,to,name\n1,2,=1+1\n2,3,\"say \"\"\x1B[2J\"\"\"\n3,4,\n",
        )
        .read_a_graph();
    let path =
        |format: &str| sandbox.run(&format!("path 1 4 --table t.hst --format {format}")).success();
    assert_eq!(path("steps"), "=1+1\t2\t1\nsay \"\\u{1b}[2J\"\t3\t2\n3->4\t4\t3\n");
    assert_eq!(
        path("csv"),
        "n,k,distance,path,moves\n1,4,3,1 2 3 4,\"'=1+1 say \"\"\\u{1b}[2J\"\" 3->4\"\n"
    );
    let json: serde_json::Value = serde_json::from_str(&path("json")).unwrap();
    assert_eq!(json["moves"], serde_json::json!(["=1+1", "say \"\x1B[2J\"", "3->4"]));
}

#[test]
fn a_name_may_end_with_the_byte_of_a_no_break_space() {
    let sandbox = Sandbox::new();
    sandbox.write("e.csv", "from,to,name\n1,2,voilà\n2,3,\"창고\"\n3,4,😠\u{A0}\n");
    sandbox.run("generate --edges e.csv --output t.hst").read_a_graph();
    let steps = sandbox.run("path 1 4 --table t.hst --format steps").success();
    assert_eq!(steps, "voilà\t2\t1\n창고\t3\t2\n😠\t4\t3\n");
}
