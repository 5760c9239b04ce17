//! The cause of an error or a note, and what would settle it.
//!
//! A message names no command-line flag, since the caller may not be a command. Where a setting
//! would settle the matter, the message carries a [`Doubt`], and the caller adds its own name for
//! that setting.

use super::columns::Column;
use crate::pair::Pair;

/// The words of an error or a note, without its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Message {
    pub text: String,
    pub doubt: Option<Doubt>,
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
///
/// A message names no setting, so that a program can add its own name for the one that helps.
///
/// ```
/// use hideseek::stream::{Doubt, Stream};
///
/// let error = Stream::new(hideseek::classic()).run(&b"5;17,000"[..], Vec::new()).unwrap_err();
/// assert_eq!(error.doubt(), Some(&Doubt::AmbiguousMark));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    /// Any of some columns may be a graph's cost.
    Cost(Box<CostChoices>),
    /// The first row may be an edge, or else a header or a line of counts.
    MayBeHeader,
    /// The first row is no edge, and may be a line of counts.
    MayBeCounts,
    /// The ends of an edge are no whole numbers of 64 bits.
    Labels,
    /// The scale is too small for a cost.
    Scale,
    /// The mark in a cost may group thousands or begin decimals.
    Decimals,
    /// It is not known whether the edges go both ways.
    Undirected,
    /// It is not known whether the file lists the way back of its two-way rows.
    WayBack,
    /// The file is a plain grid.
    Grid,
    /// It is not known what a mark of a map means.
    Marks,
}

/// The columns that a caller could choose, each as the caller would give it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CostChoices {
    /// The columns from and to.
    pub ends: [Column; 2],
    /// The columns that may be the cost.
    pub costs: Vec<Column>,
    /// Whether it is as likely that none of them is.
    pub may_be_none: bool,
}

impl Doubt {
    pub(crate) fn saying(self, text: impl Into<String>) -> Message {
        Message { text: text.into(), doubt: Some(self) }
    }
}
