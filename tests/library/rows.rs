//! No row is lost, shifted or swapped, whatever the other columns hold.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fastrand::Rng;
use hideseek::classic;
use hideseek::stream::Stream;

use crate::common::random::cases;

const HOSTILE: [&str; 22] = [
    "#1",
    "#N/A",
    "# 5",
    "Room 1",
    "a,b;c|d\te",
    "=1+1",
    "say \"5\"",
    "two\nlines",
    "",
    " ",
    "5",
    "17",
    "1e5",
    "n",
    "k",
    "술래",
    "PK",
    "'",
    "NaN",
    "-",
    "{\"n\":1}",
    "(5, 17)",
];
const BAD: [&str; 7] = ["", "x", "#CALC!", "-1", "100001", "1.5", "NA"];

fn cell(text: &str, separator: char) -> String {
    if text.contains([separator, '"', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.into()
    }
}

/// The output, and the numbers of refused rows and of skipped lines.
fn run(input: &str, append: bool, threads: usize) -> (String, u64, u64) {
    let (mut output, skipped) = (Vec::new(), AtomicU64::new(0));
    let stream = Stream::new(classic()).append(append).keep_going(true).threads(threads);
    let refused = stream
        .on_note(|note| _ = skipped.fetch_add(note.skipped(), Relaxed))
        .run(input.as_bytes(), &mut output);
    (String::from_utf8(output).unwrap(), refused.unwrap(), skipped.into_inner())
}

#[test]
fn every_row_is_answered_refused_or_reported_and_comes_back_whole() {
    for seed in cases(2000) {
        let random = &mut Rng::with_seed(seed);
        let (separator, ending) =
            (random.choice([',', ';', '\t', '|']).unwrap(), random.choice(["\n", "\r\n"]).unwrap());
        let mut names = vec!["id", "n", "k", "note"];
        random.shuffle(&mut names);
        let titles = ["Pairs for round two", "Hide and seek"][..random.usize(..3)]
            .iter()
            .map(|title| format!("{title}{ending}"));
        let (titles, header): (Vec<String>, _) =
            (titles.collect(), names.join(&separator.to_string()));
        let mut input = format!("{}{header}{ending}", titles.concat());
        let mut appended = format!("{}{header}{separator}distance{ending}", titles.concat());
        let (mut answers, mut bad_rows) = (String::new(), 0);
        // Long files are mostly clean, so that the fast path meets the hostile rows.
        let (count, one_in) = if seed % 40 == 0 { (20_000, 50) } else { (random.usize(1..30), 1) };
        for _ in 0..count {
            let (n, k, is_bad) = (
                random.u32(..=100_000),
                random.u32(..=100_000) >> random.u8(..17),
                random.u32(..8 * one_in) == 0,
            );
            let cells = names.iter().map(|&name| match name {
                "n" => n.to_string(),
                "k" if is_bad => random.choice(BAD).unwrap().into(),
                "k" => k.to_string(),
                // With a bad target beside it, an id of `# 5` makes a comment.
                _ if random.u32(..one_in) == 0 => cell(
                    random.choice(HOSTILE).filter(|&text| !is_bad || text != "# 5").unwrap_or("x"),
                    separator,
                ),
                _ => "plain".into(),
            });
            let line = cells.collect::<Vec<_>>().join(&separator.to_string());
            // So does a quoted line ending after it.
            if line.starts_with("# ") && line.contains('\n') {
                continue;
            }
            let answer = if is_bad {
                "error".into()
            } else {
                classic().distance(n, k).unwrap().unwrap().to_string()
            };
            input += &format!("{line}{ending}");
            appended += &format!("{line}{separator}{answer}{ending}");
            answers += &format!("{answer}\n");
            bad_rows += u64::from(is_bad);
        }
        let (threads, shown) = (random.usize(1..4), if count > 30 { "" } else { &input });
        assert!(
            run(&input, false, threads) == (answers, bad_rows, titles.len() as u64),
            "seed {seed}: {shown}"
        );
        assert!(run(&input, true, threads).0 == appended, "seed {seed}: {shown}");
    }
}
