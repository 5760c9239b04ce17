//! The rows of one chunk, and the little that they owe to the chunks before.

use std::mem;

use super::error::{BadRow, Cause, Problem};
use super::source::RECORD_BYTES;
use super::text::{Dialect, Row, StatedCount};
use crate::rules::Rules;

/// Stands for both ends of a bad row. It is above every position.
pub(super) const BAD: u32 = u32::MAX;

/// Two arrays, as the batch lookup takes them, that stay initialised past `len`.
#[derive(Default)]
pub(super) struct Pairs {
    starts: Vec<u32>,
    targets: Vec<u32>,
    pub len: usize,
}

impl Pairs {
    pub fn starts(&self) -> &[u32] {
        &self.starts[..self.len]
    }

    pub fn targets(&self) -> &[u32] {
        &self.targets[..self.len]
    }

    /// Space for `count` more pairs.
    pub fn room(&mut self, count: usize) -> (&mut [u32], &mut [u32]) {
        let end = self.len + count;
        if self.starts.len() < end {
            self.starts.resize(end, 0);
            self.targets.resize(end, 0);
        }
        (&mut self.starts[self.len..end], &mut self.targets[self.len..end])
    }

    pub fn swap_ends(&mut self) {
        mem::swap(&mut self.starts, &mut self.targets);
    }

    fn push(&mut self, start: u32, target: u32) {
        let (starts, targets) = self.room(1);
        (starts[0], targets[0]) = (start, target);
        self.len += 1;
    }
}

pub(super) struct Fault<'a> {
    /// The index of its pair.
    pub row: usize,
    /// The number of its line or record within the chunk.
    line: u64,
    text: &'a [u8],
    problem: Problem<'a>,
}

pub(super) struct Rows<'a> {
    /// `None` for binary records.
    dialect: Option<Dialect>,
    chunk: &'a [u8],
    /// Until `Tally::add` pairs them, single numbers each take a row.
    pub pairs: Pairs,
    pub faults: Vec<Fault<'a>>,
    /// Whether any pair is `BAD`. Its fault may lie in the chunk before.
    pub has_bad_pairs: bool,
    pub lines: u64,
    lines_before: u64,
    last_line: (u64, &'a [u8]),
}

impl<'a> Rows<'a> {
    /// `pairs` is memory to use again.
    pub fn parse(
        dialect: Option<Dialect>,
        chunk: &'a [u8],
        rules: &Rules,
        mut pairs: Pairs,
    ) -> Self {
        pairs.len = 0;
        let faults = Vec::new();
        let last_line = (0, &chunk[..0]);
        let mut rows = Self {
            dialect,
            chunk,
            pairs,
            faults,
            has_bad_pairs: false,
            lines: 0,
            lines_before: 0,
            last_line,
        };
        match dialect {
            Some(dialect) => dialect.parse(chunk, rules, &mut rows),
            None => rows.parse_records(rules),
        }
        rows
    }

    pub fn add(&mut self, line: u64, text: &'a [u8], row: Result<Row, Problem<'a>>) {
        match row {
            Ok(Row::Blank) => return,
            Ok(Row::Single(position)) => self.pairs.push(position, position),
            Ok(Row::Pair(start, target)) => self.pairs.push(start, target),
            Err(problem) => {
                self.faults.push(Fault { row: self.pairs.len, line, text, problem });
                self.has_bad_pairs = true;
                self.pairs.push(BAD, BAD);
                if problem.cause == Cause::PairAmongSingles {
                    self.pairs.push(BAD, BAD);
                }
            }
        }
        self.last_line = (line, text);
    }

    fn parse_records(&mut self, rules: &Rules) {
        let (records, cut) = self.chunk.as_chunks::<RECORD_BYTES>();
        let (starts, targets) = self.pairs.room(records.len());
        let mut all_within = true;
        for ((record, start), target) in records.iter().zip(starts).zip(targets) {
            let both = u64::from_le_bytes(*record);
            (*start, *target) = (both as u32, (both >> 32) as u32);
            all_within &= rules.contains(*start) & rules.contains(*target);
        }
        self.lines = records.len() as u64;
        if all_within {
            self.pairs.len = records.len();
        }
        for index in self.pairs.len..records.len() {
            let (start, target) = (self.pairs.starts[index], self.pairs.targets[index]);
            let outside = [start, target].into_iter().find(|&position| !rules.contains(position));
            let row = outside
                .map_or(Ok(Row::Pair(start, target)), |value| Err(Cause::OutOfRange(value.into())));
            self.add(index as u64 + 1, b"", row.map_err(Problem::from));
        }
        if !cut.is_empty() {
            self.add(self.lines + 1, b"", Err(Cause::CutRecord(cut.len()).into()));
        }
    }

    pub fn describe(&self, fault: &Fault<'_>, rules: &Rules) -> BadRow {
        let number = self.lines_before + fault.line;
        match self.dialect {
            Some(_) => BadRow::in_line(number, fault.text, fault.problem, rules),
            None => BadRow::in_record(number, fault.problem, rules),
        }
    }
}

/// Runs over the chunks in order.
pub(super) struct Tally {
    lines: u64,
    pairs: u64,
    stated: Option<StatedCount>,
    /// A start on a line of its own, and the error if no target follows.
    unpaired: Option<(u32, BadRow)>,
}

impl Tally {
    pub fn new(lines: u64, stated: Option<StatedCount>) -> Self {
        Self { lines, pairs: 0, stated, unpaired: None }
    }

    /// Gives `rows` its line numbers, pairs its single numbers, and checks it against the count.
    pub fn add(&mut self, rows: &mut Rows<'_>, rules: &Rules) {
        rows.lines_before = self.lines;
        self.lines += rows.lines;
        if rows.dialect == Some(Dialect::Singles) && rows.pairs.len > 0 {
            self.pair_up(rows, rules);
        }
        let pairs_before = self.pairs;
        self.pairs += rows.pairs.len as u64;
        if let Some(dialect) = rows.dialect
            && let Some(stated) = self.stated.take_if(|stated| stated.pairs < self.pairs)
        {
            let row = (stated.pairs - pairs_before) as usize;
            let (line, text) = dialect.find_row(rows.chunk, rules, row);
            let fault = Fault { row, line, text, problem: Cause::PastCount(stated.pairs).into() };
            rows.faults.insert(rows.faults.partition_point(|fault| fault.row <= row), fault);
        }
    }

    fn pair_up(&mut self, rows: &mut Rows<'_>, rules: &Rules) {
        let mut waiting = self.unpaired.take().map(|(start, _)| start);
        rows.has_bad_pairs |= waiting == Some(BAD);
        rows.faults
            .iter_mut()
            .for_each(|fault| fault.row = (fault.row + usize::from(waiting.is_some())) / 2);
        let pairs = &mut rows.pairs;
        for index in 0..mem::take(&mut pairs.len) {
            let number = pairs.starts[index];
            match waiting.take() {
                None => waiting = Some(number),
                Some(start) if start == BAD || number == BAD => pairs.push(BAD, BAD),
                Some(start) => pairs.push(start, number),
            }
        }
        let (line, text) = rows.last_line;
        let lone =
            || BadRow::in_line(rows.lines_before + line, text, Cause::LoneNumber.into(), rules);
        self.unpaired = waiting.map(|start| (start, lone()));
    }

    /// What is wrong once the input has ended, and whether it stands for a row.
    pub fn finish(self, rules: &Rules) -> Option<(BadRow, bool)> {
        let wrong_count = self.stated.filter(|stated| stated.pairs != self.pairs).map(|stated| {
            let cause = Cause::WrongCount { found: self.pairs };
            (BadRow::in_line(stated.line, &stated.text, cause.into(), rules), false)
        });
        wrong_count.or(self.unpaired.map(|(_, lone)| (lone, true)))
    }
}
