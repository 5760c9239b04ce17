//! The fast path, which reads ordinary rows with vector instructions.
//!
//! A row is *ordinary* if it has no quote, the usual number of columns, and plain digits in both
//! ends. Every other line, and so every error, is left to the dialect, and the two cannot disagree.
//!
//! The chunk is read a *stretch* of 4 KB at a time. First its `marks` are listed, which are the
//! bytes that can end a field. Then a `group` of rows is taken by those marks, and the digits of
//! the whole group are checked and converted together.

mod group;
mod marks;

use super::dialect::{Dialect, Form};
use super::rows::Room;
use crate::input::columns::FIRST_TWO;
use crate::input::text::fields::Delimiter;
use crate::kernel::Routine;
use crate::kernel::vector::{ByteVector, Vector};
use group::{GROUP_ROWS, Group, RowShape};
use marks::{Marks, PADDED_BYTES, Stretch, find_by_bytes, find_by_vectors};

/// Where the rows go.
pub trait RowSink {
    /// Room for up to `count` more rows.
    fn room(&mut self, count: usize) -> Room<'_>;
    /// Says how many rows of that room were filled.
    fn advance(&mut self, count: usize);
    /// Reads the line at `at` through the dialect, and returns where the next begins.
    fn read_slowly(&mut self, at: usize) -> usize;
}

/// Reads all the lines of a chunk into the sink.
pub struct ReadChunk<'a, S> {
    pub dialect: &'a Dialect,
    pub chunk: &'a [u8],
    pub sink: &'a mut S,
}

impl<S: RowSink> Routine for ReadChunk<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, zero: V) {
        self.read(zero, find_by_bytes);
    }

    #[inline(always)]
    fn run_on_bytes<V: ByteVector>(self, zero: V) {
        self.read(
            zero,
            #[inline(always)]
            |bytes, wanted| find_by_vectors(zero, bytes, wanted),
        );
    }
}

impl<S: RowSink> ReadChunk<'_, S> {
    /// `find` gives a bit for each of 64 bytes that is one of the four wanted.
    #[inline(always)]
    fn read<V: Vector>(mut self, zero: V, find: impl Fn(&[u8; 64], [u8; 4]) -> u64) {
        let chunk = self.chunk;
        let mut at = 0;
        let Some(shape) = ordinary_shape(self.dialect) else {
            while at < chunk.len() {
                at = self.sink.read_slowly(at);
            }
            return;
        };
        let mut marks = Marks::new();
        let mut group = Group::new();
        let mut last_stretch = [0; PADDED_BYTES];
        while at < chunk.len() {
            let bytes = chunk[at..].first_chunk().unwrap_or_else(|| {
                last_stretch.fill(0);
                last_stretch[..chunk.len() - at].copy_from_slice(&chunk[at..]);
                &last_stretch
            });
            let stretch = Stretch { bytes, begins_at: at };
            let marks = marks.list(stretch, shape.delimiter, &find);
            at = self.read_stretch(zero, stretch, marks, shape, &mut group);
        }
    }

    /// Reads at least one line, and returns where the first that it has not read begins.
    #[inline(always)]
    fn read_stretch<V: Vector>(
        &mut self,
        zero: V,
        stretch: Stretch<'_>,
        mut marks: &[u32],
        shape: RowShape,
        group: &mut Group,
    ) -> usize {
        let mut at = stretch.begins_at;
        loop {
            let Room { starts, targets, extents } = self.sink.room(GROUP_ROWS);
            let taken = match shape {
                // This arm lets the compiler make a form for the commonest shape.
                RowShape { width: 2, ends: FIRST_TWO, delimiter } => {
                    let two_numbers = RowShape { width: 2, ends: FIRST_TWO, delimiter };
                    group.take(stretch, at, marks, two_numbers, extents)
                }
                _ => group.take(stretch, at, marks, shape, extents),
            };
            let converted = group.convert(zero, taken.rows, starts, targets);
            let are_all_ordinary = converted == taken.rows;
            at = if are_all_ordinary { taken.end } else { extents[converted].begin as usize };
            self.sink.advance(converted);
            if are_all_ordinary {
                marks = marks.get(taken.marks_used..).unwrap_or_default();
                if converted == GROUP_ROWS {
                    continue;
                }
                // A line that the stretch cuts short begins the next stretch.
                if marks.len() < shape.width && at > stretch.begins_at {
                    return at;
                }
            }
            at = self.sink.read_slowly(at);
            let marks_passed =
                marks.partition_point(|&mark| stretch.begins_at + (mark as usize) < at);
            marks = &marks[marks_passed..];
            if marks.is_empty() {
                return at;
            }
        }
    }
}

/// The shape of an ordinary row, if the dialect has such rows.
fn ordinary_shape(dialect: &Dialect) -> Option<RowShape> {
    let width = match dialect.form {
        Form::TwoNumbers => 2,
        // Spaces come in runs and in many kinds, so they may part nothing but two numbers.
        Form::Columns if dialect.delimiter != Delimiter::Spaces => dialect.width,
        Form::Columns | Form::OneNumber | Form::Objects => return None,
    };
    let shape = RowShape { width, ends: dialect.ends, delimiter: dialect.delimiter.byte() };
    dialect.ends.all(|column| column < width).then_some(shape)
}
