//! Bad input is refused with its file, line, text and cause, after every earlier answer.

use super::sandbox::Sandbox;

#[track_caller]
fn check(options: &str, input: impl AsRef<[u8]>, answers: &str, parts: &[&str]) {
    let sandbox = Sandbox::new();
    sandbox.write("pairs.txt", input);
    let outcome = sandbox.run(&format!("query --input pairs.txt {options}"));
    assert_eq!(outcome.fails(&["pairs.txt"]).fails(parts).text(), answers);
}

#[test]
fn bad_rows() {
    for (row, cause) in [
        ("5 100001", "outside the range 0..=100000"),
        ("4294967301 17", "outside the range"),
        ("-5 17", "negative"),
        ("5 99999999999999999999999", "too large for any integer"),
        ("5 1e400", "too large for any integer"),
        ("5 17.5", "fraction"),
        ("5 17.00000000000000000001", "fraction"),
        ("5;17,5", "fraction"),
        ("5 100.000", "ambiguous"),
        ("5;100,000", "ambiguous"),
        ("1 5 17", "3 unnamed columns"),
        ("5,100,000", "3 unnamed columns"),
        ("5 1x7", "not a number"),
        ("5x 17", "not a number"),
        ("x5 17", "not a number"),
        ("five 17", "not a number"),
        ("NaN,17", "not a number"),
        ("#N/A,17", "not a number"),
        ("5 0x11", "not a number"),
        ("５ １７", "not a number"),
    ] {
        check("", format!("5 17\n\n{row}\n5 17\n"), "4\n", &["line 3", row, cause]);
        check("", format!("{row}\n5 17\n"), "", &["line 1", row, cause]);
    }
}

#[test]
fn missing_values() {
    check("", "5 17\n6\n", "4\n", &["line 2", "\"6\"", "lone number"]);
    check("", "5,0;17,0\n5,0;\n", "4\n", &["line 2", "lone number"]);
    check("", "5\n17\n6\n\n", "4\n", &["line 3", "\"6\"", "lone last number"]);
    check("", "5\n", "", &["line 1", "lone last number"]);
    check("", "5\n17\n6 3\n", "4\n", &["line 3", "one number each"]);
    check("", "id,n,k\n1,5,17\n2,,17\n", "4\n", &["line 3", "column 2 is empty"]);
}

#[test]
fn a_count_that_does_not_match() {
    check("", "3\n5 17\n6 3\n", "4\n3\n", &["line 1", "\"3\"", "does not match", ", 2"]);
    check("", "1\n5 17\n\n6 3\n", "4\n", &["line 4", "\"6 3\"", "past the count of 1"]);
}

#[test]
fn columns_that_cannot_be_trusted() {
    check(
        "",
        "n,k,note\n5,17,a\n5,100,000,b\n",
        "4\n",
        &["line 3", "do not match the 3 of the header"],
    );
    check("", "n,k,note\n5,17,\"open\n6,3,b\n", "", &["line 2", "never closed"]);
    check("", "n,k,note\n5,17,\"a\nb\"\n5,x,c\n", "4\n", &["line 4", "not a number"]);
    check("", "source,destination,start,target\n1,2,3,4\n", "", &["line 1", "--columns"]);
    for half_named in ["target,x\n17,5\n", "start\n5\n6\n", ",k\n0,17\n", "k,\n17,5\n"] {
        check("", half_named, "", &["line 1", "one start and one target"]);
    }
    check("", "a,b,c\n1,5,17\n", "", &["line 1", "one start and one target", "--columns"]);
    check("--columns a,z", "a,b\n5,17\n", "", &["line 1", "named \"z\""]);
    check("", "hello there\n", "", &["line 1", "not a pair"]);
}

#[test]
fn binary_files_get_advice() {
    check("", b"PK\x03\x04\x14\0", "", &["workbook", "CSV"]);
    check("", b"\xD0\xCF\x11\xE0\xA1\xB1", "", &["workbook", "CSV"]);
    check("", b"\x1F\x8B\x08\0", "", &["compressed", "zcat"]);
    check("", b"\x93NUMPY\x01\0", "", &["NumPy", "tofile"]);
    for wide in [&b"5\0 \x007\0\n\0"[..], b"\x005\0 \x007\0\n", b"\xFF\xFE\0\x005\0\0\0\n\0\0\0"] {
        check("--keep-going", wide, "", &["UTF-16 without a byte-order mark", "save it as UTF-8"]);
    }
    check("--keep-going", b"\x05\0\0\0\x11\0\0\0", "", &["binary", "--input-format u32le"]);
}

#[test]
fn bad_binary_records() {
    let words =
        |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    check("--input-format u32le", words(&[5, 17, 6]), "4\n", &["record 2", "cut short", "4 of 8"]);
    check(
        "--input-format u32le",
        words(&[5, 17, 6, 100_001]),
        "4\n",
        &["record 2", "100001 is outside"],
    );
}

#[test]
fn an_input_that_cannot_be_read() {
    Sandbox::new().run("query --input gone.txt").fails(&["gone.txt", "cannot read"]);
    Sandbox::new().run("query --input .").fails(&["cannot read"]);
}

#[test]
fn keep_going_keeps_rows_aligned() {
    let sandbox = Sandbox::new();
    for (arguments, expected) in [
        ("query", &b"4\nerror\n3\n"[..]),
        ("count", b"4\n2\nerror\nerror\n3\n1\n"),
        ("query --format csv", b"n,k,distance\n5,17,4\n,,error\n6,3,3\n"),
        ("query --format u32le", b"\x04\0\0\0\xFE\xFF\xFF\xFF\x03\0\0\0"),
    ] {
        for input in ["5 17\n=1+1 \"\n6 3\n", "5\n17\nx\n1\n6\n3\n"] {
            let outcome = sandbox.feed(&format!("{arguments} --keep-going"), input);
            assert_eq!(outcome.ends(1, &["line "]).stdout, expected);
            let errors = outcome.stderr.lines().filter(|line| !line.contains("each two lines"));
            assert_eq!(errors.count(), 1, "{}", outcome.stderr);
        }
    }
    let outcome = sandbox.feed("query --keep-going --format json", "1\n2\nx\n17\n6\n");
    assert_eq!(
        outcome.ends(1, &["line 3", "line 5"]).text().matches("{\"error\":\"bad row\"}\n").count(),
        2
    );
}
