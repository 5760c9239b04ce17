//! Where in the input something is, and how a message says so.

use std::borrow::Cow;
use std::fmt;

use super::text::excerpt;

/// What an error or a note is about. It displays as the beginning of the message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "only graphs have them all"))]
pub enum Place<'a> {
    Line {
        number: u64,
        text: Cow<'a, [u8]>,
    },
    /// A line whose text is gone.
    PastLine {
        number: u64,
    },
    /// A binary record, and its first byte.
    Record {
        number: u64,
        at: u64,
    },
    /// An item of something that is no file, such as a row of a data frame.
    Item {
        noun: &'static str,
        index: usize,
    },
    Whole,
}

impl<'a> Place<'a> {
    #[inline]
    pub fn line(number: u64, text: &'a [u8]) -> Self {
        Self::Line { number, text: text.into() }
    }

    /// The number of the line or the record, counted from 1.
    pub fn number(&self) -> Option<u64> {
        match *self {
            Self::Line { number, .. } | Self::PastLine { number } | Self::Record { number, .. } => {
                Some(number)
            }
            Self::Item { .. } | Self::Whole => None,
        }
    }

    /// That number or the index of the item, or 0 if it is too large.
    #[cfg(feature = "generate")]
    pub fn ordinal(&self) -> u32 {
        match *self {
            Self::Item { index, .. } => index.try_into().unwrap_or(0),
            _ => self.number().and_then(|number| number.try_into().ok()).unwrap_or(0),
        }
    }

    /// A copy that outlives the chunk.
    pub fn kept(&self) -> Place<'static> {
        match *self {
            Self::Line { number, ref text } => Place::Line { number, text: text.to_vec().into() },
            Self::PastLine { number } => Place::PastLine { number },
            Self::Record { number, at } => Place::Record { number, at },
            Self::Item { noun, index } => Place::Item { noun, index },
            Self::Whole => Place::Whole,
        }
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line { number, text } => write!(f, "line {number}: {}: ", excerpt(text)),
            Self::PastLine { number } => write!(f, "line {number}: "),
            Self::Record { number, at } => write!(f, "record {number}, at byte {at}: "),
            Self::Item { noun, index } => write!(f, "the {noun} at index {index}: "),
            Self::Whole => Ok(()),
        }
    }
}
