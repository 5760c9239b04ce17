//! The settings of a stream, and what follows from them alone.

use super::formats::{InputFormat, OutputFormat, Question};
use crate::input::columns::Column;
use crate::input::pairs::rows::Remark;
use crate::input::pairs::settings::Settings;
use crate::input::report::{BadRow, Note};
use crate::input::text::number::Comma;
use crate::limits;
use crate::route::Solver;

pub(super) struct Options<'a> {
    pub solver: Solver<'a>,
    pub question: Question,
    pub input_format: InputFormat,
    pub output_format: OutputFormat,
    /// The start and the target, if the caller has chosen their columns. With four, these are
    /// the x of each and then the y of each.
    pub columns: Vec<Column>,
    pub comma: Option<Comma>,
    pub threads: usize,
    pub keep_going: bool,
    pub append: bool,
    pub on_bad_row: Box<dyn Fn(&BadRow) + Send + Sync + 'a>,
    pub on_note: Box<dyn Fn(&Note) + Send + Sync + 'a>,
}

impl<'a> Options<'a> {
    pub fn new(solver: Solver<'a>) -> Self {
        Self {
            solver,
            question: Question::default(),
            input_format: InputFormat::default(),
            output_format: OutputFormat::default(),
            columns: Vec::new(),
            comma: None,
            threads: 0,
            keep_going: false,
            append: false,
            on_bad_row: Box::new(|_| {}),
            on_note: Box::new(|_| {}),
        }
    }

    pub fn input_settings(&self) -> Settings<'_> {
        Settings {
            naming: self.solver.graph.naming,
            range: self.solver.rules().range(),
            columns: &self.columns,
            comma: self.comma,
            appended_columns: self.append.then(|| self.answer_columns().len()),
        }
    }

    /// The names of an answer's cells. Only listed moves get a column, since a written move can be
    /// told from the positions.
    pub fn answer_columns(&self) -> &'static [&'static str] {
        match self.question {
            Question::Distance => &["distance"],
            Question::Count => &["distance", "count"],
            Question::Path if self.solver.rules().listed.is_some() => {
                &["distance", "path", "moves"]
            }
            Question::Path => &["distance", "path"],
        }
    }

    /// The keys that an answer adds to a JSON object.
    pub fn answer_keys(&self) -> &'static [&'static str] {
        match self.question {
            Question::Path => &["distance", "path", "moves"],
            Question::Distance | Question::Count => self.answer_columns(),
        }
    }

    /// Whether a remark ends the stream.
    pub fn stops_at(&self, remark: &Remark) -> bool {
        // A line that is too long cannot be written back, so appending cannot go past it.
        let cannot_be_echoed = self.append && remark.line.len() > limits::LINE_BYTES;
        remark.refused_row().is_some() && (!self.keep_going || cannot_be_echoed)
    }

    /// Why the settings do not go together, if they do not.
    pub fn conflict(&self) -> Option<&'static str> {
        let format = self.output_format;
        let naming = self.solver.graph.naming;
        let needs_columns = !self.columns.is_empty() || self.append;
        if format == OutputFormat::U32Le && self.question != Question::Distance {
            Some("u32le output holds distances alone; choose text, csv or json")
        } else if format == OutputFormat::Steps && self.question != Question::Path {
            Some("only a path has steps; choose text, csv or json")
        } else if needs_columns && self.input_format != InputFormat::Text {
            Some("only text input has columns")
        } else if naming.labels().is_some() && self.input_format != InputFormat::Text {
            Some("the table has labels, and u32le input holds positions; give the pairs as text")
        } else if naming.ids().is_some() && self.input_format != InputFormat::Text {
            Some("the table has ids, and u32le input holds positions; give the pairs as text")
        } else if self.columns.len() > 2 && naming.grid().is_none() {
            Some("four columns are two cells, and the table records no map")
        } else if self.append && !matches!(format, OutputFormat::Text | OutputFormat::Csv) {
            Some("appending keeps the format of the input; leave out the output format")
        } else if self.columns.contains(&Column::Position(0)) {
            Some("columns are counted from 1")
        } else {
            None
        }
    }
}
