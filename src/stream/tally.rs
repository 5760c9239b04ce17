//! The little that the rows of a chunk owe to the chunks before.

use super::messages::{BadRow, Note};
use super::rows::{BAD, Kind, Rows};
use super::text::chunks::LineCount;
use super::text::dialect::Form;
use super::text::top::{self, Top};

/// Runs over the chunks in order.
#[derive(Default)]
pub(super) struct Tally {
    pub lines: LineCount,
    pub bytes: u64,
    pairs: u64,
    has_singles: bool,
    /// The number of pairs that the top promised, and the number and text of that line.
    stated: Option<(u64, u64, Vec<u8>)>,
    /// A start on a line of its own, and the error if no target follows.
    unpaired: Option<(u32, BadRow)>,
    /// About the last row so far, if it seems to be a row of totals.
    pub totals: Option<Note>,
}

impl Tally {
    pub fn after(top: &Top) -> Self {
        let stated = top.count.as_ref().map(|(line, pairs)| {
            (*pairs, top::number(&top.text, line), top.text[line.clone()].into())
        });
        Self {
            lines: LineCount::of(&top.text),
            has_singles: top.dialect.form == Form::Singles,
            stated,
            ..Self::default()
        }
    }

    /// Pairs single numbers, and checks the rows against the count. `lines` are the chunk's.
    pub fn add(&mut self, rows: &mut Rows, chunk: &[u8], lines: LineCount) {
        if self.has_singles && rows.len > 0 {
            self.pair_up(rows, chunk);
        }
        if let Some(last) = rows.len.checked_sub(1).map(|row| rows.line(row)) {
            let mut cells = chunk[last.clone()].split(|byte| b",;|\t\" :".contains(byte));
            let is_sum = cells.any(|cell| {
                ["total", "totals", "sum", "합계"]
                    .iter()
                    .any(|word| cell.eq_ignore_ascii_case(word.as_bytes()))
            });
            let remark = "the last row looks like a row of totals, and is read like any other";
            self.totals = is_sum.then(|| {
                Note::new({ self.lines }.pass(&chunk[..last.start]), &chunk[last], 0, remark)
            });
        }
        self.lines.add(chunk, lines);
        self.bytes += chunk.len() as u64;
        let before = self.pairs;
        self.pairs += rows.len as u64;
        if let Some((stated, ..)) = self.stated.take_if(|stated| stated.0 < self.pairs) {
            rows.refuse(
                (stated - before) as usize,
                format!("this pair is past the count of {stated} stated at the top"),
            );
        }
    }

    fn pair_up(&mut self, rows: &mut Rows, chunk: &[u8]) {
        let (mut waiting, last) =
            (self.unpaired.take().map(|(start, _)| start), rows.line(rows.len - 1));
        for remark in &mut rows.remarks {
            if let Kind::Fault(row) = &mut remark.kind {
                *row = (*row + usize::from(waiting.is_some())) / 2;
            }
        }
        for index in 0..std::mem::take(&mut rows.len) {
            let (number, line) = (rows.starts[index], rows.line(index));
            match waiting.take() {
                None => waiting = Some(number),
                Some(start) => rows.push(
                    line,
                    Ok(if start.max(number) == BAD { [BAD; 2] } else { [start, number] }),
                ),
            }
        }
        let lone = || {
            BadRow::in_line(
                { self.lines }.pass(&chunk[..last.start]),
                &chunk[last.clone()],
                "a lone last number; its target is missing",
            )
        };
        self.unpaired = waiting.map(|start| (start, lone()));
    }

    /// What is wrong once the input has ended, and whether it stands for a row.
    pub fn finish(self) -> Option<(BadRow, bool)> {
        let wrong_count =
            self.stated.filter(|stated| stated.0 != self.pairs).map(|(_, line, text)| {
                let cause = format!(
                    "this count does not match the number of pairs that follow, {}",
                    self.pairs
                );
                (BadRow::in_line(line, &text, &cause), false)
            });
        wrong_count.or(self.unpaired.map(|(_, lone)| (lone, true)))
    }
}
