//! Reads the *top* of a file of pairs or edges, which is all that stands above its first row.
//!
//! A line there is a comment, a *header* that names the columns, a *count* of the rows, or other
//! text. Such text is a *title*, and is skipped, if a header that names the ends follows it.
//! Without one it may be a row that has a mistake in it, or belong to a format that we do not know.
//!
//! The `survey` takes the lines one by one until it comes to a row, and reads no further, so that a
//! co-process gets its first answer at once. `settle` then works out what each of them was.

pub(super) mod expected;
pub(crate) mod head;
mod header;
pub(super) mod looks;
mod settle;
mod survey;

use super::error::StreamError;
use super::report::Note;
use expected::Expected;
#[cfg(feature = "generate")]
pub use head::HEAD_BYTES;
pub use head::Head;
pub use header::{Header, named_columns};
pub use settle::Top;

/// So many titles get a note each. The last of those notes also counts the others.
const NOTED_TITLES: usize = 5;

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
