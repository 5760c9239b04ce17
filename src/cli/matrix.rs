//! The command `matrix`. The library's `Matrix` does the work, and this connects it to files,
//! messages and the exit status.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::sync::Mutex;

use hideseek::Table;
use hideseek::stream::{Matrix, OutputFormat, StreamError};
use same_file::Handle;

use crate::failure::{Failure, note};
use crate::input::{Input, file_or_stdin};
use crate::matrix_flags::{MatrixFlags, MatrixFormat};
use crate::output::{Contents, Output};
use crate::progress::Progress;
use crate::puzzle::Workload;
use crate::resources::lock;

/// One of the two lists, which is open and has not been read.
struct List<'a> {
    input: Input<'a>,
    /// This is `None` for standard input.
    file: Option<File>,
    flag: &'static str,
}

pub fn run(args: &MatrixFlags) -> Result<(), Failure> {
    // Wrong usage is refused before any table is made.
    configure(hideseek::classic(), args).check().map_err(Failure::usage)?;
    let starts = args
        .from
        .as_deref()
        .map(|path| List::open(Input::new(Some(path)), "--from"))
        .transpose()?;
    let targets =
        args.to.as_deref().map(|path| List::open(Input::new(Some(path)), "--to")).transpose()?;
    let source = |list: &Option<List<'_>>| list.as_ref()?.input.as_source("list of nodes");
    let sources = [args.subject.as_source(), source(&starts), source(&targets)];
    let output = Output::open(args.output.as_deref(), Contents::Other, &sources)?;
    let is_binary = matches!(args.format, MatrixFormat::U32le);
    let output = if is_binary { output.refusing_terminal()? } else { output };

    let puzzle = args.subject.open(Workload::WholeTable, args.threads.count())?;
    let progress = Progress::new("answering");
    let notes = Mutex::new(Vec::new());
    let mut matrix = configure(puzzle.table(), args)
        .on_note(|remark| lock(&notes).push(remark.to_string()))
        .progress(|done, total| {
            // A bar would be torn by answers on the same screen.
            if !output.is_terminal {
                progress.update_and_warn(done, total, "--from and --to choose fewer nodes");
            }
        });
    let report = |name: &str, read: Result<(), StreamError>| {
        lock(&notes).drain(..).for_each(|remark| note(format_args!("{name}: {remark}")));
        read.map_err(|error| Failure::in_file(name, error))
    };
    match (starts, targets) {
        // The second to read a pipe would find it empty.
        (Some(starts), Some(targets)) if starts.is_same_as(&targets) => {
            let mut text = Vec::new();
            let names = [starts.name(), targets.name()];
            starts
                .reader()
                .read_to_end(&mut text)
                .map_err(|error| Failure::in_file(&names[0], StreamError::Read(error)))?;
            report(&names[0], matrix.read_starts(text.as_slice()))?;
            report(&names[1], matrix.read_targets(text.as_slice()))?;
        }
        (starts, targets) => {
            if let Some(list) = starts {
                report(&list.name(), matrix.read_starts(list.reader()))?;
            }
            if let Some(list) = targets {
                report(&list.name(), matrix.read_targets(list.reader()))?;
            }
        }
    }
    match matrix.run(&output) {
        Ok(()) => output.finish(),
        Err(StreamError::Write(error)) => Err(Failure::writing(&output.name, error)),
        Err(error) => Err(args.subject.failure(error)),
    }
}

fn configure<'a>(table: &'a Table<'a>, args: &MatrixFlags) -> Matrix<'a> {
    let mut matrix =
        Matrix::new(table).threads(args.threads.count()).output_format(match args.format {
            MatrixFormat::Text => OutputFormat::Text,
            MatrixFormat::Csv => OutputFormat::Csv,
            MatrixFormat::Json => OutputFormat::Json,
            MatrixFormat::U32le => OutputFormat::U32Le,
        });
    if let Some(count) = args.nearest {
        matrix = matrix.nearest(count);
    }
    match args.within.and_then(|distance| table.radius_for(distance)) {
        Some(radius) => matrix.within(radius),
        None => matrix,
    }
}

impl<'a> List<'a> {
    fn open(input: Input<'a>, flag: &'static str) -> Result<Self, Failure> {
        Ok(Self { file: input.open()?, input, flag })
    }

    /// What messages call it.
    fn name(&self) -> String {
        format!("{} {}", self.flag, self.input.name)
    }

    fn is_same_as(&self, other: &Self) -> bool {
        let handle = |list: &Self| match &list.file {
            Some(file) => file.try_clone().and_then(Handle::from_file).ok(),
            None => Handle::stdin().ok(),
        };
        handle(self) == handle(other)
            && (handle(self).is_some() || self.input.name == other.input.name)
    }

    fn reader(self) -> impl Read + Send + use<> {
        if self.file.is_none() && io::stdin().is_terminal() {
            note(format_args!("type the nodes for {}, one on each line; Ctrl-D ends", self.flag));
        }
        file_or_stdin(self.file)
    }
}
