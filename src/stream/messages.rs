//! What can be wrong with a stream, and how it is worded.

use std::{error, fmt, io};

use crate::parallel;
use crate::table::QueryError;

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
    /// A row has no answer, or the top of the input cannot be understood.
    BadRow(BadRow),
    /// The input is a workbook or another binary file.
    #[non_exhaustive]
    NotText {
        /// What it seems to be, and what to do instead.
        advice: &'static str,
    },
    /// Reading the input failed.
    Read(io::Error),
    /// Writing the answers failed.
    Write(io::Error),
    /// The table is damaged, or a search, a route or a count passed a limit.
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
            Self::NotText { advice } => write!(f, "the input is not text but {advice}"),
            Self::Read(error) => write!(f, "cannot read the input: {error}"),
            Self::Write(error) => write!(f, "cannot write the answers: {error}"),
            Self::Table(error) => error.fmt(f),
            Self::Settings { conflict } => f.write_str(conflict),
            Self::TooManyThreads { threads } => parallel::describe_too_many(f, *threads),
        }
    }
}

impl error::Error for StreamError {}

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
    message: String,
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

    pub(super) fn in_line(number: u64, text: &[u8], cause: &str) -> Self {
        Self {
            number: Some(number),
            message: about_line(number, text, cause),
            follows_answers: false,
        }
    }

    pub(super) fn in_record(number: u64, at: u64, cause: &str) -> Self {
        Self {
            number: Some(number),
            message: format!("record {number}, at byte {at}: {cause}"),
            follows_answers: false,
        }
    }

    pub(super) fn in_argument(message: String) -> Self {
        Self { number: None, message, follows_answers: false }
    }
}

impl fmt::Display for BadRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl error::Error for BadRow {}

/// Lines that were skipped, or a guess that changes answers and the flag that settles it.
///
/// ```
/// let stream = hideseek::stream::Stream::new(hideseek::classic())
///     .on_note(|note| assert_eq!((note.number(), note.skipped()), (1, 1)));
/// stream.run(&b"Report 2024\n5 17\n"[..], Vec::new())?;
/// # Ok::<(), hideseek::stream::StreamError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    number: u64,
    skipped: u64,
    message: String,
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

    pub(super) fn new(number: u64, text: &[u8], skipped: u64, remark: &str) -> Self {
        Self { number, skipped, message: about_line(number, text, remark) }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

fn about_line(number: u64, text: &[u8], remark: &str) -> String {
    format!("line {number}: {}: {remark}", excerpt(text))
}

/// Quoted, short, and with control characters escaped, so that a message stays on one line.
pub(super) fn excerpt(text: &[u8]) -> String {
    const LONGEST: usize = 80;
    let start = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    format!("{start:?}{}", if text.len() > LONGEST { "..." } else { "" })
}
