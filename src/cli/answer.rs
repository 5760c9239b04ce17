//! `query`, `path` and `count`.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process;

use hideseek::stream::{InputFormat, OutputFormat, Question, Stream, StreamError};
use same_file::Handle;

use crate::args::{AnswerFormat, Ask, PairFormat};
use crate::failure::{Failure, note};
use crate::files::{self, LateFile, STANDARD_OUTPUT};
use crate::progress::Progress;

pub fn run(question: Question, args: &Ask) -> Result<(), Failure> {
    let table = args.table.open()?;
    let stream = configure(Stream::new(&table).question(question), args);
    stream.check().map_err(Failure::usage)?;
    files::refuse_overwriting_table(output_path(args), &args.table)?;
    let mut output: Box<dyn Write + Send> = match output_path(args) {
        Some(path) => Box::new(LateFile::new(path)),
        None => Box::new(io::stdout()),
    };
    match (&args.n, &args.k) {
        (Some(start), Some(target)) => {
            stream.run_pair(start, target, output).map_err(|error| match error {
                StreamError::BadRow(row) if args.table.table.is_some() => {
                    Failure::in_file(args.table.name(), row)
                }
                StreamError::BadRow(row) => Failure::data(row),
                other => explain(other, args),
            })
        }
        _ => answer_input(stream, args, &mut output),
    }
}

fn configure<'a>(stream: Stream<'a>, args: &Ask) -> Stream<'a> {
    let stream = stream
        .input_format(match args.input_format {
            PairFormat::Text => InputFormat::Text,
            PairFormat::U32le => InputFormat::U32Le,
        })
        .output_format(match args.format {
            AnswerFormat::Text => OutputFormat::Text,
            AnswerFormat::Csv => OutputFormat::Csv,
            AnswerFormat::Json => OutputFormat::Json,
            AnswerFormat::U32le => OutputFormat::U32Le,
        })
        .keep_going(args.keep_going)
        .threads(args.threads.count());
    match &args.columns {
        Some((start, target)) => stream.columns(start, target),
        None => stream,
    }
}

fn answer_input(
    stream: Stream<'_>,
    args: &Ask,
    output: &mut (dyn Write + Send),
) -> Result<(), Failure> {
    files::refuse_overwriting(
        output_path(args),
        files::identity(input_path(args), Handle::stdin),
        "input",
    )?;
    let progress = Progress::new("answering");
    let input = open_input(args, &progress)?;
    let name = input_name(args);
    let stream = stream.on_bad_row(|row| {
        progress.suspend(|| {
            note(format_args!("{name}: {row}"));
            // Returning would first wait for any read of a pipe that another thread has begun.
            if !args.keep_going {
                process::exit(1);
            }
        });
    });
    let bad_rows = stream.run(input, &mut *output).map_err(|error| explain(error, args))?;
    output.flush().map_err(|error| explain(StreamError::Write(error), args))?;
    if bad_rows == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn open_input<'a>(
    args: &Ask,
    progress: &'a Progress,
) -> Result<Box<dyn Read + Send + 'a>, Failure> {
    let Some(path) = input_path(args) else {
        if io::stdin().is_terminal() {
            note("type a start and a target, such as 5 17; Ctrl-D ends");
        }
        return Ok(Box::new(io::stdin()));
    };
    let file = File::open(path).map_err(|error| explain(StreamError::Read(error), args))?;
    let length = file.metadata().map_or(0, |file| file.len());
    // A bar would be torn by answers on the same screen.
    let shares_screen = output_path(args).is_none() && io::stdout().is_terminal();
    Ok(if length == 0 || shares_screen {
        Box::new(file)
    } else {
        Box::new(progress.watch(file, length))
    })
}

fn explain(error: StreamError, args: &Ask) -> Failure {
    match error {
        StreamError::Write(error) => {
            Failure::writing(files::name(output_path(args), STANDARD_OUTPUT), error)
        }
        StreamError::Table(error) => Failure::in_file(args.table.name(), error),
        other => Failure::in_file(input_name(args), other),
    }
}

fn input_name(args: &Ask) -> String {
    files::name(input_path(args), "standard input")
}

fn input_path(args: &Ask) -> Option<&Path> {
    args.input.as_deref().filter(|path| *path != Path::new("-"))
}

fn output_path(args: &Ask) -> Option<&Path> {
    args.output.as_deref().filter(|path| *path != Path::new("-"))
}
