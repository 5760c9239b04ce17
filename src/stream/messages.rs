//! What can be wrong with a stream, and how it is worded.
//!
//! A message gives the place, the text found there and the cause. It names no command-line flag,
//! since the caller may not be a command. Where a setting would settle the matter, the message
//! carries a [`Doubt`], and the command adds the name of its own flag.

use std::{error, fmt, io};

#[cfg(feature = "generate")]
use super::names::Column;
use crate::pair::Pair;
use crate::parallel;
use crate::table::QueryError;
use crate::text::decode::NotText;
use crate::text::excerpt;

/// Why a stream ended early.
///
/// ```
/// use hideseek::stream::{Stream, StreamError};
///
/// let result = Stream::new(hideseek::classic()).run(&b"PK\x03\x04"[..], Vec::new());
/// assert!(matches!(result, Err(StreamError::NotText { .. })));
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum StreamError {
    /// A row has no answer, or what comes before the rows cannot be understood.
    BadRow(BadRow),
    /// The input is a workbook or another binary file.
    #[non_exhaustive]
    NotText {
        /// What it seems to be, and what to do instead.
        advice: &'static str,
        #[doc(hidden)]
        doubt: Option<Doubt>,
    },
    /// Reading the input failed.
    Read(io::Error),
    /// Writing the answers failed.
    Write(io::Error),
    /// The table is damaged or lacks its moves, or a search, a route or a count passed a limit. A
    /// pair that passes a limit is also reported as a bad row, and a stream that keeps going goes
    /// past it.
    Table(QueryError),
    /// The settings do not go together.
    #[non_exhaustive]
    Settings {
        /// Why not.
        conflict: &'static str,
    },
    /// More threads were asked for than [`limits::THREADS`](crate::limits::THREADS).
    #[non_exhaustive]
    TooManyThreads {
        /// The number asked for.
        threads: usize,
    },
}

impl fmt::Display for StreamError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadRow(row) => row.fmt(f),
            Self::NotText { advice, .. } => write!(f, "the input is not text but {advice}"),
            Self::Read(error) => write!(f, "cannot read the input: {error}"),
            Self::Write(error) => write!(f, "cannot write the answers: {error}"),
            Self::Table(error) => error.fmt(f),
            Self::Settings { conflict } => f.write_str(conflict),
            Self::TooManyThreads { threads } => parallel::describe_too_many(f, *threads),
        }
    }
}

impl error::Error for StreamError {}

impl From<NotText> for StreamError {
    fn from(kind: NotText) -> Self {
        let doubt = match kind {
            NotText::Binary => Some(Doubt::BinaryData),
            NotText::NumpyArray => Some(Doubt::NumpyArray),
            _ => None,
        };
        Self::NotText { advice: kind.advice(), doubt }
    }
}

/// A row that has no answer. The message gives its place, its text and the cause.
///
/// ```
/// use hideseek::stream::{Stream, StreamError};
///
/// let result = Stream::new(hideseek::classic()).run(&b"5 17\n5 1.5\n"[..], Vec::new());
/// let Err(StreamError::BadRow(row)) = result else { panic!() };
/// assert_eq!(row.number(), Some(2));
/// assert!(row.to_string().starts_with(r#"line 2: "5 1.5": "1.5" is a fraction"#));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadRow {
    number: Option<u64>,
    pub(super) message: Message,
    pub(super) follows_answers: bool,
}

impl BadRow {
    /// The number of the line, or of the binary record, counted from 1. A pair given to
    /// [`Stream::run_pair`](super::Stream::run_pair) has none.
    pub fn number(&self) -> Option<u64> {
        self.number
    }

    /// Whether any answer was written before this row was refused.
    pub fn follows_answers(&self) -> bool {
        self.follows_answers
    }

    #[doc(hidden)]
    pub fn doubt(&self) -> Option<&Doubt> {
        self.message.doubt.as_ref()
    }

    pub(super) fn in_line(number: u64, text: &[u8], cause: Message) -> Self {
        Self { number: Some(number), ..Self::without_place(cause.about_line(number, text)) }
    }

    /// The line has gone by, and only its number was kept.
    #[cfg(feature = "generate")]
    pub(super) fn in_past_line(number: u64, cause: Message) -> Self {
        let text = format!("line {number}: {}", cause.text);
        Self { number: Some(number), ..Self::without_place(Message { text, ..cause }) }
    }

    pub(super) fn in_record(number: u64, at: u64, cause: Message) -> Self {
        let text = format!("record {number}, at byte {at}: {}", cause.text);
        Self { number: Some(number), ..Self::without_place(Message { text, ..cause }) }
    }

    pub(super) fn without_place(message: Message) -> Self {
        Self { number: None, message, follows_answers: false }
    }
}

impl fmt::Display for BadRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message.text)
    }
}

impl error::Error for BadRow {}

/// Tells of lines that were skipped, or of a row that may not be meant as one.
///
/// ```
/// let stream = hideseek::stream::Stream::new(hideseek::classic())
///     .on_note(|note| assert_eq!((note.number(), note.skipped()), (1, 1)));
/// stream.run(&b"Report 2024\nn k\n5 17\n"[..], Vec::new())?;
/// # Ok::<(), hideseek::stream::StreamError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    number: u64,
    skipped: u64,
    pub(super) message: Message,
}

impl Note {
    /// The number of the first line that it is about, counted from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// How many lines it reports that might have been rows and got no answer.
    pub fn skipped(&self) -> u64 {
        self.skipped
    }

    #[doc(hidden)]
    pub fn doubt(&self) -> Option<&Doubt> {
        self.message.doubt.as_ref()
    }

    pub(super) fn new(number: u64, text: &[u8], skipped: u64, message: Message) -> Self {
        Self { number, skipped, message: message.about_line(number, text) }
    }

    /// A data frame has no lines.
    #[cfg(feature = "generate")]
    pub(super) fn without_line(message: Message) -> Self {
        Self { number: 0, skipped: 0, message }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message.text)
    }
}

/// The words of an error or a note.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Message {
    pub text: String,
    pub doubt: Option<Doubt>,
}

impl Message {
    fn about_line(self, number: u64, line: &[u8]) -> Self {
        Self { text: format!("line {number}: {}: {}", excerpt(line), self.text), ..self }
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, doubt: None }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_string().into()
    }
}

/// Something about the input that a setting would settle. Columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// The header does not say which columns are the start and the target.
    UnclearHeader,
    /// There are more than two columns, and no header.
    UnnamedColumns,
    /// The header has the ends in these columns, and a row has one field more than it.
    RowName(Pair<usize>),
    /// The header has the ends in these columns, and a row has fewer fields than it.
    ShortRow(Pair<usize>),
    /// A number's mark may group thousands or begin decimals.
    AmbiguousMark,
    /// The input may be binary records.
    BinaryData,
    /// The input is a NumPy array, which could be written as binary records.
    NumpyArray,
    /// The first row is a pair of labels, and could be a header.
    LabelsAsHeader,
    /// It is not certain which column of a graph is which.
    EdgeColumns,
    /// Anything else about a graph.
    #[cfg(feature = "generate")]
    Graph(GraphDoubt),
}

/// Something about a graph that a setting of its reader would settle.
#[cfg(feature = "generate")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GraphDoubt {
    /// Any of some columns may be the cost.
    Cost(Box<CostChoices>),
    /// The first row may be an edge, or else a header or a line of counts.
    MayBeHeader,
    /// The first row is no edge, and may be a line of counts.
    MayBeCounts,
    /// The ends are no positions.
    Labels,
    /// A cost is not whole.
    Scale,
    /// It is not known whether the edges go both ways.
    Undirected,
    /// It is not known whether the file lists the way back of its two-way rows.
    WayBack,
    /// The file is a plain grid.
    Grid,
}

/// The columns that a caller could choose, each as the caller would give it.
#[cfg(feature = "generate")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CostChoices {
    /// The columns from and to.
    pub ends: [Column; 2],
    /// The columns that may be the cost.
    pub costs: Vec<Column>,
    /// Whether it is as likely that none of them is.
    pub may_be_none: bool,
}

impl Doubt {
    pub(super) fn saying(self, text: impl Into<String>) -> Message {
        Message { text: text.into(), doubt: Some(self) }
    }
}
