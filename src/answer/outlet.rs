//! The end of a stream: answers are written here, and bad rows and notes are reported.
//!
//! One chunk has the outlet at a time, in the order of the input. A chunk's remarks are reported
//! only after its answers are written.

use std::io::Write;

use super::formats::InputFormat;
use super::options::Options;
use crate::input::error::StreamError;
use crate::input::pairs::carry::Passed;
use crate::input::pairs::records::RECORD_BYTES;
use crate::input::pairs::rows::{Remark, RemarkKind};
use crate::input::place::Place;
use crate::input::report::BadRow;

pub(super) struct Outlet<'a> {
    options: &'a Options<'a>,
    output: &'a mut (dyn Write + Send),
    pub has_answers: bool,
    pub bad_rows: u64,
    /// What ended the stream, if anything did.
    pub failure: Option<StreamError>,
}

impl<'a> Outlet<'a> {
    pub fn new(options: &'a Options<'a>, output: &'a mut (dyn Write + Send)) -> Self {
        Self { options, output, has_answers: false, bad_rows: 0, failure: None }
    }

    /// This also flushes, since another process may be waiting for the answer.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), StreamError> {
        if bytes.is_empty() {
            return Ok(());
        }
        self.output.write_all(bytes).and_then(|()| self.output.flush()).map_err(StreamError::Write)
    }

    /// Reports the remarks of a chunk that follows what has `passed`, up to one that ends the
    /// stream. They are in the order of their lines.
    pub fn report(
        &mut self,
        remarks: &[Remark],
        chunk: &[u8],
        passed: Passed,
    ) -> Result<(), StreamError> {
        let mut lines = passed.lines;
        let mut counted_to = 0;
        for remark in remarks {
            let Some(message) = remark.message.clone() else { continue };
            lines = lines.after(&chunk[counted_to..remark.line.start]);
            counted_to = remark.line.start;
            let at = passed.bytes + remark.line.start as u64;
            let place = match self.options.input_format {
                InputFormat::Text => Place::line(lines.next_number(), &chunk[remark.line.clone()]),
                InputFormat::U32Le => Place::Record { number: at / RECORD_BYTES as u64 + 1, at },
            };
            match remark.kind {
                RemarkKind::Refused { .. } | RemarkKind::PastLimit { .. } => {
                    let refused =
                        self.refuse(place.bad_row(message), self.options.stops_at(remark));
                    refused.map_err(|as_bad_row| match remark.kind {
                        RemarkKind::PastLimit { error, .. } => StreamError::Table(error),
                        _ => as_bad_row,
                    })?;
                }
                RemarkKind::Noted => (self.options.on_note)(&place.note(0, message)),
            }
        }
        Ok(())
    }

    /// Reports a bad row, and gives it back as an error if it ends the stream.
    pub fn refuse(&mut self, mut bad_row: BadRow, ends_stream: bool) -> Result<(), StreamError> {
        bad_row.follows_answers = self.has_answers;
        (self.options.on_bad_row)(&bad_row);
        self.bad_rows += 1;
        if ends_stream { Err(StreamError::BadRow(bad_row)) } else { Ok(()) }
    }
}
