//! Answers the rows of a chunk in order, with a placeholder for each bad one.
//!
//! Most bad rows are known before any is answered. One that passes a limit shows itself only in its
//! search, its route or its count, and what was written of its answer is then taken back.

use std::ops::Range;

use super::append::Echo;
use super::{Answers, BLOCK, Drain};
use crate::answer::formats::Question;
use crate::answer::options::Options;
use crate::input::error::StreamError;
use crate::input::pairs::rows::{BAD, Remark, RemarkKind, Rows};
use crate::table::QueryError;

impl Answers<'_> {
    /// Answers the rows before any that ends the stream, and returns their number. Each row that
    /// passes a limit gets a remark.
    pub fn rows(
        &mut self,
        options: &Options<'_>,
        rows: &mut Rows,
        chunk: &[u8],
        drain: Drain<'_>,
    ) -> Result<usize, StreamError> {
        let stop = rows.remarks.iter().find(|remark| options.stops_at(remark));
        let mut count = stop.and_then(Remark::refused_row).unwrap_or(rows.len);
        let mut echoed_to = stop.map_or(chunk.len(), |stop| stop.line.start);
        let mut echo = Echo { chunk, copied: 0, paddings: &rows.paddings };
        let can_pass_limit = self.solver.table().is_none() || self.question != Question::Distance;
        let at_once = if can_pass_limit { 1 } else { BLOCK };
        let mut past_limit = Vec::new();
        let mut next = 0;
        while next < count {
            let good = next..next + rows_before_bad(&rows.starts[next..count.min(next + at_once)]);
            let good = rows.alike(good);
            self.name_nodes(rows.is_in_cells(next));
            if !good.is_empty() {
                let Some(error) = self.try_rows(rows, good.clone(), &mut echo, drain)? else {
                    next = good.end;
                    continue;
                };
                let line = rows.line(next);
                let kind = RemarkKind::PastLimit { row: next, error };
                let message = Some(error.with_naming(self.naming).to_string().into());
                past_limit.push(Remark { line, kind, message });
                if !options.keep_going {
                    count = next;
                    echoed_to = rows.line(next).start;
                    break;
                }
            }
            if self.appends {
                self.append_placeholder(rows.extents[next], &mut echo);
            } else {
                self.placeholder();
            }
            next += 1;
        }
        if self.appends {
            self.copy_to(&mut echo, echoed_to);
        }
        rows.remarks.append(&mut past_limit);
        rows.remarks.sort_by_key(|remark| remark.line.start);
        Ok(count)
    }

    /// Answers good rows. If they pass a limit, nothing is written and the result says which.
    fn try_rows(
        &mut self,
        rows: &Rows,
        good: Range<usize>,
        echo: &mut Echo<'_>,
        drain: Drain<'_>,
    ) -> Result<Option<QueryError>, StreamError> {
        let length_before = self.buffer.len();
        let drains_before = self.drains;
        let echo_before = *echo;
        let starts = &rows.starts[good.clone()];
        let targets = &rows.targets[good.clone()];
        let answered = if self.appends {
            self.append_answers(starts, targets, &rows.extents[good], echo, drain)
        } else {
            self.write_answers(starts, targets, drain)
        };
        match answered {
            // Once a part of a route is out, it cannot be taken back, and the stream must end.
            Err(StreamError::Table(error)) if is_limit(error) && self.drains == drains_before => {
                self.buffer.remove_back(self.buffer.len() - length_before);
                *echo = echo_before;
                Ok(Some(error))
            }
            other => other.map(|()| None),
        }
    }
}

/// Any other error means a damaged table, whose later answers could not be trusted either.
fn is_limit(error: QueryError) -> bool {
    use QueryError::{DistanceTooLong, OutOfMemory, TooManyPositions};
    matches!(error, TooManyPositions { .. } | DistanceTooLong { .. } | OutOfMemory)
}

fn rows_before_bad(starts: &[u32]) -> usize {
    // This does not stop at the first, so that the loop vectorises.
    let has_bad_row = starts.iter().fold(false, |any, &start| any | (start == BAD));
    if !has_bad_row {
        return starts.len();
    }
    starts.iter().take_while(|&&start| start != BAD).count()
}
