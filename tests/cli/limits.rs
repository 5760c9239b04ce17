//! Each limit is accepted, and just past it comes a refusal, under caps on memory and time.

use crate::sandbox::{Outcome, Sandbox};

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
    generate("--moves +1,-1,*2,+16777215 --min 16777200 --max 16777215").success();
    generate("--moves +1,-1,*2 --max 16777216").misused(&["16777216", "16777215"]);
    generate("--moves +16777216 --max 9").misused(&["+16777216", "16777215"]);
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
        &size.to_string(),
        "would fit",
        "--max-size",
    ]);
    generate("--moves +2,-1 --max 100000").fails(&["estimated", "1.0 GiB", "would fit"]);
    generate("--moves +2,-1 --max 16777215 --max-size 1PiB").fails(&["64.0 GiB", "past the limit"]);
    generate("--moves +1,-1,*2,*3 --max 16777215 --max-size 1TiB")
        .fails(&["4.0 GiB", "past the limit"]);
    let primes = "*2,*3,*5,*7,*11,*13,*17,*19,*23,*29,*31,*37,*41,*43,*47";
    generate(&format!("--moves +1,-1,{primes} --max 16777215"))
        .fails(&["past the limit", "would fit"]);
}

#[test]
#[cfg(target_os = "linux")]
fn memory() {
    generate("--moves +2,-1 --max 20000").fails(&["not enough memory"]);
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
    capped(&sandbox, "verify --threads 256 --table t.hst").success();
    for command in ["query", "verify", "generate --output t.hst"] {
        capped(&sandbox, &format!("{command} --threads 257")).misused(&["257", "256"]);
        capped(&sandbox, &format!("{command} --threads 0")).misused(&["from 1"]);
    }
}
