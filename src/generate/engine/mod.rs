//! From rules to the bytes of a table file. `build.rs` shares this module.

mod band;
mod dense;
mod error;
mod header;
mod plan;
mod search;
mod task;

use crate::format::{Description, Shape};
use crate::graph::Graph;
use crate::parallel::{self, Progress};
use crate::rules::Rules;
pub use error::GenerateError;
use task::{Needs, Stop, Task};

pub(crate) struct Settings<'a> {
    /// 0 means one per core.
    pub threads: usize,
    pub max_size: u64,
    pub progress: Progress<'a>,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        Self { threads: 0, max_size: 1 << 30, progress: Box::new(|_, _| {}) }
    }
}

/// The same rules give the same bytes on any machine and any number of threads.
pub(crate) fn build(
    rules: &Rules,
    settings: &Settings<'_>,
) -> Result<(Description, Vec<u8>), GenerateError> {
    let threads = parallel::thread_count(settings.threads)
        .ok_or(GenerateError::TooManyThreads { threads: settings.threads })?;
    let task = Task { graph: Graph { rules }, threads, progress: &settings.progress };
    let mut needs = Needs::LEAST;
    loop {
        let mut description = plan::within(rules, needs, settings.max_size)?;
        let mut file = zeroed(description.file_bytes())?;
        let payload = &mut file[description.payload_at()..];
        let filled = match &mut description.shape {
            Shape::Band(shape) => band::fill(&task, shape, payload),
            Shape::Dense(shape) => dense::fill(&task, shape, payload),
        };
        match filled {
            Ok(()) => {
                header::seal(&description, &mut file);
                return Ok((description, file));
            }
            Err(Stop::Needs(more)) => needs = more,
            Err(Stop::Failed(error)) => return Err(error),
        }
    }
}

fn zeroed(bytes: u64) -> Result<Vec<u8>, GenerateError> {
    let length = usize::try_from(bytes).unwrap_or(usize::MAX);
    let allocate = || vec![0; length];
    parallel::can_allocate(length).then(allocate).ok_or(GenerateError::OutOfMemory { bytes })
}
