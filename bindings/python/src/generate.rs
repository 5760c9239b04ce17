//! Generates a table without the GIL, while Ctrl-C is still heard.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use hideseek::{Edge, Edges, GenerateError, Generator, Rules, Table};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;

use crate::errors::value_error;

#[derive(FromPyObject)]
pub enum Moves<'py> {
    Written(String),
    /// Yields from, to, cost and name.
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

/// Only the main thread hears of signals, so the search runs on another.
pub fn interruptibly(py: Python<'_>, generator: Generator<'static>) -> PyResult<Table<'static>> {
    const POLL: Duration = Duration::from_millis(50);
    let (cancelled, caller) = (Arc::new(AtomicBool::new(false)), thread::current());
    let (seen, done) = (Arc::clone(&cancelled), Arc::new(AtomicBool::new(false)));
    let (generator, finished) =
        (generator.cancel_if(move || seen.load(Ordering::Relaxed)), Arc::clone(&done));
    let search = thread::Builder::new().spawn(move || {
        let table = generator.generate();
        finished.store(true, Ordering::Release);
        caller.unpark();
        table
    })?;
    while !done.load(Ordering::Acquire) && !search.is_finished() {
        py.detach(|| thread::park_timeout(POLL));
        py.check_signals().inspect_err(|_| cancelled.store(true, Ordering::Relaxed))?;
    }
    search.join().map_err(|_| PyRuntimeError::new_err("a bug in hideseek"))?.map_err(|error| {
        match error {
            GenerateError::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
            _ => value_error(error),
        }
    })
}
