//! The rows of one chunk, once they have been read.
//!
//! Starts and targets lie in two arrays, as the batch lookup takes them. A row that is refused
//! keeps its place among them, so that answers stay aligned with the input. A [`Remark`] says why
//! it was refused, or holds a note.

use std::ops::Range;

use crate::graph::naming::NodeName;
use crate::graph::naming::grid::Grid;
use crate::input::cell::about_wall;
use crate::input::doubt::Message;
use crate::input::position::outside_range;
use crate::input::text::excerpt;
use crate::pair::{End, Pair};
use crate::route::Solver;
use crate::span::Span;
use crate::table::QueryError;

/// Stands for both ends of a bad row. It is above every position.
pub(crate) const BAD: u32 = u32::MAX;

/// The three arrays stay initialised past `len`, so that room in them costs nothing.
#[derive(Default)]
pub(crate) struct Rows {
    pub starts: Vec<u32>,
    pub targets: Vec<u32>,
    pub extents: Vec<Extent>,
    pub len: usize,
    /// Whether each row was asked for in cells, as far as the last that was.
    are_in_cells: Vec<bool>,
    pub remarks: Vec<Remark>,
    /// These are only for appending, and are in the order of the text.
    pub paddings: Vec<Padding>,
}

/// Where a row's text lies in its chunk, without its line ending.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    pub begin: u32,
    pub end: u32,
}

/// The parts of the three arrays in which further rows can be written.
pub(crate) struct Room<'a> {
    pub starts: &'a mut [u32],
    pub targets: &'a mut [u32],
    pub extents: &'a mut [Extent],
}

/// The end of a line that has more or fewer separators than its header. With the right number, its
/// answer lands under the right name.
pub(crate) struct Padding {
    /// The part of the chunk that the separators replace. It has no value in it.
    pub replaced: Range<usize>,
    pub separators: usize,
}

pub(crate) struct Remark {
    /// Where the line lies in the chunk.
    pub line: Range<usize>,
    pub kind: RemarkKind,
    /// This is `None` for the second of two rows that one line spoils, which is reported once.
    pub message: Option<Message>,
}

#[derive(Clone, Copy)]
pub(crate) enum RemarkKind {
    Refused {
        row: usize,
    },
    /// The row is a good pair, but answering it passed a limit.
    PastLimit {
        row: usize,
        error: QueryError,
    },
    Noted,
}

impl Extent {
    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.begin as usize..self.end as usize
    }
}

impl Remark {
    pub fn refused_row(&self) -> Option<usize> {
        match self.kind {
            RemarkKind::Refused { row } | RemarkKind::PastLimit { row, .. } => Some(row),
            RemarkKind::Noted => None,
        }
    }
}

impl Rows {
    pub fn clear(&mut self) {
        self.len = 0;
        self.are_in_cells.clear();
        self.remarks.clear();
        self.paddings.clear();
    }

    /// Room for `count` more rows. The caller adds those that it fills to `len`.
    #[inline]
    pub fn room(&mut self, count: usize) -> Room<'_> {
        let rows = self.len..self.len + count;
        if self.starts.len() < rows.end {
            self.starts.resize(rows.end, 0);
            self.targets.resize(rows.end, 0);
            self.extents.resize(rows.end, Extent::default());
        }
        Room {
            starts: &mut self.starts[rows.clone()],
            targets: &mut self.targets[rows.clone()],
            extents: &mut self.extents[rows],
        }
    }

    #[inline]
    pub fn push(&mut self, line: Range<usize>, pair: Pair) {
        let room = self.room(1);
        room.starts[0] = pair.start;
        room.targets[0] = pair.target;
        room.extents[0] = Extent { begin: line.start as u32, end: line.end as u32 };
        self.len += 1;
    }

    /// Says that the rows from `first` on were asked for in cells.
    pub fn mark_as_cells(&mut self, first: usize) {
        self.are_in_cells.resize(first, false);
        self.are_in_cells.resize(self.len, true);
    }

    pub fn is_in_cells(&self, row: usize) -> bool {
        self.are_in_cells.get(row) == Some(&true)
    }

    /// The first of some rows, as far as they were asked for in the same way.
    pub fn alike(&self, rows: Range<usize>) -> Range<usize> {
        if rows.start >= self.are_in_cells.len() {
            return rows;
        }
        let differs = |&row: &usize| self.is_in_cells(row) != self.is_in_cells(rows.start);
        rows.start..rows.clone().find(differs).unwrap_or(rows.end)
    }

    /// A note on the first row that has an end in a wall.
    pub fn remark_on_wall(&self, grid: Grid<'_>) -> Option<Remark> {
        let mut pairs = self.starts[..self.len].iter().zip(&self.targets);
        let row = pairs.position(|(&start, &target)| grid.is_wall(start) | grid.is_wall(target))?;
        let text = about_wall(grid, self.starts[row]).or(about_wall(grid, self.targets[row]))?;
        let message = Some(format!("{text}; later rows with walls get no note").into());
        Some(Remark { line: self.line(row), kind: RemarkKind::Noted, message })
    }

    pub fn push_bad(&mut self, line: Range<usize>, cause: Option<Message>) {
        let kind = RemarkKind::Refused { row: self.len };
        self.remarks.push(Remark { line: line.clone(), kind, message: cause });
        self.push(line, Pair::both(BAD));
    }

    /// Where the text of a row lies in the chunk.
    pub fn line(&self, row: usize) -> Range<usize> {
        self.extents[row].range()
    }

    /// Reports a row as bad, but leaves its ends as they are.
    pub fn refuse(&mut self, row: usize, cause: Message) {
        let kind = RemarkKind::Refused { row };
        self.remarks.push(Remark { line: self.line(row), kind, message: Some(cause) });
    }

    /// Refuses the rows with an end outside the range of the rules.
    pub fn refuse_outside_range(&mut self, solver: &Solver<'_>) {
        let range = Pair::both(solver.rules().range());
        if self.are_all_within(range) {
            return;
        }
        // A binary record can hold the value of `BAD`, so only the remarks tell what is refused.
        let mut is_refused = vec![false; self.len];
        for row in self.remarks.iter().filter_map(Remark::refused_row) {
            is_refused[row] = true;
        }
        for row in (0..self.len).filter(|&row| !is_refused[row]) {
            self.refuse_if_outside(row, range, solver);
        }
    }

    /// Refuses the rows with an end outside the part that the table holds. This must wait until
    /// single numbers are paired, since only then is it known which end each is.
    pub fn refuse_outside_part(&mut self, solver: &Solver<'_>) {
        let is_whole_table = solver.spans.start == solver.spans.target;
        if is_whole_table || self.are_all_within(solver.spans) {
            return;
        }
        for row in 0..self.len {
            if self.starts[row] != BAD {
                self.refuse_if_outside(row, solver.spans, solver);
            }
        }
    }

    fn are_all_within(&self, spans: Pair<Span>) -> bool {
        spans.start.contains_all(&self.starts[..self.len])
            & spans.target.contains_all(&self.targets[..self.len])
    }

    fn refuse_if_outside(&mut self, row: usize, spans: Pair<Span>, solver: &Solver<'_>) {
        let pair = Pair { start: self.starts[row], target: self.targets[row] };
        let outside = End::BOTH.into_iter().find(|&end| !spans.get(end).contains(pair.get(end)));
        if let Some(end) = outside
            && let Err(cause) = check_end(solver, end, pair.get(end), self.is_in_cells(row))
        {
            self.starts[row] = BAD;
            self.targets[row] = BAD;
            self.refuse(row, cause);
        }
    }
}

/// Checks that the solver answers for `position` at that end of a pair.
pub(crate) fn check_end(
    solver: &Solver<'_>,
    end: End,
    position: u32,
    is_in_cells: bool,
) -> Result<(), Message> {
    let range = solver.rules().range();
    let part = solver.spans.get(end).range();
    if !range.contains(position) {
        return Err(outside_range(position.into(), range));
    }
    if part.contains(&position) {
        return Ok(());
    }
    let naming = solver.graph.naming;
    let end = end.name();
    let name = match if is_in_cells { naming.by_cells() } else { naming }.name(position) {
        NodeName::Position(_) => {
            return Err(
                format!("{position} is outside the table's part, the {end}s {part:?}").into()
            );
        }
        NodeName::Label(label) => excerpt(label.as_bytes()),
        name => name.to_string(),
    };
    Err(format!("{name} is not among the {end}s of the table's part").into())
}
