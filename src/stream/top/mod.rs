//! Reads the *top* of a file of pairs or edges, which is all that stands above its first row.
//!
//! A line there is a comment, a *header* that names the columns, a *count* of the rows, or other
//! text. Such text is a *title*, and is skipped, if a header that names the ends follows it.
//! Without one it may be a row that has a mistake in it, or belong to a format that we do not know.
//!
//! The `survey` takes the lines one by one until it comes to a row, and reads no further, so that a
//! co-process gets its first answer at once. `settle` then works out what each of them was.

mod head;
mod header;
pub(super) mod looks;
mod settle;
mod survey;

use std::ops::Range;

use super::messages::{Doubt, Message, Note, StreamError};
use super::names::Column;
use crate::pair::Pair;
use crate::text::fields::Delimiter;
#[cfg(feature = "generate")]
pub use head::HEAD_BYTES;
pub use head::Head;
pub use header::{Header, named_columns};

/// So many titles get a note each. The last of those notes also counts the others.
const NOTED_TITLES: usize = 5;

/// What the caller knows about a file beforehand.
#[derive(Clone, Copy)]
pub struct Expected<'a> {
    pub ends: Ends<'a>,
    /// The chosen columns, if any. The start and the target come first.
    pub columns: &'a [Column],
    /// Whether the first row is a header or a line of counts, if the caller has said so.
    pub has_header: Option<bool>,
    pub is_graph: bool,
}

/// What stands in the columns of the start and the target.
#[derive(Clone, Copy)]
pub enum Ends<'a> {
    Numbers,
    /// The labels of a table. The function says whether a field is one of them.
    Labels(&'a dyn Fn(&[u8]) -> bool),
    /// Labels that are yet to be learned. They may hold spaces and commas, so no single line can
    /// tell the delimiter, and the caller does.
    #[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "only graphs have them"))]
    AnyText(Delimiter),
}

/// Each line is given by where it lies in the text of the [`Head`].
pub struct Top {
    pub header: Option<Header>,
    /// The lines that have only counts on them.
    pub counts: Vec<Range<usize>>,
    pub titles: Vec<Range<usize>>,
    #[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "only graphs heed them"))]
    pub comments: Vec<Range<usize>>,
    pub first_row: Option<Range<usize>>,
    /// Where to begin reading rows. Comments may follow, and the reader of the rows judges those
    /// again, since it knows better what a row looks like.
    pub rows_at: usize,
    pub delimiter: Delimiter,
}

impl Top {
    pub fn read(head: &mut Head<'_>, expected: Expected<'_>) -> Result<Self, StreamError> {
        let survey = survey::run(head, expected)?;
        settle::settle(survey, head, expected)
    }

    /// Tells of each line that is skipped without being understood.
    pub fn notes(&self, head: &Head<'_>, expected: Expected<'_>) -> Vec<Note> {
        let mut notes = Vec::new();
        for (index, title) in self.titles.iter().enumerate().take(NOTED_TITLES) {
            let is_last = index + 1 == NOTED_TITLES;
            let others = if is_last { self.titles.len() - NOTED_TITLES } else { 0 };
            let text = match others {
                0 => "skipped as a title".into(),
                _ => format!("skipped as a title, as are the {others} other lines above the rows"),
            };
            notes.push(head.note(title, 1 + others as u64, text));
        }
        if let Some(Header { line, ends: None, .. }) = &self.header
            && expected.has_header.is_none()
        {
            let message = match expected.columns {
                [] => expected.doubt_about_columns().saying(
                    "skipped as a header that names no ends, so the columns are taken by position",
                ),
                _ => "skipped as a header".into(),
            };
            notes.push(head.note(line, 1, message));
        }
        notes
    }
}

impl Expected<'_> {
    /// The columns of the two ends, if both are chosen by position.
    pub fn chosen_indices(&self) -> Option<Pair<usize>> {
        let [start, target, ..] = self.columns else { return None };
        Pair { start, target }.filter_map(Column::index)
    }

    pub fn unclear_header(&self) -> Message {
        self.doubt_about_columns().saying(match self.is_graph {
            true => "the header does not name one from and one to",
            false => "the header does not name one start and one target",
        })
    }

    fn doubt_about_columns(&self) -> Doubt {
        if self.is_graph { Doubt::EdgeColumns } else { Doubt::UnclearHeader }
    }
}
