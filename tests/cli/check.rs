//! `check`, on right programs and on wrong ones.

use super::sandbox::{Outcome, Sandbox};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn with_solution() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.shell(&format!("cc -O1 '{ROOT}/tests/solutions/bfs.c' -o bfs")).success();
    sandbox
        .shell(&format!(
            "cp '{ROOT}/tests/solutions/halving.py' '{ROOT}/examples/greedy_solution.py' ."
        ))
        .success();
    sandbox
}

#[test]
fn right_programs_pass_however_they_break_ties() {
    let sandbox = with_solution();
    for flags in [
        "-- ./bfs distance",
        "--answer path -- ./bfs path",
        "--answer count -- ./bfs count",
        "--preset 13549 -- ./bfs free",
    ] {
        assert_eq!(sandbox.run(&format!("check {flags}")).success(), "ok: all 500 cases pass\n");
    }
    assert_eq!(
        sandbox.run("check --answer path --cases 60 -- python3 halving.py").success(),
        "ok: all 60 cases pass\n"
    );
    let routes = sandbox.shell("for program in './bfs path' 'python3 halving.py'; do echo 1 7 | $program | tr -d '\\r' | xargs; done; $HIDESEEK path 1 7 | xargs");
    assert!(routes.success().lines().collect::<std::collections::HashSet<_>>().len() > 1);
}

#[test]
fn the_default_cases_catch_each_kind_of_mistake() {
    let sandbox = with_solution();
    for (flags, report) in [
        ("-- python3 greedy_solution.py", "wrong answer: 4 7\nexpected: 2\ngot:      3\n"),
        ("-- ./bfs distance short", "wrong answer: 0 99999\nexpected: 23\ngot:      24\n"),
        ("-- ./bfs distance zero", "wrong answer: 0 0\nexpected: 0\ngot:      2\n"),
        ("--preset 13549 -- ./bfs free last", "wrong answer: 0 2\nexpected: 1\ngot:      2\n"),
        (
            "--answer count -- ./bfs count miscount",
            "wrong answer: 0 2\nexpected: 2 2\ngot:      2 1\n",
        ),
        ("--answer path -- ./bfs path step", "step 1, from 0 to 2, is no legal move\n"),
        (
            "-- ./bfs distance crash",
            "crash: 3 0\nexpected: 3\ngot:      (nothing)\nit ended with signal: 6",
        ),
        ("--timeout 2 -- ./bfs distance loop", "time-out: 0 2\n"),
        ("-- ./bfs distance flood", "endless output: 0 0\n"),
        ("--answer path -- echo 0 0 1 0", "step 1, from 0 to 1, is on no shortest route\n"),
    ] {
        let text = sandbox.run(&format!("check {flags}")).ends(1, &[]).text();
        assert!(text.contains(report), "{flags}: {text}");
    }
    sandbox.run("check -- ./gone $(x)").misused(&["cannot run \"./gone\""]);
}

#[test]
fn the_wrong_programs_are_caught_under_a_problems_number_too() {
    let sandbox = with_solution();
    for flags in [
        "1697 -- python3 greedy_solution.py",
        "3278 -- ./bfs distance short",
        "12851 -- ./bfs count miscount",
        "13913 -- ./bfs path step",
    ] {
        let text = sandbox.run(&format!("check --preset {flags}")).ends(1, &[]).text();
        assert!(text.starts_with("wrong answer: "), "{flags}: {text}");
    }
}

#[test]
fn too_much_or_too_little_output_suggests_another_answer() {
    let sandbox = with_solution();
    for (flags, suggests) in [
        ("-- ./bfs path", true),
        ("--preset 12851 -- ./bfs distance", true),
        ("--preset 13913 -- ./bfs distance", true),
        ("-- ./bfs distance zero", false),
    ] {
        let text = sandbox.run(&format!("check {flags}")).ends(1, &[]).text();
        assert_eq!(text.contains("--answer"), suggests, "{flags}: {text}");
    }
}

#[test]
fn a_program_is_run_as_a_judge_would_run_it() {
    let sandbox = with_solution();
    let sized = "import os\nn, k = map(int, os.read(0, os.fstat(0).st_size).split())\nprint(k - n)";
    sandbox.write("sized.py", sized);
    let detaching = "./bfs distance; python3 -c 'import os; os.setsid(); os.fork() or os.execlp(\"sleep\", \"sleep\", \"5\")'";
    sandbox.write("detaching", format!("{detaching} & wait"));
    for script in [
        "$HIDESEEK check --cases 4 --moves +1 --max 9 --starts 0..0 -- python3 sized.py",
        "$HIDESEEK check --cases 4 -- sh detaching",
        "trap '' CHLD; exec $HIDESEEK check --cases 4 -- ./bfs distance",
    ] {
        assert_eq!(sandbox.shell(script).success(), "ok: all 4 cases pass\n");
    }
}

#[test]
fn a_slow_program_is_not_shrunk_for_long() {
    let sandbox = with_solution();
    let slow = "read n k; echo >> runs; sleep 0.3; [ $k = 100000 ] || echo $n $k | ./bfs distance";
    sandbox.write("slow", slow);
    let report = sandbox.run("check --cases 1 --threads 1 -- sh slow").ends(1, &[]).text();
    assert!(report.starts_with("wrong answer: 0 100000\n"), "{report}");
    // Ten seconds hold no more runs than this, however fast the machine is.
    assert!(sandbox.read("runs").len() <= 36);
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_is_left_behind() {
    let sandbox = Sandbox::new();
    sandbox.write("spawner", "sleep 600 & echo $! >> pids; wait");
    let wait_for = |condition: &str| {
        sandbox
            .shell(&format!(
                "for _ in {{1..500}}; do {condition} && exit; sleep 0.02; done; exit 1"
            ))
            .success()
    };
    let all_gone =
        "! for pid in $(cat pids); do grep -s sleeping /proc/$pid/status; done | grep -q .";
    sandbox.run("check --timeout 0.5 --cases 1 --moves +1 --max 0 -- sh spawner").ends(1, &[]);
    wait_for(&format!("test -s pids && {all_gone}"));

    sandbox.write("pids", "");
    let child = sandbox.spawn("check --timeout 600 -- sh spawner");
    wait_for("test -s pids");
    sandbox.shell(&format!("kill {}", child.id())).success();
    assert_eq!(Outcome::of(child, b"").status, None);
    wait_for(all_gone);
}

#[test]
fn the_list_is_repeatable_and_has_every_kind_of_case() {
    let sandbox = Sandbox::new();
    let list = sandbox.run("check --list").success();
    assert!(
        list == sandbox.run("check --list --threads 1").success()
            && list != sandbox.run("check --list --seed 1").success()
    );
    assert!(
        ["0 0", "1 2", "0 100000", "100000 0", "100000 100000", "50000 99999"]
            .iter()
            .all(|pair| list.lines().any(|line| line == *pair))
    );
    assert_eq!(sandbox.feed("query", list).success().lines().count(), 500);

    let wide = "--moves *2,*10+1 --min 1 --max 1000000000";
    let answers = sandbox
        .feed(&format!("query {wide}"), sandbox.run(&format!("check --list {wide}")).stdout)
        .text();
    let unreachable = answers.lines().filter(|&line| line == "-1").count();
    assert!((50..460).contains(&unreachable), "{unreachable}");
}
