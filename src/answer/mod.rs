//! Answers a stream of pairs. The `pipeline` has the input read a chunk at a time, and `write` puts
//! the answers into each output format. A `matrix` is written in the same formats.

pub(crate) mod formats;
pub(crate) mod matrix;
mod options;
mod outlet;
mod pipeline;
mod write;

use std::fmt;
use std::io::{Read, Write};

use crate::input::cell::about_wall;
use crate::input::columns::Column;
use crate::input::error::StreamError;
use crate::input::pairs::rows::check_end;
use crate::input::pairs::settings::Asked;
use crate::input::place::Place;
use crate::input::report::{BadRow, Note};
use crate::input::text::number::Comma;
use crate::pair::{End, Pair};
use crate::route::Solver;
use crate::table::Table;
use formats::{InputFormat, OutputFormat, Question};
use options::Options;
use write::Answers;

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
    options: Options<'a>,
}

impl<'a> Stream<'a> {
    /// Distances, from text to text, on every core, stopping at the first bad row.
    pub fn new(table: &'a Table<'a>) -> Self {
        Self::with_solver(table.into())
    }

    /// The same, with or without a table.
    pub fn with_solver(solver: Solver<'a>) -> Self {
        Self { options: Options::new(solver) }
    }

    /// Sets what to answer.
    pub fn question(self, question: Question) -> Self {
        Self { options: Options { question, ..self.options } }
    }

    /// Sets how the pairs are written.
    pub fn input_format(self, input_format: InputFormat) -> Self {
        Self { options: Options { input_format, ..self.options } }
    }

    /// Sets how the answers are written.
    pub fn output_format(self, output_format: OutputFormat) -> Self {
        Self { options: Options { output_format, ..self.options } }
    }

    /// Picks the two columns of text input, each by its name in the header or by its position,
    /// counted from 1.
    pub fn columns(self, start: &str, target: &str) -> Self {
        let columns = vec![Column::new(start), Column::new(target)];
        Self { options: Options { columns, ..self.options } }
    }

    /// Picks four columns for a table of a map: the x and the y of the start, and of the target.
    pub fn cell_columns(
        self,
        [start_x, start_y]: [&str; 2],
        [target_x, target_y]: [&str; 2],
    ) -> Self {
        let columns = [start_x, target_x, start_y, target_y].map(Column::new).into();
        Self { options: Options { columns, ..self.options } }
    }

    /// Sets the number of threads; 0 means one per core.
    pub fn threads(self, threads: usize) -> Self {
        Self { options: Options { threads, ..self.options } }
    }

    /// Answers a bad row with a placeholder instead of stopping, so that rows stay aligned: `error`
    /// in text and CSV, `{"error":"bad row"}` in JSON and `0xFFFFFFFE` in binary.
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { options: Options { keep_going, ..self.options } }
    }

    /// Calls `report` for each bad row, in order, once the answers before it are written.
    pub fn on_bad_row(self, report: impl Fn(&BadRow) + Send + Sync + 'a) -> Self {
        Self { options: Options { on_bad_row: Box::new(report), ..self.options } }
    }

    /// Writes each line of the input back as it came, with the answer in columns of its own.
    ///
    /// ```
    /// let input = b"id;n;k\nAnn;5;17\n";
    /// let mut output = Vec::new();
    /// hideseek::stream::Stream::new(hideseek::classic()).append(true).run(&input[..], &mut output)?;
    /// assert_eq!(output, b"id;n;k;distance\nAnn;5;17;4\n");
    /// # Ok::<(), hideseek::stream::StreamError>(())
    /// ```
    pub fn append(self, append: bool) -> Self {
        Self { options: Options { append, ..self.options } }
    }

    /// Says what a comma within a number means. Without this, `5,000` is refused, and on a map
    /// `5,17` is a cell. Answers that are appended get a decimal comma too, where they can.
    pub fn comma(self, comma: Comma) -> Self {
        Self { options: Options { comma: Some(comma), ..self.options } }
    }

    /// Calls `report` for each line that is skipped, for a row that may not be meant as one, and
    /// for the first pair with an end in a wall.
    pub fn on_note(self, report: impl Fn(&Note) + Send + Sync + 'a) -> Self {
        Self { options: Options { on_note: Box::new(report), ..self.options } }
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
        self.check()?;
        pipeline::run(&self.options, Box::new(input), &mut output)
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
        let start = self.read_end(End::Start, start)?;
        let target = self.read_end(End::Target, target)?;
        let positions = Pair { start: start.positions, target: target.positions };
        let about_wall = |position| about_wall(self.options.solver.graph.naming.grid()?, position);
        if let Some(text) = about_wall(positions.start).or_else(|| about_wall(positions.target)) {
            (self.options.on_note)(&Place::Whole.note(0, text));
        }
        let pair = Asked { positions, is_in_cells: start.is_in_cells || target.is_in_cells };
        let mut write = |bytes: &[u8]| output.write_all(bytes).map_err(StreamError::Write);
        Answers::one_pair(&self.options, pair, &mut write)?;
        output.flush().map_err(StreamError::Write)
    }

    /// Checks that the settings go together, as running does first.
    ///
    /// # Errors
    ///
    /// They do not, or the question needs moves that the table lacks.
    ///
    /// ```
    /// assert!(hideseek::stream::Stream::new(hideseek::classic()).columns("0", "1").check().is_err());
    /// ```
    pub fn check(&self) -> Result<(), StreamError> {
        if let Some(conflict) = self.options.conflict() {
            return Err(StreamError::Settings { conflict });
        }
        match self.options.solver.table() {
            Some(table) if self.options.question != Question::Distance => {
                table.require_moves().map_err(StreamError::Table)
            }
            _ => Ok(()),
        }
    }

    fn read_end(&self, end: End, text: &str) -> Result<Asked<u32>, StreamError> {
        let refuse = |cause| Place::Whole.refuse(cause);
        let asked = self.options.input_settings().end_named(text).map_err(refuse)?;
        check_end(&self.options.solver, end, asked.positions, asked.is_in_cells).map_err(refuse)?;
        Ok(asked)
    }
}

impl fmt::Debug for Stream<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("solver", &self.options.solver).finish_non_exhaustive()
    }
}
