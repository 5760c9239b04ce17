//! What can be wrong with a stream, and how it is worded.

use std::{error, fmt, io};

use super::source::RECORD_BYTES;
use crate::rules::Rules;
use crate::table::QueryError;
use crate::{limits, parallel};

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
    /// The table is damaged.
    Table(QueryError),
    /// The settings do not go together.
    #[non_exhaustive]
    Settings {
        /// Why not.
        conflict: &'static str,
    },
    /// More threads were asked for than [`limits::THREADS`].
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
            Self::Read(error) => write!(f, "cannot read the pairs: {error}"),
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
    place: Place,
    field: String,
    cause: Cause,
    range: (u32, u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Place {
    Argument,
    Line { number: u64, text: String },
    Record { number: u64 },
}

/// A cause, and the part of the line that it is about.
#[derive(Clone, Copy, Debug)]
pub(super) struct Problem<'a> {
    pub cause: Cause,
    pub field: &'a [u8],
}

impl From<Cause> for Problem<'_> {
    fn from(cause: Cause) -> Self {
        Self { cause, field: b"" }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    NotANumber,
    Negative,
    Fraction,
    Ambiguous,
    TooLarge,
    OutOfRange(u64),
    EmptyColumn(usize),
    OneNumber,
    PairAmongSingles,
    UnnamedFields(usize),
    FieldCount { header: usize },
    UnclosedQuote,
    LineTooLong,
    LoneNumber,
    PastCount(u64),
    WrongCount { found: u64 },
    UnclearHeader,
    ColumnsNotFound,
    NoPairs,
    CutRecord(usize),
}

impl BadRow {
    /// The number of the line, or of the binary record, counted from 1. A pair given to
    /// [`Stream::run_pair`](super::Stream::run_pair) has none.
    pub fn number(&self) -> Option<u64> {
        match self.place {
            Place::Argument => None,
            Place::Line { number, .. } | Place::Record { number } => Some(number),
        }
    }

    pub(super) fn in_line(number: u64, text: &[u8], problem: Problem<'_>, rules: &Rules) -> Self {
        Self::new(Place::Line { number, text: excerpt(text) }, problem, rules)
    }

    pub(super) fn in_record(number: u64, problem: Problem<'_>, rules: &Rules) -> Self {
        Self::new(Place::Record { number }, problem, rules)
    }

    pub(super) fn in_argument(problem: Problem<'_>, rules: &Rules) -> Self {
        Self::new(Place::Argument, problem, rules)
    }

    fn new(place: Place, Problem { cause, field }: Problem<'_>, rules: &Rules) -> Self {
        Self { place, field: excerpt(field), cause, range: (rules.min(), rules.max()) }
    }
}

/// Quoted, short, and with control characters escaped, so that a message stays on one line.
fn excerpt(text: &[u8]) -> String {
    const LONGEST: usize = 80;
    let start = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    format!("{start:?}{}", if text.len() > LONGEST { "..." } else { "" })
}

impl fmt::Display for BadRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Place::Argument => {}
            Place::Line { number, text } => write!(f, "line {number}: {text}: ")?,
            Place::Record { number } => {
                write!(f, "record {number}, at byte {}: ", (number - 1) * RECORD_BYTES as u64)?
            }
        }
        let (field, range) = (&self.field, self.range.0..=self.range.1);
        let pick = "pick two with --columns";
        match self.cause {
            Cause::NotANumber => write!(f, "{field} is not a number in the range {range:?}"),
            Cause::Negative => write!(f, "{field} is negative, outside the range {range:?}"),
            Cause::Fraction => write!(f, "{field} is a fraction, not a whole number in {range:?}"),
            Cause::Ambiguous => write!(
                f,
                "{field} is ambiguous: its mark may group thousands or begin decimals; \
                 write plain digits"
            ),
            Cause::TooLarge => {
                write!(f, "{field} is too large for any integer; the range is {range:?}")
            }
            Cause::OutOfRange(value) => write!(f, "{value} is outside the range {range:?}"),
            Cause::EmptyColumn(index) => write!(f, "column {} is empty or missing", index + 1),
            Cause::OneNumber => f.write_str("a lone number; a pair needs a start and a target"),
            Cause::PairAmongSingles => f.write_str("the lines before it hold one number each"),
            Cause::UnnamedFields(count) => write!(
                f,
                "{count} unnamed columns where two numbers belong; add a header that names n and k, \
                 or {pick}"
            ),
            Cause::FieldCount { header } => write!(
                f,
                "its columns do not match the {header} of the header; quote a field that holds a separator"
            ),
            Cause::UnclosedQuote => f.write_str("a quote is never closed"),
            Cause::LineTooLong => {
                write!(f, "the line is too long; the limit is {} bytes", limits::LINE_BYTES)
            }
            Cause::LoneNumber => f.write_str("a lone last number; its target is missing"),
            Cause::PastCount(count) => {
                write!(f, "this pair is past the count of {count} stated at the top")
            }
            Cause::WrongCount { found } => {
                write!(f, "this count does not match the number of pairs that follow, {found}")
            }
            Cause::UnclearHeader => {
                write!(f, "the header does not name one start and one target; {pick}")
            }
            Cause::ColumnsNotFound => write!(f, "found no header with a column named {field}"),
            Cause::NoPairs => {
                write!(f, "not a pair of numbers in the range {range:?}, and none follows")
            }
            Cause::CutRecord(bytes) => {
                write!(f, "the last record is cut short: it has {bytes} of {RECORD_BYTES} bytes")
            }
        }
    }
}

impl error::Error for BadRow {}
