//! Generates a table while the caller's function hears of the progress.
//!
//! The library reports from any of its threads. A C program should need no locks for that, so the
//! search runs on another thread, and the caller's own does the reporting.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use hideseek::{GenerateError, Generator, Table};

const BETWEEN_REPORTS: Duration = Duration::from_millis(50);

/// What the search and the caller's thread tell each other.
#[derive(Default)]
struct Shared {
    /// The bits of the share that is done, which is a float.
    done: AtomicU64,
    is_cancelled: AtomicBool,
}

/// `report` gets the share that is done, and returns true to cancel. It is then not called again.
pub fn generate_reporting(
    generator: Generator<'_>,
    report: impl Fn(f64) -> bool,
) -> Result<Table<'static>, GenerateError> {
    if report(0.0) {
        return Err(GenerateError::Cancelled);
    }
    let shared = Shared::default();
    let generator = generator.cancel_if(|| shared.is_cancelled.load(Relaxed)).progress(
        |done: u64, total: u64| {
            let share = (done as f64 / total.max(1) as f64).min(1.0);
            shared.done.store(share.to_bits(), Relaxed);
        },
    );
    let generated = thread::scope(|scope| {
        // Nothing is sent. The sender is dropped when the search ends, even by a panic.
        let (is_searching, search_ends) = mpsc::channel::<()>();
        let search = thread::Builder::new().spawn_scoped(scope, || {
            let _is_searching = is_searching;
            generator.generate()
        });
        // If the system has no thread to spare, the table still gets made, with no reports between.
        let Ok(search) = search else { return generator.generate() };
        while search_ends.recv_timeout(BETWEEN_REPORTS) == Err(RecvTimeoutError::Timeout) {
            if report(f64::from_bits(shared.done.load(Relaxed))) {
                shared.is_cancelled.store(true, Relaxed);
                break;
            }
        }
        search.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    });
    if shared.is_cancelled.load(Relaxed) || (generated.is_ok() && report(1.0)) {
        return Err(GenerateError::Cancelled);
    }
    generated
}
