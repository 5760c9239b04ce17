//! Runs the transcripts.
//!
//! Each `$` line runs in bash, and all those of a transcript share a folder. Below the line stand
//! its standard output and, in brackets, its exit status.

use std::process::Command;

fn check(transcript: &str) {
    let folder = tempfile::tempdir().unwrap();
    let exchanges: Vec<&str> = transcript.split("\n$ ").skip(1).collect();
    assert!(!exchanges.is_empty());
    for exchange in exchanges {
        let (command, expected) = exchange.split_once('\n').unwrap();
        let output = Command::new("bash")
            .args(["-c", &format!("{}{command}", include_str!("prelude.sh"))])
            .env("BINARY", env!("CARGO_BIN_EXE_hideseek"))
            .env("FIXTURES", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"))
            .env("PINS", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pins"))
            .current_dir(&folder)
            .output()
            .unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let found = format!("{printed}[{}]", output.status.code().unwrap());
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(found, expected.trim_end(), "{command}\n{said}");
    }
}

#[test]
fn answers() {
    check(include_str!("answers.txt"));
}

#[test]
fn pairs() {
    check(include_str!("pairs.txt"));
}

#[test]
fn tables() {
    check(include_str!("tables.txt"));
}

#[test]
fn graphs() {
    check(include_str!("graphs.txt"));
}

#[test]
fn reports() {
    check(include_str!("reports.txt"));
}

#[test]
fn checking_a_solution() {
    check(include_str!("check.txt"));
}

#[test]
fn exported_headers() {
    check(include_str!("../header/export.txt"));
}
