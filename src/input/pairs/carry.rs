//! State that carries from one chunk to the next, such as the line number.
//!
//! Chunks are read side by side, each without knowing what came before it. The few things that do
//! depend on that are done here, for one chunk at a time and in the order of the input.

use std::mem;
use std::ops::Range;

use super::dialect::{Dialect, Form};
use super::preamble::Preamble;
use super::rows::{BAD, Remark, RemarkKind, Rows};
use crate::input::place::Place;
use crate::input::report::{BadRow, Note};
use crate::input::text::lines::LineCount;
use crate::pair::Pair;

const TOTAL_WORDS: [&str; 4] = ["total", "totals", "sum", "합계"];

/// How much of the input has gone by.
#[derive(Clone, Copy, Default)]
pub(crate) struct Passed {
    pub lines: LineCount,
    /// This leaves out any preamble. Only binary records need it, and they have none.
    pub bytes: u64,
}

#[derive(Default)]
pub(crate) struct Carry<'a> {
    pub passed: Passed,
    pairs: u64,
    /// The preamble, as long as it states a count that the pairs have not passed.
    counting_preamble: Option<&'a Preamble>,
    has_one_number_per_line: bool,
    /// Then `Total` is a label like any other.
    has_labels: bool,
    unpaired: Option<UnpairedStart>,
    /// A note about the last row so far, if that seems to be a row of totals.
    pub totals: Option<Note>,
    /// Only the first row with a wall gets a note.
    pub has_noted_wall: bool,
}

/// A start on a line of its own, whose target has yet to come.
struct UnpairedStart {
    start: u32,
    /// The error if none comes.
    if_last: BadRow,
}

/// What is wrong once the input has ended.
pub(crate) enum Unfinished {
    WrongCount(BadRow),
    /// This stands for a row, and so may get a placeholder.
    MissingTarget(BadRow),
}

impl<'a> Carry<'a> {
    pub fn after(preamble: &'a Preamble, dialect: &Dialect) -> Self {
        Self {
            passed: Passed { lines: LineCount::of(&preamble.text), bytes: 0 },
            counting_preamble: Some(preamble),
            has_one_number_per_line: dialect.form == Form::OneNumber,
            has_labels: dialect.has_labels,
            ..Self::default()
        }
    }

    /// Takes in the next chunk, which has `lines` in it. This pairs single numbers, and refuses the
    /// first row past a stated count.
    pub fn add(&mut self, rows: &mut Rows, chunk: &[u8], lines: LineCount) {
        if self.has_one_number_per_line && rows.len > 0 {
            self.pair_up(rows, chunk);
        }
        if let Some(last) = rows.len.checked_sub(1).map(|row| rows.line(row)) {
            let text = &chunk[last.clone()];
            let message = "the last row looks like a row of totals, and is read like any other";
            let note = || self.place(chunk, &last).note(0, message);
            self.totals = (!self.has_labels && looks_like_totals(text)).then(note);
        }
        self.passed.lines = self.passed.lines.after_counted(chunk, lines);
        self.passed.bytes += chunk.len() as u64;
        let pairs_before = self.pairs;
        self.pairs += rows.len as u64;
        // One pair on two lines is a judge's form. More may be a column that has lost its partner.
        if self.has_one_number_per_line && pairs_before < 2 && self.pairs >= 2 {
            rows.remarks.push(Remark {
                line: rows.line((1 - pairs_before) as usize),
                kind: RemarkKind::Noted,
                message: Some("each two lines are read as a start and its target".into()),
            });
        }
        if let Some(count) = self.counting_preamble.and_then(|preamble| preamble.count.as_ref())
            && count.value < self.pairs
        {
            let cause = format!("this pair is past the count of {} stated at the top", count.value);
            rows.refuse((count.value - pairs_before) as usize, cause.into());
            self.counting_preamble = None;
        }
    }

    /// Makes one row of every two, in place.
    fn pair_up(&mut self, rows: &mut Rows, chunk: &[u8]) {
        let mut waiting = self.unpaired.take().map(|unpaired| unpaired.start);
        let last = rows.line(rows.len - 1);
        for remark in &mut rows.remarks {
            if let RemarkKind::Refused { row } = &mut remark.kind {
                *row = (*row + usize::from(waiting.is_some())) / 2;
            }
        }
        for index in 0..mem::take(&mut rows.len) {
            let number = rows.starts[index];
            let line = rows.line(index);
            match waiting.take() {
                None => waiting = Some(number),
                Some(start) if start == BAD || number == BAD => rows.push(line, Pair::both(BAD)),
                Some(start) => rows.push(line, Pair { start, target: number }),
            }
        }
        self.unpaired = waiting.map(|start| {
            let cause = "a lone last number; its target is missing";
            let if_last = self.place(chunk, &last).bad_row(cause);
            UnpairedStart { start, if_last }
        });
    }

    /// The place of a line in the chunk that comes next.
    fn place<'c>(&self, chunk: &'c [u8], line: &Range<usize>) -> Place<'c> {
        let number = self.passed.lines.after(&chunk[..line.start]).next_number();
        Place::line(number, &chunk[line.clone()])
    }

    pub fn finish(self) -> Option<Unfinished> {
        if let Some(preamble) = self.counting_preamble
            && let Some(count) = &preamble.count
            && count.value != self.pairs
        {
            let cause = format!(
                "this count does not match the number of pairs that follow, {}",
                self.pairs
            );
            return Some(Unfinished::WrongCount(preamble.bad_row(&count.line, cause)));
        }
        self.unpaired.map(|unpaired| Unfinished::MissingTarget(unpaired.if_last))
    }
}

fn looks_like_totals(row: &[u8]) -> bool {
    let is_total =
        |word: &[u8]| TOTAL_WORDS.iter().any(|total| word.eq_ignore_ascii_case(total.as_bytes()));
    row.split(|byte| b",;|\t\" :".contains(byte)).any(is_total)
}
