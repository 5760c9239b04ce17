//! Why reading or answering ended early.

use std::{error, fmt, io};

use super::doubt::{Doubt, Message};
use super::place::Place;
use super::report::BadRow;
use super::text::not_text::NotText;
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
    /// A row has no answer, or what comes before the rows cannot be understood.
    BadRow(BadRow),
    /// The input is a workbook or another binary file.
    #[non_exhaustive]
    NotText {
        /// What it seems to be, and what to do instead.
        advice: &'static str,
        /// What a setting would settle about it.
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

impl StreamError {
    /// What a setting would settle, if one would.
    pub fn doubt(&self) -> Option<&Doubt> {
        match self {
            Self::BadRow(row) => row.doubt(),
            Self::NotText { doubt, .. } => doubt.as_ref(),
            _ => None,
        }
    }
}

impl Place<'_> {
    pub fn refuse(&self, cause: impl Into<Message>) -> StreamError {
        StreamError::BadRow(self.bad_row(cause))
    }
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
