//! What a stream was told.

use super::formats::{Comma, InputFormat, OutputFormat, Question};
use super::messages::{BadRow, Note};
use super::text::names::Column;
use crate::route::Solver;

pub(super) struct Options<'a> {
    pub solver: Solver<'a>,
    pub question: Question,
    pub input_format: InputFormat,
    pub output_format: OutputFormat,
    pub columns: Option<[Column; 2]>,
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
            columns: None,
            comma: None,
            threads: 0,
            keep_going: false,
            append: false,
            on_bad_row: Box::new(|_| {}),
            on_note: Box::new(|_| {}),
        }
    }

    /// The names of an answer's cells. Only listed moves need a column, as others are arithmetic.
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

    pub fn conflict(&self) -> Option<&'static str> {
        let (format, columns) = (self.output_format, self.columns.as_ref());
        Some(if format == OutputFormat::U32Le && self.question != Question::Distance {
            "u32le output holds distances alone; choose text, csv or json"
        } else if format == OutputFormat::Steps && self.question != Question::Path {
            "only a path has steps; choose text, csv or json"
        } else if (columns.is_some() || self.append) && self.input_format != InputFormat::Text {
            "only text input has columns"
        } else if self.append && !matches!(format, OutputFormat::Text | OutputFormat::Csv) {
            "appending keeps the format of the input; leave out the output format"
        } else if columns.is_some_and(|columns| columns.contains(&Column::Position(0))) {
            "columns are counted from 1"
        } else {
            return None;
        })
    }
}
