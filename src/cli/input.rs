//! Where a command reads pairs or moves: a file, or standard input.
//!
//! A command must not replace a file that it reads. So each such file is also described as a
//! [`Source`], which the output is compared with.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use hideseek::stream::StreamError;
use same_file::Handle;

use crate::failure::Failure;
use crate::output::{Source, identity, unless_standard};

pub struct Input<'a> {
    /// This is `None` for standard input.
    path: Option<&'a Path>,
    /// What messages call it.
    pub name: String,
}

impl<'a> Input<'a> {
    pub fn new(path: Option<&'a Path>) -> Self {
        let path = unless_standard(path);
        let name = path.map_or_else(|| "standard input".into(), |path| path.display().to_string());
        Self { path, name }
    }

    pub fn as_source(&self, role: &'static str) -> Option<Source> {
        identity(self.path, Handle::stdin).map(|handle| Source { role, handle })
    }

    /// This gives `None` for standard input.
    pub fn open(&self) -> Result<Option<File>, Failure> {
        let file = self.path.map(File::open).transpose();
        file.map_err(|error| Failure::in_file(&self.name, StreamError::Read(error)))
    }
}

/// Reads what [`Input::open`] gave.
pub fn file_or_stdin(file: Option<File>) -> Box<dyn Read + Send> {
    match file {
        Some(file) => Box::new(file),
        None => Box::new(StandardInput { has_ended: false }),
    }
}

/// A terminal reports its end only once, and would wait for another Ctrl-D if it were asked again.
struct StandardInput {
    has_ended: bool,
}

impl Read for StandardInput {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = if self.has_ended { 0 } else { io::stdin().read(out)? };
        self.has_ended |= count == 0 && !out.is_empty();
        Ok(count)
    }
}
