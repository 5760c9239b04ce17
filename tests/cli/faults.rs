//! Whatever happens to a command, its output is the old file or the new one, whole.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{PermissionsExt, symlink};

use hideseek::{Table, classic};

use super::sandbox::{Outcome, Sandbox};

fn with_old_table() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("t.hst", classic().as_bytes());
    sandbox
}

const OLD_ANSWERS: &[u8] = b"22\n";

/// Sends `signal` to a query that has written answers and is waiting for more.
fn signal_while_writing(prelude: &str, signal: &str) -> (Sandbox, Outcome) {
    let sandbox = Sandbox::new();
    sandbox.write("old", OLD_ANSWERS);
    let mut child =
        sandbox.spawn_shell(&format!("ulimit -c 0; {prelude} exec $HIDESEEK query --output old"));
    // Far more than a pipe and the chunks hold.
    child.stdin.as_mut().unwrap().write_all("5 17\n".repeat(1_000_000).as_bytes()).unwrap();
    sandbox.shell(&format!("kill -{signal} {}", child.id())).success();
    let outcome = Outcome::of(child, b"");
    (sandbox, outcome)
}

#[test]
fn any_signal_leaves_the_old_file_and_no_litter() {
    // A test runner in the background may itself have inherited some as ignored.
    for signal in ["INT", "TERM", "HUP", "QUIT", "KILL"] {
        if Sandbox::new()
            .shell(&format!("ulimit -c 0; exec sh -c 'kill -{signal} $$'"))
            .status
            .is_none()
        {
            let (sandbox, outcome) = signal_while_writing("", signal);
            assert_eq!((outcome.status, sandbox.files()), (None, vec!["old".into()]), "{signal}");
            assert_eq!(sandbox.read("old"), OLD_ANSWERS, "{signal}");
        } else {
            writeln!(std::io::stderr(), "NOT TESTED: SIG{signal} is ignored here").unwrap();
        }
    }
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    for signal in ["INT", "HUP"] {
        let (sandbox, outcome) = signal_while_writing(&format!("trap '' {signal};"), signal);
        assert_eq!((outcome.success(), sandbox.read("old").len()), (String::new(), 2_000_000));
    }
}

#[test]
fn running_out_of_space_leaves_the_old_file_and_no_litter() {
    let sandbox = with_old_table();
    sandbox.write("old.png", OLD_ANSWERS);
    sandbox.write("pairs", "5 17\n".repeat(100_000));
    for (command, name) in [
        ("generate --preset divide", "t.hst"),
        ("query --input pairs --format csv", "old.png"),
        ("plot", "old.png"),
    ] {
        sandbox
            .shell(&format!("ulimit -f 20; $HIDESEEK {command} --output {name}"))
            .fails(&[name, "cannot write"]);
        assert_eq!(sandbox.files(), ["old.png", "pairs", "t.hst"]);
        assert!(sandbox.read("t.hst") == classic().as_bytes());
        assert_eq!(sandbox.read("old.png"), OLD_ANSWERS);
    }
}

#[test]
fn several_at_once_leave_one_valid_table() {
    let sandbox = Sandbox::new();
    let presets = ["classic", "free-teleport", "divide", "two-buttons"].repeat(2);
    let children: Vec<_> = presets
        .iter()
        .map(|name| sandbox.spawn(&format!("generate --preset {name} --output t.hst")))
        .collect();
    children.into_iter().for_each(|child| assert_eq!(Outcome::of(child, b"").success(), ""));
    assert_eq!(sandbox.files(), ["t.hst"]);
    assert!(Table::read(sandbox.path("t.hst")).is_ok());
}

#[test]
fn a_process_keeps_answering_from_a_table_that_is_replaced() {
    let sandbox = with_old_table();
    let mut child = sandbox.spawn("query --table t.hst");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        child.stdin.as_mut().unwrap().write_all(b"0 100000\n").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "22");
        sandbox.run("generate --moves +1 --max 3 --output t.hst").success();
    }
    Outcome::of(child, b"").success();
}

#[test]
fn a_table_that_was_read_survives_truncation() {
    let sandbox = with_old_table();
    let table = Table::read(sandbox.path("t.hst")).unwrap();
    sandbox.write("t.hst", "");
    assert_eq!(table.distance(0, 100_000), Ok(Some(22)));
}

#[test]
fn permissions_are_ordinary_or_kept_and_links_are_followed() {
    let sandbox = Sandbox::new();
    let mode = || fs::metadata(sandbox.path("t.hst")).unwrap().permissions().mode() & 0o777;
    symlink("t.hst", sandbox.path("link.hst")).unwrap();
    sandbox.shell("umask 022; $HIDESEEK generate --output link.hst").success();
    assert_eq!(mode(), 0o644);
    sandbox.shell("chmod 640 t.hst; $HIDESEEK generate --output link.hst").success();
    assert!(mode() == 0o640 && sandbox.path("link.hst").is_symlink());
}

#[test]
fn pipes_are_written_directly_and_a_bad_output_is_reported_first() {
    let sandbox = Sandbox::new();
    let piped = sandbox.shell("mkfifo pipe; $HIDESEEK generate --output pipe & cat pipe");
    assert!(
        piped.stdout == classic().as_bytes()
            && sandbox.run("generate --output -").stdout == piped.stdout
    );
    assert_eq!(
        sandbox
            .shell(
                "echo 1 > log; $HIDESEEK query 5 17 --output /dev/stdout >> log; cat log; rm log"
            )
            .success(),
        "1\n4\n"
    );
    let slow = "generate --moves +2,-1 --max 2000000";
    sandbox.run(&format!("{slow} --output .")).fails(&["folder"]);
    sandbox.run(&format!("{slow} --output gone/t.hst")).fails(&["no folder gone"]);
    assert_eq!(sandbox.files(), ["pipe"]);
}
