//! Labels go in and come out of every command, and stay text.

use super::sandbox::Sandbox;

fn with_roads() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("t.hst", include_bytes!("../fixtures/v3-labels.hst"));
    sandbox
}

#[test]
fn a_pair_of_labels_gets_a_route_of_labels() {
    let sandbox = with_roads();
    let ask = |words: &str| sandbox.shell(&format!("$HIDESEEK {words} --table t.hst")).success();
    assert_eq!(ask("query 5822714326 제주"), "625\n");
    assert_eq!(ask("count Seoul Busan --format csv"), "n,k,distance,count\nSeoul,Busan,325,1\n");
    assert_eq!(ask("path 'New York, NY' Daejeon"), "11140\n\"New York, NY\" Seoul Daejeon\n");
    assert_eq!(ask("query 'New York, NY' Seoul --append"), "\"New York, NY\" Seoul 11000\n");
    assert_eq!(
        ask("path Daejeon 제주 --format steps"),
        "KTX\tBusan\t185\nBusan->제주\t제주\t485\n"
    );
    assert_eq!(
        ask("path 5822714326 Seoul --format json"),
        "{\"n\":\"5822714326\",\"k\":\"Seoul\",\"distance\":0,\"path\":[\"5822714326\",\"Seoul\"],\
         \"moves\":[\"5822714326->Seoul\"]}\n"
    );
    // A number is a label too, and never a position.
    sandbox.run("query 0 1 --table t.hst").fails(&["\"0\" is not a label"]);
}

#[test]
fn a_stream_of_labels_has_a_header_only_if_that_names_both_ends() {
    let sandbox = with_roads();
    for input in [
        "Seoul Busan\n\"New York, NY\" Seoul\n",
        "# trips\n\nSeoul,Busan\r\n,\r\n\"New York, NY\" , Seoul,\r\n",
        "\u{FEFF}id;To;From\n#1;Busan;Seoul\n2;Seoul;New York, NY",
        "v\tu\nBusan\tSeoul\nSeoul\tNew York, NY\n",
        "# to from\nBusan Seoul\nSeoul \"New York, NY\"\n",
        "{\"from\":\"Se\\u006ful\",\"to\":\"Busan\"}\n{\"from\":\"New York, NY\",\"to\":\"Seoul\"}\n",
    ] {
        assert_eq!(sandbox.feed("query --table t.hst", input).success(), "325\n11000\n", "{input}");
    }
    for top in ["Trips of 2024", "Annual report", "Trips,,\nExported by,Ann,"] {
        let outcome = sandbox.feed("query --table t.hst", format!("{top}\nto,from\nBusan,Seoul\n"));
        assert_eq!(outcome.ends(0, &["line 1", "skipped as a title"]).text(), "325\n");
    }
    assert_eq!(sandbox.feed("query --table t.hst", "1\nSeoul Busan\n").success(), "325\n");
    let outcome =
        sandbox.feed("query --table t.hst --keep-going", "home,work\nSeoul,Busan\nSeoul,Paris\n");
    outcome.ends(1, &["line 1", "\"home\" is not a label", "line 3", "\"Paris\""]);
    assert_eq!(outcome.text(), "error\n325\nerror\n");
    let named = "who,home,work\nAnn,Seoul,Busan\nBo,Busan,Seoul\n";
    assert_eq!(
        sandbox.feed("path --table t.hst --columns home,work --append", named).success(),
        "who,home,work,distance,path,moves\nAnn,Seoul,Busan,325,\"Seoul Daejeon Busan\",\"KTX KTX\"\n\
         Bo,Busan,Seoul,,,\n"
    );
    sandbox.feed("query --table t.hst", "Seoul Busan Daejeon\n").fails(&["3 unnamed", "--columns"]);
    sandbox.feed("query --table t.hst", b"Seoul Bus\xE1n\n").fails(&["save the file as UTF-8"]);
    assert_eq!(sandbox.feed("query --table t.hst", "").success(), "");
}

#[test]
fn nodes_that_are_called_like_columns_are_answered() {
    let sandbox = Sandbox::new();
    sandbox
        .feed("generate --edges - --labels --header no --output t.hst", "start,end\nend,#total\n")
        .read_a_graph();
    let outcome =
        sandbox.feed("query --table t.hst", "start,end\n#total,end\n# note\nstart,#total\n");
    assert_eq!(outcome.ends(0, &["line 1", "--columns"]).text(), "1\n-1\n2\n");
    assert_eq!(outcome.stderr.lines().count(), 1);
    assert_eq!(
        sandbox.feed("query --table t.hst --columns start,end", "start,end\nend,end\n").success(),
        "0\n"
    );
    let reversed = "end,start\nend,start\n";
    sandbox.feed("query --table t.hst", reversed).fails(&["line 1", "--columns 1,2"]);
    assert_eq!(sandbox.feed("query --table t.hst --columns 1,2", reversed).success(), "-1\n-1\n");
    assert_eq!(sandbox.feed("query --table t.hst --columns start,end", reversed).success(), "1\n");
}

#[test]
fn labels_stay_text() {
    let sandbox = Sandbox::new();
    let file = "from,to\n=1+1,\"say \"\"\x1B[2J\"\",\nbye\"\n";
    sandbox.feed("generate --edges - --labels --output t.hst", file).read_a_graph();
    let path = |format: &str| {
        sandbox.feed(&format!("path --table t.hst --format {format}"), file).success()
    };
    assert_eq!(path("text"), "1\n=1+1 \"say \"\"\\u{1b}[2J\"\",\\nbye\"\n");
    assert!(!path("steps").contains('\x1B'));
    let csv = path("csv");
    let row = csv::Reader::from_reader(csv.as_bytes()).records().next().unwrap().unwrap();
    assert_eq!((&row[0], &row[1], &row[2]), ("'=1+1", "say \"\\u{1b}[2J\",\\nbye", "1"));
    assert!(row[3].starts_with("'=") && row[4].starts_with("'="), "{row:?}");
    let json: serde_json::Value = serde_json::from_str(&path("json")).unwrap();
    assert_eq!(json["path"], serde_json::json!(["=1+1", "say \"\x1B[2J\",\nbye"]));
    assert!(!sandbox.run("stats --table t.hst").success().contains('\x1B'));
}

#[test]
fn the_other_commands_use_labels_or_say_that_they_cannot() {
    let sandbox = with_roads();
    let stats = sandbox.run("stats --table t.hst").success();
    assert!(stats.contains("11625, from \"New York, NY\" to 제주"), "{stats}");
    let stats = sandbox.run("stats --table t.hst --starts Seoul --format json").success();
    assert!(stats.contains(r#""longest":625,"longest_pair":["Seoul","제주"]"#), "{stats}");
    assert!(sandbox.run("info --table t.hst").success().contains("labels:         6\n"));
    assert_eq!(
        sandbox.run("verify --table t.hst --targets Busan").success(),
        "ok: all 6 pairs are right (starts 6 labels, targets Busan)\n"
    );
    sandbox.run("stats --table t.hst --starts 0..2").fails(&["takes one label"]);
    sandbox.run("plot --table t.hst --output t.png").misused(&["has labels"]);
    sandbox.run("check --table t.hst --list").misused(&["has labels"]);
    sandbox.run("query --table t.hst --input-format u32le").misused(&["has labels"]);

    sandbox.write("e.csv", include_str!("../fixtures/labels.csv"));
    sandbox.run("generate --edges e.csv --labels --targets Busan --output t.hst").read_a_graph();
    assert_eq!(sandbox.run("query Seoul Busan --table t.hst").success(), "325\n");
    sandbox.run("query Busan Seoul --table t.hst").fails(&["\"Seoul\" is not among the targets"]);
    let far = "a b 1e9\nb c 1e9\nc d 1e9\nd e 1e9\ne f 1e9\n";
    sandbox
        .feed("generate --edges - --labels --output t.hst", far)
        .ends(1, &["from \"a\" to \"f\""]);
}

#[test]
fn our_own_csv_can_be_asked_again() {
    let sandbox = Sandbox::new();
    let file = "from,to\n-5,-0.5\n-0.5,-1+1\n-5,-5\n";
    sandbox.feed("generate --edges - --labels --output t.hst", file).read_a_graph();
    let csv = sandbox.feed("query --table t.hst --format csv", file).success();
    assert_eq!(csv, "n,k,distance\n-5,-0.5,1\n-0.5,'-1+1,1\n-5,-5,0\n");
    assert_eq!(sandbox.feed("query --table t.hst", csv).success(), "1\n1\n0\n");
    let routes = sandbox.feed("path --table t.hst --format csv", file).success();
    assert!(routes.contains(",1,\"'-5 -0.5\",") && routes.contains(",0,\"-5\","), "{routes}");
}
