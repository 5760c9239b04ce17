//! Generates a table without the GIL, while Ctrl-C is still heard.
//!
//! The package gives a move list, an iterator over the moves that the caller's functions make, or a
//! graph that has been read.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use hideseek::{Edge, Edges, GenerateError, Generator, LayoutKind, Naming, Rules, Table};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;

use crate::errors::value_error;

/// The package's `Span`, which includes both ends.
#[derive(FromPyObject)]
pub struct Span {
    first: u32,
    last: u32,
}

impl From<Span> for RangeInclusive<u32> {
    fn from(span: Span) -> Self {
        span.first..=span.last
    }
}

/// The package's `Limits`. At most one of `starts` and `targets` is given.
#[derive(FromPyObject)]
pub struct Limits {
    starts: Option<Span>,
    targets: Option<Span>,
    threads: usize,
    max_size: u64,
    layout: Option<String>,
    distances_only: bool,
}

impl Limits {
    pub fn apply_to(self, generator: Generator<'static>) -> PyResult<Generator<'static>> {
        let generator = match &self.layout {
            Some(name) => generator.layout(layout_named(name)?),
            None => generator,
        };
        let generator = match (self.starts, self.targets) {
            (Some(starts), _) => generator.starts(starts.into()),
            (None, Some(targets)) => generator.targets(targets.into()),
            (None, None) => generator,
        };
        Ok(generator
            .threads(self.threads)
            .max_size(self.max_size)
            .distances_only(self.distances_only))
    }
}

fn layout_named(name: &str) -> PyResult<LayoutKind> {
    let found = LayoutKind::ALL.iter().copied().find(|layout| layout.name() == name);
    found.ok_or_else(|| {
        let mut names: Vec<String> =
            LayoutKind::ALL.iter().map(|layout| format!("'{}'", layout.name())).collect();
        let last = names.pop().unwrap_or_default();
        value_error(format!("layout is {} or {last}, not {name:?}", names.join(", ")))
    })
}

#[derive(FromPyObject)]
pub enum Moves<'py> {
    Written(String),
    /// This yields tuples of from, to, cost and name.
    Listed(Bound<'py, PyAny>),
}

impl Moves<'_> {
    pub fn generator(&self, range: RangeInclusive<u32>) -> PyResult<Generator<'static>> {
        let listed = match self {
            Self::Written(list) => {
                return Rules::new(list, range).map(Generator::new).map_err(value_error);
            }
            Self::Listed(listed) => listed,
        };
        let mut edges = Edges::new(range).map_err(value_error)?;
        for item in listed.try_iter()? {
            let (from, to, cost, name): (u32, u32, u32, String) = item?.extract()?;
            edges.add(from, Edge::to(to).cost(cost).named(name)).map_err(value_error)?;
        }
        Ok(Generator::listed(&edges))
    }
}

/// Only the main thread hears of signals, so the search runs on another. `naming` is for messages.
pub fn interruptibly(
    py: Python<'_>,
    generator: Generator<'static>,
    naming: Naming<'_>,
) -> PyResult<Table<'static>> {
    const POLL: Duration = Duration::from_millis(50);
    let flags = Arc::new(Flags::default());
    let search = thread::Builder::new().spawn({
        let flags = Arc::clone(&flags);
        let caller = thread::current();
        move || {
            let table =
                generator.cancel_if(|| flags.is_cancelled.load(Ordering::Relaxed)).generate();
            flags.is_done.store(true, Ordering::Release);
            caller.unpark();
            table
        }
    })?;
    // A search that has panicked is finished without being done.
    while !flags.is_done.load(Ordering::Acquire) && !search.is_finished() {
        py.detach(|| thread::park_timeout(POLL));
        py.check_signals().inspect_err(|_| flags.is_cancelled.store(true, Ordering::Relaxed))?;
    }
    let generated = search.join().map_err(|_| PyRuntimeError::new_err("a bug in hideseek"))?;
    generated.map_err(|error| match error {
        GenerateError::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        _ => value_error(error.with_naming(naming)),
    })
}

/// What the caller and the search tell each other.
#[derive(Default)]
struct Flags {
    is_cancelled: AtomicBool,
    is_done: AtomicBool,
}
