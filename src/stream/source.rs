//! Cuts the input into chunks of whole rows.

use std::io::{self, BufReader, ErrorKind, Read};

use super::buffer::Buffer;
use super::encoding::Input;
use super::text::{self, Delimiter};
use crate::limits;

pub(super) const RECORD_BYTES: usize = 8;
/// A producer that keeps up fills at least this much of a pipe.
const STEADY_READ: usize = 16 << 10;

/// What makes a whole row.
#[derive(Clone, Copy)]
pub(super) enum Framing {
    Records,
    /// With a delimiter, a quoted field may hold line endings.
    Lines(Option<Delimiter>),
}

pub(super) struct Source<'a> {
    input: BufReader<Input<'a>>,
    pub framing: Framing,
    /// Read, and not yet handed out.
    carried: Vec<u8>,
    /// The last chunk ended in CR, so an LF now would be part of that line ending.
    after_cr: bool,
    /// The start of a line that is too long was handed out, and the rest is to be dropped.
    in_long_line: bool,
    ended: bool,
    /// The last read came up short, so the next may wait on a person or another process.
    pub may_block: bool,
}

impl<'a> Source<'a> {
    pub fn new(input: Input<'a>, framing: Framing) -> Self {
        Self {
            input: BufReader::with_capacity(STEADY_READ, input),
            framing,
            carried: Vec::new(),
            after_cr: false,
            in_long_line: false,
            ended: false,
            may_block: true,
        }
    }

    /// Makes the end of the last chunk the start of the next.
    pub fn put_back(&mut self, bytes: &[u8]) {
        if self.in_long_line {
            self.carried = bytes.into();
            return;
        }
        self.carried.splice(..0, bytes.iter().copied());
        self.after_cr = false;
    }

    /// Fills `chunk` with the rows of about `size` bytes, or with fewer rather than wait. It is
    /// empty at the end of the input, and only the last may end within a row.
    pub fn next(&mut self, chunk: &mut Buffer, size: usize) -> io::Result<()> {
        chunk.len = 0;
        chunk.append(&self.carried);
        self.carried.clear();
        if self.in_long_line && chunk.len > 0 {
            return Ok(());
        }
        loop {
            self.drop_leftovers(chunk);
            if self.ended || self.cut(chunk) {
                return Ok(());
            }
            // Growing with the unfinished row keeps the scans for its end linear.
            let size = size.max(chunk.len);
            match self.input.read(chunk.room(size)) {
                Ok(count) => {
                    chunk.len += count;
                    self.ended = count == 0;
                    self.may_block = count < size.min(STEADY_READ);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// Drops what belongs to the last line of the chunk before.
    fn drop_leftovers(&mut self, chunk: &mut Buffer) {
        if self.in_long_line {
            let end = memchr::memchr2(b'\n', b'\r', chunk.bytes());
            self.in_long_line = end.is_none();
            self.after_cr = end.is_some_and(|end| chunk.bytes()[end] == b'\r');
            chunk.remove_front(end.map_or(chunk.len, |end| end + 1));
        }
        if self.after_cr && chunk.len > 0 {
            self.after_cr = false;
            if chunk.bytes()[0] == b'\n' {
                chunk.remove_front(1);
            }
        }
    }

    /// Shortens the chunk to its whole rows, if it has any.
    fn cut(&mut self, chunk: &mut Buffer) -> bool {
        let bytes = chunk.bytes();
        let whole = match self.framing {
            Framing::Records => bytes.len() - bytes.len() % RECORD_BYTES,
            Framing::Lines(quoting) => text::whole_lines(bytes, quoting),
        };
        if whole == 0 {
            let is_too_long = bytes.len() > limits::LINE_BYTES;
            self.in_long_line |= is_too_long;
            return is_too_long;
        }
        self.after_cr = matches!(self.framing, Framing::Lines(_)) && bytes[whole - 1] == b'\r';
        self.carried.extend_from_slice(&bytes[whole..]);
        chunk.len = whole;
        true
    }
}
