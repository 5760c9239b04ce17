//! What release 1 offered, which every later release keeps.

#![cfg(feature = "cli")]

mod api;

/// Each `$` line runs in bash, in one folder. Its output and its exit status follow it.
#[test]
#[cfg(unix)]
fn the_transcript_still_holds() {
    let folder = tempfile::tempdir().unwrap();
    let exchanges: Vec<&str> = include_str!("transcript.txt").split("\n$ ").skip(1).collect();
    assert!(exchanges.len() > 70);
    for exchange in exchanges {
        let (command, expected) = exchange.split_once('\n').unwrap();
        let script = format!("hideseek() {{ \"$BINARY\" \"$@\"; }}; set -o pipefail; {command}");
        let output = std::process::Command::new("bash")
            .args(["-c", &script])
            .env("BINARY", env!("CARGO_BIN_EXE_hideseek"))
            .env("FIXTURES", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"))
            .current_dir(&folder)
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let found = format!("{text}[{}]", output.status.code().unwrap());
        assert_eq!(found, expected.trim_end(), "{command}");
    }
}
