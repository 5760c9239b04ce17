//! Where results go.
//!
//! Standard output, a pipe or a device is written directly. A regular file changes only once the
//! command finishes, so a failure or a signal leaves the older file as it was.

mod direct;
mod identity;
mod regular;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Mutex;

use same_file::Handle;

use crate::failure::Failure;
use crate::resources::lock;
use direct::Direct;
pub use identity::identity;
pub use regular::Contents;
use regular::RegularFile;

/// A file with one of these extensions would be taken for a format that hideseek does not write.
const OTHER_FORMATS: [&str; 22] = [
    "7z", "arrow", "avro", "br", "bz2", "feather", "gz", "h5", "lz4", "npy", "npz", "ods", "orc",
    "parquet", "pkl", "sqlite", "tar", "xls", "xlsx", "xz", "zip", "zst",
];
const STANDARD_OUTPUT: &str = "standard output";

pub struct Output {
    pub name: String,
    pub is_terminal: bool,
    /// Whether it is a regular file, so that nobody sees the results come.
    pub is_file: bool,
    /// Whether finishing would replace an older file.
    replaces_file: bool,
    /// This is `None` once the output is finished.
    sink: Mutex<Option<Sink>>,
}

enum Sink {
    Direct(Direct),
    Regular(RegularFile),
}

/// A file that the command reads, and that the output must therefore not be.
pub struct Source {
    /// What a message calls it.
    pub role: &'static str,
    pub handle: Handle,
}

/// Gives `None` for `-`, which names a standard stream.
pub fn unless_standard(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != Path::new("-"))
}

impl Output {
    /// Fails now if the output cannot be written, or is one of `sources`.
    pub fn open(
        path: Option<&Path>,
        contents: Contents,
        sources: &[Option<Source>],
    ) -> Result<Self, Failure> {
        let path = unless_standard(path);
        let name = path.map_or_else(|| STANDARD_OUTPUT.into(), |path| path.display().to_string());
        let own = identity(path, Handle::stdout);
        if let Some(Source { role, .. }) =
            sources.iter().flatten().find(|source| own.as_ref() == Some(&source.handle))
        {
            return Err(Failure::usage(format!(
                "{name}: the output is the {role} itself; choose another file"
            )));
        }
        let sink = match path {
            None => Ok(Sink::Direct(Box::new(io::stdout()))),
            Some(path) => match direct::open(path) {
                Some(direct) => direct.map(Sink::Direct),
                None => {
                    check_extension(path)?;
                    if contents != Contents::Table && regular::is_table(path).unwrap_or(false) {
                        return Err(Failure::usage(format!(
                            "{name}: this is a table, which only `generate` replaces; to read \
                             it, use --table"
                        )));
                    }
                    RegularFile::begin(path, contents).map(Sink::Regular)
                }
            },
        };
        let sink = sink.map_err(|error| Failure::writing(&name, error))?;
        Ok(Self {
            name,
            is_terminal: path.is_none() && io::stdout().is_terminal(),
            is_file: own.is_some() || matches!(sink, Sink::Regular(_)),
            replaces_file: matches!(sink, Sink::Regular(_)) && path.is_some_and(Path::is_file),
            sink: Mutex::new(Some(sink)),
        })
    }

    /// Binary output would garble a terminal.
    pub fn refusing_terminal(self) -> Result<Self, Failure> {
        if self.is_terminal {
            Err(Failure::usage("the output is binary; send it to a file or a pipe"))
        } else {
            Ok(self)
        }
    }

    /// Puts what was written in place. Without this, an older file stays as it was.
    pub fn finish(&self) -> Result<(), Failure> {
        let finished = match lock(&self.sink).take() {
            Some(Sink::Direct(mut direct)) => direct.flush(),
            Some(Sink::Regular(regular)) => regular.commit(),
            None => Ok(()),
        };
        finished.map_err(|error| Failure::writing(&self.name, error))
    }

    /// Keeps what a failed run has written, unless that would replace an older file.
    pub fn keep_unfinished(&self) -> Result<(), Failure> {
        if self.replaces_file { Ok(()) } else { self.finish() }
    }

    pub fn write_whole(&self, bytes: &[u8]) -> Result<(), Failure> {
        let mut writer = self;
        writer.write_all(bytes).map_err(|error| Failure::writing(&self.name, error))?;
        self.finish()
    }
}

fn check_extension(path: &Path) -> Result<(), Failure> {
    let extension = path.extension().unwrap_or_default();
    let Some(format) = OTHER_FORMATS.iter().find(|other| extension.eq_ignore_ascii_case(other))
    else {
        return Ok(());
    };
    Err(Failure::usage(format!(
        "{}: hideseek writes no .{format} files; choose another name, or pipe the output to a \
         program that does",
        path.display()
    )))
}

impl Write for &Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut *lock(&self.sink) {
            Some(Sink::Direct(direct)) => direct.write(bytes),
            Some(Sink::Regular(regular)) => regular.file().write(bytes),
            None => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Some(Sink::Direct(direct)) = &mut *lock(&self.sink) {
            direct.flush()
        } else {
            Ok(())
        }
    }
}

pub fn print(text: &[u8]) -> Result<(), Failure> {
    Output::open(None, Contents::Other, &[])?.write_whole(text)
}
