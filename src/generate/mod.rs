//! From rules to the bytes of a table file. `build.rs` shares this module.

mod band;
mod dense;
mod error;
mod plan;
mod search;

use bincode::config;

use crate::format::records::{MoveRecord, Preamble};
use crate::format::{self, CHECKSUM_BYTES, Description, Shape};
use crate::parallel::{self, Progress};
use crate::rules::Rules;
pub use error::GenerateError;
use plan::Needs;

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

/// What filling a payload needs to know, whatever the layout.
struct Task<'a> {
    rules: &'a Rules,
    threads: usize,
    progress: &'a Progress<'a>,
}

/// Why filling a payload stopped early.
enum Stop {
    /// The search found something that the probe had missed.
    Needs(Needs),
    Failed(GenerateError),
}

/// The same rules give the same bytes on any machine and any number of threads.
pub(crate) fn build(
    rules: &Rules,
    settings: &Settings<'_>,
) -> Result<(Description, Vec<u8>), GenerateError> {
    let threads = parallel::thread_count(settings.threads)
        .ok_or(GenerateError::TooManyThreads { threads: settings.threads })?;
    let task = Task { rules, threads, progress: &settings.progress };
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
                seal(&description, &mut file);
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

/// Writes the header before a finished payload, and the checksum after it.
fn seal(Description { rules, shape }: &Description, file: &mut [u8]) {
    let preamble = Preamble {
        magic: u64::from_le_bytes(format::MAGIC),
        version: format::VERSION,
        length: file.len() as u64,
    };
    let moves: Vec<MoveRecord> = rules.moves().iter().map(MoveRecord::of).collect();
    let encoding = config::standard().with_little_endian().with_fixed_int_encoding();
    bincode::serde::encode_into_slice((preamble, shape.header(rules), moves), file, encoding)
        .expect("the file's length leaves room for its header");
    let (summed, checksum) = file.split_at_mut(file.len() - CHECKSUM_BYTES);
    checksum.copy_from_slice(&format::xxh64(summed).to_le_bytes());
}
