//! Runs a stream on several threads.
//!
//! Each thread takes a chunk from the *inlet*, reads its rows and answers them. A chunk's *ticket*
//! is its number in the input. Tickets keep two steps in order: the `carry` from the chunks before,
//! and the `outlet`, where answers are written.

use std::io::{self, Write};
use std::mem;
use std::ops::ControlFlow;
use std::sync::Mutex;

use super::formats::{InputFormat, Question};
use super::options::Options;
use super::outlet::Outlet;
use super::write::{Answers, refuse_repeated_name};
use crate::input::error::StreamError;
use crate::input::pairs::carry::{Carry, Passed, Unfinished};
use crate::input::pairs::dialect::Dialect;
use crate::input::pairs::pattern::Pattern;
use crate::input::pairs::preamble::{PairFile, Preamble};
use crate::input::pairs::read::read_lines;
use crate::input::pairs::records::{RECORD_BYTES, read_records};
use crate::input::pairs::rows::Rows;
use crate::input::text::buffer::Buffer;
use crate::input::text::chunks::{Chunks, Framing, Input};
use crate::input::text::lines::LineCount;
use crate::parallel::{self, Turnstile};

/// A chunk of this size, with its pairs and its answers, fits a second-level cache.
const LARGEST_CHUNK: usize = 64 << 10;
/// The threads share this out, so that memory does not grow with their number.
const ALL_CHUNKS: usize = 2 << 20;
/// A route can be long, so chunks for routes start small and follow the work that they bring.
const SMALLEST_CHUNK: usize = 64;
const STEPS_PER_CHUNK: u64 = 1 << 17;

struct Pipeline<'a> {
    options: &'a Options<'a>,
    /// This is `None` for binary records.
    dialect: Option<&'a Dialect>,
    pattern: Option<Pattern>,
    largest_chunk: usize,
    inlet: Mutex<Inlet<'a>>,
    carry: Turnstile<Carry<'a>>,
    outlet: Turnstile<Outlet<'a>>,
}

struct Inlet<'a> {
    chunks: Chunks<'a>,
    next_ticket: u64,
}

/// What a thread keeps from one chunk to the next, so as to allocate it once.
struct Scratch<'a> {
    rows: Rows,
    answers: Answers<'a>,
}

/// Returns the number of bad rows that the stream went past.
pub(super) fn run(
    options: &Options<'_>,
    input: Input<'_>,
    output: &mut (dyn Write + Send),
) -> Result<u64, StreamError> {
    let threads = parallel::thread_count(options.threads)
        .ok_or(StreamError::TooManyThreads { threads: options.threads })?;
    let outlet = Outlet::new(options, output);
    match options.input_format {
        InputFormat::U32Le => {
            let chunks = Chunks::new(input, Framing::Records { bytes: RECORD_BYTES });
            answer_all(options, threads, chunks, &Preamble::default(), None, None, outlet)
        }
        InputFormat::Text => {
            let PairFile { preamble, mut dialect, pattern, chunks } =
                PairFile::open(input, &options.input_settings())?;
            if options.append {
                dialect.reserved_keys = options.answer_keys();
                refuse_repeated_name(options, &preamble, &dialect)?;
            }
            answer_all(options, threads, chunks, &preamble, Some(&dialect), pattern, outlet)
        }
    }
}

fn answer_all<'a>(
    options: &'a Options<'a>,
    threads: usize,
    chunks: Chunks<'a>,
    preamble: &'a Preamble,
    dialect: Option<&'a Dialect>,
    pattern: Option<Pattern>,
    mut outlet: Outlet<'a>,
) -> Result<u64, StreamError> {
    preamble.notes.iter().for_each(&options.on_note);
    let mut answers = Answers::new(options, dialect);
    answers.header(preamble, dialect);
    answers.drain(&mut |bytes| outlet.write(bytes))?;

    let carry = dialect.map_or_else(Carry::default, |dialect| Carry::after(preamble, dialect));
    let pipeline = Pipeline {
        options,
        dialect,
        pattern,
        largest_chunk: LARGEST_CHUNK.min(ALL_CHUNKS / threads),
        inlet: Mutex::new(Inlet { chunks, next_ticket: 0 }),
        carry: Turnstile::new(carry),
        outlet: Turnstile::new(outlet),
    };
    parallel::on_threads(threads, || pipeline.work());

    let mut outlet = pipeline.outlet.into_inner();
    if let Some(failure) = outlet.failure {
        return Err(failure);
    }
    let carry = pipeline.carry.into_inner();
    carry.totals.iter().for_each(&options.on_note);
    match carry.finish() {
        None => {}
        Some(Unfinished::WrongCount(bad_row)) => outlet.refuse(bad_row, !options.keep_going)?,
        Some(Unfinished::MissingTarget(bad_row)) => {
            if options.keep_going && !options.append {
                answers.placeholder();
                answers.drain(&mut |bytes| outlet.write(bytes))?;
            }
            outlet.refuse(bad_row, !options.keep_going)?;
        }
    }
    Ok(outlet.bad_rows)
}

impl<'a> Pipeline<'a> {
    /// Answers chunks until the input ends or the stream fails.
    fn work(&self) {
        let _carry_closer = self.carry.close_on_panic();
        let _outlet_closer = self.outlet.close_on_panic();
        let mut buffer = Buffer::default();
        let mut scratch =
            Scratch { rows: Rows::default(), answers: Answers::new(self.options, self.dialect) };
        let has_table = self.options.solver.table().is_some();
        let follows_routes = self.options.question != Question::Distance;
        let mut size =
            if has_table && !follows_routes { self.largest_chunk } else { SMALLEST_CHUNK };
        loop {
            let mut inlet = parallel::lock(&self.inlet);
            if self.outlet.is_closed() {
                return;
            }
            let read = inlet.chunks.next(&mut buffer, size);
            if read.is_ok() && buffer.len() == 0 {
                return;
            }
            let ticket = inlet.next_ticket;
            inlet.next_ticket += 1;
            // While input trickles in, no thread waits for more until this chunk is done, so that
            // an error in it ends the stream at once.
            let _held = (inlet.chunks.may_block || read.is_err()).then_some(inlet);

            // A failed read takes its turn as an empty chunk, so that earlier answers get out
            // first.
            let chunk = if read.is_ok() { buffer.bytes() } else { &[] };
            let Some(passed) = self.read_rows(ticket, chunk, &mut scratch.rows) else { return };
            if self.answer(ticket, chunk, passed, read, &mut scratch).is_break() {
                return;
            }
            if has_table && follows_routes {
                let was_heavy = mem::take(&mut scratch.answers.steps) > STEPS_PER_CHUNK;
                size = if was_heavy { size / 2 } else { size * 2 };
                size = size.clamp(SMALLEST_CHUNK, self.largest_chunk);
            }
        }
    }

    /// Returns where the chunk begins in the input, or `None` if another thread has panicked.
    fn read_rows(&self, ticket: u64, chunk: &[u8], rows: &mut Rows) -> Option<Passed> {
        rows.clear();
        match self.dialect {
            Some(dialect) => read_lines(
                chunk,
                dialect,
                self.pattern.as_ref(),
                self.options.input_settings(),
                rows,
            ),
            None => read_records(chunk, rows),
        }
        rows.refuse_outside_range(&self.options.solver);
        let lines = LineCount::of(chunk);
        let wall =
            self.options.solver.graph.naming.grid().and_then(|grid| rows.remark_on_wall(grid));

        let mut carry = self.carry.wait(ticket)?;
        let passed = carry.passed;
        carry.add(rows, chunk, lines);
        if wall.is_some() && !mem::replace(&mut carry.has_noted_wall, true) {
            rows.remarks.extend(wall);
        }
        drop(carry);

        rows.refuse_outside_part(&self.options.solver);
        rows.remarks.sort_by_key(|remark| remark.line.start);
        Some(passed)
    }

    /// Writes the answers of a chunk and reports its remarks. `read` is how reading it went.
    fn answer(
        &self,
        ticket: u64,
        chunk: &[u8],
        passed: Passed,
        read: io::Result<()>,
        Scratch { rows, answers }: &mut Scratch<'a>,
    ) -> ControlFlow<()> {
        // This thread waits for its turn only when it first has to write.
        let mut turn = None;
        let mut write = |bytes: &[u8]| {
            if turn.is_none() {
                turn = self.outlet.wait(ticket);
            }
            let ended = || Err(StreamError::Write(io::ErrorKind::BrokenPipe.into()));
            turn.as_mut().map_or_else(ended, |outlet| outlet.write(bytes))
        };
        let answered = answers.rows(self.options, rows, chunk, &mut write);
        // The answers before a failure are written too.
        let answered = answers.drain(&mut write).and(answered);
        let Some(mut outlet) = turn else { return ControlFlow::Break(()) };
        let reported = answered.and_then(|count| {
            outlet.has_answers |= count > 0;
            outlet.report(&rows.remarks, chunk, passed)
        });
        if let Err(error) = reported.and(read.map_err(StreamError::Read)) {
            outlet.failure = Some(error);
            outlet.close();
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
