//! Files that invite a wrong reading get the right one, or a message. `/` is a line break.

use super::sandbox::Sandbox;

/// Standard error is empty unless `says` is not.
#[track_caller]
fn check(input: &str, flags: &str, answers: &str, status: i32, says: &[&str]) {
    let outcome = Sandbox::new().feed(&format!("query {flags}"), input.replace(" / ", "\n") + "\n");
    assert_eq!(
        outcome.ends(status, says).text().split_whitespace().collect::<Vec<_>>().join(" "),
        answers,
        "{input}"
    );
    assert_eq!(outcome.stderr.lines().count(), says.len().min(1), "{input}: {}", outcome.stderr);
}

#[test]
fn a_hash_is_a_comment_only_where_it_cannot_be_a_row() {
    check("id,n,k / #1,5,17 / #2,0,100", "", "4 9", 0, &[]);
    check("id n k / #1 5 17 / # two more words here / #2 0 100", "", "4 9", 0, &[]);
    check("#1,5,17 / #2,0,100", "--columns 2,3", "4 9", 0, &[]);
    check(
        "id,n,k / #1,5,x / # since Jan 5, 2024",
        "--keep-going",
        "error",
        1,
        &["line 2", "not a number"],
    );
    for error in ["#CALC!", "#WERT!", "#NV", "#ЗНАЧ!", "####"] {
        check(
            &format!("n,k / {error},17 / 0,100"),
            "--keep-going",
            "error 9",
            1,
            &["line 2", "not a number"],
        );
    }
    check("n,k / #5,17 / # a note / #NOTE! read this / ###### / 0,100", "", "9", 0, &[]);
}

#[test]
fn row_names_are_not_starts() {
    for file in ["n k x / 1 5 17 7", "n\tk\tx / 1\t5\t17\t7", "n\tk\tx / 1\t5\t17\t"] {
        check(file, "", "", 1, &["line 2", "row number", "--columns 2,3", "--columns 1,2"]);
        check(file, "--columns 2,3", "4", 0, &[]);
        check(file, "--columns 1,2", "3", 0, &[]);
    }
    check(r#""n","k" / "5","17","3""#, "", "", 1, &["line 2", "extra column"]);
    check(r#""n" "k" "x" / "1" 5 17 """#, "", "4", 0, &[]);
    check("\"n\"\t\"k\"\t\"x\" / \"1\"\t5\t17\t\"\"", "", "4", 0, &[]);
    check("n k note / 5 17 two words", "", "4", 0, &[]);
    check(",0,1 / 0,5,17", "--columns 2,3", "4", 0, &["line 1", "header"]);
    check(",n,k / 5,17,3", "--columns 1,2", "4", 0, &[]);
    check(",0,1 / ,5,17", "", "1 4", 0, &[]);
}

#[test]
fn headers_are_read_by_name_or_else_by_position() {
    for header in [
        "target_pos,start_pos",
        "Target Position,Start Position",
        "to_id,from_id",
        "targets,starts",
        "targetPos,startPos",
        "'k','n'",
        "목표,시작",
        "도착,출발",
        "도착 위치,시작점",
        "to_city,from_city",
        "v,u",
        "node2,node1",
    ] {
        check(&format!("{header} / 17,5"), "", "4", 0, &[]);
    }
    check("출발,목표 / 5,17", "", "4", 0, &[]);
    check("a,b / 5,17", "", "4", 0, &["line 1", "by position", "--columns"]);
    check("n,k,\"two / lines\" / 5,17,x", "", "4", 0, &[]);
    check("PAR1,n,k / x,5,17", "", "4", 0, &[]);
    for top in ["Target vs Start", "to_city,home", "id,k", "a,b,c"] {
        check(&format!("{top} / 5,17,"), "", "", 1, &["line 1", "--columns"]);
    }
}

#[test]
fn no_line_vanishes() {
    check("Alice,, / Bob,0,100", "--columns 2,3 --keep-going", "error 9", 1, &["line 1", "empty"]);
    for row in ["'5','17'", "Missing,17", "Report 2024"] {
        check(&format!("{row} / 0 100"), "--keep-going", "error 9", 1, &["line 1", row]);
    }
    check("Missing,17 / 0,100", "--keep-going", "error 9", 1, &["line 1", "not a number"]);
    check("Report 2024 / 0,100", "", "9", 0, &["line 1", "title"]);
    check("id,n,k / 1,5,17 / Total,5,17", "", "4 4", 0, &["line 3", "totals"]);
    check("x;y,5,17 / z,0,100", "--columns 2,3", "4 9", 0, &[]);
    check(
        "n\tk\tnote / 5\t17\t\"open / 0\t100\tx / 6\t3\tshut\"",
        "",
        "",
        1,
        &["line 2", "quote", "3 lines"],
    );
}

#[test]
fn columns_never_shift_in_silence() {
    check("5, / 0,", "", "", 1, &["line 1", "missing"]);
    check("name,n,k / Room 1,2,5,17", "--columns 2,3", "", 1, &["line 2", "too many columns"]);
    let short = "id,n,k,w / 1,5,17,9 / 2,0,100";
    check(short, "", "4", 1, &["line 3", "fewer columns", "--columns 2,3"]);
    check(short, "--columns 2,3", "4 9", 0, &[]);
    check("name,n,k,w / Ann,5,17", "", "4", 0, &[]);
    check("n,k,w / 5,17", "", "4", 0, &[]);
    check("n,k / 0,100,9", "", "", 1, &["line 2", "\"9\" is an extra column"]);
}

#[test]
fn grouped_digits() {
    let grouped = r#"n,k / "5,000","17,000" / "5,000","17,000""#;
    check(grouped, "", "", 1, &["line 2", "ambiguous", "--comma grouping"]);
    check(r#"n,k / 0,"100,000.00""#, "", "22", 0, &[]);
    check(grouped, "--comma grouping", "752 752", 0, &[]);
    check(grouped, "--comma decimal", "4 4", 0, &[]);
    check("n;k / 0;100\u{202F}000", "", "22", 0, &[]);
    check("0;100.000", "--comma decimal", "22", 0, &[]);
}

#[test]
fn other_forms() {
    check("n|k / 5|17", "", "4", 0, &[]);
    check("sep=| / n|k / 5|17", "", "4", 0, &[]);
    check(r#"{"n":5,"k":17,"distance":4} / {"k": 100, "n": 0}"#, "", "4 9", 0, &[]);
    check(r#"{"n":5,"k":17} / {"n":5,"k":null}"#, "", "4", 1, &["line 2", "\"k\" is null"]);
    for form in ["(5, 17)", "[[5,17],[0,100]]", "[ / [5, 17] / ]", r#"[{"n":5,"k":17}]"#] {
        check(form, "", "", 1, &["line 1", "a tuple or a JSON array"]);
    }
}

#[test]
fn only_the_command_names_its_flags() {
    let doubts: [(&[u8], &str); 9] = [
        (b"n,n,k\n1,5,17\n", "--columns"),
        (b"a,b\n5,17\n", "--columns"),
        (b"1 5 17\n", "--columns"),
        (b"n k x\n1 5 17 7\n", "--columns 2,3"),
        (b"id,n,k,x\n1,5,17\n", "--columns 2,3"),
        (b"5.000 17\n", "--comma"),
        (b"n,k\n\"5,000\",17\n", "--comma grouping"),
        (b"\x05\0\0\0\x11\0\0\0", "--input-format u32le"),
        (b"\x93NUMPY\x01\0", "--input-format u32le"),
    ];
    for (input, flag) in doubts {
        let notes = std::sync::Mutex::new(String::new());
        let result = hideseek::stream::Stream::new(hideseek::classic())
            .on_note(|note| *notes.lock().unwrap() += &note.to_string())
            .run(input, Vec::new());
        let said = result.map_or_else(|error| error.to_string(), |_| notes.lock().unwrap().clone());
        assert!(!said.is_empty() && !said.contains("--"), "{said}");
        let stderr = Sandbox::new().feed("query", input).stderr;
        assert!(stderr.contains(&said) && stderr.contains(flag), "{stderr}");
    }
}

#[test]
fn numbers_that_may_be_no_pairs_are_answered_with_a_note() {
    check("0,1 / 5,17", "", "1 4", 0, &["line 1", "pandas"]);
    check("0\t1\t2 / 9\t5\t17", "--columns 2,3", "1 4", 0, &["line 1", "pandas"]);
    check("0 1 / 5 17", "", "1 4", 0, &[]);
    check("n,k / 0,1", "", "1", 0, &[]);
    check("10 / 2 / 100 / 6 / 5 / 17", "", "8 94 4", 0, &["line 4", "each two lines"]);
    check("starts / 10 / 2", "", "", 1, &["line 1", "one start and one target"]);
    check("10 / 2", "", "8", 0, &[]);
}

#[test]
fn half_a_character_is_not_silently_a_delimiter() {
    let sandbox = Sandbox::new();
    let shift_jis = b"name|id|n|k|memo\n\x83||1|5|17|\n";
    assert_eq!(sandbox.feed("query", shift_jis).fails(&["line 2", "Shift-JIS"]).text(), "");
    sandbox.feed("query --columns 3,4", b"\x83||1|5|17\n").fails(&["line 1", "Shift-JIS"]);
    let latin_1 = b"name|id|n|k|memo\ncaf\xE9|1|5|17|x\n";
    assert_eq!(sandbox.feed("query", latin_1).success(), "4\n");
    assert_eq!(sandbox.feed("query --columns 2,3", b"caf\xE9|5|17\n").success(), "4\n");
}
