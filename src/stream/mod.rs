//! Answers for any number of pairs from a [`Read`], in input order and constant memory.
//!
//! Text input may be what judges, spreadsheets, pandas, R and NumPy write; the crate's
//! `docs/commands.md` lists the forms.
//!
//! ```
//! use hideseek::stream::{OutputFormat, Stream};
//!
//! let input = "id;target;start\r\n1;17,0;5\r\n2;1e+05;0\r\n";
//! let mut output = Vec::new();
//! Stream::new(hideseek::classic())
//!     .output_format(OutputFormat::Csv)
//!     .run(input.as_bytes(), &mut output)?;
//! assert_eq!(output, b"n,k,distance\n5,17,4\n0,100000,22\n");
//! # Ok::<(), hideseek::stream::StreamError>(())
//! ```

mod answers;
mod buffer;
mod digits;
mod encoding;
mod error;
mod pipeline;
mod rows;
mod source;
mod text;

use std::fmt;
use std::io::{Read, Write};

use crate::table::Table;
pub use error::{BadRow, StreamError};
use text::Column;

/// What to answer for each pair.
///
/// ```
/// use hideseek::stream::{Question, Stream};
///
/// let mut output = Vec::new();
/// Stream::new(hideseek::classic()).question(Question::Count).run(&b"5 17"[..], &mut output)?;
/// assert_eq!(output, b"4\n2\n");
/// # Ok::<(), hideseek::stream::StreamError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// The distance.
    #[default]
    Distance,
    /// The distance and one shortest route.
    Path,
    /// The distance and the number of shortest routes.
    Count,
}

/// How the pairs are written.
///
/// ```
/// use hideseek::stream::{InputFormat, Stream};
///
/// let (input, mut output) = ([5, 0, 0, 0, 17, 0, 0, 0], Vec::new());
/// Stream::new(hideseek::classic()).input_format(InputFormat::U32Le).run(&input[..], &mut output)?;
/// assert_eq!(output, b"4\n");
/// # Ok::<(), hideseek::stream::StreamError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// Lines of text.
    #[default]
    Text,
    /// The start and then the target, each a little-endian `u32`.
    U32Le,
}

/// How the answers are written. The [module](self) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputFormat {
    /// As a judge expects. Unreachable is `-1`.
    #[default]
    Text,
    /// A header and one row per pair. Unreachable is an empty cell.
    Csv,
    /// One object per line. Unreachable is `null`.
    Json,
    /// A little-endian `u32` per pair, for distances alone. Unreachable is `0xFFFFFFFF`.
    U32Le,
}

/// The settings for answering a stream.
///
/// ```
/// use hideseek::stream::Stream;
///
/// let mut output = Vec::new();
/// let bad_rows = Stream::new(hideseek::classic())
///     .columns("a", "3")
///     .threads(2)
///     .keep_going(true)
///     .on_bad_row(|row| eprintln!("{row}"))
///     .run(&b"a,b,c\n5,x,17\n-5,y,17\n"[..], &mut output)?;
/// assert_eq!((output.as_slice(), bad_rows), (&b"4\nerror\n"[..], 1));
/// # Ok::<(), hideseek::stream::StreamError>(())
/// ```
#[must_use]
pub struct Stream<'a> {
    table: &'a Table<'a>,
    question: Question,
    input_format: InputFormat,
    output_format: OutputFormat,
    columns: Option<[Column; 2]>,
    threads: usize,
    keep_going: bool,
    on_bad_row: Box<dyn Fn(&BadRow) + Send + Sync + 'a>,
}

impl<'a> Stream<'a> {
    /// Distances, from text to text, on every core, stopping at the first bad row.
    pub fn new(table: &'a Table<'a>) -> Self {
        Self {
            table,
            question: Question::default(),
            input_format: InputFormat::default(),
            output_format: OutputFormat::default(),
            columns: None,
            threads: 0,
            keep_going: false,
            on_bad_row: Box::new(|_| {}),
        }
    }

    /// Sets what to answer.
    pub fn question(self, question: Question) -> Self {
        Self { question, ..self }
    }

    /// Sets how the pairs are written.
    pub fn input_format(self, input_format: InputFormat) -> Self {
        Self { input_format, ..self }
    }

    /// Sets how the answers are written.
    pub fn output_format(self, output_format: OutputFormat) -> Self {
        Self { output_format, ..self }
    }

    /// Picks the two columns of text input, each by its name in the header or by its position,
    /// counted from 1.
    pub fn columns(self, start: &str, target: &str) -> Self {
        Self { columns: Some([start, target].map(Column::new)), ..self }
    }

    /// Sets the number of threads; 0 means one per core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Answers a bad row with a placeholder instead of stopping, so that rows stay aligned: `error`
    /// in text and CSV, `{"error":"bad row"}` in JSON and `0xFFFFFFFE` in binary.
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { keep_going, ..self }
    }

    /// Calls `report` for each bad row, in order, once the answers before it are written.
    pub fn on_bad_row(self, report: impl Fn(&BadRow) + Send + Sync + 'a) -> Self {
        Self { on_bad_row: Box::new(report), ..self }
    }

    /// Answers every pair of `input`, and returns the number of bad rows that it went past.
    ///
    /// Whatever has been read is answered and flushed without waiting for more, so the two ends
    /// can be pipes to another process. Neither needs a buffer.
    ///
    /// # Errors
    ///
    /// A bad row, input that is no list of pairs, settings that do not go together, or failed I/O.
    /// Every earlier answer has been written. A read that another thread has begun ends first.
    pub fn run(
        &self,
        input: impl Read + Send,
        mut output: impl Write + Send,
    ) -> Result<u64, StreamError> {
        pipeline::run(self, self.checked_threads()?, Box::new(input), &mut output)
    }

    /// Answers one pair whose ends are given as text, such as the arguments of a command.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    ///
    /// ```
    /// let mut output = Vec::new();
    /// hideseek::stream::Stream::new(hideseek::classic()).run_pair("0", "1e5", &mut output)?;
    /// assert_eq!(output, b"22\n");
    /// # Ok::<(), hideseek::stream::StreamError>(())
    /// ```
    pub fn run_pair(
        &self,
        start: &str,
        target: &str,
        mut output: impl Write,
    ) -> Result<(), StreamError> {
        self.check()?;
        let [start, target] = [start, target].map(|text| {
            text::position(text.trim().as_bytes(), self.table.rules()).map_err(|problem| {
                StreamError::BadRow(BadRow::in_argument(problem, self.table.rules()))
            })
        });
        let (start, target) = (start?, target?);
        let mut write = |bytes: &[u8]| output.write_all(bytes).map_err(StreamError::Write);
        let mut answers = answers::Answers::new(self);
        answers.header();
        answers.pairs(&[start], &[target], &mut write)?;
        answers.drain(&mut write)?;
        output.flush().map_err(StreamError::Write)
    }

    fn checked_threads(&self) -> Result<usize, StreamError> {
        self.check()?;
        crate::parallel::thread_count(self.threads)
            .ok_or(StreamError::TooManyThreads { threads: self.threads })
    }

    /// Checks that the settings go together, as running does first.
    ///
    /// # Errors
    ///
    /// They do not.
    ///
    /// ```
    /// assert!(hideseek::stream::Stream::new(hideseek::classic()).columns("0", "1").check().is_err());
    /// ```
    pub fn check(&self) -> Result<(), StreamError> {
        let columns = self.columns.as_ref();
        let conflict =
            if self.output_format == OutputFormat::U32Le && self.question != Question::Distance {
                "u32le output holds distances alone; choose text, csv or json"
            } else if columns.is_some() && self.input_format != InputFormat::Text {
                "only text input has columns"
            } else if columns.is_some_and(|columns| columns.contains(&Column::Position(0))) {
                "columns are counted from 1"
            } else {
                return Ok(());
            };
        Err(StreamError::Settings { conflict })
    }
}

impl fmt::Debug for Stream<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("table", self.table).finish_non_exhaustive()
    }
}
