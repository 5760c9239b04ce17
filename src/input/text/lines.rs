//! Finds where lines end, and counts them.
//!
//! An *ending* is LF, CRLF or CR. Where the delimiter is known, a quoted field may hold endings,
//! and its line then goes on past them. The numbers in messages count every ending, as an editor
//! does.

use memchr::{memchr, memchr_iter, memchr2, memchr3};

use super::fields::Delimiter;
use super::quotes::quoted_length;
use crate::limits;

#[derive(Clone, Copy)]
pub struct FirstLine {
    /// Its length without its ending.
    pub length: usize,
    /// Whether more text could not change that.
    pub is_complete: bool,
}

/// Measures the first line of `text`. With a delimiter for `quoting`, a quoted field may hold
/// endings. A quote that is not closed within the limit for a line holds none.
pub fn first_line(text: &[u8], quoting: Option<Delimiter>) -> FirstLine {
    let unfinished = FirstLine { length: text.len(), is_complete: false };
    let ignoring_quotes = || match memchr2(b'\n', b'\r', text) {
        Some(length) => FirstLine { length, is_complete: true },
        None => unfinished,
    };
    let Some(delimiter) = quoting.filter(|_| !text.starts_with(b"# ")) else {
        return ignoring_quotes();
    };
    let is_past_limit = text.len() > limits::LINE_BYTES;
    let searched = &text[..text.len().min(limits::LINE_BYTES + 1)];
    let mut at = 0;
    while let Some(offset) = memchr3(b'\n', b'\r', b'"', &searched[at..]) {
        at += offset;
        if text[at] != b'"' {
            return FirstLine { length: at, is_complete: true };
        }
        if !delimiter.begins_field_after(&text[..at]) {
            at += 1;
            continue;
        }
        match quoted_length(&searched[at..]) {
            Some(length) => at += length,
            None if is_past_limit => break,
            None => return FirstLine { is_complete: false, ..ignoring_quotes() },
        }
    }
    if is_past_limit { ignoring_quotes() } else { unfinished }
}

/// The length of the ending that `text` begins with. It is 0 only at the end of the text.
pub fn ending_length(text: &[u8]) -> usize {
    if text.starts_with(b"\r\n") { 2 } else { text.len().min(1) }
}

/// Counts the endings in text that comes in pieces, which may part a CR from its LF.
#[derive(Clone, Copy, Default)]
pub struct LineCount {
    endings: u64,
    is_after_cr: bool,
}

impl LineCount {
    pub fn of(text: &[u8]) -> Self {
        let mut endings = memchr_iter(b'\n', text).count();
        if memchr(b'\r', text).is_some() {
            endings += lone_carriage_returns(text);
        }
        let is_after_cr = text.ends_with(b"\r");
        Self { endings: endings as u64 + u64::from(is_after_cr), is_after_cr }
    }

    /// The number of the line that comes next, counted from 1.
    pub fn next_number(self) -> u64 {
        self.endings + 1
    }

    /// The count once `text` has gone by too.
    pub fn after(self, text: &[u8]) -> Self {
        self.after_counted(text, Self::of(text))
    }

    /// The same, where `text` has been counted already.
    pub fn after_counted(self, text: &[u8], count: Self) -> Self {
        let Some(&first) = text.first() else { return self };
        let counted_twice = u64::from(self.is_after_cr && first == b'\n');
        Self { endings: self.endings + count.endings - counted_twice, ..count }
    }
}

/// The number of CRs that some byte other than LF follows.
fn lone_carriage_returns(text: &[u8]) -> usize {
    // A piece this short can be summed in bytes, which the compiler vectorises.
    const PIECE: usize = 128;
    let is_lone = |(&byte, &next): (&u8, &u8)| u8::from((byte == b'\r') & (next != b'\n'));
    let pieces = text.chunks(PIECE).zip(text[1..].chunks(PIECE));
    pieces.map(|(bytes, nexts)| usize::from(bytes.iter().zip(nexts).map(is_lone).sum::<u8>())).sum()
}
