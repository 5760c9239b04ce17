//! Cuts the input into chunks of whole rows.

use std::io::{self, BufReader, ErrorKind, Read};

use memchr::{memchr, memchr_iter, memchr2, memrchr2};

use super::super::buffer::Buffer;
use super::decode::Input;
use super::fields::{Delimiter, ending_length, line_end};
use crate::limits;

pub const RECORD_BYTES: usize = 8;
/// A producer that keeps up fills at least this much of a pipe, or of the decoder's buffer.
const STEADY_READ: usize = 4 << 10;

/// What makes a whole row.
#[derive(Clone, Copy)]
pub enum Framing {
    Records,
    /// With a delimiter, a quoted field may hold line endings.
    Lines(Option<Delimiter>),
}

pub struct Chunks<'a> {
    input: BufReader<Input<'a>>,
    framing: Framing,
    /// Read, and not yet handed out.
    carried: Vec<u8>,
    /// The start of a line that is too long was handed out, and the rest is to be dropped.
    in_long_line: bool,
    ended: bool,
    /// The last read came up short, so the next may wait on a person or another process.
    pub may_block: bool,
}

impl<'a> Chunks<'a> {
    pub fn new(input: Input<'a>, framing: Framing) -> Self {
        let input = BufReader::with_capacity(STEADY_READ, input);
        Self {
            input,
            framing,
            carried: Vec::new(),
            in_long_line: false,
            ended: false,
            may_block: true,
        }
    }

    /// Takes back the last bytes that were handed out, to cut them again.
    pub fn restart(&mut self, bytes: &[u8], framing: Framing) {
        self.carried.splice(..0, bytes.iter().copied());
        (self.framing, self.in_long_line) = (framing, false);
    }

    /// Fills `chunk` with the rows of about `size` bytes, or with fewer rather than wait. It is
    /// empty at the end of the input, and only the last may end within a row.
    pub fn next(&mut self, chunk: &mut Buffer, size: usize) -> io::Result<()> {
        chunk.len = 0;
        chunk.append(&self.carried);
        self.carried.clear();
        loop {
            if self.in_long_line {
                let end = memchr2(b'\n', b'\r', chunk.bytes());
                self.in_long_line = end.is_none();
                chunk.remove_front(end.unwrap_or(chunk.len));
            }
            let whole = if self.ended { chunk.len } else { self.whole_rows(chunk.bytes()) };
            if whole > 0 || self.ended {
                self.carried.extend_from_slice(&chunk.bytes()[whole..]);
                chunk.len = whole;
                return Ok(());
            }
            if chunk.len > limits::LINE_BYTES {
                self.in_long_line = true;
                return Ok(());
            }
            // Growing with the unfinished row keeps the scans for its end linear.
            let size = size.max(chunk.len);
            match self.input.read(chunk.room(size)) {
                Ok(count) => {
                    chunk.len += count;
                    (self.ended, self.may_block) = (count == 0, count < size.min(STEADY_READ));
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    fn whole_rows(&self, bytes: &[u8]) -> usize {
        match self.framing {
            Framing::Records => bytes.len() - bytes.len() % RECORD_BYTES,
            Framing::Lines(quoting @ Some(_)) if memchr(b'"', bytes).is_some() => {
                let mut whole = 0;
                while let (end, true) = line_end(&bytes[whole..], quoting) {
                    whole += end + ending_length(&bytes[whole + end..]);
                }
                whole
            }
            Framing::Lines(_) => memrchr2(b'\n', b'\r', bytes).map_or(0, |end| end + 1),
        }
    }
}

/// Counts the lines of text that comes in pieces, which may part a CR from its LF.
#[derive(Clone, Copy, Default)]
pub struct LineCount {
    pub passed: u64,
    after_cr: bool,
}

impl LineCount {
    pub fn of(text: &[u8]) -> Self {
        let mut passed = memchr_iter(b'\n', text).count();
        if memchr(b'\r', text).is_some() {
            // Bytes sum in vectors, as long as they cannot overflow.
            let is_lone = |(&a, &b): (&u8, &u8)| u8::from((a == b'\r') & (b != b'\n'));
            let pieces = text.chunks(128).zip(text[1..].chunks(128));
            passed += pieces
                .map(|(a, b)| usize::from(a.iter().zip(b).map(is_lone).sum::<u8>()))
                .sum::<usize>();
        }
        let after_cr = text.ends_with(b"\r");
        Self { passed: passed as u64 + u64::from(after_cr), after_cr }
    }

    /// Goes past `text`, whose own count is `count`.
    pub fn add(&mut self, text: &[u8], count: Self) {
        if let Some(&first) = text.first() {
            self.passed += count.passed - u64::from(self.after_cr && first == b'\n');
            self.after_cr = count.after_cr;
        }
    }

    /// Goes past `text`, and returns the number of the line after it.
    pub fn pass(&mut self, text: &[u8]) -> u64 {
        self.add(text, Self::of(text));
        self.passed + 1
    }
}
