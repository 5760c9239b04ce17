//! What the filling of every layout is given, and what it gives back.
//!
//! A [`Task`] is one table to be made. It also does what all layouts need: it allocates a file
//! within the size allowed, reports progress, and hears when the caller wants to stop.

mod contents;
mod error;
mod seal;

use crate::format::{Header, Payload};
use crate::graph::Graph;
use crate::graph::listing::Listing;
use crate::graph::listing::plain::Plain;
use crate::memory::can_allocate;
use crate::parallel::{self, Progress};
use crate::part::Part;
use crate::rules::Rules;
pub(crate) use contents::Contents;
pub use error::GenerateError;
pub(crate) use error::out_of_memory;

/// What the caller chose, apart from the rules, the part and the layout.
pub(crate) struct Settings<'a> {
    /// 0 means one per core.
    pub threads: usize,
    pub max_size: u64,
    pub progress: Progress<'a>,
    pub cancelled: Box<dyn Fn() -> bool + Send + Sync + 'a>,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        Self {
            threads: 0,
            max_size: 1 << 30,
            progress: Box::new(|_, _| {}),
            cancelled: Box::new(|| false),
        }
    }
}

pub(crate) struct Task<'a> {
    pub contents: Contents<'a>,
    /// The rules and the part as the payload stores them. With an index of nodes, their positions
    /// are the numbers of nodes, so no layout needs to know about gaps.
    pub rules: &'a Rules,
    pub part: Part,
    pub threads: usize,
    pub settings: &'a Settings<'a>,
}

/// The bytes of a table file. Its header and its checksum are written last.
pub(crate) struct TableFile {
    pub header: Header,
    pub bytes: Vec<u8>,
}

impl TableFile {
    pub fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    /// The payload, and the room for the checksum after it.
    pub(crate) fn payload_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.header.payload_at()..]
    }
}

impl<'a> Task<'a> {
    /// `stored_rules` are those of the contents, as the payload stores them.
    pub fn new(
        contents: Contents<'a>,
        stored_rules: &'a Rules,
        settings: &'a Settings<'a>,
    ) -> Result<Self, GenerateError> {
        let threads = parallel::thread_count(settings.threads)
            .ok_or(GenerateError::TooManyThreads { threads: settings.threads })?;
        let part = contents.sections.stored_part(contents.part);
        Ok(Self { contents, rules: stored_rules, part, threads, settings })
    }

    pub fn listing(&self) -> Plain<'_> {
        Plain::new(self.rules, self.contents.plain_listing)
    }

    pub fn graph(&self) -> Graph<'_> {
        Graph::new(self.rules, Listing::Plain(self.listing()))
    }

    /// A file of zeros, unless it is larger than allowed.
    pub fn blank_file(&self, payload: &Payload) -> Result<TableFile, GenerateError> {
        self.check_size(payload)?;
        let header = self.contents.header_for(payload);
        let file_bytes = header.file_bytes(payload);
        let length = usize::try_from(file_bytes).unwrap_or(usize::MAX);
        if !can_allocate(length) {
            return Err(GenerateError::OutOfMemory { bytes: file_bytes });
        }
        Ok(TableFile { header, bytes: vec![0; length] })
    }

    /// The bytes of a finished file, once its payload is filled.
    pub fn seal(&self, mut file: TableFile) -> Vec<u8> {
        seal::seal(&file.header, &self.contents, &mut file.bytes);
        file.bytes
    }

    pub fn check_size(&self, payload: &Payload) -> Result<(), GenerateError> {
        let estimate = self.contents.file_bytes(payload);
        let limit = payload.size_limit;
        let allowed = self.settings.max_size.min(limit);
        if estimate <= allowed {
            return Ok(());
        }
        let within_limit = estimate <= limit;
        Err(GenerateError::TooLarge { estimate, allowed, within_limit, fitting_max: None })
    }

    /// Reports that job number `job` is done, and fails if the caller wants to stop.
    pub fn advance(&self, job: usize, jobs: usize) -> Result<(), GenerateError> {
        (self.settings.progress)(job as u64 + 1, jobs as u64);
        self.check_cancelled()
    }

    pub fn check_cancelled(&self) -> Result<(), GenerateError> {
        if (self.settings.cancelled)() { Err(GenerateError::Cancelled) } else { Ok(()) }
    }
}

/// Why filling a payload stopped early.
///
/// Before filling, a *probe* searches a small sample to learn such things as how wide the values
/// must be. It is nearly always right. Where it was not, the filling starts again.
pub(crate) enum Stop<Change> {
    RetryWith(Change),
    Failed(GenerateError),
}

impl<Change> From<GenerateError> for Stop<Change> {
    fn from(error: GenerateError) -> Self {
        Self::Failed(error)
    }
}
