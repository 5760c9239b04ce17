//! Writes a matrix of any size, or the nearby targets of any number of starts.
//!
//! The work is cut into jobs of bounded size, which threads take in turn and write in order.

use std::borrow::Cow;
use std::fmt;
use std::io::{Read, Write};
use std::ops::Range;

use super::formats::OutputFormat;
use super::options::Options;
use super::write::Answers;
use crate::input::error::StreamError;
use crate::input::node_list;
use crate::input::pairs::preamble::Preamble;
use crate::input::pairs::settings::Asked;
use crate::input::report::Note;
use crate::matrix::list::List;
use crate::matrix::nearby::Nearby;
use crate::matrix::selection::Wanted;
use crate::pair::{End, Pair};
use crate::parallel::{self, Progress};
use crate::table::{QueryError, Table};

/// A job has about so many distances, or fewer where each is written with both of its nodes.
const JOB_DISTANCES: usize = 1 << 20;
const JOB_PAIRS: usize = 1 << 16;

/// The settings for writing the distances from some starts to some targets.
///
/// As text, each start has a line with spaces between its distances, and `u32le` has the same
/// order. CSV and JSON have a row for each pair, as from a [`Stream`](super::Stream).
///
/// ```
/// use hideseek::stream::Matrix;
///
/// let mut matrix = Matrix::new(hideseek::classic());
/// matrix.read_starts(&b"5\n6\n"[..])?;
/// matrix.read_targets(&b"17\n3\n"[..])?;
/// let mut output = Vec::new();
/// matrix.run(&mut output)?;
/// matrix.nearest(1).run(&mut output)?;
/// assert_eq!(output, b"4 2\n4 3\n5 3 2\n6 3 3\n");
/// # Ok::<(), hideseek::stream::StreamError>(())
/// ```
#[must_use]
pub struct Matrix<'a> {
    table: &'a Table<'a>,
    options: Options<'a>,
    /// A list that has not been read is every node that the table holds at that end.
    lists: Pair<Option<Asked<Vec<u32>>>>,
    wanted: Option<Wanted>,
    progress: Progress<'a>,
}

impl<'a> Matrix<'a> {
    /// The distances between [every node](Table::every_node), as text, on every core.
    pub fn new(table: &'a Table<'a>) -> Self {
        Self {
            table,
            options: Options::new(table.into()),
            lists: Pair { start: None, target: None },
            wanted: None,
            progress: Box::new(|_, _| {}),
        }
    }

    /// Keeps only so many targets of each start, as [`Table::nearest`] does. Each then has a line
    /// of text with the start, the target and the distance.
    pub fn nearest(self, count: usize) -> Self {
        Self { wanted: Some(Wanted { count, ..self.wanted.unwrap_or(Wanted::ALL) }), ..self }
    }

    /// Likewise keeps only the targets that [`Table::within`] would. The two go together.
    pub fn within(self, radius: u32) -> Self {
        Self { wanted: Some(Wanted { radius, ..self.wanted.unwrap_or(Wanted::ALL) }), ..self }
    }

    /// Sets how the distances are written.
    pub fn output_format(self, output_format: OutputFormat) -> Self {
        Self { options: Options { output_format, ..self.options }, ..self }
    }

    /// Sets the number of threads; 0 means one per core.
    pub fn threads(self, threads: usize) -> Self {
        Self { options: Options { threads, ..self.options }, ..self }
    }

    /// Calls `report` with the work done and the total.
    pub fn progress(self, report: impl Fn(u64, u64) + Send + Sync + 'a) -> Self {
        Self { progress: Box::new(report), ..self }
    }

    /// Calls `report` for the first wall in each list that is read from now on.
    pub fn on_note(self, report: impl Fn(&Note) + Send + Sync + 'a) -> Self {
        Self { options: Options { on_note: Box::new(report), ..self.options }, ..self }
    }

    /// Reads the starts, one on each line, as positions, labels, ids or cells.
    ///
    /// # Errors
    ///
    /// A line is no start of the table, or reading fails.
    pub fn read_starts(&mut self, input: impl Read + Send) -> Result<(), StreamError> {
        self.lists.start =
            Some(node_list::read(self.table, End::Start, Box::new(input), &self.options.on_note)?);
        Ok(())
    }

    /// Reads the targets in the same way.
    ///
    /// # Errors
    ///
    /// A line is no target of the table, or reading fails.
    pub fn read_targets(&mut self, input: impl Read + Send) -> Result<(), StreamError> {
        self.lists.target =
            Some(node_list::read(self.table, End::Target, Box::new(input), &self.options.on_note)?);
        Ok(())
    }

    /// Checks that the settings go together, as running does first.
    ///
    /// # Errors
    ///
    /// They do not.
    pub fn check(&self) -> Result<(), StreamError> {
        let is_binary = self.options.output_format == OutputFormat::U32Le;
        let lacks_nodes = (is_binary && self.wanted.is_some())
            .then_some("u32le output holds distances alone, and would not say which targets are near; choose text, csv or json");
        lacks_nodes
            .or(self.options.conflict())
            .map_or(Ok(()), |conflict| Err(StreamError::Settings { conflict }))
    }

    /// Writes it all. The memory follows the lists and one start's nearby targets, and not the
    /// size of the matrix. The output needs no buffer.
    ///
    /// # Errors
    ///
    /// The settings do not go together, memory runs out, or writing fails.
    pub fn run(&self, mut output: impl Write + Send) -> Result<(), StreamError> {
        self.check()?;
        let requested = self.options.threads;
        let threads = parallel::thread_count(requested)
            .ok_or(StreamError::TooManyThreads { threads: requested })?;
        let starts = self.positions(End::Start)?;
        let targets = self.positions(End::Target)?;
        let spans = self.table.spans;
        let lists = Pair {
            start: starts.as_deref().map_or(List::Run(spans.start), List::Listed),
            target: targets.as_deref().map_or(List::Run(spans.target), List::Listed),
        };
        let mut write = |bytes: &[u8]| output.write_all(bytes).map_err(StreamError::Write);
        let mut answers = self.answers();
        answers.header(&Preamble::default(), None);
        answers.drain(&mut write)?;
        match self.wanted {
            Some(wanted) => self.write_nearby(lists, wanted, threads, &mut write),
            None => self.write_whole(lists, threads, &mut write),
        }?;
        output.flush().map_err(StreamError::Write)
    }

    /// This gives `None` for all the positions that the table holds at this end.
    fn positions(&self, end: End) -> Result<Option<Cow<'_, [u32]>>, StreamError> {
        if let Some(list) = self.lists.as_ref().get(end) {
            return Ok(Some(list.positions.as_slice().into()));
        }
        if self.table.grid().is_none() && self.table.nodes().is_none() {
            return Ok(None);
        }
        let mut nodes = Vec::new();
        for node in self.table.every_node(self.table.spans.get(end).range()) {
            nodes.try_reserve(1).map_err(|_| StreamError::Table(QueryError::OutOfMemory))?;
            nodes.push(node);
        }
        Ok(Some(nodes.into()))
    }

    fn answers(&self) -> Answers<'a> {
        let mut answers = Answers::new(&self.options, None);
        answers.name_nodes(
            self.lists.as_ref().any(|list| list.as_ref().is_some_and(|list| list.is_in_cells)),
        );
        answers
    }

    fn write_whole(
        &self,
        lists: Pair<List<'_>>,
        threads: usize,
        write: Output<'_>,
    ) -> Result<(), StreamError> {
        let has_nodes =
            matches!(self.options.output_format, OutputFormat::Csv | OutputFormat::Json);
        let size = if has_nodes { JOB_PAIRS } else { JOB_DISTANCES };
        // A job is either several whole rows, or a piece of one.
        let width = lists.target.len();
        let rows = (size / width.max(1)).max(1);
        let pieces = width.div_ceil(size).max(1);
        let jobs = lists.start.len().div_ceil(rows).saturating_mul(pieces);
        let table = self.table.with_threads(1);
        parallel::in_order(
            threads,
            jobs,
            || (self.answers(), Vec::new()),
            |(answers, distances), job| {
                let starts = lists.start.get(block(job / pieces, rows, lists.start.len()));
                let columns = block(job % pieces, size, width);
                let targets = lists.target.get(columns.clone());
                distances.resize(starts.len() * targets.len(), 0);
                table.matrix_into(&starts, &targets, distances).map_err(StreamError::Table)?;
                for (row, &start) in starts.iter().enumerate() {
                    let distances = &distances[row * targets.len()..][..targets.len()];
                    answers.matrix_row(start, &targets, distances, columns.end == width)?;
                }
                Ok(())
            },
            |(answers, _), job, ()| {
                answers.drain(write)?;
                (self.progress)(job as u64 + 1, jobs as u64);
                Ok(())
            },
        )
    }

    fn write_nearby(
        &self,
        lists: Pair<List<'_>>,
        wanted: Wanted,
        threads: usize,
        write: Output<'_>,
    ) -> Result<(), StreamError> {
        let count = lists.start.len();
        let nearby =
            Nearby::new(self.table, count, lists.target, wanted).map_err(StreamError::Table)?;
        let rows = nearby.starts_per_block(count.div_ceil(threads), JOB_DISTANCES);
        let jobs = count.div_ceil(rows);
        parallel::in_order(
            threads,
            jobs,
            || self.answers(),
            |_, job| {
                let indices = block(job, rows, count);
                nearby
                    .matches(&lists.start.get(indices.clone()), indices.start)
                    .map_err(StreamError::Table)
            },
            |answers, job, matches| {
                for found in matches {
                    let start = lists.start.position(found.start);
                    let target = lists.target.position(found.target);
                    answers.nearby(Pair { start, target }, found.distance, write)?;
                }
                answers.drain(write)?;
                (self.progress)(job as u64 + 1, jobs as u64);
                Ok(())
            },
        )
    }
}

type Output<'a> = &'a mut (dyn FnMut(&[u8]) -> Result<(), StreamError> + Send);

/// The indices of the block with this number, in a list that is cut into blocks of one size.
fn block(number: usize, size: usize, length: usize) -> Range<usize> {
    let first = number * size;
    first..first + size.min(length - first)
}

impl fmt::Debug for Matrix<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matrix").field("table", self.table).finish_non_exhaustive()
    }
}
