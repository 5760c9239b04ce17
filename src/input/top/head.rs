//! The *head* of a file, which is as much of its text as has been kept for looking ahead.

use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::input::doubt::Message;
use crate::input::error::StreamError;
use crate::input::place::Place;
use crate::input::report::Note;
use crate::input::text::buffer::Buffer;
use crate::input::text::chunks::{Chunks, Framing, Input};
use crate::input::text::lines::{LineCount, ending_length};
use crate::input::text::not_text::NotText;

/// The first row must begin within so many bytes.
pub const HEAD_BYTES: usize = 4 << 20;

pub struct Head<'a> {
    pub text: Vec<u8>,
    /// The rest of the file.
    pub chunks: Chunks<'a>,
}

impl<'a> Head<'a> {
    /// UTF-16 is known by its byte-order mark, and becomes UTF-8. Any other bytes pass as they are.
    pub fn new(input: Input<'a>) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        Self {
            text: Vec::new(),
            chunks: Chunks::new(Box::new(decoded), Framing::Lines { quoting: None }),
        }
    }

    /// The kind of file that the first bytes suggest, if that is not text. Text can begin with the
    /// same bytes by chance, so this matters only once the input has failed as text.
    pub fn signature(&self) -> Option<NotText> {
        NotText::by_signature(self.text.first_chunk()?)
    }

    /// Adds whole lines of about so many bytes to the text, and says whether there were any.
    pub fn read_on(&mut self, bytes: usize) -> Result<bool, StreamError> {
        let mut chunk = Buffer::default();
        self.chunks.next(&mut chunk, bytes).map_err(StreamError::Read)?;
        self.text.try_reserve(chunk.len()).map_err(|error| StreamError::Read(error.into()))?;
        self.text.extend_from_slice(chunk.bytes());
        Ok(chunk.len() > 0)
    }

    pub fn line(&self, line: &Range<usize>) -> &[u8] {
        &self.text[line.clone()]
    }

    /// Where the next line begins.
    pub fn after(&self, line: &Range<usize>) -> usize {
        line.end + ending_length(&self.text[line.end..])
    }

    pub fn number_of(&self, line: &Range<usize>) -> u64 {
        LineCount::of(&self.text[..line.start]).next_number()
    }

    pub fn place(&self, line: &Range<usize>) -> Place<'_> {
        Place::line(self.number_of(line), self.line(line))
    }

    /// `skipped` is the number of lines that the note reports as left out.
    pub fn note(&self, line: &Range<usize>, skipped: u64, message: impl Into<Message>) -> Note {
        self.place(line).note(skipped, message)
    }

    pub fn refuse(&self, line: &Range<usize>, cause: impl Into<Message>) -> StreamError {
        self.place(line).refuse(cause)
    }
}
