//! Timing. Rivals take turns, and each keeps its best time, so that noise favours none.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// The best of `rounds` values of `time(rival)`, for each rival.
pub fn best(rounds: usize, rivals: usize, mut time: impl FnMut(usize) -> f64) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; rivals];
    for _ in 0..rounds {
        for (rival, best) in best.iter_mut().enumerate() {
            *best = best.min(time(rival));
        }
    }
    best
}

/// The best time of each whole process, with its output thrown away.
pub fn processes<const N: usize>(rounds: usize, mut commands: [Command; N]) -> [f64; N] {
    let time = |index: usize| {
        let command = commands[index].stdout(Stdio::null());
        seconds(|| assert!(command.status().unwrap().success()))
    };
    best(rounds, N, time).try_into().unwrap()
}

/// Runs in the scratch folder. `arguments` are separated by spaces.
pub fn command(program: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(arguments.split_whitespace()).current_dir(scratch("")).env("LC_ALL", "C");
    // Cargo's search path for libraries would slow every start.
    command.env_remove("LD_LIBRARY_PATH");
    command
}

pub fn hideseek(arguments: &str) -> Command {
    command(env!("CARGO_BIN_EXE_hideseek"), arguments)
}

pub struct Run {
    pub is_success: bool,
    pub seconds: f64,
    /// The peak resident memory, from GNU time.
    pub peak_megabytes: f64,
    /// What it wrote on standard error.
    pub report: String,
}

/// Measures a `hideseek` command that may be refused.
pub fn try_time_and_peak(arguments: &str) -> Run {
    let mut timed = command("time", "-f %M");
    timed
        .arg(env!("CARGO_BIN_EXE_hideseek"))
        .args(arguments.split_whitespace())
        .stdout(Stdio::null());
    let started = Instant::now();
    let output = timed.output().expect("GNU time is installed");
    let seconds = started.elapsed().as_secs_f64();
    let report = String::from_utf8_lossy(&output.stderr).into_owned();
    let peak_megabytes = report.lines().last().unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6;
    Run { is_success: output.status.success(), seconds, peak_megabytes, report }
}

/// The seconds of a `hideseek` command, and its peak in MB.
pub fn time_and_peak(arguments: &str) -> (f64, f64) {
    let run = try_time_and_peak(arguments);
    assert!(run.is_success, "{}", run.report);
    (run.seconds, run.peak_megabytes)
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}
