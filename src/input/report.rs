//! Bad rows and notes. Each is a place and a message, which are put into words only when shown.

use std::{error, fmt};

use super::doubt::{Doubt, Message};
use super::place::Place;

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
    place: Place<'static>,
    message: Message,
    pub(crate) follows_answers: bool,
}

impl BadRow {
    /// The number of the line, or of the binary record, counted from 1. A pair given to
    /// [`Stream::run_pair`](crate::stream::Stream::run_pair) has none.
    pub fn number(&self) -> Option<u64> {
        self.place.number()
    }

    /// Whether any answer was written before this row was refused.
    pub fn follows_answers(&self) -> bool {
        self.follows_answers
    }

    /// What a setting would settle, if one would.
    pub fn doubt(&self) -> Option<&Doubt> {
        self.message.doubt.as_ref()
    }
}

impl fmt::Display for BadRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place, self.message.text)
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
    place: Place<'static>,
    skipped: u64,
    message: Message,
}

impl Note {
    /// The number of the first line that it is about, counted from 1.
    pub fn number(&self) -> u64 {
        self.place.number().unwrap_or(0)
    }

    /// How many lines it reports that might have been rows and got no answer.
    pub fn skipped(&self) -> u64 {
        self.skipped
    }

    /// What a setting would settle, if one would.
    pub fn doubt(&self) -> Option<&Doubt> {
        self.message.doubt.as_ref()
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place, self.message.text)
    }
}

impl Place<'_> {
    pub fn bad_row(&self, cause: impl Into<Message>) -> BadRow {
        BadRow { place: self.kept(), message: cause.into(), follows_answers: false }
    }

    /// `skipped` is the number of lines that the note reports as left out.
    pub fn note(&self, skipped: u64, message: impl Into<Message>) -> Note {
        Note { place: self.kept(), skipped, message: message.into() }
    }
}
