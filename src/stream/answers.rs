//! Writes answers in each output format. None of them holds any of the user's text.

use super::buffer::Buffer;
use super::{OutputFormat, Question, Stream, StreamError, digits};
use crate::lookup::UNREACHABLE;
use crate::route::Path;
use crate::table::Table;

/// Past this, the buffer is drained before more is added, even within one route.
const FULL: usize = 1 << 20;
/// Distances are looked up and formatted in pieces that stay in the first-level cache.
const BLOCK: usize = 1024;
const BINARY_PLACEHOLDER: u32 = u32::MAX - 1;

pub(super) type Drain<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), StreamError>;

pub(super) struct Answers<'a> {
    table: &'a Table<'a>,
    question: Question,
    format: OutputFormat,
    buffer: Buffer,
    /// About how many steps of routes were followed.
    pub steps: u64,
}

impl<'a> Answers<'a> {
    pub fn new(stream: &Stream<'a>) -> Self {
        let (table, question, format) = (stream.table, stream.question, stream.output_format);
        Self { table, question, format, buffer: Buffer::default(), steps: 0 }
    }

    pub fn header(&mut self) {
        if self.format == OutputFormat::Csv {
            self.text(match self.question {
                Question::Distance => "n,k,distance\n",
                Question::Path => "n,k,distance,path\n",
                Question::Count => "n,k,distance,count\n",
            });
        }
    }

    pub fn placeholder(&mut self) {
        match (self.format, self.question) {
            (OutputFormat::Text, Question::Distance) => self.text("error\n"),
            (OutputFormat::Text, _) => self.text("error\nerror\n"),
            (OutputFormat::Csv, Question::Distance) => self.text(",,error\n"),
            (OutputFormat::Csv, _) => self.text(",,error,error\n"),
            (OutputFormat::Json, _) => self.text("{\"error\":\"bad row\"}\n"),
            (OutputFormat::U32Le, _) => self.buffer.append(&BINARY_PLACEHOLDER.to_le_bytes()),
        }
    }

    pub fn pairs(
        &mut self,
        starts: &[u32],
        targets: &[u32],
        drain: Drain<'_>,
    ) -> Result<(), StreamError> {
        let mut distances = [0; BLOCK];
        for (starts, targets) in starts.chunks(BLOCK).zip(targets.chunks(BLOCK)) {
            let distances = &mut distances[..starts.len()];
            self.table.distances_into(starts, targets, distances).map_err(StreamError::Table)?;
            match (self.question, self.format) {
                (Question::Distance, OutputFormat::Text) => self.distance_lines(distances),
                (_, OutputFormat::U32Le) => self.raw_distances(distances),
                _ => {
                    for ((&start, &target), &distance) in
                        starts.iter().zip(targets).zip(&*distances)
                    {
                        self.row(start, target, distance, drain)?;
                        self.drain_if_full(drain)?;
                    }
                }
            }
        }
        Ok(())
    }

    pub fn drain(&mut self, drain: Drain<'_>) -> Result<(), StreamError> {
        let drained = drain(self.buffer.bytes());
        self.buffer.len = 0;
        drained
    }

    #[inline]
    fn drain_if_full(&mut self, drain: Drain<'_>) -> Result<(), StreamError> {
        if self.buffer.len > FULL { self.drain(drain) } else { Ok(()) }
    }

    fn distance_lines(&mut self, distances: &[u32]) {
        let kernel = self.table.kernel();
        let out = self.buffer.room(distances.len() * digits::ROOM);
        self.buffer.len += kernel.run(digits::DistanceLines { distances, out });
    }

    fn raw_distances(&mut self, distances: &[u32]) {
        let room = self.buffer.room(size_of_val(distances)).as_chunks_mut().0;
        room.iter_mut().zip(distances).for_each(|(out, distance)| *out = distance.to_le_bytes());
        self.buffer.len += size_of_val(distances);
    }

    fn row(
        &mut self,
        start: u32,
        target: u32,
        distance: u32,
        drain: Drain<'_>,
    ) -> Result<(), StreamError> {
        let (unreachable, separator) = match self.format {
            OutputFormat::Json => ("null,", b','),
            OutputFormat::Csv => (",", b','),
            _ => ("-1\n", b'\n'),
        };
        if self.format != OutputFormat::Text {
            self.key("{\"n\":");
            self.number(start, b',');
            self.key("\"k\":");
            self.number(target, b',');
            self.key("\"distance\":");
        }
        if distance == UNREACHABLE {
            self.text(unreachable);
        } else {
            self.number(distance, separator);
            self.steps += u64::from(distance.min(self.table.rules().max()));
        }
        match self.question {
            Question::Distance => self.buffer.len -= 1,
            Question::Count => self.count(start, target)?,
            Question::Path => match self.table.path(start, target).map_err(StreamError::Table)? {
                Some(path) => self.path(start, path, drain)?,
                None => self.key("\"path\":null,\"moves\":null"),
            },
        }
        self.key("}");
        self.text("\n");
        Ok(())
    }

    fn count(&mut self, start: u32, target: u32) -> Result<(), StreamError> {
        let count = self.table.count(start, target).map_err(StreamError::Table)?;
        let quote = if count.is_infinite() { "\"" } else { "" };
        self.key("\"count\":");
        self.key(quote);
        self.text(&count.to_string());
        self.key(quote);
        Ok(())
    }

    /// JSON follows the route a second time for its moves, rather than keep it in memory.
    fn path(&mut self, start: u32, path: Path<'_>, drain: Drain<'_>) -> Result<(), StreamError> {
        let again = (self.format == OutputFormat::Json).then(|| path.clone());
        let separator = if again.is_some() { b',' } else { b' ' };
        self.key("\"path\":[");
        self.number(start, separator);
        for step in path {
            self.drain_if_full(drain)?;
            self.number(step.map_err(StreamError::Table)?.position, separator);
        }
        self.buffer.len -= 1;

        self.key("],\"moves\":[");
        let (mut last_move, mut name) = (None, String::new());
        for step in again.into_iter().flatten() {
            let by = step.map_err(StreamError::Table)?.by;
            self.key(if last_move.is_some() { "," } else { "" });
            if last_move.replace(by) != Some(by) {
                name = format!("\"{by}\"");
            }
            self.text(&name);
            self.drain_if_full(drain)?;
        }
        self.key("]");
        Ok(())
    }

    /// Punctuation that only JSON has.
    #[inline(always)]
    fn key(&mut self, text: &str) {
        if self.format == OutputFormat::Json {
            self.text(text);
        }
    }

    #[inline(always)]
    fn number(&mut self, value: u32, after: u8) {
        if let Some(out) = self.buffer.room(digits::ROOM).first_chunk_mut() {
            self.buffer.len += digits::write(out, value, after);
        }
    }

    #[inline(always)]
    fn text(&mut self, text: &str) {
        self.buffer.append(text.as_bytes());
    }
}
