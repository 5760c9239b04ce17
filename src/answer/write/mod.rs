//! Writes answers in each output format.
//!
//! An answer has *cells*: the distance, and then any route or count. They are formatted into a
//! buffer, which is *drained* to the output after each chunk, or sooner if it grows large.

mod append;
mod chunk;
mod decimal;
mod escape;
mod matrix;
mod nodes;
mod routes;

use super::formats::{OutputFormat, Question};
use super::options::Options;
use crate::bytes::UNREACHABLE;
use crate::graph::naming::Naming;
use crate::input::error::StreamError;
use crate::input::pairs::dialect::{Dialect, Form};
use crate::input::pairs::preamble::Preamble;
use crate::input::pairs::settings::Asked;
use crate::input::text::buffer::Buffer;
use crate::input::text::number::Comma;
use crate::kernel::Kernel;
use crate::pair::Pair;
use crate::route::Solver;
use crate::units::Decimal;
pub(super) use append::refuse_repeated_name;

/// Past this, the buffer is drained before more is added, even within one route.
const FULL: usize = 1 << 20;
/// Distances are looked up and formatted in pieces that stay in the first-level cache.
const BLOCK: usize = 1024;
const BINARY_PLACEHOLDER: u32 = u32::MAX - 1;

pub(super) type Drain<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), StreamError>;

pub(super) struct Answers<'a> {
    solver: Solver<'a>,
    /// That of the pairs which are being answered.
    naming: Naming<'a>,
    decimals: u32,
    decimal_mark: u8,
    question: Question,
    /// When appending, this is the format that matches the input.
    format: OutputFormat,
    /// The names of the cells.
    columns: &'static [&'static str],
    appends: bool,
    /// What parts the cells of an answer.
    separator: u8,
    buffer: Buffer,
    /// How many times the buffer has been drained.
    drains: u64,
    /// About how many steps of routes were followed.
    pub steps: u64,
}

impl<'a> Answers<'a> {
    /// `dialect` is `None` unless the input is text.
    pub fn new(options: &Options<'a>, dialect: Option<&Dialect>) -> Self {
        let echoed = dialect.filter(|_| options.append);
        let format = match echoed {
            Some(dialect) if dialect.form == Form::Objects => OutputFormat::Json,
            _ if options.append => OutputFormat::Csv,
            _ => options.output_format,
        };
        let separator = match (echoed, options.output_format) {
            (Some(dialect), _) => dialect.delimiter.byte(),
            // A pair that was given as two arguments is written back as it was typed.
            (None, OutputFormat::Text) if options.append => b' ',
            (None, OutputFormat::Text) => b'\n',
            (None, _) => b',',
        };
        let has_decimal_comma =
            echoed.is_some() && options.comma == Some(Comma::Decimal) && separator != b',';
        Self {
            solver: options.solver,
            naming: options.solver.graph.naming,
            decimals: options.solver.table().map_or(0, |table| table.decimals()),
            decimal_mark: if has_decimal_comma { b',' } else { b'.' },
            question: options.question,
            format,
            columns: options.answer_columns(),
            appends: echoed.is_some(),
            separator,
            buffer: Buffer::default(),
            drains: 0,
            steps: 0,
        }
    }

    pub fn one_pair(
        options: &Options<'a>,
        Asked { positions: pair, is_in_cells }: Asked<Pair>,
        drain: Drain<'_>,
    ) -> Result<(), StreamError> {
        let mut answers = Self::new(options, None);
        answers.name_nodes(is_in_cells);
        answers.header(&Preamble::default(), None);
        answers.write_answers(&[pair.start], &[pair.target], drain)?;
        if answers.format == OutputFormat::Steps {
            // One route needs no empty line to end it.
            answers.buffer.remove_back(1);
        }
        answers.drain(drain)
    }

    /// Writes what comes before the first answer.
    pub fn header(&mut self, preamble: &Preamble, dialect: Option<&Dialect>) {
        let separator = char::from(self.separator);
        let names: String = self.columns.iter().map(|name| format!("{separator}{name}")).collect();
        if let Some(dialect) = dialect.filter(|_| self.appends) {
            self.append_names(preamble, dialect, &names);
        } else if self.format == OutputFormat::Csv && separator == ',' {
            self.text(&format!("n,k{names}\n"));
        }
    }

    /// Writes what stands for the answer of a bad row, unless answers are appended.
    pub fn placeholder(&mut self) {
        match self.format {
            OutputFormat::Text if self.question == Question::Distance => self.text("error\n"),
            OutputFormat::Text => self.text("error\nerror\n"),
            OutputFormat::Steps => self.text("error\n\n"),
            OutputFormat::Json => self.text("{\"error\":\"bad row\"}\n"),
            OutputFormat::U32Le => self.buffer.append(&BINARY_PLACEHOLDER.to_le_bytes()),
            OutputFormat::Csv => self.text(&format!(",{}\n", self.error_cells())),
        }
    }

    fn error_cells(&self) -> String {
        format!("{}error", char::from(self.separator)).repeat(self.columns.len())
    }

    fn distances<'d>(
        &self,
        starts: &[u32],
        targets: &[u32],
        room: &'d mut [u32; BLOCK],
    ) -> Result<&'d [u32], StreamError> {
        let distances = &mut room[..starts.len()];
        self.solver.distances_into(starts, targets, distances).map_err(StreamError::Table)?;
        Ok(distances)
    }

    fn write_answers(
        &mut self,
        starts: &[u32],
        targets: &[u32],
        drain: Drain<'_>,
    ) -> Result<(), StreamError> {
        let room = &mut [0; BLOCK];
        let distances = self.distances(starts, targets, room)?;
        self.write_found(starts, targets, distances, drain)
    }

    /// Writes the answers for pairs whose distances are known.
    #[inline(always)]
    fn write_found(
        &mut self,
        starts: &[u32],
        targets: &[u32],
        distances: &[u32],
        drain: Drain<'_>,
    ) -> Result<(), StreamError> {
        match (self.question, self.format) {
            (Question::Distance, OutputFormat::Text) => self.distances_in_text(distances, b'\n'),
            (_, OutputFormat::U32Le) => {
                distances.iter().for_each(|distance| self.buffer.append(&distance.to_le_bytes()))
            }
            _ => {
                for ((&start, &target), &distance) in starts.iter().zip(targets).zip(distances) {
                    if matches!(self.format, OutputFormat::Csv | OutputFormat::Json) {
                        self.json_only("{\"n\":");
                        self.end(start);
                        self.json_only("\"k\":");
                        self.end(target);
                    }
                    self.cells(Pair { start, target }, distance, drain)?;
                    self.json_only("}");
                    self.text("\n");
                }
            }
        }
        Ok(())
    }

    /// Writes each distance, or `-1`, with one byte after it.
    #[inline(always)]
    fn distances_in_text(&mut self, distances: &[u32], after: u8) {
        if self.decimals == 0 {
            let out = self.buffer.room(distances.len() * decimal::ROOM);
            let length = Kernel::best().run(decimal::Distances { distances, after, out });
            return self.buffer.advance(length);
        }
        for &distance in distances {
            if distance == UNREACHABLE {
                self.buffer.append(&[b'-', b'1', after]);
            } else {
                self.distance(distance, after);
            }
        }
    }

    /// Writes the distance and whatever else was asked, with nothing after it.
    #[inline(always)]
    fn cells(&mut self, pair: Pair, distance: u32, drain: Drain<'_>) -> Result<(), StreamError> {
        self.json_only("\"distance\":");
        match self.format {
            OutputFormat::Steps => {}
            _ if distance != UNREACHABLE => self.distance(distance, self.separator),
            OutputFormat::Json => self.text("null,"),
            OutputFormat::Text => self.text("-1\n"),
            _ => self.buffer.append(&[self.separator]),
        }
        if self.question == Question::Distance {
            self.buffer.remove_back(1);
            return Ok(());
        }
        self.steps += u64::from(distance.wrapping_add(1).min(self.solver.rules().max()));
        if self.question == Question::Count {
            self.count(pair)?;
        } else {
            self.route(pair, drain)?;
        }
        self.drain_if_full(drain)
    }

    pub fn drain(&mut self, drain: Drain<'_>) -> Result<(), StreamError> {
        let drained = drain(self.buffer.bytes());
        self.buffer.clear();
        self.drains += 1;
        drained
    }

    #[inline]
    fn drain_if_full(&mut self, drain: Drain<'_>) -> Result<(), StreamError> {
        if self.buffer.len() > FULL { self.drain(drain) } else { Ok(()) }
    }

    /// Writes keys and punctuation that only JSON has.
    #[inline(always)]
    fn json_only(&mut self, text: &str) {
        if self.format == OutputFormat::Json {
            self.text(text);
        }
    }

    #[inline(always)]
    fn number(&mut self, value: u32, after: u8) {
        if let Some(out) = self.buffer.room(decimal::ROOM).first_chunk_mut() {
            let length = decimal::write(out, value, after);
            self.buffer.advance(length);
        }
    }

    /// The same with the table's decimals.
    #[inline(always)]
    fn distance(&mut self, value: u32, after: u8) {
        if self.decimals == 0 {
            return self.number(value, after);
        }
        let Some(one) = 10_u32.checked_pow(self.decimals) else {
            let text = Decimal::new(value.into(), self.decimals).to_string();
            self.text(&text.replace('.', &char::from(self.decimal_mark).to_string()));
            return self.buffer.append(&[after]);
        };
        self.number(value / one, after);
        self.buffer.remove_back(1);
        // Adding one keeps the zeros that the decimals begin with. The mark then takes its place.
        if let Some(out) = self.buffer.room(decimal::ROOM).first_chunk_mut() {
            let length = decimal::write(out, one + value % one, after);
            out[0] = self.decimal_mark;
            self.buffer.advance(length);
        }
    }

    #[inline(always)]
    fn text(&mut self, text: &str) {
        self.buffer.append(text.as_bytes());
    }
}
