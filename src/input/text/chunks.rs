//! Cuts the input into chunks of whole lines or records.
//!
//! Each chunk can then be read on its own, by any thread. A chunk is handed out as soon as it has
//! one whole line, so input from a person or another process is never kept waiting.

use std::io::{self, BufReader, ErrorKind, Read};

use memchr::{memchr, memchr2, memrchr2};

use crate::limits;

pub type Input<'a> = Box<dyn Read + Send + 'a>;
use super::buffer::Buffer;
use super::fields::Delimiter;
use super::lines::{FirstLine, ending_length, first_line};

/// A producer that keeps up fills at least this much of a pipe, or of the decoder's buffer.
const STEADY_READ: usize = 4 << 10;

/// Where a chunk may end.
#[derive(Clone, Copy)]
pub enum Framing {
    /// After a binary record of so many bytes.
    Records { bytes: usize },
    /// After a line. With a delimiter for `quoting`, a quoted field may hold line endings.
    Lines { quoting: Option<Delimiter> },
}

pub struct Chunks<'a> {
    input: BufReader<Input<'a>>,
    framing: Framing,
    /// What has been read and not yet handed out.
    held_back: Vec<u8>,
    /// The beginning of a line that is too long was handed out, and the rest is to be dropped.
    is_in_long_line: bool,
    has_ended: bool,
    /// The last read came up short, so the next may wait on a person or another process.
    pub may_block: bool,
}

impl<'a> Chunks<'a> {
    pub fn new(input: Input<'a>, framing: Framing) -> Self {
        Self {
            input: BufReader::with_capacity(STEADY_READ, input),
            framing,
            held_back: Vec::new(),
            is_in_long_line: false,
            has_ended: false,
            may_block: true,
        }
    }

    /// Takes back the last bytes that were handed out, to cut them again with another framing.
    pub fn restart(&mut self, bytes: &[u8], framing: Framing) {
        self.held_back.splice(..0, bytes.iter().copied());
        self.framing = framing;
        self.is_in_long_line = false;
    }

    /// Fills `chunk` with about `size` bytes, or with fewer rather than wait. The chunk is empty at
    /// the end of the input. Only the last chunk, or a line past the limit, may be cut short.
    pub fn next(&mut self, chunk: &mut Buffer, size: usize) -> io::Result<()> {
        chunk.clear();
        chunk.append(&self.held_back);
        self.held_back.clear();
        loop {
            if self.is_in_long_line {
                let end = memchr2(b'\n', b'\r', chunk.bytes());
                self.is_in_long_line = end.is_none();
                chunk.remove_front(end.unwrap_or(chunk.len()));
            }
            let whole = if self.has_ended { chunk.len() } else { self.whole_length(chunk.bytes()) };
            if whole > 0 || self.has_ended {
                self.held_back.extend_from_slice(&chunk.bytes()[whole..]);
                chunk.remove_back(self.held_back.len());
                return Ok(());
            }
            if chunk.len() > limits::LINE_BYTES {
                self.is_in_long_line = true;
                return Ok(());
            }
            // Reads that grow with an unfinished line keep the scans for its end linear.
            let size = size.max(chunk.len());
            match self.input.read(chunk.room(size)) {
                Ok(count) => {
                    chunk.advance(count);
                    self.has_ended = count == 0;
                    self.may_block = count < size.min(STEADY_READ);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// How many of `bytes` make whole lines or records.
    fn whole_length(&self, bytes: &[u8]) -> usize {
        match self.framing {
            Framing::Records { bytes: record } => bytes.len() - bytes.len() % record,
            Framing::Lines { quoting: quoting @ Some(_) } if memchr(b'"', bytes).is_some() => {
                let mut whole = 0;
                while let FirstLine { length, is_complete: true } =
                    first_line(&bytes[whole..], quoting)
                {
                    whole += length + ending_length(&bytes[whole + length..]);
                }
                whole
            }
            Framing::Lines { .. } => memrchr2(b'\n', b'\r', bytes).map_or(0, |end| end + 1),
        }
    }
}
