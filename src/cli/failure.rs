//! How a command ends when it does not succeed.
//!
//! Each [`Failure`] stands for an exit status, on which scripts rely. Its message goes to standard
//! error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use hideseek::escape_controls;

pub enum Failure {
    /// The arguments make no sense: status 2.
    Usage(String),
    /// Bad data, a damaged table or failed I/O: status 1.
    Data(String),
    /// Status 1, and the messages are out already.
    Reported,
    /// Whoever reads the answers has seen enough: status 0.
    ClosedPipe,
}

impl Failure {
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    pub fn data(message: impl Display) -> Self {
        Self::Data(message.to_string())
    }

    /// Bad data or failed I/O in the file called `name`.
    pub fn in_file(name: impl Display, message: impl Display) -> Self {
        Self::Data(format!("{name}: {message}"))
    }

    pub fn writing(name: impl Display, error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::in_file(name, format_args!("cannot write: {error}")),
        }
    }

    pub fn report(self) -> ExitCode {
        if let Self::Usage(message) | Self::Data(message) = &self {
            note(message);
        }
        ExitCode::from(match self {
            Self::Usage(_) => 2,
            Self::Data(_) | Self::Reported => 1,
            Self::ClosedPipe => 0,
        })
    }
}

/// One line on standard error. Unlike `eprintln!`, it does not panic if nobody is listening.
pub fn note(message: impl Display) {
    // The name of a file may hold anything.
    let line = format!("hideseek: {}\n", escape_controls(&message.to_string()));
    let _ = io::stderr().write_all(line.as_bytes());
}
