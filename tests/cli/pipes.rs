//! Co-processes, terminals, closed pipes and full disks.

use std::io::{BufRead, BufReader, Write};

use super::sandbox::{Outcome, Sandbox};

#[test]
fn a_co_process_gets_each_answer_before_its_next_line() {
    for (arguments, questions) in [
        ("query", ["5 17\n", "6 3\n"]),
        ("query --threads 4", ["5 17\r", "\n6 3\r"]),
        ("query", ["2\n5 17\n", "6 3\n"]),
        ("query", ["5\n17\n", "6\n3\n"]),
        ("query", ["id,k,n\n\"a\",17,5\n", "\"b\",3,6\n"]),
        ("query", ["{\"n\":5,\"k\":17}\n", "{\"n\":6,\"k\":3}\n"]),
        ("query --input-format u32le", ["\x05\0\0\0\x11\0\0\0", "\x06\0\0\0\x03\0\0\0"]),
    ] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.spawn(arguments);
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (question, expected) in questions.into_iter().zip(["4", "3"]) {
            child.stdin.as_mut().unwrap().write_all(question.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), expected);
        }
        let outcome = Outcome::of(child, b"");
        assert!(outcome.ends(0, &[]).stderr.lines().all(|note| note.contains("each two lines")));
    }
}

#[test]
fn an_error_ends_a_co_process_whose_input_stays_open() {
    for good_lines in [1, 10_000] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.spawn("query --threads 4");
        let mut input = child.stdin.take().unwrap();
        input.write_all(("5 17\n".repeat(good_lines) + "5 x\n").as_bytes()).unwrap();
        assert_eq!(Outcome::of(child, b"").fails(&["\"5 x\""]).text(), "4\n".repeat(good_lines));
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for command in ["query", "path", "count --keep-going"] {
        let script = format!("yes '5 17' | $HIDESEEK {command} | head -1; exit ${{PIPESTATUS[1]}}");
        assert_eq!(Sandbox::new().shell(&script).success(), "4\n");
    }
}

#[test]
fn a_full_disk_is_an_error() {
    for command in
        ["query 5 17 >", "query --output", "info >", "completions bash >", "plot --size 9 --output"]
    {
        Sandbox::new()
            .shell(&format!("echo 5 17 | $HIDESEEK {command} /dev/full"))
            .fails(&["cannot write", "space"]);
    }
}

#[test]
fn a_pipe_is_no_table() {
    Sandbox::new().shell("mkfifo t.hst; $HIDESEEK info --table t.hst").fails(&[
        "t.hst",
        "pipe",
        "regular file",
    ]);
}

#[test]
fn a_terminal_gets_a_hint() {
    let sandbox = Sandbox::new();
    if sandbox.shell("command -v script").status != Some(0) {
        return writeln!(std::io::stderr(), "NOT TESTED: terminals, for want of `script`").unwrap();
    }
    let screen = sandbox.shell("echo 5 17 | script -qec '$HIDESEEK query' /dev/null").success();
    assert!(
        screen.contains("type a start and a target") && screen.ends_with("\n4\r\n"),
        "{screen:?}"
    );
}

#[test]
fn one_ctrl_d_ends_an_empty_terminal() {
    let script = "import os, pty, subprocess; keys, terminal = pty.openpty(); os.write(keys, bytes([4])); \
                  subprocess.run([os.environ[\"HIDESEEK\"], \"query\"], stdin=terminal, timeout=60, check=True)";
    Sandbox::new().shell(&format!("python3 -c '{script}'")).ends(0, &["Ctrl-D ends"]);
}
