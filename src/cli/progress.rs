//! A progress bar that appears only on a terminal, and only once the work proves long.
//!
//! It also estimates how long the whole job will take, so that a command can warn of that even
//! where no bar is shown.

use std::fmt::Display;
use std::io::{self, IsTerminal, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::failure::note;
use crate::resources::lock;

const BEFORE_BAR: Duration = Duration::from_millis(300);
/// An earlier estimate would rest on too little.
const BEFORE_ESTIMATE: Duration = Duration::from_millis(900);

/// A job that takes longer than this says so at its start.
pub const VERY_LONG: Duration = Duration::from_secs(180);

pub struct Progress {
    label: &'static str,
    began: Instant,
    count: Mutex<Option<Count>>,
    is_visible: bool,
    bar: OnceLock<ProgressBar>,
    has_noted: AtomicBool,
}

/// The pace is taken from the first report on, since other work may have come before it.
struct Count {
    first_at: Instant,
    first_done: u64,
    done: u64,
}

pub fn roughly(time: Duration) -> String {
    format!("about {}", HumanDuration(time))
}

/// Shows that work of unknown length goes on, and for how long it has. The work must print nothing
/// on the terminal.
pub fn with_spinner<T>(label: &'static str, work: impl FnOnce() -> T) -> T {
    const BEFORE_SPINNER: Duration = Duration::from_secs(1);
    const TICK: Duration = Duration::from_millis(100);
    if !io::stderr().is_terminal() {
        return work();
    }
    // Nothing is sent. Dropping the sender tells that the work has ended.
    let (sender, receiver) = mpsc::channel::<()>();
    let spin = move || {
        let spinner = ProgressBar::new_spinner().with_style(style("{prefix} {spinner} {elapsed}"));
        let mut pause = BEFORE_SPINNER;
        while receiver.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
            spinner.set_prefix(label);
            spinner.tick();
            pause = TICK;
        }
        // Clearing would draw it first.
        if pause == TICK {
            spinner.finish_and_clear();
        }
    };
    thread::scope(|scope| {
        let _sender = sender;
        // If there can be no thread, the work goes on unseen.
        let _ = thread::Builder::new().spawn_scoped(scope, spin);
        work()
    })
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

impl Progress {
    pub fn new(label: &'static str) -> Self {
        let is_visible = io::stderr().is_terminal();
        Self {
            label,
            began: Instant::now(),
            count: Mutex::new(None),
            is_visible,
            bar: OnceLock::new(),
            has_noted: false.into(),
        }
    }

    /// Returns how long the whole job will take, once that can be told. A `total` of 0 stands for
    /// an unknown number of bytes.
    pub fn update(&self, done: u64, total: u64) -> Option<Duration> {
        let mut count = lock(&self.count);
        // A search that needs another layout begins again.
        count.take_if(|count| done < count.done || done == 1);
        let count =
            count.get_or_insert_with(|| Count { first_at: Instant::now(), first_done: done, done });
        count.done = done;
        if self.is_visible && self.began.elapsed() > BEFORE_BAR {
            let bar = self.bar.get_or_init(|| {
                let template = match total {
                    0 => "{prefix} {bytes} read, {elapsed}",
                    _ => "{prefix} {wide_bar} {percent}%, {eta} left",
                };
                let bar = ProgressBar::new(total)
                    .with_style(style(template))
                    .with_prefix(self.label)
                    .with_position(done);
                bar.reset_eta();
                bar
            });
            bar.set_length(total);
            bar.set_position(done);
        }
        let elapsed = count.first_at.elapsed();
        let whole = elapsed.as_secs_f64() * total as f64 / (done - count.first_done) as f64;
        Duration::try_from_secs_f64(whole).ok().filter(|_| elapsed > BEFORE_ESTIMATE)
    }

    /// Says once, with `advice`, if the job will take longer than [`VERY_LONG`].
    pub fn update_and_warn(&self, done: u64, total: u64, advice: &str) {
        if let Some(time) = self.update(done, total).filter(|&time| time > VERY_LONG) {
            self.note_once(format_args!("this will take {}; {advice}", roughly(time)));
        }
    }

    /// Prints a message, with the bar off the screen meanwhile.
    pub fn note(&self, message: impl Display) {
        match self.bar.get() {
            Some(bar) => bar.suspend(|| note(message)),
            None => note(message),
        }
    }

    pub fn note_once(&self, message: impl Display) {
        if !self.has_noted.swap(true, Ordering::Relaxed) {
            self.note(message);
        }
    }

    pub fn clear(&self) {
        self.bar.get().inspect(|bar| bar.finish_and_clear());
    }

    /// Reports how much of `input`, which has `total` bytes, has been read.
    pub fn watch(&self, input: impl Read + Send, total: u64) -> impl Read + Send {
        Watched { progress: self, input, done: 0, total }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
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
