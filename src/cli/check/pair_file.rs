//! Reads the cases of `--pairs`.
//!
//! The file may be in any form that `query` reads. So it is answered as a stream, which also
//! refuses its bad rows, and the pairs are taken from the CSV that this writes.

use std::io::{self, Write};
use std::path::Path;

use hideseek::stream::{OutputFormat, Stream, StreamError};
use hideseek::{Pair, Solver};

use super::scope::Scope;
use super::study::is_printable;
use crate::args::{Answer, MOST_CASES};
use crate::failure::{Failure, note};
use crate::input::{Input, file_or_stdin};

/// The pairs are in the order of the file.
pub fn read(
    path: &Path,
    solver: Solver<'_>,
    scope: &Scope,
    answer: Answer,
) -> Result<Vec<Pair>, Failure> {
    let input = Input::new(Some(path));
    let refuse = |cause: String| Failure::in_file(&input.name, cause);
    let reader = file_or_stdin(input.open()?);
    let mut answered = Lines::default();
    let stream = Stream::with_solver(solver)
        .output_format(OutputFormat::Csv)
        .on_note(|remark| note(format_args!("{}: {remark}", input.name)));
    stream.run(reader, &mut answered).map_err(|error| match error {
        StreamError::Write(_) => refuse(format!("too many pairs; the limit is {MOST_CASES}")),
        _ => refuse(error.to_string()),
    })?;

    let mut pairs = Vec::new();
    for line in String::from_utf8_lossy(&answered.text).lines().skip(1) {
        let has_cells =
            || refuse("check gives a program positions, so the pairs cannot be cells".into());
        pairs.push(pair_in(line).ok_or_else(has_cells)?);
    }
    for &pair in &pairs {
        let named = || format!("the pair {} {}", pair.start, pair.target);
        if !scope.allows(pair) {
            return Err(refuse(format!("{} cannot be a case, since those have {scope}", named())));
        }
        // The stream has found each distance, and without a table that was a search.
        if !matches!(answer, Answer::Distance)
            && !is_printable(solver, answer, pair).map_err(|error| refuse(error.to_string()))?
        {
            return Err(refuse(format!("{} has an answer that is too long to print", named())));
        }
    }
    if pairs.is_empty() { Err(refuse("there are no pairs".into())) } else { Ok(pairs) }
}

fn pair_in(line: &str) -> Option<Pair> {
    let mut numbers = line.split(',').map(|cell| cell.parse().ok());
    Some(Pair { start: numbers.next()??, target: numbers.next()?? })
}

/// Keeps what is written, and fails once that is more than a header and the most cases.
#[derive(Default)]
struct Lines {
    text: Vec<u8>,
    count: usize,
}

impl Write for Lines {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.count += bytes.iter().filter(|&&byte| byte == b'\n').count();
        if self.count > 1 + MOST_CASES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.text.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
