//! Saves a table to a file.
//!
//! Another process may have the old file mapped, so it is never written in place. It stays whole
//! until the new one is, and is then replaced by a rename.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{error, fmt};

use super::Table;
use crate::escape::escape_controls;
use crate::replace::Replacement;

impl Table<'_> {
    /// Writes the table to a temporary file beside `path`, syncs it, and renames it to `path`.
    ///
    /// Whatever happens, `path` holds the old file or the new one, whole, and a process that has
    /// the old one mapped keeps answering. Windows may refuse to replace a file that is mapped.
    /// A symbolic link is followed. A replaced file's permissions are kept, and so is its owner if
    /// the system allows.
    ///
    /// # Errors
    ///
    /// Writing fails, or `path` is a folder, a pipe or a device. The message names the path.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("classic.hst");
    /// hideseek::classic().save(&path)?;
    /// assert_eq!(std::fs::read(&path)?, hideseek::classic().as_bytes());
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = path.as_ref();
        replace(path, self.as_bytes())
            .map_err(|error| io::Error::new(error.kind(), SaveError { path: path.into(), error }))
    }
}

/// Adds the path to the message, and keeps the system's error as its source.
#[derive(Debug)]
struct SaveError {
    path: PathBuf,
    error: io::Error,
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = format!("{}: cannot write the table: {}", self.path.display(), self.error);
        f.write_str(&escape_controls(&message))
    }
}

impl error::Error for SaveError {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        Some(&self.error)
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut new = Replacement::begin(path)?;
    new.file.write_all(bytes)?;
    new.commit()
}
