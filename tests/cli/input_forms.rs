//! Files as people have them give the answers of a clean one, with no flag.

use super::sandbox::Sandbox;

/// For 5 to 17, then 0 to 100000.
const ANSWERS: &str = "4\n22\n";

#[track_caller]
fn check<Input: AsRef<[u8]>>(options: &str, inputs: &[Input]) {
    check_told(options, inputs, &[]);
}

/// Every line of standard error says one of `notes`.
#[track_caller]
fn check_told<Input: AsRef<[u8]>>(options: &str, inputs: &[Input], notes: &[&str]) {
    let sandbox = Sandbox::new();
    for input in inputs {
        let outcome = sandbox.feed(&format!("query {options}"), input);
        let shown = String::from_utf8_lossy(input.as_ref());
        let other =
            outcome.stderr.lines().find(|line| !notes.iter().any(|note| line.contains(note)));
        assert_eq!(
            (outcome.status, outcome.text().as_str(), other),
            (Some(0), ANSWERS, None),
            "{shown:?}"
        );
    }
}

#[test]
fn separators() {
    let separators =
        [" ", "   ", "\t", ",", ", ", " , ", ";", "\u{A0}", "\u{202F}", "\u{3000}", ",\t"];
    check("", &separators.map(|between| format!("5{between}17\n0{between}100000\n")));
    check(
        "",
        &[
            "5,17,\n0,100000,,\n",
            "5;17;\n0;100000;\n",
            "  5 17 \n\t0 100000\t\n",
            ",5,17\n,0,100000\n",
        ],
    );
}

#[test]
fn line_endings() {
    check(
        "",
        &["5 17\r\n0 100000\r\n", "5 17\r0 100000\r", "5 17\n0 100000", "5 17\r\n0 100000\r\n\x1A"],
    );
}

#[test]
fn blank_rows_comments_and_quotes() {
    check(
        "",
        &[
            "\n\n5 17\n \n0 100000\n\n",
            "5,17\n,\n\"\",\"\"\n;;\n0,100000\n",
            "# from 5 to 17\n5 17 # the sample\n  # 1 2\n0 100000\n",
            "\"5\",\"17\"\n\"0\", \" 100000 \"\n",
            "id,n,k\n# note\n1,5,17 # the sample\n,,\n2,0,100000,\n",
        ],
    );
}

#[test]
fn encodings() {
    let text = "\u{FEFF}Größe 😀\r\nk\tn\r\n17\t5\r\n100000\t0\r\n";
    let utf_16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    check_told(
        "",
        &[
            text.into(),
            "\u{FEFF}5 17\n0 100000\n".into(),
            "\u{FEFF}\"k\",\"n\"\n17,5\n100000,0\n".into(),
            utf_16(text, u16::to_le_bytes),
            utf_16(text, u16::to_be_bytes),
            b"R\xE9sum\xE9\nn;k;ville\n5;17;N\xEEmes\n0;100000;\xBC\xAD\xBF\xEF\n".into(),
            b"5\xA017\n0\xA0100000\n".into(),
        ],
        &["as a title"],
    );
}

#[test]
fn titles() {
    let titles = [
        "Hide and seek",
        "Report 2024",
        "2024 sales report",
        "Exported 2026-01-31",
        "2026-01-31",
        "Distances from start to target",
        "Queries,,\n,,\nRound 3,,",
        "N and K",
        "Start to target",
        "sep=,",
        "a,b",
        "-----",
    ];
    check_told("", &titles.map(|title| format!("{title}\n5,17\n0,100000\n")), &["skipped as a"]);
    check_told("", &titles.map(|title| format!("{title}\nk,n\n17,5\n100000,0\n")), &["as a title"]);
}

#[test]
fn headers() {
    for [start, target] in
        [["n", "k"], ["Start", "TARGET"], ["from", "to"], ["Source", "Destination"]]
    {
        check(
            "",
            &[
                format!("{start} {target}\n5 17\n0 100000\n"),
                format!("{target},{start}\n17,5\n100000,0\n"),
                format!(",{target},note,{start}\n0,17,\"a, \"\"b\"\"\nc\",5\n1,100000,,0\n"),
                format!("# {target} {start}\n17 5\n100000 0\n"),
                format!("#,{start},{target}\n1,5,17\n2,0,100000\n"),
                format!("\"{start}\" \"{target}\"\n\"1\" 5 17\n\"2\" 0 1e+05\n"),
                format!("   {start}  {target}\n0  5  17\n1  0  100000\n"),
                format!("id\tname\t{start}\t{target}\n1\ttwo words\t5\t17\n2\t\t0\t100000\n"),
            ],
        );
    }
    check("", &["n,from,to\n1,5,17\n2,0,100000\n", "n,k,note\n5,17,a\0b\n0,100000,c\n"]);
}

#[test]
fn chosen_columns() {
    check_told(
        "--columns home,WORK",
        &["Trips\nWork,n,k,Home\n17,1,1,5\n100000,1,1,0\n"],
        &["as a title"],
    );
    check_told(
        "--columns 3,2",
        &["x,17,5\ny,100000,0\n", "id b a\n1 17 5\n2 100000 0\n", "Ann Lee;17;5\nBo;100000;0"],
        &["as a header"],
    );
    check("--columns 2,1", &["n,k\n17,5\n100000,0\n", "2\n17 5\n100000 0\n"]);
}

#[test]
fn whole_numbers() {
    check(
        "",
        &[
            "+5 017\n-0 0100000\n",
            "005,017\n000,100000\n",
            "5.0,17.00\n0.0,100000.0\n",
            "5,0;17,0\n0,0;100000,00\n",
            "5,0\t17,0\n0,0 100000,0\n",
            "\"5,0\",\"17,0\"\n0,\"100,000.0\"\n",
            "5 1.7E1\n0 1e+05\n",
            "5.000000000000000000e+00 1.700000000000000000e+01\n0.000000000000000000e+00 1.000000000000000000e+05\n",
        ],
    );
}

#[test]
fn judge_forms() {
    check("", &["2\n5 17\n0 100000\n", "2\n\nn k\n5 17\n0 100000\n"]);
    check_told("", &["5\n17\n0\n100000\n", "5\n\n17\r\n# x\n0\n1e5"], &["and its target"]);
}

#[test]
fn no_pairs_get_no_answers() {
    for input in ["", "\n", "# nothing\n", "n,k\n", "0\n"] {
        assert_eq!(Sandbox::new().feed("query", input).success(), "");
    }
}
