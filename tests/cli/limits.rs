//! Each limit is accepted, and just past it comes a refusal, under caps on memory and time.

use super::sandbox::{Outcome, Sandbox};

fn capped(sandbox: &Sandbox, arguments: &str) -> Outcome {
    sandbox.shell(&format!("set -f; ulimit -v 500000 -t 20 2>/dev/null; $HIDESEEK {arguments}"))
}

fn generate(options: &str) -> Outcome {
    let sandbox = Sandbox::new();
    let outcome = capped(&sandbox, &format!("generate --output t.hst {options}"));
    assert_eq!(sandbox.files().is_empty(), outcome.status != Some(0));
    outcome
}

#[test]
fn position() {
    generate("--moves +1,-1,*2,+4294967293 --min 4294967280 --max 4294967293").success();
    generate("--moves +1,-1,*2 --max 4294967294").misused(&["4294967294", "4294967293"]);
    generate("--moves +4294967294 --max 9").misused(&["+4294967294", "4294967293"]);
    for moves in ["+1,-1,*2,*3", "+2,-1", "+1,-1,*2:5"] {
        generate(&format!("--moves {moves} --max 16777216")).fails(&["too wide", "one multiplier"]);
    }
}

#[test]
fn the_widest_range_needs_little_memory() {
    let sandbox = Sandbox::new();
    capped(&sandbox, "generate --moves +1,-1,*2 --max 4294967293 --output t.hst").success();
    let run = |command: &str| capped(&sandbox, &format!("{command} --table t.hst"));
    assert_eq!(run("count 4294967293 0").success(), "4294967293\n1\n");
    assert_eq!(
        run("path 1073741823 4294967293").success(),
        "3\n1073741823 2147483646 4294967292 4294967293\n"
    );
    assert!(run("info --format json").success().contains("\"plain_bytes\":73786976226118729744,"));
    assert!(
        run("verify")
            .success()
            .contains("all 1032 stored entries are right, and a sample of 1000000 ")
    );
    assert!(
        run("verify --starts 0..99 --targets 4294967200..4294967293")
            .success()
            .contains("all 9400 pairs")
    );
    run("verify --starts 0..99").fails(&["too many", "--sample"]);
    run("stats").fails(&["too many", "--starts"]);
    run("plot --output p.png").success();
}

#[test]
fn a_plateau_of_free_moves_needs_little_memory() {
    let sandbox = Sandbox::new();
    let rules = "--moves +1:0,-1:0,*2 --max 16000000";
    let script =
        format!("set -fo pipefail; ulimit -v 200000; $HIDESEEK path 16000000 3 {rules} | wc -w");
    assert_eq!(sandbox.shell(&script).success().trim(), "15999999");
    assert_eq!(capped(&sandbox, &format!("count 16000000 3 {rules}")).success(), "0\ninfinite\n");
    assert_eq!(
        capped(&sandbox, "count 16000000 3 --moves -1:0,*2 --max 16000000").success(),
        "0\n1\n"
    );
}

#[test]
fn easy_questions_on_wide_ranges_are_answered() {
    let sandbox = Sandbox::new();
    let dividing = "5 20000000 --moves +1,-1,/2 --max 4294967293";
    for (question, answer) in [
        (format!("count {dividing}"), "19999995\n1\n"),
        (format!("path {dividing} | head -c 15"), "19999995\n5 6 7 "),
        ("query 5 5 --moves +2:0,-2:0 --max 16000000".into(), "0\n"),
        ("count 20000000 0 --moves -1,*2:2000000 --max 20000000".into(), "20000000\n1\n"),
    ] {
        let script = format!("set -f; ulimit -v 100000 -t 20 2>/dev/null; $HIDESEEK {question}");
        assert_eq!(sandbox.shell(&script).success(), answer);
    }
}

#[test]
fn cases_are_chosen_soon_for_any_rules() {
    for (flags, count) in [
        ("--moves +2,-2 --max 1000000000", 500),
        ("--cases 5 --moves +1:0,-1,*2 --max 1000000", 5),
        ("--answer count --cases 50 --moves +1:0,+2:0 --max 4000000000", 50),
    ] {
        let cases = capped(&Sandbox::new(), &format!("check --list {flags}")).success();
        assert_eq!(cases.lines().count(), count);
    }
}

#[test]
fn searched_positions() {
    capped(&Sandbox::new(), "query 0 999999999 --moves +2,-3 --max 1000000000")
        .fails(&["limit, 4194304"]);
}

#[test]
fn a_pair_past_a_limit_is_a_bad_row() {
    let sandbox = Sandbox::new();
    let strides = "query --moves +2,-2 --max 1000000000 --keep-going";
    assert_eq!(sandbox.feed(strides, "5 17\n0 1\n5 7\n").ends(0, &[]).text(), "6\n-1\n1\n");

    let dear = "--moves +2:1000000000 --max 1000000000";
    let input = "n,k\n5,7\n0,10\n5,x\n1,5\n";
    let feed = |command: &str| {
        let outcome = sandbox.feed(&format!("{command} {dear}"), input);
        outcome.ends(1, &["line 3: \"0,10\": the distance from 0 to 10"]).text()
    };
    assert_eq!(feed("query"), "1000000000\n");
    assert_eq!(feed("query --keep-going"), "1000000000\nerror\nerror\n2000000000\n");
    assert_eq!(feed("count --append"), "n,k,distance,count\n5,7,1000000000,1\n");
    assert_eq!(
        feed("count --append --keep-going"),
        "n,k,distance,count\n5,7,1000000000,1\n0,10,error,error\n5,x,error,error\n1,5,2000000000,1\n"
    );
}

#[test]
fn moves() {
    let list =
        |count: u32| (1..=count).map(|step| format!("+{step}")).collect::<Vec<_>>().join(",");
    generate(&format!("--moves {} --max 99", list(32))).success();
    generate(&format!("--moves {} --max 99", list(33))).misused(&["\"+33\"", "32 moves"]);
}

#[test]
fn cost_and_distance() {
    generate("--moves +1:1000000000 --max 4").success();
    generate("--moves +1:1000000001 --max 1").misused(&["+1:1000000001", "1000000000"]);
    generate("--moves +1:1000000000 --max 5").fails(&["from 0 to 5", "4294967293"]);
    generate("--moves +2:1000000000 --max 10").fails(&["from 0 to 10", "4294967293"]);
}

#[test]
fn table_size() {
    let size = hideseek::classic().as_bytes().len();
    generate(&format!("--max-size {size}")).success();
    generate(&format!("--max-size {}", size - 1)).fails(&[
        "would fit",
        "different puzzle",
        "--max-size",
    ]);
    generate("--moves /2,*3+1 --max 100000 --max-size 1MB").fails(&[
        "estimated",
        "would fit",
        "--starts",
    ]);
    generate("--moves +2,-1 --max 16777215 --max-size 1PiB")
        .fails(&["limit is 4398046511104", "--starts"]);
    generate("--moves +1,-1,*2,*3 --max 16777215 --max-size 1TiB")
        .fails(&["4.0 GiB", "past the limit"]);
    let primes = "*2,*3,*5,*7,*11,*13,*17,*19,*23,*29,*31,*37,*41,*43,*47";
    generate(&format!("--moves +1,-1,{primes} --max 16777215"))
        .fails(&["past the limit", "would fit"]);
}

#[test]
#[cfg(target_os = "linux")]
fn memory() {
    generate("--moves +1,-1,*2,*3,*5 --max 1000000").fails(&["not enough memory"]);
    generate("--moves +2,-1 --max 16777215 --starts 0..99").fails(&["not enough memory"]);
    let sandbox = Sandbox::new();
    sandbox
        .shell("ulimit -v 80000; $HIDESEEK plot --size 4096 --output p.png")
        .fails(&["not enough memory"]);
    sandbox.run("generate --moves +1 --max 16777215 --output t.hst").success();
    sandbox.shell("ulimit -v 60000; $HIDESEEK verify --table t.hst").fails(&["not enough memory"]);
}

#[test]
fn different_distances() {
    let stats = |last_target: u32| {
        let rules = "--moves +1,-1,*2 --max 4294967293";
        let window = format!("--starts 4294967293..4294967293 --targets 0..{last_target}");
        Sandbox::new().shell(&format!(
            "set -f; ulimit -v 200000 -t 20; $HIDESEEK stats {rules} {window} --threads 2"
        ))
    };
    assert!(stats(4_194_303).success().starts_with("pairs:        4194304\n"));
    for last_target in [4_194_304, 10_000_000, 4_000_000_000] {
        stats(last_target).fails(&["too many different distances"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_graph_in_little_memory_gets_an_answer_or_a_message() {
    let sandbox = Sandbox::new();
    sandbox.write("star", (1..=2_000_000).map(|leaf| format!("0 {leaf}\n")).collect::<String>());
    let generate = "generate --edges star --starts 0..0 --output t.hst";
    sandbox.run(generate).read_a_graph();
    let path = "path 0 1999999 --table t.hst";
    let check = "check --list --cases 3 --answer path --table t.hst";
    let capped = |command: &str, megabytes: u32| {
        sandbox.shell(&format!("ulimit -v {megabytes}000 -t 20; $HIDESEEK {command}"))
    };
    for (command, caps) in [(generate, [70, 100]), (path, [40, 50]), (check, [40, 60])] {
        let answer = sandbox.run(command).ends(0, &[]).text();
        for outcome in caps.map(|megabytes| capped(command, megabytes)) {
            match outcome.status {
                Some(0) => assert_eq!(outcome.text(), answer),
                _ => assert_eq!(outcome.ends(1, &["memory"]).text(), ""),
            }
        }
    }
    assert_eq!(sandbox.run(path).success(), "1\n0 1999999\n");
    capped("check --list --cases 1000000", 50).fails(&["not enough memory"]);
}

#[test]
fn line_length() {
    let sandbox = Sandbox::new();
    let padded = |length: usize| format!("5 17\n6 3{}\n", " ".repeat(length - 3));
    assert_eq!(sandbox.feed("query", padded(65_536)).success(), "4\n3\n");
    assert_eq!(
        sandbox.feed("query", padded(65_537)).fails(&["line 2", "65536 bytes"]).text(),
        "4\n"
    );
    capped(&sandbox, "query < <(tr '\\0' 7 < /dev/zero)").fails(&["line 1", "too long"]);
    capped(&sandbox, "query --input /dev/zero").fails(&["binary"]);
}

#[test]
fn plot_size() {
    let sandbox = Sandbox::new();
    capped(&sandbox, "plot --output p.png --size 4096").success();
    capped(&sandbox, "plot --output p.png --size 4097").misused(&["4097", "4096"]);
}

#[test]
fn threads() {
    let sandbox = Sandbox::new();
    sandbox.write("pairs.txt", "5 17\n".repeat(1_000_000));
    assert!(
        capped(&sandbox, "query --threads 256 --input pairs.txt").success()
            == "4\n".repeat(1_000_000)
    );
    capped(&sandbox, "generate --threads 256 --preset 520B --output t.hst").success();
    // On a crowded machine, this may also warn that it will take long.
    let verified = capped(&sandbox, "verify --threads 256 --table t.hst --targets 1..4000");
    assert!(verified.ends(0, &[]).text().starts_with("ok: all 80000000 pairs"));
    for command in ["query", "verify", "generate --output t.hst"] {
        capped(&sandbox, &format!("{command} --threads 257")).misused(&["257", "256"]);
        capped(&sandbox, &format!("{command} --threads 0")).misused(&["from 1"]);
    }
}
