//! Writes the input back, with each answer in its row.

use super::{Answers, BLOCK, Drain};
use crate::stream::formats::OutputFormat;
use crate::stream::messages::StreamError;

/// The input that appending has still to write back.
pub(super) struct Echo<'a> {
    pub chunk: &'a [u8],
    pub copied: usize,
    pub gaps: &'a [(usize, usize)],
}

impl Answers<'_> {
    pub(super) fn appended(
        &mut self,
        starts: &[u32],
        targets: &[u32],
        lines: &[[u32; 2]],
        echo: &mut Echo<'_>,
        drain: Drain<'_>,
    ) -> Result<(), StreamError> {
        let room = &mut [0; BLOCK];
        let distances = self.distances(starts, targets, room)?;
        for (((&start, &target), &distance), &line) in
            starts.iter().zip(targets).zip(distances).zip(lines)
        {
            self.copy_row(echo, line);
            self.buffer.append(&[self.separator]);
            self.cells(start, target, distance, drain)?;
        }
        Ok(())
    }

    /// Copies the input up to where a row's answer goes, and says whether that is in an object.
    #[inline(always)]
    pub(super) fn copy_row(&mut self, echo: &mut Echo<'_>, [first, end]: [u32; 2]) -> bool {
        let line = &echo.chunk[first as usize..end as usize];
        let brace = (self.format == OutputFormat::Json)
            .then(|| line.trim_ascii_end().strip_suffix(b"}"))
            .flatten();
        self.copy_to(echo, first as usize + brace.unwrap_or(line).len());
        brace.is_some()
    }

    #[inline(always)]
    pub(super) fn copy_to(&mut self, echo: &mut Echo<'_>, end: usize) {
        while let [(at, count), rest @ ..] = echo.gaps
            && *at <= end
        {
            self.buffer.append(&echo.chunk[echo.copied..*at]);
            self.buffer.room(*count).fill(self.separator);
            (self.buffer.len, echo.copied, echo.gaps) = (self.buffer.len + count, *at, rest);
        }
        self.buffer.append(&echo.chunk[echo.copied..end]);
        echo.copied = end;
    }
}
