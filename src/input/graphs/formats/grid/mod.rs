//! Reads the rows of a map.
//!
//! Each cell has a *mark*, which is a character or, in a tile layer, a whole number. The `spelling`
//! says how a row is split into marks, and the `legend` what each of them means.

mod legend;
mod spelling;

use crate::input::doubt::{Doubt, Message};
use crate::input::error::StreamError;
use crate::input::graphs::map;
use crate::input::graphs::reading::GraphFile;
use crate::input::graphs::settings::Settings;
use crate::input::graphs::source::{Line, Source};
use crate::input::place::Place;
use crate::input::report::Note;
use crate::input::text::fields::is_directive;
use crate::input::text::spaces::trim;
use crate::limits;
pub use legend::UsualMarks;
use legend::{Legend, Mark};
use spelling::Spelling;

const PLAIN: UsualMarks = UsualMarks { open: ".", walls: "#" };

/// The cells of a map, as far as it has been read.
pub struct Rows {
    legend: Legend,
    spelling: Spelling,
    width: Option<usize>,
    /// The cost of each cell, row by row.
    cells: Vec<f64>,
    has_ended: bool,
    notes: Vec<Note>,
}

pub fn read(
    source: Source<'_>,
    settings: &Settings,
    on_note: &mut dyn FnMut(&Note),
) -> Result<GraphFile, StreamError> {
    // A spreadsheet may name its separator above the rows.
    let directive = source.head_lines().next().filter(|first| is_directive(first.line.text));
    let at = directive.map_or(0, |directive| directive.next_at);
    Rows::read(source, at, PLAIN, None, settings)?.into_graph("a grid", settings, on_note)
}

/// As an edge table, the walls of a plain grid would be comments and the rest titles.
pub fn refuse_if_plain(source: &Source<'_>) -> Result<(), StreamError> {
    let rows = || source.head_lines().map(|head| trim(head.line.text));
    let is_row = |text: &[u8]| text.iter().all(|byte| b".#".contains(byte));
    if rows().all(is_row) && rows().any(|text| text.contains(&b'.')) {
        return Err(Place::Whole.refuse(Doubt::Grid.saying("this is a map, not a list of edges")));
    }
    Ok(())
}

impl Rows {
    /// Reads the lines from `at` on.
    pub fn read(
        source: Source<'_>,
        at: usize,
        usual_marks: UsualMarks,
        width: Option<usize>,
        settings: &Settings,
    ) -> Result<Self, StreamError> {
        let lines = source.lines_from(at, None).map(|head| head.line);
        let spelling = Spelling::of(lines.clone(), &settings.map)?;
        let legend = Legend::new(&settings.map, usual_marks, spelling.has_numbers())
            .map_err(|cause| Place::Whole.refuse(cause))?;
        // Editors drop the spaces at the end of a line, so the widest row gives the width.
        let widths = lines.filter_map(|line| Some(spelling.marks(line.text).ok()?.len()));
        let width = width.or_else(|| spelling.may_end_early().then(|| widths.max()).flatten());
        let mut rows = Self {
            legend,
            spelling,
            width,
            cells: Vec::new(),
            has_ended: false,
            notes: Vec::new(),
        };
        source.for_each_line(at, |line| rows.add(line))?;
        Ok(rows)
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width.unwrap_or(1).max(1)
    }

    fn add(&mut self, line: Line<'_>) -> Result<(), Message> {
        let mut marks = self.spelling.marks(line.text)?;
        if marks.is_empty() {
            self.has_ended = !self.cells.is_empty();
            return Ok(());
        }
        if self.has_ended {
            return Err("a blank line parts this row from the map above it".into());
        }
        let width = *self.width.get_or_insert(marks.len());
        if marks.len() < width && self.spelling.may_end_early() {
            marks.resize(width, Mark::Letter(' '));
            if self.notes.is_empty() {
                let text = format!("rows such as this are filled with spaces, up to {width} cells");
                self.notes.push(line.place().note(0, text));
            }
        }
        if self.cells.len() + marks.len() > limits::VISITED_POSITIONS {
            return Err(
                format!("too many cells; the limit is {}", limits::VISITED_POSITIONS).into()
            );
        }
        self.cells.try_reserve(marks.len()).map_err(|_| "the map does not fit in memory")?;
        for (x, &mark) in marks.iter().enumerate() {
            self.cells.push(self.legend.cost_of(mark, x)?);
        }
        if marks.len() != width {
            let advice = self.spelling.advice_on_width();
            let count = marks.len();
            return Err(
                format!("this row has {count} cells, and the map is {width} wide{advice}").into()
            );
        }
        Ok(())
    }

    /// The reading calls the map a `kind`.
    pub fn into_graph(
        self,
        kind: &str,
        settings: &Settings,
        on_note: &mut dyn FnMut(&Note),
    ) -> Result<GraphFile, StreamError> {
        let graph = map::read(kind, self.width.unwrap_or(0), &self.cells, settings)?;
        self.notes.iter().for_each(&mut *on_note);
        if let Some(text) = self.legend.note_on_unused_marks() {
            on_note(&Place::Whole.note(0, text));
        }
        Ok(graph)
    }
}
