//! `check` keeps to a problem's statement, or to the flags that describe one.

use hideseek::Preset;

use super::sandbox::Sandbox;

const ALL_PASS: &str = "ok: all 500 cases pass\n";

fn with_strict_solutions() -> Sandbox {
    let sandbox = Sandbox::new();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solutions/strict.c");
    let checks = "-fsanitize=bounds -fsanitize-undefined-trap-on-error";
    sandbox.shell(&format!("cc -O1 {checks} '{source}' -o strict")).success();
    sandbox
}

fn listed(flags: &str) -> Vec<(u32, u32)> {
    let list = Sandbox::new().run(&format!("check --list {flags}")).success();
    let pairs = list.lines().map(|line| line.split_once(' ').unwrap());
    pairs.map(|(n, k)| (n.parse().unwrap(), k.parse().unwrap())).collect()
}

#[test]
fn a_solution_may_rely_on_its_statement() {
    let sandbox = with_strict_solutions();
    for (_, number) in Preset::ALL.iter().flat_map(|preset| preset.problems) {
        let outcome = sandbox.run(&format!("check --preset {number} -- ./strict {number}"));
        assert_eq!(outcome.text(), ALL_PASS, "{number}");
    }
    let overridden = sandbox.run("check --preset 13913 --answer distance -- ./strict 1697");
    assert_eq!(overridden.success(), ALL_PASS);
    for flags in ["two-buttons -- ./strict 520B", "add-or-double -- ./strict 25418"] {
        let report = sandbox.run(&format!("check --preset {flags}")).ends(1, &[]).text();
        assert!(report.starts_with("crash: 1 1\n"), "{report}");
    }
}

#[test]
fn the_cases_reach_the_limits_and_no_further() {
    let buttons = listed("--preset 520b");
    assert!(buttons.iter().all(|&(n, k)| n != k && n.max(k) <= 10_000));
    assert!(
        buttons.len() == 500 && buttons.contains(&(1, 10_000)) && buttons.contains(&(10_000, 1))
    );
    let rising = listed("--preset 25418");
    assert!(rising.iter().all(|&(n, k)| n < k) && rising.contains(&(999_999, 1_000_000)));
    let dividing = listed("--preset 2998");
    assert!(dividing.iter().all(|&(n, k)| n.max(k) <= 10_000) && dividing.contains(&(10_000, 1)));
    assert!(listed("--preset divide").contains(&(20_000, 20_000)));

    let window = listed("--starts 70..90 --targets 5000..6000");
    assert!(window.iter().all(|(n, k)| (70..=90).contains(n) && (5000..=6000).contains(k)));
    assert!(window.len() == 500 && window.contains(&(90, 6000)));
    let sandbox = Sandbox::new();
    sandbox.run("check --list --preset 520B --starts 1..20000").fails(&["problem's", "1..=10000"]);
    sandbox.run("check --list --preset 25418 --targets 1..1").misused(&["no pair", "below"]);
}

#[test]
fn shrinking_keeps_to_the_limits() {
    let sandbox = Sandbox::new();
    for (flags, smallest) in [
        ("--preset 520B --starts 1..1", "1 2"),
        ("--preset 25418 --starts 50..60", "50 51"),
        ("--starts 70..90 --targets 5000..6000", "70 5000"),
    ] {
        let report = sandbox.run(&format!("check {flags} --cases 2 -- echo x")).ends(1, &[]).text();
        assert!(report.starts_with(&format!("wrong answer: {smallest}\n")), "{report}");
    }
}

#[test]
fn a_template_gives_other_forms_of_input() {
    let sandbox = with_strict_solutions();
    let check = |flags: &str| sandbox.shell(&format!("set -f; $HIDESEEK check {flags}"));
    let to_one = "--moves -1,/2,/3 --min 1 --max 1000000 --stdin {n}";
    assert_eq!(check(&format!("{to_one} --targets 1..1 -- ./strict 1463")).success(), ALL_PASS);
    check(&format!("{to_one} -- ./strict 1463")).misused(&["no {k}", "--targets"]);
    let stones = "--moves +1,-1,+3,-3,+7,-7,*3,*7 --max 100000 --stdin '3 7\\n{n} {k}\\n'";
    assert_eq!(check(&format!("{stones} -- ./strict 12761")).success(), ALL_PASS);
}

#[test]
fn a_file_may_give_the_cases() {
    let sandbox = with_strict_solutions();
    sandbox.write("pairs.csv", "\u{FEFF}k;n\r\n100;0\r\n17;5\r\n10;5\r\n");
    assert_eq!(sandbox.run("check --pairs pairs.csv --list").success(), "0 100\n5 17\n5 10\n");
    let passed = sandbox.run("check --pairs pairs.csv -- ./strict 1697");
    assert_eq!(passed.success(), "ok: all 3 cases pass\n");
    let report = sandbox.run("check --pairs pairs.csv -- echo 1").ends(1, &[]).text();
    assert!(report.starts_with("wrong answer: 5 17\n"), "{report}");

    let list =
        |flags: &str, input: &str| sandbox.feed(&format!("check --list --pairs - {flags}"), input);
    list("", "5 17\n5 x\n").fails(&["line 2", "not a number"]);
    list("", "n,k\n").fails(&["no pairs"]);
    list("--preset 520B", "4 6\n5 5\n").fails(&["5 5", "different"]);
    list("--answer count --moves +1:0,-1:0 --max 9", "4 6\n").fails(&["4 6", "too long"]);
    list("", &"5 17\n".repeat(1_000_001)).fails(&["limit is 1000000"]);
    list("--cases 5", "").misused(&["--cases"]);
}
