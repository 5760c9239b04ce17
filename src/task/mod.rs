//! What the filling of every layout is given, and what it gives back.
//!
//! A [`Task`] is one table to be made. It also does what all layouts need: it allocates a file
//! within the size allowed, reports progress, and hears when the caller wants to stop.

mod contents;
mod error;
mod estimate;
mod seal;

use crate::format::{Header, Payload};
use crate::graph::Graph;
use crate::graph::listing::Listing;
use crate::graph::listing::plain::Plain;
use crate::limits;
use crate::memory::can_allocate;
use crate::parallel::{self, Progress};
use crate::part::Part;
use crate::rules::Rules;
pub(crate) use contents::Contents;
pub use error::GenerateError;
pub(crate) use error::{RoughBytes, out_of_memory};
pub(crate) use estimate::{BRIEF_WORK, Estimate};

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

    /// The size of the largest file that is allowed, in a layout with this limit.
    pub fn allowed(&self, limit: u64) -> u64 {
        self.settings.max_size.min(limit)
    }

    pub fn check_size(&self, payload: &Payload) -> Result<(), GenerateError> {
        self.check_bytes(self.contents.file_bytes(payload), 0, payload.size_limit)
    }

    /// Refuses a table of cuts, hubs or tiles whose estimate passes the size allowed by more than the
    /// margin for its error.
    pub fn check_estimate(&self, bytes: u64, margin_percent: u64) -> Result<(), GenerateError> {
        self.check_bytes(bytes, margin_percent, limits::DENSE_TABLE_BYTES)
    }

    fn check_bytes(
        &self,
        estimate: u64,
        margin_percent: u64,
        limit: u64,
    ) -> Result<(), GenerateError> {
        let allowed = self.allowed(limit);
        if estimate <= allowed + allowed * margin_percent / 100 {
            return Ok(());
        }
        let within_limit = estimate <= limit;
        Err(GenerateError::TooLarge { estimate, allowed, within_limit, fitting_max: None })
    }

    /// Work on a graph takes its memory in many small pieces, so this asks for their sum beforehand.
    pub fn check_memory(&self, per_node: usize, per_move: usize) -> Result<(), GenerateError> {
        let moves = self.rules.listed_moves().unwrap_or(0);
        let bytes = self.rules.positions() * per_node + moves * per_move;
        if can_allocate(bytes) { Ok(()) } else { Err(out_of_memory(bytes)) }
    }

    /// Whether it has listed moves and every pair, as cuts and hubs need.
    pub fn is_whole_graph(&self) -> bool {
        self.rules.listed.is_some() && self.part.is_whole()
    }

    pub fn bytes_beside_payload(&self) -> u64 {
        // The header and the checksum take about this much.
        const FRAME_BYTES: usize = 320;
        (FRAME_BYTES + self.contents.listing_bytes.len() + self.contents.section_bytes.len()) as u64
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
