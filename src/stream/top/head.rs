//! The *head* of a file, which is as much of its text as has been kept for looking ahead.

use std::ops::Range;

use crate::stream::messages::{BadRow, Message, Note, StreamError};
use crate::text::buffer::Buffer;
use crate::text::chunks::{Chunks, Framing};
use crate::text::decode::{Decoded, Input, NotText, decode};
use crate::text::lines::{LineCount, ending_length};

/// The first row must begin within so many bytes.
pub const HEAD_BYTES: usize = 4 << 20;

pub struct Head<'a> {
    pub text: Vec<u8>,
    /// The rest of the file.
    pub chunks: Chunks<'a>,
    /// The kind of file that the first bytes suggest, if that is not text.
    pub signature: Option<NotText>,
}

impl<'a> Head<'a> {
    pub fn open(input: Input<'a>) -> Result<Self, StreamError> {
        let Decoded { input, signature } = decode(input).map_err(StreamError::Read)?;
        let chunks = Chunks::new(input, Framing::Lines { quoting: None });
        Ok(Self { text: Vec::new(), chunks, signature })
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

    /// `skipped` is the number of lines that the note reports as left out.
    pub fn note(&self, line: &Range<usize>, skipped: u64, message: impl Into<Message>) -> Note {
        Note::new(self.number_of(line), self.line(line), skipped, message.into())
    }

    pub fn refuse(&self, line: &Range<usize>, cause: impl Into<Message>) -> StreamError {
        StreamError::BadRow(BadRow::in_line(self.number_of(line), self.line(line), cause.into()))
    }
}
