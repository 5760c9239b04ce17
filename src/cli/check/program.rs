//! Runs the program on one case, and leaves no process of it behind.
//!
//! On Unix, each run gets a process group of its own, so that any children of the program can be
//! stopped with it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use hideseek::Pair;

use super::capture::{Capture, Limit};
use super::template::Template;
use crate::failure::Failure;
use crate::resources::lock;

/// Room for the longest route that a case can have.
pub const OUTPUT_BYTES: usize = 32 << 20;
/// So much of the end of its standard error is kept.
const ERROR_BYTES: usize = 4096;

/// The process groups that are running. Ctrl-C does not reach them by itself.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

pub struct Program<'a> {
    words: &'a [OsString],
    template: Template,
    timeout: Duration,
}

pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
}

pub enum Ending {
    Success,
    Crash {
        status: ExitStatus,
        last_errors: Vec<u8>,
    },
    TimeOut(Duration),
    /// It printed more than any answer takes.
    Flood,
}

impl<'a> Program<'a> {
    pub fn new(
        words: &'a [OsString],
        template: Template,
        timeout: Duration,
    ) -> Result<Self, Failure> {
        #[cfg(unix)]
        {
            crate::signals::keep_exit_statuses().map_err(Failure::data)?;
            crate::signals::before_ending(|| {
                let running = lock(&RUNNING);
                running.iter().copied().for_each(kill_group);
                running
            })
            .map_err(Failure::data)?;
        }
        Ok(Self { words, template, timeout })
    }

    pub fn run(&self, pair: Pair) -> Result<Run, Failure> {
        let input = self.input(pair).map_err(|error| {
            Failure::data(format!("cannot write the program's input to a temporary file: {error}"))
        })?;
        self.run_on(input)
            .map_err(|error| Failure::usage(format!("cannot run {:?}: {error}", self.words[0])))
    }

    /// This is a file, as on a judge, since some programs ask for its size or map it.
    fn input(&self, pair: Pair) -> io::Result<File> {
        let mut file = tempfile::tempfile()?;
        file.write_all(self.template.fill(pair).as_bytes())?;
        file.rewind()?;
        Ok(file)
    }

    fn run_on(&self, input: File) -> io::Result<Run> {
        let output = Capture::begin(Limit::StopAfter(OUTPUT_BYTES))?;
        let errors = Capture::begin(Limit::KeepLast(ERROR_BYTES))?;
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .stdin(input)
            .stdout(output.stream()?)
            .stderr(errors.stream()?);
        let status = self.wait(Running::start(command)?, &output)?;
        let output = output.end()?;
        let last_errors = errors.end()?;
        let ending = match status {
            _ if output.len() > OUTPUT_BYTES => Ending::Flood,
            Some(status) if status.success() => Ending::Success,
            Some(status) => Ending::Crash { status, last_errors },
            None => Ending::TimeOut(self.timeout),
        };
        Ok(Run { ending, output })
    }

    /// This gives `None` if the program had to be stopped.
    fn wait(&self, mut running: Running, output: &Capture) -> io::Result<Option<ExitStatus>> {
        const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
        const LONGEST_PAUSE: Duration = Duration::from_millis(5);
        let started = Instant::now();
        loop {
            let status = running.child.try_wait()?;
            if status.is_some() || output.is_full() || started.elapsed() > self.timeout {
                return Ok(status);
            }
            thread::sleep((started.elapsed() / 16).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
        }
    }
}

/// Dropping this stops the program and its children.
struct Running {
    child: Child,
}

impl Running {
    fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // The lock is held while the program starts, so that a signal cannot miss it.
        let mut groups = lock(&RUNNING);
        let child = command.spawn()?;
        groups.push(child.id());
        Ok(Self { child })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        kill_group(self.child.id());
        lock(&RUNNING).retain(|&group| group != self.child.id());
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ = Pid::from_raw(leader as i32).map(|group| kill_process_group(group, Signal::KILL));
}
