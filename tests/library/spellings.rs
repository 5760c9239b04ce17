//! Any spelling of the same pairs, cut anywhere, on any number of threads, gets the same answers.

use std::collections::HashMap;

use fastrand::Rng;
use hideseek::stream::{OutputFormat, Question, Stream};
use hideseek::{classic, limits};

use crate::common::pieces::run_in_pieces;
use crate::common::random::cases;

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn number(random: &mut Rng, value: u32, separator: &str) -> String {
    match random.u8(..16) {
        0 => format!("+{value}"),
        1 => format!("{value:08}"),
        2 => format!("{value}.0"),
        3 if !separator.contains(',') => format!("{value},0"),
        4 => format!("{:.18e}", f64::from(value)).replace('e', "e+0"),
        5 if value >= 1000 => format!("\"{},{:03}.0\"", value / 1000, value % 1000),
        6 => format!("\"{value}\""),
        _ => value.to_string(),
    }
}

fn rows(random: &mut Rng, pairs: &[(u32, u32)]) -> Vec<String> {
    let separator = pick(random, &[" ", "  ", "\t", ",", ", ", ";", "\u{A0}", "\u{3000}"]);
    let [n, k] =
        [["n", "K"], ["Start", "Target"], ["FROM", "to"], ["\"source\"", "\"destination\""]]
            [random.usize(..4)];
    let (form, mut lines) = (random.u8(..6), Vec::new());
    if random.bool() {
        lines.push(
            pick(
                random,
                &[
                    "Hide and seek",
                    "Annual report for 2024",
                    "Routes from start to target",
                    "술래잡기 문제",
                ],
            )
            .into(),
        );
    }
    match form {
        1 => lines.push(pairs.len().to_string()),
        3 => lines.push([n, k].join(separator)),
        4 => lines.push([k, n].join(separator)),
        5 => lines.push(["id", k, "note", n].join(separator)),
        _ => {}
    }
    for (index, &(start, target)) in pairs.iter().enumerate() {
        let [n, k] = [start, target]
            .map(|value| number(random, value, if form == 2 { "," } else { separator }));
        let note = pick(random, &["é", "x", "\"a, b; c\"", "\"say \"\"5\"\"\""]);
        let note = if separator.is_ascii() && index > 0 && random.bool() {
            "\"two\nlines\""
        } else {
            note
        };
        match form {
            2 => lines.extend([n, k]),
            4 => lines.push([k, n].join(separator)),
            5 => lines.push([&index.to_string(), &k, note, &n].join(separator)),
            _ => lines
                .push([n, k].join(separator) + if random.u8(..9) == 0 { separator } else { "" }),
        }
        if random.u8(..20) == 0 {
            lines.push(pick(random, &["", " ", "# it's a \"comment", &separator.repeat(3)]).into());
        }
    }
    lines
}

fn spell(random: &mut Rng, pairs: &[(u32, u32)]) -> Vec<u8> {
    let ending = pick(random, &["\n", "\r\n", "\r"]);
    let text = rows(random, pairs).join(ending) + if random.bool() { ending } else { "" };
    let marked = format!("\u{FEFF}{text}");
    match random.u8(..6) {
        0 => marked.into(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

fn random_pairs(random: &mut Rng, count: usize) -> Vec<(u32, u32)> {
    let mut position = || random.u32(..=100_000) >> random.u8(..17);
    (0..count).map(|_| (position(), position())).collect()
}

#[test]
fn spelling_chunks_and_threads_change_nothing() {
    for seed in cases(3000) {
        let mut random = Rng::with_seed(seed);
        let count = if seed % 200 == 0 { 30_000 } else { random.usize(1..40) };
        let pairs = random_pairs(&mut random, count);
        let row = |&(n, k): &(u32, u32)| {
            format!("{n},{k},{}\n", classic().distance(n, k).unwrap().unwrap())
        };
        let expected = format!("n,k,distance\n{}", pairs.iter().map(row).collect::<String>());

        let input = spell(&mut random, &pairs);
        let stream =
            Stream::new(classic()).output_format(OutputFormat::Csv).threads(random.usize(1..5));
        let largest = if count > 40 { 100_000 } else { [1, 7, 100, 100_000][random.usize(..4)] };
        let (output, messages) = run_in_pieces(stream, &input, || random.usize(..=largest));
        let is_told = |message: &String| {
            message.starts_with("note: ")
                && (message.contains("as a title")
                    || message.contains("as a header")
                    || message.contains("each two lines")
                    || message.contains("column numbers"))
        };
        assert!(
            messages.iter().all(is_told),
            "{messages:?}, seed {seed}: {:?}",
            String::from_utf8_lossy(&input)
        );
        assert!(
            output == expected.as_bytes(),
            "seed {seed}: {:?}",
            String::from_utf8_lossy(&input)
        );
    }
}

/// A table whose rows may have trailing separators, lack their last columns, or be bad or empty.
/// With it comes the pair of each row, unless that has none.
fn ragged_table(random: &mut Rng, separator: &str) -> (String, Vec<Option<(u32, u32)>>) {
    let headers: [&[&str]; 6] = [
        &["n", "k"],
        &["k", "n", ""],
        &["a", "b"],
        &["a", "b", ""],
        &["n", "k", "note", "more"],
        &["id", "k", "note", "n", "more"],
    ];
    let header = headers[random.usize(..headers.len())];
    let is_end = |name: &&str| ["n", "k", "a", "b"].contains(name);
    let needed = header.iter().rposition(is_end).unwrap() + 1;
    let (mut lines, mut pairs) = (vec![header.join(separator)], Vec::new());
    let count = random.usize(1..30);
    for (index, (start, target)) in random_pairs(random, count).into_iter().enumerate() {
        let kind = if index == 0 { 9 } else { random.u8(..10) };
        let cell = |name: &&str| match *name {
            _ if kind == 0 => String::new(),
            "n" | "a" if kind == 1 => "x".into(),
            "n" | "a" => start.to_string(),
            "k" | "b" => target.to_string(),
            "" => String::new(),
            _ => pick(random, &["x", "voilà", "\"a,b;c|d\te\"", "\"two\nlines\""]).into(),
        };
        let mut cells: Vec<String> = header.iter().map(cell).collect();
        // The first row must be as wide as a header without known names, or that is a title.
        if random.bool() && (index > 0 || header[0] != "a") {
            cells.resize(random.usize(needed..header.len() + 4), String::new());
        }
        lines.push(cells.join(separator));
        pairs.push((kind > 1).then_some((start, target)));
    }
    (lines.join(pick(random, &["\n", "\r\n"])), pairs)
}

#[test]
fn a_csv_parser_finds_each_appended_answer_under_its_name() {
    for seed in cases(2000) {
        let random = &mut Rng::with_seed(seed);
        let separator = pick(random, &[",", ";", "\t", "|"]);
        let (input, pairs) = ragged_table(random, separator);
        let stream = Stream::new(classic()).question(Question::Count).append(true).keep_going(true);
        // Only the caller can say that a short row lacks its last columns, and not its id.
        let stream = if input.starts_with("id") { stream.columns("4", "2") } else { stream };
        let (output, _) = run_in_pieces(stream, input.as_bytes(), || random.usize(..200));

        // This parser refuses a row that is wider or narrower than the header.
        let mut parser =
            csv::ReaderBuilder::new().delimiter(separator.as_bytes()[0]).from_reader(&output[..]);
        let rows: Result<Vec<HashMap<String, String>>, _> = parser.deserialize().collect();
        let rows = rows.unwrap_or_else(|error| panic!("{input:?}: {error}"));
        assert_eq!(rows.len(), pairs.len(), "{input:?}");
        for (row, pair) in rows.iter().zip(pairs) {
            let expected = match pair {
                Some((n, k)) => [
                    classic().distance(n, k).unwrap().unwrap().to_string(),
                    classic().count(n, k).unwrap().to_string(),
                ],
                None if row.get("n").unwrap_or_else(|| &row["a"]).is_empty() => Default::default(),
                None => ["error", "error"].map(String::from),
            };
            assert_eq!([&row["distance"], &row["count"]], expected.each_ref(), "{input:?}");
        }
    }
}

#[test]
fn errors_keep_their_line_numbers_across_chunks_and_threads() {
    let long = "9".repeat(limits::LINE_BYTES * 5);
    let line = |number: usize| match number {
        70_000 | 150_001 => "5 x",
        90_000 => &long,
        _ => "5 17",
    };
    for ending in ["\n", "\r\n", "\r"] {
        let input: String = (1..=200_000).flat_map(|number| [line(number), ending]).collect();
        for (threads, piece) in [(1, 4093), (3, 20_011), (8, usize::MAX)] {
            let stream = || Stream::new(classic()).threads(threads);
            let (output, messages) = run_in_pieces(stream(), input.as_bytes(), || piece);
            assert!(
                output == "4\n".repeat(69_999).as_bytes()
                    && messages[0].starts_with("line 70000: ")
            );

            let (output, messages) =
                run_in_pieces(stream().keep_going(true), input.as_bytes(), || piece);
            let answers =
                (1..=200_000).map(|number| if line(number) == "5 17" { "4\n" } else { "error\n" });
            assert!(output == answers.collect::<String>().as_bytes());
            let places: Vec<&str> =
                messages.iter().map(|message| message.split(':').next().unwrap()).collect();
            assert_eq!(places, ["line 70000", "line 90000", "line 150001"]);
        }
    }
}

#[test]
fn long_routes_come_out_in_order_on_any_number_of_threads() {
    let pairs = random_pairs(&mut Rng::with_seed(5), 300).into_iter().chain([(100_000, 0); 9]);
    let input: String = pairs.map(|(n, k)| format!("{n} {k}\n")).collect();
    for question in [Question::Path, Question::Count] {
        let stream = || Stream::new(classic()).question(question).output_format(OutputFormat::Json);
        let mut one_by_one = Vec::new();
        for (n, k) in input.lines().filter_map(|line| line.split_once(' ')) {
            stream().run_pair(n, k, &mut one_by_one).unwrap();
        }
        assert!(
            run_in_pieces(stream().threads(4), input.as_bytes(), || usize::MAX)
                == (one_by_one, vec![])
        );
    }
}
