//! Each thread takes a chunk, parses it and answers it. Three steps go in input order: reading,
//! the tally of what came before, and writing.

use std::io::{self, Write};
use std::mem;
use std::sync::Mutex;

use super::answers::{Answers, Drain};
use super::buffer::Buffer;
use super::encoding::{self, Input};
use super::rows::{BAD, Pairs, Rows, Tally};
use super::source::{Framing, Source};
use super::text::{Dialect, Prelude};
use super::{BadRow, InputFormat, Question, Stream, StreamError};
use crate::parallel::{self, Turn, Turnstile};

/// A chunk with its pairs and its answers fits a second-level cache.
const LARGEST_CHUNK: usize = 256 << 10;
/// Shared out among the threads, so that memory does not grow with their number.
const ALL_CHUNKS: usize = 4 << 20;
/// A route can be long, so chunks for routes start small and follow the work that they bring.
const SMALLEST_CHUNK: usize = 64;
const STEPS_PER_CHUNK: u64 = 1 << 17;

struct Pipeline<'a> {
    stream: &'a Stream<'a>,
    dialect: Option<Dialect>,
    largest_chunk: usize,
    /// With the ticket of the next chunk.
    source: Mutex<(Source<'a>, u64)>,
    tally: Turnstile<Tally>,
    outlet: Turnstile<Outlet<'a>>,
}

struct Outlet<'a> {
    output: &'a mut (dyn Write + Send),
    bad_rows: u64,
    failure: Option<StreamError>,
}

pub(super) fn run<'a>(
    stream: &'a Stream<'a>,
    threads: usize,
    input: Input<'a>,
    output: &'a mut (dyn Write + Send),
) -> Result<u64, StreamError> {
    let rules = stream.table.rules();
    let (source, dialect, tally) = match stream.input_format {
        InputFormat::U32Le => (Source::new(input, Framing::Records), None, Tally::new(0, None)),
        InputFormat::Text => {
            let mut source = Source::new(encoding::decode(input)?, Framing::Lines(None));
            let Prelude { dialect, lines, count } =
                Prelude::read(&mut source, stream.columns.as_ref(), rules)?;
            source.framing = Framing::Lines(dialect.quoting());
            (source, Some(dialect), Tally::new(lines, count))
        }
    };
    let mut outlet = Outlet { output, bad_rows: 0, failure: None };
    let mut answers = Answers::new(stream);
    answers.header();
    answers.drain(&mut |bytes| outlet.write(bytes))?;

    let pipeline = Pipeline {
        stream,
        dialect,
        largest_chunk: LARGEST_CHUNK.min(ALL_CHUNKS / threads),
        source: Mutex::new((source, 0)),
        tally: Turnstile::new(tally),
        outlet: Turnstile::new(outlet),
    };
    parallel::on_threads(threads, || pipeline.work());

    let mut outlet = pipeline.outlet.into_inner();
    outlet.failure.take().map_or(Ok(()), Err)?;
    if let Some((bad_row, is_row)) = pipeline.tally.into_inner().finish(rules) {
        if is_row && stream.keep_going {
            answers.placeholder();
            answers.drain(&mut |bytes| outlet.write(bytes))?;
        }
        outlet.report(stream, bad_row)?;
    }
    Ok(outlet.bad_rows)
}

impl<'a> Pipeline<'a> {
    fn work(&self) {
        let _closers = (self.tally.close_on_panic(), self.outlet.close_on_panic());
        let rules = self.stream.table.rules();
        let (mut chunk, mut pairs) = (Buffer::default(), Pairs::default());
        let mut answers = Answers::new(self.stream);
        let follows_routes = self.stream.question != Question::Distance;
        let mut size = if follows_routes { SMALLEST_CHUNK } else { self.largest_chunk };
        loop {
            let mut source = parallel::lock(&self.source);
            if self.outlet.is_closed() {
                return;
            }
            let read = source.0.next(&mut chunk, size);
            if read.is_ok() && chunk.bytes().is_empty() {
                return;
            }
            let ticket = source.1;
            source.1 += 1;
            // While input trickles in, no thread waits for more until this chunk is done, so that
            // an error in it ends the stream at once.
            let _held = (source.0.may_block || read.is_err()).then_some(source);

            let bytes = if read.is_ok() { chunk.bytes() } else { &[] };
            let mut rows = Rows::parse(self.dialect, bytes, rules, pairs);
            let Some(mut tally) = self.tally.wait(ticket) else { return };
            tally.add(&mut rows, rules);
            drop(tally);

            let mut turn = None;
            let result = self.answer(&rows, &mut answers, ticket, &mut turn);
            let Some(mut turn) = turn else { return };
            let result = result.and_then(|()| self.report(&rows, &mut turn));
            if let Err(error) = result.and(read.map_err(StreamError::Read)) {
                turn.failure = Some(error);
                return turn.close();
            }
            pairs = rows.pairs;
            if follows_routes {
                let is_heavy = mem::take(&mut answers.steps) > STEPS_PER_CHUNK;
                size = if is_heavy { size / 2 } else { size * 2 }
                    .clamp(SMALLEST_CHUNK, self.largest_chunk);
            }
        }
    }

    /// Waits for its turn only when it first has to write. `turn` stays `None` if an earlier
    /// chunk has ended the stream.
    fn answer<'t>(
        &'t self,
        rows: &Rows<'_>,
        answers: &mut Answers<'_>,
        ticket: u64,
        turn: &mut Option<Turn<'t, Outlet<'a>>>,
    ) -> Result<(), StreamError> {
        let mut write = |bytes: &[u8]| {
            if turn.is_none() {
                *turn = self.outlet.wait(ticket);
            }
            let ended = || Err(StreamError::Write(io::ErrorKind::BrokenPipe.into()));
            turn.as_mut().map_or_else(ended, |outlet| outlet.write(bytes))
        };
        let result = self.answer_rows(rows, answers, &mut write);
        result.and(answers.drain(&mut write))
    }

    fn answer_rows(
        &self,
        rows: &Rows<'_>,
        answers: &mut Answers<'_>,
        drain: Drain<'_>,
    ) -> Result<(), StreamError> {
        let stop = rows.faults.first().filter(|_| !self.stream.keep_going);
        let end = stop.map_or(rows.pairs.len, |fault| fault.row);
        let (starts, targets) = (&rows.pairs.starts()[..end], rows.pairs.targets());
        let mut from = 0;
        if rows.has_bad_pairs {
            for bad in (0..end).filter(|&row| starts[row] == BAD) {
                answers.pairs(&starts[from..bad], &targets[from..bad], drain)?;
                answers.placeholder();
                from = bad + 1;
            }
        }
        answers.pairs(&starts[from..], &targets[from..end], drain)
    }

    fn report(&self, rows: &Rows<'_>, outlet: &mut Outlet<'_>) -> Result<(), StreamError> {
        let mut bad_rows =
            rows.faults.iter().map(|fault| rows.describe(fault, self.stream.table.rules()));
        bad_rows.try_for_each(|bad_row| outlet.report(self.stream, bad_row))
    }
}

impl Outlet<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<(), StreamError> {
        if bytes.is_empty() {
            return Ok(());
        }
        self.output.write_all(bytes).and_then(|()| self.output.flush()).map_err(StreamError::Write)
    }

    fn report(&mut self, stream: &Stream<'_>, bad_row: BadRow) -> Result<(), StreamError> {
        (stream.on_bad_row)(&bad_row);
        self.bad_rows += 1;
        if stream.keep_going { Ok(()) } else { Err(StreamError::BadRow(bad_row)) }
    }
}
