//! Whatever happens to `generate`, its output is the old table or the new one, whole.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{PermissionsExt, symlink};

use hideseek::{Table, classic};

use crate::sandbox::{Outcome, Sandbox};

/// 50 MB, so that writing it takes long enough to aim a signal at.
const LARGE: &str = "generate --moves +1,-1,*2,*3,*5 --max 100000 --output t.hst";

fn with_old_table() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("t.hst", classic().as_bytes());
    sandbox
}

/// Sends `signal` while the temporary file exists, trying again if the write was too quick.
fn signal_while_writing(signal: &str) -> Sandbox {
    for _ in 0..20 {
        let sandbox = with_old_table();
        let mut child = sandbox.spawn(LARGE);
        while sandbox.files().len() == 1 && child.try_wait().unwrap().is_none() {}
        if sandbox.files().len() > 1 {
            sandbox.shell(&format!("kill -{signal} {}", child.id()));
        }
        let outcome = Outcome::of(child, b"");
        Table::read(sandbox.path("t.hst")).unwrap();
        if outcome.status.is_none() && sandbox.read("t.hst") == classic().as_bytes() {
            return sandbox;
        }
    }
    panic!("SIG{signal} never left the old table");
}

#[test]
fn an_interrupt_leaves_the_old_table_and_no_litter() {
    for signal in ["INT", "TERM"] {
        assert_eq!(signal_while_writing(signal).files(), ["t.hst"]);
    }
}

#[test]
fn a_kill_leaves_the_old_table_and_the_next_run_works() {
    let sandbox = signal_while_writing("KILL");
    sandbox.run("generate --preset divide --output t.hst").success();
    assert_eq!(sandbox.run("query 54 2 --table t.hst").success(), "4\n");
}

#[test]
fn running_out_of_space_leaves_the_old_table_and_no_litter() {
    let sandbox = with_old_table();
    sandbox
        .shell("ulimit -f 100; $HIDESEEK generate --preset divide --output t.hst")
        .fails(&["t.hst", "cannot write"]);
    assert!(sandbox.files() == ["t.hst"] && sandbox.read("t.hst") == classic().as_bytes());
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
fn an_output_that_is_no_regular_file_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkfifo pipe; $HIDESEEK generate --output pipe").fails(&["pipe", "regular file"]);
    sandbox.run("generate --output .").fails(&["folder"]);
    sandbox.run("generate --output gone/t.hst").fails(&["no folder gone"]);
    assert_eq!(sandbox.files(), ["pipe"]);
}
