//! Where lines end: at LF, CRLF or CR, unless a quoted field among other columns holds it.

use memchr::{memchr, memchr2, memchr2_iter, memrchr2};

use super::fields::{Delimiter, is_comment, trim_start};
use crate::limits;

pub(super) struct Line<'a> {
    /// Counted from 1 within the text.
    pub number: u64,
    /// Without its line ending.
    pub text: &'a [u8],
}

pub(super) struct Lines<'a> {
    rest: &'a [u8],
    quoting: Option<Delimiter>,
    count: u64,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8], quoting: Option<Delimiter>) -> Self {
        Self { rest: text, quoting: quoting.filter(|_| memchr(b'"', text).is_some()), count: 0 }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The number of lines passed.
    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn skip(&mut self, bytes: usize, lines: usize) {
        self.rest = &self.rest[bytes..];
        self.count += lines as u64;
    }

    pub fn next_line(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let first_end = memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len());
        let end = self.quoting.and_then(|delimiter| unquoted_end(self.rest, delimiter));
        let (text, ending) = self.rest.split_at(end.unwrap_or(first_end));
        let line = Line { number: self.count + 1, text };
        let inner = &text[first_end..];
        let inner_endings =
            memchr2_iter(b'\n', b'\r', inner).filter(|&at| !inner[at..].starts_with(b"\r\n"));
        let lines = if inner.is_empty() { 1 } else { 1 + inner_endings.count() };
        self.skip(text.len() + ending_length(ending), lines);
        Some(line)
    }
}

fn ending_length(ending: &[u8]) -> usize {
    if ending.starts_with(b"\r\n") { 2 } else { ending.len().min(1) }
}

/// Where the first line ends if quotes can hold line endings: at the end of `text` if nowhere
/// before. `None` if a quote is still open there, or at the limit for a line.
fn unquoted_end(text: &[u8], delimiter: Delimiter) -> Option<usize> {
    let is_comment = is_comment(trim_start(text));
    let (mut may_open, mut in_quotes) = (!is_comment, false);
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'\n' | b'\r' if !in_quotes => return Some(at),
            _ if at == limits::LINE_BYTES => return None,
            b'"' if in_quotes => (may_open, in_quotes) = (true, false),
            _ if in_quotes => {}
            b'"' => in_quotes = may_open,
            _ if delimiter.is(byte) => may_open = !is_comment,
            b' ' => {}
            _ => may_open = false,
        }
    }
    (!in_quotes).then_some(text.len())
}

/// The length of the lines in `text` that are known to be complete.
pub(in crate::stream) fn whole_lines(text: &[u8], quoting: Option<Delimiter>) -> usize {
    let Some(delimiter) = Lines::new(text, quoting).quoting else {
        return memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1);
    };
    let known_end = |rest: &[u8]| match unquoted_end(rest, delimiter) {
        Some(end) => (end < rest.len()).then_some(end),
        None => memchr2(b'\n', b'\r', rest).filter(|_| rest.len() > limits::LINE_BYTES),
    };
    let mut rest = text;
    while let Some(end) = known_end(rest) {
        rest = &rest[end + ending_length(&rest[end..])..];
    }
    text.len() - rest.len()
}
