//! The commands `query`, `path` and `count`.
//!
//! Each answers the pair that is given as arguments, or else a stream of pairs. The library's
//! `Stream` does the work, and this connects it to files, messages and the exit status.

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Read, Write};
use std::process;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use hideseek::stream::{Comma, InputFormat, OutputFormat, Question, Stream, StreamError};
use hideseek::{Pair, QueryError, Solver, Table};
use same_file::Handle;

use crate::advice::{advised, advised_error};
use crate::args::{AnswerFormat, Ask, CommaMeaning, PairFormat};
use crate::failure::{Failure, note};
use crate::input::{Input, file_or_stdin};
use crate::output::{Contents, Output};
use crate::progress::{Progress, with_spinner};
use crate::puzzle::Workload;
use crate::resources::lock;
use crate::values::PairColumns;

pub fn run(question: Question, args: &Ask) -> Result<(), Failure> {
    // Wrong usage is refused before any file is opened or any table is made. Only the table itself
    // can tell whether it has cells.
    let stream = configure(Stream::new(hideseek::classic()), question, args);
    let has_cells =
        matches!(args.columns, Some(PairColumns::Cells(_))) && args.subject.table.is_some();
    let stream = if has_cells { stream.columns("1", "2") } else { stream };
    stream.check().map_err(Failure::usage)?;
    match (&args.n, &args.k) {
        (Some(start), Some(target)) => answer_pair(question, args, Pair { start, target }),
        _ => answer_stream(question, args),
    }
}

fn answer_pair(question: Question, args: &Ask, pair: Pair<&str>) -> Result<(), Failure> {
    let output =
        Output::open(args.output.as_deref(), Contents::Other, &[args.subject.as_source()])?;
    let puzzle = args.subject.open(Workload::OnePair, args.threads.count())?;
    // A note waits until any spinner is off the screen.
    let notes = Mutex::new(Vec::new());
    let stream = configure(Stream::with_solver(puzzle.solver()), question, args)
        .on_note(|remark| lock(&notes).push(remark.to_string()));
    let answered = if output.is_file {
        with_spinner("answering", || stream.run_pair(pair.start, pair.target, &output))
    } else if question == Question::Path {
        // A long route is its own sign of progress.
        stream.run_pair(pair.start, pair.target, &output)
    } else {
        // The answer waits until the spinner is off the screen.
        let mut answer = Vec::new();
        with_spinner("answering", || stream.run_pair(pair.start, pair.target, &mut answer))
            .and_then(|()| (&output).write_all(&answer).map_err(StreamError::Write))
    };
    lock(&notes).iter().for_each(note);
    match answered {
        Ok(()) => output.finish(),
        Err(StreamError::Write(error)) => Err(Failure::writing(&output.name, error)),
        Err(StreamError::Table(error)) => Err(table_failure(args, puzzle.solver(), error)),
        Err(error) => Err(args.subject.failure(advised_error(&error))),
    }
}

fn answer_stream(question: Question, args: &Ask) -> Result<(), Failure> {
    let input = Input::new(args.input.as_deref());
    let file = input.open()?;
    let output = Output::open(
        args.output.as_deref(),
        Contents::Other,
        &[args.subject.as_source(), input.as_source("input")],
    )?;
    let puzzle = args.subject.open(Workload::ManyPairs, args.threads.count())?;
    let progress = Progress::new("answering");
    let report = |message: String| progress.note(format_args!("{}: {message}", input.name));
    let example = match puzzle.solver().table() {
        Some(table) if table.has_labels() => "as two labels",
        Some(table) if table.has_ids() => "as two ids",
        Some(table) if table.grid().is_some() => "such as 1,0 3,0",
        _ => "such as 5 17",
    };
    let has_reported = AtomicBool::new(false);
    let stream = configure(Stream::with_solver(puzzle.solver()), question, args)
        .on_note(|note| report(advised(note, note.doubt())))
        .on_bad_row(|row| {
            report(advised(row, row.doubt()));
            has_reported.store(true, Ordering::Relaxed);
            // Returning would first wait for any read of a pipe that another thread has begun.
            if !args.keep_going {
                progress.clear();
                if row.follows_answers() {
                    let _ = output.keep_unfinished().map_err(Failure::report);
                }
                process::exit(1);
            }
        });
    match stream.run(reader(file, &progress, &output, example), &output) {
        Ok(0) => output.finish(),
        Ok(_) => output.finish().and(Err(Failure::Reported)),
        Err(StreamError::BadRow(row)) if has_reported.load(Ordering::Relaxed) => {
            if row.follows_answers() {
                output.keep_unfinished()?;
            }
            Err(Failure::Reported)
        }
        Err(StreamError::Write(error)) => Err(Failure::writing(&output.name, error)),
        Err(error @ StreamError::Settings { .. }) => Err(Failure::usage(error)),
        Err(StreamError::Table(error)) => Err(table_failure(args, puzzle.solver(), error)),
        Err(error) => Err(Failure::in_file(&input.name, advised_error(&error))),
    }
}

fn table_failure(args: &Ask, solver: Solver<'_>, error: QueryError) -> Failure {
    args.subject.failure(error.with_naming(solver.table().map(Table::naming).unwrap_or_default()))
}

fn configure<'a>(stream: Stream<'a>, question: Question, args: &Ask) -> Stream<'a> {
    let stream = stream
        .question(question)
        .input_format(match args.input_format {
            PairFormat::Text => InputFormat::Text,
            PairFormat::U32le => InputFormat::U32Le,
        })
        .output_format(match args.format {
            AnswerFormat::Text => OutputFormat::Text,
            AnswerFormat::Csv => OutputFormat::Csv,
            AnswerFormat::Json => OutputFormat::Json,
            AnswerFormat::U32le => OutputFormat::U32Le,
            AnswerFormat::Steps => OutputFormat::Steps,
        })
        .keep_going(args.keep_going)
        .append(args.append)
        .threads(args.threads.count());
    let stream = match args.comma {
        Some(CommaMeaning::Grouping) => stream.comma(Comma::Grouping),
        Some(CommaMeaning::Decimal) => stream.comma(Comma::Decimal),
        None => stream,
    };
    match &args.columns {
        Some(PairColumns::Ends(Pair { start, target })) => stream.columns(start, target),
        Some(PairColumns::Cells(cells)) => {
            let Pair { start, target } = cells.as_ref().map(|[x, y]| [x.as_str(), y]);
            stream.cell_columns(start, target)
        }
        None => stream,
    }
}

fn reader<'a>(
    file: Option<File>,
    progress: &'a Progress,
    output: &Output,
    example: &str,
) -> Box<dyn Read + Send + 'a> {
    let is_typed = file.is_none() && io::stdin().is_terminal();
    if is_typed {
        note(format_args!("type a start and a target, {example}; Ctrl-D ends"));
    }
    let metadata = match &file {
        Some(file) => file.metadata(),
        None => Handle::stdin().and_then(|handle| handle.as_file().metadata()),
    };
    let length = metadata.ok().filter(Metadata::is_file).map_or(0, |file| file.len());
    let reader = file_or_stdin(file);
    // A bar would be torn by answers on the same screen, and a co-process has no end to wait for.
    let shows_progress = !is_typed && !output.is_terminal && (length > 0 || output.is_file);
    if shows_progress { Box::new(progress.watch(reader, length)) } else { reader }
}
