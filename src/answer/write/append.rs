//! Writes the input back, with each answer in its row.
//!
//! The input is copied as it came, up to the place where the next answer goes. So comments, blank
//! lines, quotes and line endings all survive.

use memchr::memrchr;

use super::{Answers, BLOCK, Drain};
use crate::answer::formats::OutputFormat;
use crate::answer::options::Options;
use crate::input::error::StreamError;
use crate::input::line::members;
use crate::input::pairs::dialect::Dialect;
use crate::input::pairs::preamble::Preamble;
use crate::input::pairs::rows::{Extent, Padding};
use crate::input::text::fields::Delimiter;
use crate::pair::Pair;

/// The input that appending has still to write back.
#[derive(Clone, Copy)]
pub(super) struct Echo<'a> {
    pub chunk: &'a [u8],
    /// So many bytes of the chunk have been written.
    pub copied: usize,
    pub paddings: &'a [Padding],
}

/// A reader that looks for the answer by its name would find the older column.
pub fn refuse_repeated_name(
    options: &Options<'_>,
    preamble: &Preamble,
    dialect: &Dialect,
) -> Result<(), StreamError> {
    let is_taken = |name: &&&str| dialect.names.iter().any(|taken| taken == *name);
    let taken = options.answer_columns().iter().find(is_taken);
    let Some((header, name)) = preamble.header.as_ref().zip(taken) else { return Ok(()) };
    let cause = format!(
        "there is a column {name:?} already; rename or remove it, since the answer would be a second"
    );
    Err(StreamError::BadRow(preamble.bad_row(header, cause)))
}

impl Answers<'_> {
    /// Writes the preamble back, with the `names` of the answer's columns in any header.
    pub(super) fn append_names(&mut self, preamble: &Preamble, dialect: &Dialect, names: &str) {
        let Some(header) = &preamble.header else { return self.buffer.append(&preamble.text) };
        let line = preamble.line(header);
        let end = header.start + dialect.delimiter.length_before_comment(line);
        self.buffer.append(&preamble.text[..end]);
        // The rows may have more columns than the header has names for.
        self.separators(preamble.unnamed_columns);
        self.text(names);
        self.buffer.append(&preamble.text[end..]);
    }

    pub(super) fn append_answers(
        &mut self,
        starts: &[u32],
        targets: &[u32],
        extents: &[Extent],
        echo: &mut Echo<'_>,
        drain: Drain<'_>,
    ) -> Result<(), StreamError> {
        let room = &mut [0; BLOCK];
        let distances = self.distances(starts, targets, room)?;
        let pairs = starts.iter().zip(targets).map(|(&start, &target)| Pair { start, target });
        for ((pair, &distance), &extent) in pairs.zip(distances).zip(extents) {
            self.copy_row(echo, extent);
            self.buffer.append(&[self.separator]);
            self.cells(pair, distance, drain)?;
        }
        Ok(())
    }

    pub(super) fn append_placeholder(&mut self, extent: Extent, echo: &mut Echo<'_>) {
        self.copy_row(echo, extent);
        if self.format == OutputFormat::Csv {
            return self.text(&self.error_cells());
        }
        // A line that is no object, or has been marked before, stays as it is.
        if let Ok(members) = members(&echo.chunk[extent.range()])
            && !members.contains_key("error")
        {
            self.text(if members.is_empty() { "" } else { "," });
            self.text("\"error\":\"bad row\"");
        }
    }

    /// Copies the input up to where a row's answer goes.
    #[inline(always)]
    fn copy_row(&mut self, echo: &mut Echo<'_>, extent: Extent) {
        let line = &echo.chunk[extent.range()];
        let length = match (self.format, self.separator) {
            (OutputFormat::Json, _) => memrchr(b'}', line).unwrap_or(line.len()),
            (_, b' ') => Delimiter::Spaces.length_before_comment(line),
            _ => line.len(),
        };
        self.copy_to(echo, extent.begin as usize + length);
    }

    #[inline(always)]
    pub(super) fn copy_to(&mut self, echo: &mut Echo<'_>, end: usize) {
        while let [padding, later @ ..] = echo.paddings
            && padding.replaced.end <= end
        {
            self.buffer.append(&echo.chunk[echo.copied..padding.replaced.start]);
            self.separators(padding.separators);
            echo.copied = padding.replaced.end;
            echo.paddings = later;
        }
        self.buffer.append(&echo.chunk[echo.copied..end]);
        echo.copied = end;
    }

    fn separators(&mut self, count: usize) {
        self.buffer.room(count).fill(self.separator);
        self.buffer.advance(count);
    }
}
