//! The graph files that people have. In an input, ` / ` is a line break.

use super::sandbox::{Outcome, Sandbox};

pub fn generate(sandbox: &Sandbox, file: &str, flags: &str) -> Outcome {
    sandbox.write("g", file.replace(" / ", "\n") + "\n");
    let source = if flags.contains("--grid") { "" } else { "--edges g" };
    sandbox
        .run(&format!("generate {source} {} --output t.hst", flags.replace("--grid", "--grid g")))
}

/// The file gives that answer for the pair, and standard error has each of `said`. If none of them
/// begins with `line`, there is no note.
#[track_caller]
pub fn reads(file: &str, flags: &str, pair: &str, answer: i64, said: &[&str]) {
    let sandbox = Sandbox::new();
    let outcome = generate(&sandbox, file, flags);
    outcome.ends(0, said);
    if !said.iter().any(|part| part.starts_with("line")) {
        outcome.read_a_graph();
    }
    let found = sandbox.run(&format!("query {pair} --table t.hst")).success();
    assert_eq!(found, format!("{answer}\n"), "{}", outcome.stderr);
}

#[track_caller]
pub fn refuses(file: &str, flags: &str, said: &[&str]) {
    let sandbox = Sandbox::new();
    let outcome = generate(&sandbox, file, flags);
    outcome.ends(1, said);
    assert_eq!(sandbox.files(), ["g"]);
    for flag in ["--comma", "--input-format", " n and k"] {
        assert!(!outcome.stderr.contains(flag), "{}", outcome.stderr);
    }
}

#[test]
fn an_index_or_a_key_is_neither_an_end_nor_a_cost() {
    let osmnx = "u,v,key,length / 1,2,0,500 / 2,3,0,700";
    let columns = r#"from is "u", to is "v", cost is "length"; unused: "key""#;
    reads(osmnx, "", "1 3", 1200, &["3 nodes and 2 edges, one way", columns]);
    reads("Road network of Korea / # u v key length / 1 2 0 5", "", "1 2", 5, &["line 1", "title"]);
    reads("u,v,key / 1,2,0 / 2,3,0", "", "1 3", 2, &["each costs 1"]);
    reads("u,v,w / 1,2,5 / 2,3,7", "", "1 3", 12, &[]);
    reads(",u,v / 0,1,2 / 1,2,3", "", "1 3", 2, &["unused: column 1"]);
    reads("Unnamed: 0,a,b / 0,1,2 / 1,2,3", "", "1 3", 2, &["line 1", "--columns"]);
    reads(",0,1,2 / 0,1,2,5 / 1,2,3,7", "", "1 3", 12, &["line 1", "by position"]);
    reads("to_stop,from_stop,length / 2,1,5 / 3,2,7", "", "1 3", 12, &[]);
    reads("# u v key length / 1 2 0 5 / 2 3 0 7", "", "1 3", 12, &[]);
    reads("# A graph / # FromNodeId\tToNodeId / 1\t2 / 2\t3", "", "1 3", 2, &["FromNodeId"]);
    reads("\"to\" \"from\" / \"1\" 2 1 / \"2\" 3 2", "", "1 3", 2, &[]);
    reads("\"a\" \"b\" / \"1\" 5 6 / \"2\" 6 7", "", "5 7", 2, &["line 1", "--columns"]);
    reads("from,to,2019,2020 / 1,2,5,6", "--columns 1,2,4", "1 2", 6, &[]);
    refuses(",A,B / A,0,5 / B,5,0", "--labels", &["line 1", "a matrix"]);
    refuses("(1, 2) / (2, 3)", "--labels", &["line 1", "a tuple"]);
    reads("1 2 5 0 / 2 3 7 0", "", "1 3", 12, &["cost is column 3, name is column 4"]);
    reads("1 2 0 5 / 2 3 0 7", "--columns 1,2,4", "1 3", 12, &["unused: column 3"]);
    refuses("id,a,b / 0,1,2", "", &["line 1", "--columns"]);
    refuses("u,v,start,end / 1,2,1999,2004", "", &["line 1", "--columns"]);
    refuses("from,to,weight,length / 1,2,3,4", "", &["\"weight\" or \"length\"", "--columns"]);
    refuses("1,2,3,4,5", "", &["5 unnamed columns", "--columns"]);
    refuses("from,to / 1,2", "--columns from,to,km", &["no column is named \"km\""]);
}

#[test]
fn a_column_that_may_be_the_cost_is_named() {
    let file = "from,to,move_time / 1,2,5 / 2,3,7";
    refuses(file, "", &["line 2", "\"move_time\" may be the cost", "--columns"]);
    reads(file, "--columns from,to,move_time", "1 3", 12, &[]);
    reads("from,to,cost / 1,2,5 / 2,3,7", "--columns 1,2", "1 3", 2, &["unused: \"cost\""]);
}

#[test]
fn a_row_of_numbers_is_never_dropped() {
    reads("1,2,5,North Raymond Avenue / 2,3,7,Lane", "", "1 3", 12, &[]);
    reads("1,2,5,from here to there / 2,3,7,Lane", "", "1 3", 12, &[]);
    reads("# id,from,to / #0,1,2 / #1,2,3", "", "1 3", 2, &[]);
    reads("id source target label / 0 1 2 \"\"", "", "1 2", 1, &[]);
    let judge = "4 3 / 1 2 / 2 3 / 3 4";
    reads(judge, "--header yes", "4 3", -1, &["3 edges"]);
    reads(judge, "--header no", "4 3", 1, &["4 edges"]);
    let numbered = "0,1,2 / 1,2,5 / 2,3,7";
    reads(numbered, "", "0 1", 2, &["line 1", "pandas", "--header yes"]);
    reads(numbered, "--header yes", "1 3", 12, &[]);
    refuses("3 2 / 1 2 5 / 2 3 7", "", &["line 1", "--header yes"]);
    reads("3 2 / 1 2 5 / 2 3 7", "--header yes", "1 3", 12, &[]);
    refuses("3 / 2 / 1 2 5 / 2 3 7", "", &["line 1", "--header yes"]);
    reads("3 / 2 / 1 2 5 / 2 3 7", "--header yes", "1 3", 12, &[]);
    refuses("A,B,5 / 1,2,3", "", &["line 1", "--labels"]);
    refuses("x1 2 / 2 3", "", &["line 1", "\"x1\""]);
    refuses("from,to,name / 1,2,\"a / 2,3,b\"", "", &["line 2", "a quote makes one row"]);
}

#[test]
fn a_key_may_first_occur_in_any_row() {
    let objects = r#"{"source":1,"target":2} / {"source":2,"target":3,"weight":7}"#;
    reads(objects, "", "2 3", 7, &["1 without a cost"]);
    reads("0 1 {} / 1 2 {'oneway': True}", "", "1 0", 1, &["1 both ways and 1 one way"]);
    refuses("2 / 0 1 {}", "", &["line 1", "count"]);
    reads("0 1 {} / 1 2 {'weight': 4}", "", "0 2", 5, &["networkx"]);
    let attributes =
        "0,1,{'name': \"O'Hare, {x}\", 'ids': [1, 2], 'length': 9, 'weight': np.int64(4)}";
    reads(attributes, "", "0 1", 4, &["unused: \"ids\", \"length\""]);
    reads("0 1 {} / 1 2 {'time': 4}", "--columns 1,2,time", "0 2", 5, &[]);
    refuses("0 1 {}", "--columns 1,2,time", &["no row has the key \"time\""]);
    refuses("0 1 {'length': 2} / 1 2 {'weight': 4}", "", &["line 2", "--columns"]);
    refuses("0 1 {} / 1 2 {'weight': 4", "", &["line 2"]);
}

#[test]
fn a_column_that_says_which_way_is_honoured() {
    let gephi = "Source,Target,Type,Weight / 1,2,Undirected,5 / 2,3,Directed,1";
    reads(gephi, "", "2 1", 5, &["1 both ways and 1 one way", "direction is \"Type\""]);
    reads(gephi, "--columns source,target", "3 2", -1, &[]);
    reads(gephi, "--undirected", "3 1", 6, &["both ways"]);
    let pg = "id,source,target,cost,reverse_cost,km / 1,5,6,1,3,20 / 2,6,7,-1,4,30 / 3,7,8,2,-1,40";
    for (pair, cost, km) in [("6 5", 3, 20), ("6 7", -1, -1), ("7 6", 4, 30), ("8 7", -1, -1)] {
        reads(pg, "", pair, cost, &["direction is \"reverse_cost\""]);
        reads(pg, "--columns source,target,km", pair, km, &[]);
    }
    let streets = "u,v,oneway,length / 1,2,False,5 / 2,3,True,1 / 3,4,-1,1";
    for (pair, answer) in [("2 1", 5), ("3 2", -1), ("4 3", 1), ("3 4", -1)] {
        reads(streets, "", pair, answer, &[]);
    }
    refuses("u,v,oneway / 1,2,B", "", &["line 2", "which way"]);
    reads("from,to,type / 1,2,road", "", "2 1", -1, &["unused: \"type\""]);

    // OSMnx lists a two-way street in both directions, which is still one route.
    let sandbox = Sandbox::new();
    generate(&sandbox, "u,v,oneway,length / 1,2,False,5 / 2,1,False,5", "").read_a_graph();
    assert_eq!(sandbox.run("count 1 2 --table t.hst").success(), "5\n1\n");
}

#[test]
fn matrix_market_and_dimacs_are_known_by_their_first_lines() {
    let matrix = |kind: &str, rest: &str| format!("%%MatrixMarket matrix {kind} / {rest}");
    let symmetric = matrix("coordinate integer symmetric", "% note / 3 3 2 / 2 1 5 / 3 2 7");
    reads(&symmetric, "", "1 3", 12, &["3 nodes and 2 edges, both ways"]);
    reads(&symmetric[1..], "", "1 3", 12, &[]);
    reads(&matrix("coordinate pattern general", "4 4 1 / 2 1"), "", "1 4", -1, &["one way"]);
    reads(&matrix("coordinate real general", "2 2 1 / 1 2 1.000"), "", "1 2", 1, &[]);
    refuses(&matrix("coordinate real general", "2 2 2 / 1 2 1"), "", &["line 2", "1 follow"]);
    refuses(&matrix("coordinate real general", "2 2 1 / 0 1 1"), "", &["line 3", "from 1 to 2"]);
    refuses(&matrix("coordinate real general", "2 3 1 / 1 2 1"), "", &["not square"]);
    refuses(&matrix("array real general", "1 1 / 0"), "", &["sparse"]);
    refuses(&matrix("coordinate real skew-symmetric", "2 2 1 / 2 1 1"), "", &["line 1"]);

    reads("a 1 2 5", "", "1 2", 5, &["DIMACS"]);
    reads("c roads / p sp 3 1 / c more / a 1 2 5", "", "2 3", -1, &[]);
    reads("p edge 3 2 / e 1 2 / e 2 3", "", "3 1", 2, &["both ways"]);
    reads("p tw 3 2 / 1 2 / 2 3", "", "3 1", 2, &[]);
    reads("a 1 2 / 1 b 3", "--labels", "a b", 5, &["an edge table"]);
    refuses("p sp 3 2 / a 1 2 5", "", &["line 1", "1 follow"]);
    refuses("p max 2 1 / a 1 2 5", "", &["line 1", "p sp"]);
}

#[test]
fn a_refusal_names_the_flag_that_reads_the_file() {
    refuses("Seoul,Busan,325", "", &["line 1", "--labels"]);
    reads("Seoul,Busan,325", "--labels", "Seoul Busan", 325, &[]);
    refuses("1,9223372036854775808", "", &["9223372036854775808", "--labels"]);
    reads("1,5822714326", "--labels", "1 5822714326", 1, &[]);
    for cost in ["310.6", "310.625", "\"310,6\""] {
        reads(&format!("1,2,{cost}"), "--scale 10", "1 2", 3106, &["multiplied by 10"]);
    }
    refuses("#.# / ...", "", &["--grid"]);
    refuses("PK\x03\x04 / 1 2", "", &["workbook"]);
    refuses("1\0 \x002\0", "", &["UTF-16 without a byte-order mark"]);
}

#[test]
fn costs_are_scaled_exactly() {
    for (cost, scale, expected) in [
        ("0.285", 100, 29),
        ("2.5", 1, 3),
        ("2.4999999999999999999999999999999999999999", 1, 2),
        ("1.5e-3", 1000, 2),
        ("7", 1000, 7000),
        ("1e9", 1, 1_000_000_000),
    ] {
        reads(&format!("1,2,{cost}"), &format!("--scale {scale}"), "1 2", expected, &[]);
    }
    reads("1;2;1,500", "--scale 2", "1 2", 3, &[]);
    reads("1;2;1.234,5", "--scale 2", "1 2", 2469, &[]);
    reads("1;2;0,5 / 2;3;1.500", "--scale 2", "1 3", 3001, &[]);
    refuses("1,2,1e9", "--scale 2", &["times 2 is above the limit"]);
    refuses("1,2,-0.01", "--scale 2", &["\"-0.01\""]);
    refuses("1,2,nan", "--scale 2", &["\"nan\""]);
}

#[test]
fn the_first_row_of_labels_is_judged_by_the_others() {
    reads(
        "Korean roads / from,to / Seoul,Busan",
        "--labels",
        "Seoul Busan",
        1,
        &["line 1", "title"],
    );
    reads("a,b,km / Seoul,Busan,325", "--labels", "Seoul Busan", 325, &["line 1", "--columns"]);
    reads("city1,city2 / Seoul,Busan", "--labels", "city1 city2", 1, &["line 1", "--header yes"]);
    reads("city1,city2 / Seoul,Busan", "--labels --header yes", "Seoul Busan", 1, &["2 nodes"]);
    reads("a b / u v / b u", "--labels --header no", "a v", 3, &[]);
    reads("from,to / #rust,#c / # note / #c,b", "--labels", "#rust b", 2, &[]);
    reads("a,Zürich,1 / Zu\u{308}rich,제주,2", "--labels", "a \u{110C}\u{1166}주", 3, &["3 nodes"]);
    reads("# name from to / x a b / y b 5", "--labels", "a 5", 2, &[]);
    reads("a b 3,5 / b c 4,5", "--labels --scale 10", "a c", 80, &[]);
    refuses("from to / New York Boston", "--labels", &["line 2", "too many columns"]);
    refuses(&format!("a,{}", "b".repeat(256)), "--labels", &["line 1", "the limit is 255"]);
}

#[test]
fn labels_that_look_alike_stay_apart_and_get_a_note() {
    let lookalikes = [
        ["Seoul", "seoul"],
        ["Seoul", "Seoul."],
        ["Seoul", "Ｓｅｏｕｌ"],
        ["ZÜRICH", "Zürich"],
        ["Gießen", "GIESSEN"],
        ["Seoul", "Seoul\u{200B}"],
        ["Seoul", "Se\u{7F}oul"],
    ];
    for [first, second] in lookalikes {
        let files = [
            format!("from,to / a,{first} / {second},b / B,c"),
            format!("a {first} {{}} / {second} b {{}}"),
            format!(r#"{{"from":"a","to":"{first}"}} / {{"from":"{second}","to":"b"}}"#),
        ];
        for file in files {
            let sandbox = Sandbox::new();
            let note = format!("{first:?} and {second:?} are read as two nodes");
            generate(&sandbox, &file, "--labels").ends(0, &[&note]);
            assert_eq!(sandbox.run("query a b --table t.hst").success(), "-1\n");
        }
    }
    reads("from,to / 1.5,15 / 15,Zurich / Zurich,Zürich", "--labels", "1.5 Zürich", 3, &[]);
}

#[test]
fn gaps_in_the_numbering_cost_almost_nothing() {
    let sandbox = Sandbox::new();
    generate(&sandbox, "5 1600000 / 1600000 5", "").ends(0, &["2 nodes"]);
    assert!(sandbox.read("t.hst").len() < 500);
    let answers = sandbox.feed("query --table t.hst", "5 1600000\n5 6\n6 6\n6 5\n").success();
    assert_eq!(answers, "1\n-1\n0\n-1\n");
    assert_eq!(
        sandbox.run("verify --table t.hst").success(),
        "ok: all 2559987200016 pairs are right\n"
    );
    let histogram = |window: &str| {
        let stats = sandbox.run(&format!("stats --table t.hst --format json {window}")).success();
        let stats: serde_json::Value = serde_json::from_str(&stats).unwrap();
        format!("{} {}", stats["histogram"], stats["longest_pair"])
    };
    assert_eq!(histogram(""), "[[0,1599996],[1,2]] [5,1600000]");
    assert_eq!(histogram("--starts 5..9 --targets 5..7"), "[[0,3]] [5,5]");
    assert_eq!(histogram("--starts 6..9 --targets 8..20"), "[[0,2]] [8,8]");
    assert_eq!(histogram("--starts 6..7 --targets 8..20"), "[] null");
}

#[test]
fn a_grid_has_named_moves_and_cuts_no_corner() {
    let room = "..#. / .... / #...";
    reads(room, "--grid", "0 3", 5, &["4 wide and 3 high", "10 nodes"]);
    reads(room, "--grid --diagonals", "0 3", 4414, &["8 neighbours"]);
    reads(room, "--grid --diagonals --scale 5", "0 10", 14, &[]);
    reads(".,.,#,., / .,.,.,., / #,.,.,., / ,,,,", "--grid", "0 3", 5, &[]);
    reads(". . # . / . . . . / # . . .", "--grid", "0 3", 5, &[]);
    let moving_ai = "type octile / height 2 / width 3 / map / .T. / GS.";
    reads(moving_ai, "--grid", "0 2", 4, &["MovingAI"]);
    reads(moving_ai, "", "0 2", 4, &["MovingAI"]);
    refuses("type octile / height 3 / width 1 / map / .", "--grid", &["height is 3, and 1 rows"]);
    refuses("... / .x.", "--grid", &["line 2", "cell 2 is \"x\""]);
    refuses("... / ..", "--grid", &["line 2", "2 cells"]);
    refuses(".. /  / ..", "--grid", &["line 3", "blank line"]);
    refuses(".,,. / .,.,.", "--grid", &["line 1", "none may be empty"]);

    let sandbox = Sandbox::new();
    generate(&sandbox, room, "--grid --diagonals").read_a_graph();
    let steps = sandbox.run("path 0 3 --table t.hst --format steps").success();
    assert_eq!(steps, "SE\t5\t1414\nE\t6\t2414\nE\t7\t3414\nN\t3\t4414\n");
}

#[test]
fn flags_that_do_not_go_together_are_wrong_usage() {
    let sandbox = Sandbox::new();
    for (flags, said) in [
        ("--diagonals", "only a grid"),
        ("--columns a", "from, to"),
        ("--columns 0,1", "from 1"),
        ("--scale 0", "--scale"),
        ("--labels --max 9", "--max"),
        ("--grid --labels", "--labels"),
    ] {
        generate(&sandbox, "1 2", flags).misused(&[said]);
    }
    sandbox.run("generate --undirected --output t.hst").misused(&["--edges"]);
}
