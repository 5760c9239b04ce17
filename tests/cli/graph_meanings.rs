//! A graph is read as it is meant, or is refused. Where a refusal advises a flag, the test follows
//! that advice. In an input, ` / ` is a line break.

use super::graph_files::{generate, reads, refuses};
use super::sandbox::Sandbox;

/// The file is refused with each of `said`. Each piece of advice is the text of the message, the
/// flags that follow it, and the answer that they give for the pair.
#[track_caller]
fn advises(file: &str, flags: &str, said: &[&str], pair: &str, advice: &[(&str, &str, i64)]) {
    refuses(file, flags, said);
    for &(text, added, answer) in advice {
        refuses(file, flags, &[text]);
        let sandbox = Sandbox::new();
        generate(&sandbox, file, &format!("{flags} {added}")).ends(0, &[]);
        let found = sandbox.run(&format!("query {pair} --table t.hst")).success();
        assert_eq!(found, format!("{answer}\n"), "{file} with {added}");
    }
}

/// Advice that is given as the very flags to add.
fn exactly(flags: &str, answer: i64) -> (&str, &str, i64) {
    (flags, flags, answer)
}

fn columns(flags: &str, answer: i64) -> (&str, &str, i64) {
    ("--columns FROM,TO", flags, answer)
}

/// No flag would make a right table of the file, so none is advised.
#[track_caller]
fn turns_away(file: &str, flags: &str, said: &[&str]) {
    let sandbox = Sandbox::new();
    let outcome = generate(&sandbox, file, flags);
    assert!(!outcome.ends(1, said).stderr.contains("--"), "{}", outcome.stderr);
    assert_eq!(sandbox.files(), ["g"]);
}

#[track_caller]
fn has_routes(file: &str, flags: &str, pair: &str, routes: u32) {
    let sandbox = Sandbox::new();
    generate(&sandbox, file, flags).read_a_graph();
    let counted = sandbox.run(&format!("count {pair} --table t.hst")).success();
    assert_eq!(counted.lines().last(), Some(&*routes.to_string()), "{file}");
}

#[test]
fn each_direction_of_a_street_keeps_its_own_cost() {
    for file in [
        "u,v,oneway,length / 1,2,False,10 / 2,1,False,50",
        "u,v,oneway,length / 1,2,,10 / 3,3,,1 / 2,1,0.0,50 / 2,3,yes,1",
        "from,to,two_way,cost / 1,2,yes,10 / 2,1,yes,50",
        "from,to,direction,cost / 1,2,both,10 / 2,1,both,50",
        "1 2 {'oneway': np.False_, 'length': 10} / 2 1 {'oneway': np.False_, 'length': 50}",
        r#"{"u":1,"v":2,"oneway":false,"length":10} / {"u":2,"v":1,"oneway":false,"length":50}"#,
    ] {
        reads(file, "", "2 1", 50, &["a row for each way"]);
        reads(file, "--labels", "1 2", 10, &[]);
        reads(file, "--way-back add", "2 1", 10, &[]);
    }
    // A one-way street is not the way back of another, and an undirected edge has one cost.
    reads("u,v,oneway,length / 1,2,no,10 / 2,1,yes,50", "", "2 1", 10, &[]);
    reads("Source,Target,Type,Weight / 1,2,Undirected,10 / 2,1,Undirected,50", "", "2 1", 10, &[]);
}

#[test]
fn a_backward_row_is_turned_whatever_else_is_listed() {
    for word in ["-1", "-1.0", "backward"] {
        reads(&format!("from,to,cost,oneway / 1,2,5,{word} / 2,1,5,yes"), "", "1 2", -1, &[]);
    }
    reads("1 2 {'oneway': np.True_}", "", "2 1", -1, &[]);
}

#[test]
fn ways_back_are_listed_for_all_streets_or_for_none() {
    let advice = [exactly("--way-back listed", -1), exactly("--way-back add", 6)];
    let file = "u,v,oneway,length / 1,2,no,4 / 2,1,no,4 / 2,3,no,6";
    advises(file, "", &["line 4", "from 2 to 3"], "3 2", &advice);
    advises(file, "--labels", &["line 4", "from \"2\" to \"3\""], "3 2", &advice);
    has_routes(file, "--way-back add", "1 2", 1);
    refuses("u,v,oneway / 1,2,no / 2,1,no / 1,2,no", "", &["line 4", "--way-back"]);
    advises("1 2", "--way-back add", &["no column"], "2 1", &[exactly("--undirected", 1)]);
    generate(&Sandbox::new(), "1 2", "--undirected --way-back listed").misused(&["undirected"]);
}

#[test]
fn an_edge_that_is_listed_both_ways_is_one_route() {
    has_routes("1 2 / 2 1", "--undirected", "1 2", 1);
    has_routes("1 2 / 2 1 / 2 3", "--undirected", "3 1", 1);
    has_routes("1 2 1 north / 2 1 1 south", "--undirected", "1 2", 1);
    has_routes("# Undirected graph / 1 2 / 2 1", "", "1 2", 1);
    has_routes("1 2 / 1 2", "--undirected", "2 1", 2);
    has_routes("1 2 / 2 1 / 1 2", "--undirected", "2 1", 2);
    has_routes("1 2 1 ferry / 2 1 1 bridge / 2 3 1 road", "--undirected", "1 2", 2);
}

#[test]
fn a_missing_cost_is_refused() {
    for (file, line) in [
        ("from,to,cost / 1,2,300 / 2,3,450 / 1,3,", "line 4"),
        ("from,to,cost / 1,2,300 / 2,3,450 / 1,3", "line 4"),
        ("from,to,cost / 1,3,\"\" / 2,3,450", "line 2"),
        ("from,to,cost / 1,3,NA", "line 2"),
        ("1,3, / 1,2,300", "line 1"),
        ("1 2 300 / 2 3 450 / 1 3", "line 3"),
        (r#"{"from":1,"to":2,"cost":300} / {"from":1,"to":3,"cost":null}"#, "line 2"),
        ("source,target,cost,reverse_cost / 1,2,3,", "line 2"),
        ("a 1 2 300 / a 1 3", "line 2"),
        ("from,to,cost,oneway / 1,2,3,yes / 2,3,4", "line 3"),
    ] {
        turns_away(file, "", &[line]);
    }
    refuses("3 2 / 1 2 5", "--header no", &["line 1"]);
    refuses("1 2 300 / 1 3", "--columns 1,2,3", &["line 2"]);
    reads("1,2, / 2,3,", "", "1 3", 2, &["each costs 1"]);
    reads("1 2 {'weight': None} / 2 3 {}", "", "1 3", -1, &[]);
}

#[test]
fn an_unknown_column_of_numbers_may_be_the_cost() {
    let advice = [exactly("--columns from,to,km", 75), exactly("--columns from,to", 2)];
    let said = ["line 2", "\"km\" may be the cost"];
    advises("from,to,km / 1,2,30 / 2,3,45", "", &said, "1 3", &advice);
    let objects = r#"{"from":1,"to":2,"km":30} / {"from":2,"to":3,"km":45}"#;
    advises(objects, "", &["line 1"], "1 3", &advice);
    for first in ["NA", "30 min", "00:30", "", "$30"] {
        let file = format!("from,to,km / 1,2,{first} / 2,3,45");
        advises(&file, "", &["--columns from,to,km"], "1 3", &advice[1..]);
        refuses(&file, "--columns from,to,km", &["line 2"]);
    }
    let late = format!("from,to,km / {}2,3,45", "1,2,NA / ".repeat(3000));
    refuses(&late, "", &["line 3002", "\"km\" may be the cost"]);
    advises("u,v,km / 1,2,30", "", &[], "1 2", &[exactly("--columns u,v,km", 30)]);
    advises("from,to, / 1,2,30", "", &[], "1 2", &[exactly("--columns from,to,3", 30)]);
    let attribute = [exactly("--columns 1,2,time", 5), exactly("--columns 1,2", 2)];
    advises("0 1 {} / 1 2 {'time': 4}", "", &["line 2"], "0 2", &attribute);

    reads("from,to,road / 1,2,A1", "", "1 2", 1, &["unused: \"road\""]);
    reads(",id,from,to,key,way_id / 0,7,1,2,0,9", "", "1 2", 1, &[]);
    reads("0 1 {'lanes': 2} / 1 2 {'weight': 4}", "", "0 2", 5, &[]);
}

#[test]
fn advice_can_be_pasted_into_a_shell() {
    let sandbox = Sandbox::new();
    let refusal = generate(&sandbox, "From,To,it's $(km) / 1,2,30", "").stderr;
    let flag = &refusal[refusal.find("--columns").unwrap()..refusal.find(" picks it").unwrap()];
    sandbox.shell(&format!("$HIDESEEK generate --edges g {flag} --output t.hst")).read_a_graph();
    assert_eq!(sandbox.run("query 1 2 --table t.hst").success(), "30\n");
}

#[test]
fn only_one_column_may_have_a_name_for_the_cost() {
    let limited = "from,to,minutes,weight_limit / 1,2,5,40 / 2,3,5,40";
    advises(limited, "", &["line 2"], "1 3", &[exactly("--columns from,to,minutes", 10)]);
    let both = [exactly("--columns from,to,cost", 3), exactly("--columns from,to,length", 4)];
    advises("from,to,cost,length / 1,2,3,4", "", &["line 1"], "1 2", &both);
    let uneven = "1 2 {'weight': 1, 'length': 7} / 2 3 {'length': 9}";
    advises(uneven, "", &["line 2"], "1 3", &[exactly("--columns 1,2,length", 16)]);

    reads("from,to,road,length_m / 1,2,A1,40", "", "1 2", 40, &[]);
    reads("from,to,lanes,length / 1,2,3,40", "", "1 2", 40, &[]);
    reads("source,target,length,cost,reverse_cost / 1,2,9,3,4", "", "1 2", 3, &[]);
}

#[test]
fn the_ends_go_by_position_only_among_few_columns() {
    for (file, flags, answer) in [
        ("stop1,stop2,line,time / 1,2,7,3 / 2,3,7,4", "--columns stop1,stop2,time", 7),
        ("link_id,a_node,b_node,distance / 1,1,2,5 / 2,2,3,4", "--columns 2,3,4", 9),
        ("link_id,a,b / 7,1,2 / 8,2,3", "--columns a,b", 2),
        ("line,stop1,stop2 / 7,1,2 / 7,2,3", "--columns 2,3", 2),
        ("name,a,b / 7,1,2 / 7,2,3", "--columns 2,3", 2),
        ("from,cost / 1,2 / 2,3", "--columns 1,2", 2),
        ("# to from / 2 1 5 / 3 2 7", "--columns 2,1,3", 12),
        ("source,destination,u,v / 8,9,1,2 / 8,9,2,3", "--columns u,v", 2),
        ("9 9 1 2 5 / 9 9 2 3 7", "--columns 3,4,5", 12),
    ] {
        advises(file, "", &["line 1"], "1 3", &[columns(flags, answer)]);
    }
    let row_names = "from\tto\toneway / 1\t5\t6\tFALSE";
    advises(row_names, "", &["line 2", "row number"], "6 5", &[columns("--columns 2,3", 1)]);
    advises("1 2 ferry", "", &["line 1"], "1 2", &[columns("--columns 1,2", 1)]);
    reads("a,b,km / 1,2,5", "", "1 2", 5, &["line 1", "by position"]);
    reads("weight,a,b / 5,1,2", "", "1 2", 5, &["line 1", "by position"]);
    reads("a,b,road / 1,2,A1", "", "1 2", 1, &["line 1", "by position"]);
}

#[test]
fn a_first_row_that_fits_as_counts_is_refused() {
    let advice = [exactly("--header yes", -1), exactly("--header no", 1)];
    for flags in ["", "--labels"] {
        advises("3 2 / 1 2 / 2 3", flags, &["line 1"], "3 2", &advice);
        advises("3 2 / 1 2 5 / 2 3 7", flags, &["line 1"], "3 2", &advice[..1]);
        advises("3 / 1 2 / 2 3", flags, &["line 1"], "3 2", &advice[..1]);
    }
    advises("3 3 2 / 1 2 1 / 2 3 1", "", &["line 1"], "3 2", &advice[..1]);
    advises("# from to / 3 2 / 1 2 / 2 3", "", &["line 2"], "3 2", &advice);
    reads("1 2 / 2 3 / 3 4", "", "1 4", 3, &[]);
    reads("1 2 / 2 3 / 3 4", "--labels", "1 4", 3, &[]);
}

#[test]
fn stated_counts_must_match() {
    turns_away("3 2 / 1 2 / 2 3 / 1 3", "--header yes", &["line 1", "2 edges, and 3 follow"]);
    turns_away("3 2 / 1 2 / 2 9", "--header yes", &["line 1", "3 nodes"]);
    turns_away("3 / 3 / 1 2 / 2 3", "--header yes", &["line 1", "3 edges, and 2 follow"]);
    turns_away("9 / 1 2 / 2 3", "", &["line 1", "9 edges, and 2 follow"]);
    turns_away("# Nodes: 3 Edges: 4 / 1 2", "", &["line 1", "4 edges, and 1 follow"]);
    turns_away("% asym unweighted / % 4 3 3 / 1 2", "", &["line 2", "4 edges, and 1 follow"]);
    reads("# Nodes: 2 Edges: 1 / 1 2 / 2 1", "", "2 1", 1, &[]);
    reads("# Nodes: 2 Edges: 2 / 1 2 / 2 1 / 2 2", "", "2 1", 1, &[]);
}

#[test]
fn a_declared_header_of_hashtags_is_no_line_of_counts() {
    reads("#a,#b / #b,#c / #c,#d", "--labels --header yes", "#b #d", 2, &["3 nodes and 2 edges"]);
    refuses("#d51,#0,1,2,0", "--labels --header yes", &["line 1"]);
}

#[test]
fn a_declared_header_is_no_edge_even_if_none_follows() {
    for file in ["a,b", "a b 3", "#a,#b", "1,2,3.5"] {
        turns_away(file, "--header yes", &["no moves"]);
        turns_away(file, "--labels --header yes", &["no moves"]);
    }
}

#[test]
fn a_comment_may_say_which_way_the_edges_go() {
    for flags in ["", "--labels"] {
        for top in
            ["# Undirected graph", "# Undirected graph: a.txt", "% sym", "% sym unweighted / % 1 2"]
        {
            reads(&format!("{top} / 1 2"), flags, "2 1", 1, &["both ways"]);
        }
        turns_away("% bip unweighted / 1 2 / 2 1", flags, &["line 1", "different things"]);
    }
    reads("% asym unweighted / 1 2", "", "2 1", -1, &[]);
    reads("# Directed graph, made from an undirected one / 1 2", "", "2 1", -1, &[]);
    let advice = [exactly("--undirected", 1), exactly("--way-back listed", -1)];
    advises("# This is not an undirected graph / 1 2", "", &["line 1"], "2 1", &advice);
    advises("Undirected roads / from,to / 1,2", "", &["line 1"], "2 1", &advice);
}

#[test]
fn a_column_of_directions_has_one_in_every_cell() {
    turns_away("Source,Target,Type / 1,2,Undirected / 2,3,Undirectd", "", &["line 3", "\"Type\""]);
    turns_away("Source,Target,Type / 1,2,Undirectd", "", &["line 2"]);
    turns_away("Source,Target,Type / 1,2, / 2,3,Undirected", "", &["line 2"]);
    turns_away("from,to,direction / 1,2,backward / 2,3,left", "", &["line 3"]);
    turns_away("from,to,directed / 1,2,yes / 2,3,", "", &["line 3"]);
    turns_away("1 2 {} / 2 3 {'directed': False}", "", &["line 1"]);
    let advice = [exactly("--undirected", 1), exactly("--way-back listed", -1)];
    advises("from,to,direction / 1,2,B", "", &["line 2"], "2 1", &advice);
}

#[test]
fn a_missing_value_is_no_label() {
    for word in ["NA", "n/a", "NULL", "NaN", "nan", "\\N", "#N/A", "#DIV/0!"] {
        let said = ["line 2", "missing value", "quotes"];
        turns_away(&format!("from,to / Ash,{word} / {word},Oak"), "--labels", &said);
        turns_away(&format!("from,to / {word},Oak"), "--labels", &said);
        let quoted = format!("from,to / Ash,\"{word}\" / \"{word}\",Oak");
        reads(&quoted, "--labels", "Ash Oak", 2, &[]);
        turns_away(&format!("{quoted} / {word},Elm"), "--labels", &["line 4"]);
    }
    turns_away("Ash nan {}", "--labels", &["line 1"]);
    turns_away("from,to / 1,NA", "", &["line 2"]);
}

#[test]
fn an_id_has_one_spelling() {
    turns_away("from,to / 5,6.0 / 6,7", "--labels", &["line 3", "two nodes"]);
    turns_away("(0, 1) (0, 2) {} / (0.0, 2.0) (0, 3) {}", "--labels", &["line 2", "two nodes"]);
    turns_away("from,to / 5.82271E+11,6", "--labels", &["line 2", "rounded"]);
    reads("from,to / \"6\",\"6.0\"", "--labels", "6 6.0", 1, &[]);
}

#[test]
fn a_title_needs_a_header_below_it() {
    turns_away("New York Boston 5 / Boston Salem 2", "--labels", &["line 1"]);
    turns_away("A Le Mans {'weight':1} / A B {'weight':9}", "--labels", &["line 1"]);
    turns_away("Korean roads / Seoul,Busan / Busan,Ulsan", "--labels", &["line 1", "#"]);
    turns_away("Road network of Korea / 1 2 5", "", &["line 1", "#"]);
    turns_away("Roads / a,b,km / 1,2,5", "", &["line 1", "#"]);
    turns_away("Roads / 1 2 {}", "", &["line 1", "#"]);
    turns_away("from,to / a,b / from,to / b,c", "--labels", &["line 3", "repeats the header"]);
    reads("\"New York\" Boston 5 / Boston Salem 2", "--labels", "Boston Salem", 2, &[]);
    reads("Roads,2024 / By,Ann / to,from / b,a", "--labels", "a b", 1, &["line 2", "title"]);
    let advice = [exactly("--header no", 2), exactly("--header yes", -1)];
    advises("u v / v w / x u", "--labels", &["line 1"], "u w", &advice);
    advises("a u / u v / v b / b a", "--labels", &[], "a b", &[exactly("--header no", 3)]);
}

#[test]
fn labels_that_may_head_the_columns_in_another_order_are_refused() {
    let turned = "destination,home / b,a / c,b";
    advises(turned, "--labels", &["line 1"], "c a", &[exactly("--header no", 2)]);
    advises(turned, "--labels --header yes", &["line 1"], "a c", &[columns("--columns 2,1", 2)]);
    advises("to,length / a,5 / b,5", "--labels", &["line 1"], "a 5", &[exactly("--header no", 1)]);
    reads("home,work / a,b / b,c", "--labels", "a c", 2, &["line 1", "may be a header"]);
}

#[test]
fn a_comment_that_could_be_a_row_is_refused() {
    for (file, flags, line) in [
        ("a b 1 / # a 1", "--labels", "line 2"),
        ("# a 1 / a b 1", "--labels", "line 1"),
        ("a b 1 / % a 1", "--labels", "line 2"),
        ("a,b / #b,c / c,d", "--labels", "line 2"),
        ("#rust b {} / b c {}", "--labels", "line 1"),
        ("id,from,to / 1,1,2 / #2,2,3", "", "line 3"),
        ("id,from,to / 1,1,2 / # 2,2,3", "", "line 3"),
    ] {
        turns_away(file, flags, &[line, "a row or a comment"]);
    }
    reads("a b 1 / \"#\" a 1", "--labels", "# b", 2, &[]);
    reads("a b 1 / ## b 1 / # two words", "--labels", "a b", 1, &["1 edge"]);
    reads("#rust ann / #c ann", "--labels", "#c ann", 1, &[]);
    reads("1,2 / #2,3 / # 2,3", "", "1 2", 1, &["1 edge"]);
}

#[test]
fn a_mark_in_a_cost_is_known_from_the_other_costs_or_refused() {
    turns_away("1,2,1,500 / 2,3,700", "", &["line 2", "different lengths"]);
    turns_away("2,3,700 / 1,2,1,500", "", &["line 1", "different lengths"]);
    turns_away("from,to,cost,name / 2,3,700 / 1,2,1,500", "", &["line 3"]);
    turns_away("1,2,\"1,500\" / 2,3,700", "", &["line 1", "ambiguous"]);
    turns_away("1;2;1.500", "--scale 2", &["line 1", "ambiguous"]);
    let late = format!("1 2 1.500 / {}2 3 0,5", "1 2 7 / ".repeat(3000));
    turns_away(&late, "--scale 2", &["line 3002"]);
    reads("1;2;1.500 / 2;3;0.5", "--scale 2", "1 3", 4, &[]);
    reads("1;2;1.500 / 2;3;0,5", "--scale 2", "1 3", 3001, &[]);
    reads("1,2,\"1,500\" / 2,3,7.0", "", "1 3", 1507, &[]);
    reads("1 2 5 ferry / 2 3 7", "", "1 3", 12, &[]);
    advises("1 2 1.500 / 2 3 750", "", &["line 1"], "1 2", &[("--decimals 3", "--scale 2", 3)]);
    refuses("1 2 0.04", "--scale 10", &["line 1", "rounded to 0", "--scale"]);
    reads("1 2 0.04", "--scale 100", "1 2", 4, &[]);
}

#[test]
fn repeated_entries_of_a_matrix_add_up() {
    let file = |kind: &str, rest: &str| format!("%%MatrixMarket matrix coordinate {kind} / {rest}");
    let general = file("integer general", "2 2 3 / 1 2 3 / 2 1 1 / 1 2 4");
    reads(&general, "", "1 2", 7, &[]);
    reads(&general, "", "2 1", 1, &[]);
    has_routes(&general, "", "1 2", 1);
    reads(&file("integer symmetric", "2 2 2 / 1 2 3 / 2 1 4"), "", "2 1", 7, &[]);
    turns_away(&file("real general", "2 2 2 / 1 2 1e9 / 1 2 1"), "", &["from 1 to 2", "add up"]);
}

#[test]
fn what_is_no_list_of_edges_is_named() {
    let square = |size: usize, diagonal: u32| {
        let cell = |row, column| if row == column { diagonal } else { (row + 2 * column) as u32 };
        let row = |row| (0..size).map(|column| cell(row, column).to_string()).collect::<Vec<_>>();
        (0..size).map(|index| row(index).join(",")).collect::<Vec<_>>().join(" / ")
    };
    for file in [square(5, 0), square(6, 9), square(1200, 0), ",A,B / A,0,5 / B,5,0".into()] {
        turns_away(&file, "", &["line 1", "a matrix", "SciPy"]);
    }
    turns_away("city,A,B / A,0,5 / B,5,0", "--labels", &["line 1", "a matrix"]);
    for file in [square(3, 0), square(4, 0), ",0,1,2 / 0,0,5,9 / 1,5,0,2 / 2,9,2,0".into()] {
        refuses(&file, "", &["line 1", "a matrix", "SciPy"]);
    }
    advises("0 1 5 / 1 0 5 / 1 2 0", "", &["a matrix"], "0 2", &[columns("--columns 1,2,3", 5)]);
    for file in
        ["1 2 3 / 2 3 / 3 1 2 4", "1 2 / 2 3 4 / 3 4", "1 2 3 4 5 6 / 2 3", "3 2 / 2 / 1 3 / 2"]
    {
        turns_away(file, "", &["a list of neighbours", "METIS"]);
    }
    turns_away("a b c / b c", "--labels", &["a list of neighbours"]);
    for problem in ["p hs 3 1 / 1 2 3", "p ocr 3 3 3 / 1 4", "p cnf 3 1 / 1 2 0"] {
        turns_away(problem, "", &["line 1", "no graph"]);
        turns_away(problem, "--labels", &["line 1", "no graph"]);
    }
    for (file, said) in [
        ("<FIRST THRU NODE> 2 / 2 1 1 / 1 3 1", &["TNTP", "does not read"]),
        ("<NUMBER OF ZONES> 2 / from to / 1 3", &["TNTP", "does not read"]),
        ("<?xml version='1.0'?> / <graphml>", &["GraphML", "networkx"]),
        ("graph [ / node [ / id 0 / ] / ]", &["GML", "networkx"]),
        ("*Vertices 2 / *Edges / 1 2", &["Pajek", "networkx"]),
        ("digraph roads { / a -> b / }", &["Graphviz", "networkx"]),
    ] {
        turns_away(file, "", said);
        turns_away(file, "--labels", said);
    }
}

#[test]
fn a_workstation_is_an_open_cell() {
    reads("type octile / height 1 / width 3 / map / .ES", "--grid", "0 2", 2, &[]);
}

#[test]
fn a_long_name_is_shortened_unless_it_was_asked_for() {
    let file = format!("u,v,name / 1,2,{}", "길".repeat(30));
    let sandbox = Sandbox::new();
    generate(&sandbox, &file, "").read_a_graph();
    let steps = sandbox.run("path 1 2 --table t.hst --format steps").success();
    assert_eq!(steps, format!("{}…\t2\t1\n", "길".repeat(20)));
    let long = format!("u,v,cost,name / 1,2,5,{}", "a".repeat(65));
    refuses(&long, "--columns u,v,cost,name", &["line 2", "the limit is 64", "--columns"]);
    reads(&long, "--columns u,v,cost", "1 2", 5, &[]);
}
