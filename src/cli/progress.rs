//! A progress bar that appears only on a terminal, and only once the work proves long.

use std::io::{self, IsTerminal, Read};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const LONG: Duration = Duration::from_millis(300);

pub struct Progress {
    label: &'static str,
    /// `None` if nobody would see the bar.
    started: Option<Instant>,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub fn new(label: &'static str) -> Self {
        Self { label, started: io::stderr().is_terminal().then(Instant::now), bar: OnceLock::new() }
    }

    pub fn update(&self, done: u64, total: u64) {
        if self.started.is_some_and(|started| started.elapsed() > LONG) {
            let bar = self.bar.get_or_init(|| {
                let style =
                    ProgressStyle::with_template("{prefix} {wide_bar} {percent}%, {eta} left");
                let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
                let bar = ProgressBar::new(total)
                    .with_style(style)
                    .with_prefix(self.label)
                    .with_position(done);
                bar.reset_eta();
                bar
            });
            bar.set_length(total);
            bar.set_position(done);
        }
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend(&self, print: impl FnOnce()) {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Reports how much of `input`, which has `total` bytes, has been read.
    pub fn watch(&self, input: impl Read + Send, total: u64) -> impl Read + Send {
        Watched { progress: self, input, done: 0, total }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.get().inspect(|bar| bar.finish_and_clear());
    }
}

struct Watched<'a, R> {
    progress: &'a Progress,
    input: R,
    done: u64,
    total: u64,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.done += count as u64;
        self.progress.update(self.done, self.total);
        Ok(count)
    }
}
