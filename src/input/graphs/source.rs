//! The lines of a graph's file.
//!
//! The head is the first few megabytes, so that the format and the columns can be
//! decided by looking ahead. After that the whole file is gone through once, a chunk at a time.

use std::iter;
use std::ops::Range;

use memchr::memchr;

use crate::input::doubt::Message;
use crate::input::error::StreamError;
use crate::input::line::check_length;
use crate::input::place::Place;
use crate::input::text::buffer::Buffer;
use crate::input::text::chunks::{Framing, Input};
use crate::input::text::fields::Delimiter;
use crate::input::text::lines::{FirstLine, LineCount, ending_length, first_line};
use crate::input::text::not_text::NotText;
use crate::input::text::spaces::trim;
use crate::input::top::{HEAD_BYTES, Head};

const CHUNK_BYTES: usize = 64 << 10;
/// The most lines in a batch.
const BATCH_LINES: usize = 32;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    pub number: u64,
}

impl<'a> Line<'a> {
    #[inline]
    pub fn place(self) -> Place<'a> {
        Place::line(self.number, self.text)
    }

    /// Gives any error of `read` this line for its place.
    #[inline]
    pub fn read_with(
        self,
        read: impl FnOnce(Self) -> Result<(), Message>,
    ) -> Result<(), StreamError> {
        check_length(self.text)
            .and_then(|()| read(self))
            .map_err(|cause| self.place().refuse(cause))
    }

    pub fn words(self) -> impl Iterator<Item = &'a [u8]> {
        Delimiter::Spaces.split(self.text)
    }
}

/// A few lines that follow one another.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub lines: &'a [Line<'a>],
    /// All of them, with their endings.
    pub text: &'a [u8],
}

/// A line of the head, and where it and the next begin.
#[derive(Clone, Copy)]
pub struct HeadLine<'a> {
    pub line: Line<'a>,
    pub at: usize,
    pub next_at: usize,
}

pub struct Source<'a> {
    pub head: Head<'a>,
}

impl<'a> Source<'a> {
    pub fn open(input: Input<'a>) -> Result<Self, StreamError> {
        let mut source = Self { head: Head::new(input) };
        while !source.goes_past_head() && source.head.read_on(CHUNK_BYTES)? {}
        if source.head_lines().next().is_some_and(|first| NotText::shows_in(first.line.text)) {
            return Err(not_text(source.head.signature().unwrap_or(NotText::Binary)));
        }
        Ok(source)
    }

    pub fn goes_past_head(&self) -> bool {
        self.head.text.len() > HEAD_BYTES
    }

    pub fn place(&self, line: &Range<usize>) -> Place<'static> {
        self.head.place(line).kept()
    }

    /// The lines of the head that are not blank. A quote holds no line ending here.
    pub fn head_lines(&self) -> impl Iterator<Item = HeadLine<'_>> + Clone {
        self.lines_from(0, None)
    }

    /// The same from `at` on. With a delimiter for `quoting`, a quoted field may hold line endings.
    pub fn lines_from(
        &self,
        at: usize,
        quoting: Option<Delimiter>,
    ) -> impl Iterator<Item = HeadLine<'_>> + Clone {
        let mut next_at = at;
        let mut number = self.head.number_of(&(at..at));
        let all = iter::from_fn(move || {
            let at = next_at;
            let rest = self.head.text.get(at..).filter(|rest| !rest.is_empty())?;
            let (text, after) = rest.split_at(first_line(rest, quoting).length);
            let line = Line { text, number };
            next_at += text.len() + ending_length(after);
            number += LineCount::of(text).next_number();
            Some(HeadLine { line, at, next_at })
        });
        all.filter(|head| !trim(head.line.text).is_empty())
    }

    /// Goes through every line from `at` in the head to the end of the file.
    pub fn for_each_line(
        self,
        at: usize,
        mut read: impl FnMut(Line<'_>) -> Result<(), Message>,
    ) -> Result<(), StreamError> {
        self.for_each_batch(at, None, |batch| {
            batch.lines.iter().try_for_each(|line| line.read_with(&mut read))
        })
    }

    /// The same, a few lines at a time. With a delimiter for `quoting`, a quoted field may hold
    /// line endings.
    pub fn for_each_batch(
        self,
        at: usize,
        quoting: Option<Delimiter>,
        mut read: impl FnMut(Batch<'_>) -> Result<(), StreamError>,
    ) -> Result<(), StreamError> {
        let Head { text: head, mut chunks, .. } = self.head;
        let mut number = LineCount::of(&head[..at]).next_number();
        // This returns the length of an unfinished last line, unless `is_whole` has it read too.
        let mut read_lines = |mut rest: &[u8], is_whole: bool| -> Result<usize, StreamError> {
            let quoting = quoting.filter(|_| memchr(b'"', rest).is_some());
            let mut lines = Vec::with_capacity(BATCH_LINES);
            loop {
                let from_batch = rest;
                while lines.len() < BATCH_LINES && !rest.is_empty() {
                    let FirstLine { length, is_complete } = first_line(rest, quoting);
                    if !is_complete && !is_whole {
                        break;
                    }
                    let (text, after) = rest.split_at(length);
                    lines.push(Line { text, number });
                    number += quoting.map_or(1, |_| LineCount::of(text).next_number());
                    rest = &after[ending_length(after)..];
                }
                if lines.is_empty() {
                    return Ok(rest.len());
                }
                read(Batch { lines: &lines, text: &from_batch[..from_batch.len() - rest.len()] })?;
                lines.clear();
            }
        };
        let (read, unread) = head.split_at(head.len() - read_lines(&head[at..], false)?);
        let mut is_after_cr = read.ends_with(b"\r");
        chunks.restart(unread, Framing::Lines { quoting });
        drop(head);
        let mut chunk = Buffer::default();
        loop {
            chunks.next(&mut chunk, CHUNK_BYTES).map_err(StreamError::Read)?;
            match chunk.bytes() {
                [] => return Ok(()),
                // The chunks have parted a CR from its LF.
                [b'\n', rest @ ..] if is_after_cr => read_lines(rest, true)?,
                all => read_lines(all, true)?,
            };
            is_after_cr = chunk.bytes().ends_with(b"\r");
        }
    }
}

/// The usual error would advise binary records, which only pairs can be.
pub fn not_text(kind: NotText) -> StreamError {
    StreamError::NotText { advice: kind.advice(), doubt: None }
}
