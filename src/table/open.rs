//! Opens table files, by reading them into memory or by mapping them.
//!
//! Either way the checksum may be skipped, and every error names the file.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{error, fmt};

use memmap2::{Mmap, MmapMut};

use super::description::Description;
use super::{Storage, Table};
use crate::escape::escape_controls;
use crate::format::LoadError;
use crate::format::prefix::{PREFIX_BYTES, check_prefix};

/// A file that could not be opened as a table. The message begins with its path.
///
/// ```
/// use hideseek::{FileError, Table};
///
/// assert!(matches!(Table::read("missing.hst"), Err(FileError::Io { .. })));
/// assert!(matches!(Table::read("Cargo.toml"), Err(FileError::Load { .. })));
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum FileError {
    /// The file could not be read, or is a folder, a pipe or a device.
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        error: io::Error,
    },
    /// The contents are not a sound table.
    #[non_exhaustive]
    Load {
        /// The file.
        path: PathBuf,
        /// What is wrong with them.
        error: LoadError,
    },
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Io { path, .. } | Self::Load { path, .. }) = self;
        write!(f, "{}: ", escape_controls(&path.to_string_lossy()))?;
        match self {
            Self::Io { error, .. } if error.kind() == io::ErrorKind::NotFound => f.write_str(
                "no such table file; check the path, or make one with `hideseek generate`",
            ),
            Self::Io { error, .. } => write!(f, "cannot open the table: {error}"),
            Self::Load { error, .. } => write!(f, "{error}"),
        }
    }
}

impl error::Error for FileError {}

impl Table<'static> {
    /// Reads a table file into memory. Nothing that happens to the file later affects the table.
    ///
    /// # Errors
    ///
    /// The file cannot be read, is not a whole table, or fails its checksum.
    ///
    /// ```
    /// let table = hideseek::Table::read("tests/fixtures/v1-doubling.hst")?;
    /// assert_eq!(table.distance(5, 17), Ok(Some(4)));
    /// # Ok::<(), hideseek::FileError>(())
    /// ```
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::read_with(path.as_ref(), Description::read)
    }

    /// Like [`read`](Self::read), but damage to the distances goes unnoticed.
    ///
    /// # Errors
    ///
    /// The file cannot be read, or its length or header is wrong.
    pub fn read_skipping_checksum(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::read_with(path.as_ref(), Description::read_skipping_checksum)
    }

    fn read_with(path: &Path, describe: Describe) -> Result<Self, FileError> {
        let source = TablePath { path };
        let (mut file, length) = source.open()?;
        // A large file of another kind is refused before memory is set aside for it.
        let mut prefix = Vec::new();
        source.io(file.by_ref().take(PREFIX_BYTES as u64).read_to_end(&mut prefix))?;
        source.load(check_prefix(&prefix, length))?;
        let bytes = source.io(read_into_huge_pages(prefix.chain(file), length))?;
        source.open_mapping(bytes, describe)
    }

    /// Maps a table file into memory without copying it. The checksum reads it through once.
    ///
    /// # Safety
    ///
    /// Nothing may write to the file or truncate it while the table lives. Reading a truncated
    /// mapping kills the process (`SIGBUS` on Unix); [`Table::read`] has no such risk. Replacing
    /// the file by renaming another over it, as the generator does, is safe.
    ///
    /// # Errors
    ///
    /// The file cannot be mapped, is not a whole table, or fails its checksum.
    ///
    /// ```
    /// // SAFETY: nothing writes to this file.
    /// let table = unsafe { hideseek::Table::map("tests/fixtures/v1-doubling.hst")? };
    /// assert_eq!(table.distance(5, 17), Ok(Some(4)));
    /// # Ok::<(), hideseek::FileError>(())
    /// ```
    #[allow(unsafe_code)]
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Self, FileError> {
        // SAFETY: the caller makes the same promise.
        unsafe { TablePath { path: path.as_ref() }.map(Description::read) }
    }

    /// Like [`map`](Self::map), but in constant time, for very large tables. Damage to the
    /// distances goes unnoticed and gives wrong answers.
    ///
    /// # Safety
    ///
    /// As for [`map`](Self::map).
    ///
    /// # Errors
    ///
    /// The file cannot be mapped, or its length or header is wrong.
    ///
    /// ```
    /// // SAFETY: nothing writes to this file.
    /// let table = unsafe { hideseek::Table::map_skipping_checksum("tests/fixtures/v1-doubling.hst")? };
    /// assert_eq!(table.distance(5, 17), Ok(Some(4)));
    /// # Ok::<(), hideseek::FileError>(())
    /// ```
    #[allow(unsafe_code)]
    pub unsafe fn map_skipping_checksum(path: impl AsRef<Path>) -> Result<Self, FileError> {
        // SAFETY: the caller makes the same promise.
        unsafe { TablePath { path: path.as_ref() }.map(Description::read_skipping_checksum) }
    }
}

/// A lookup in a large table reads from several places, and with small pages each read also waits
/// for its address to be translated.
fn read_into_huge_pages(mut file: impl Read, length: u64) -> io::Result<Mmap> {
    let length = usize::try_from(length).map_err(|_| io::ErrorKind::OutOfMemory)?;
    let mut bytes = MmapMut::map_anon(length)?;
    // This is only a hint, which a system without such pages refuses.
    #[cfg(target_os = "linux")]
    let _ = bytes.advise(memmap2::Advice::HugePage);
    file.read_exact(&mut bytes)?;
    bytes.make_read_only()
}

/// Reads a description, with or without the checksum.
type Describe = fn(&[u8]) -> Result<Description, LoadError>;

/// A path, which every error names.
struct TablePath<'a> {
    path: &'a Path,
}

impl TablePath<'_> {
    /// The file and its length.
    fn open(&self) -> Result<(File, u64), FileError> {
        // This is asked first, because opening a pipe waits for a writer.
        let kind = self.io(fs::metadata(self.path))?.file_type();
        if !kind.is_file() {
            return self.io(Err(if kind.is_dir() {
                io::Error::new(io::ErrorKind::IsADirectory, "it is a folder; name a table file")
            } else {
                let advice = "it is a pipe or a device; save the table to a regular file first";
                io::Error::new(io::ErrorKind::InvalidInput, advice)
            }));
        }
        let file = self.io(File::open(self.path))?;
        let length = self.io(file.metadata())?.len();
        Ok((file, length))
    }

    /// # Safety
    ///
    /// As for `Table::map`.
    #[allow(unsafe_code)]
    unsafe fn map(&self, describe: Describe) -> Result<Table<'static>, FileError> {
        let (file, _) = self.open()?;
        // SAFETY: the caller promises that the file does not change.
        let bytes = self.io(unsafe { Mmap::map(&file) })?;
        self.open_mapping(bytes, describe)
    }

    fn open_mapping(&self, bytes: Mmap, describe: Describe) -> Result<Table<'static>, FileError> {
        let description = self.load(describe(&bytes))?;
        Ok(Table::new(description, description.prepare_lookup(&bytes), Storage::Mapped(bytes)))
    }

    fn io<T>(&self, result: io::Result<T>) -> Result<T, FileError> {
        result.map_err(|error| FileError::Io { path: self.path.into(), error })
    }

    fn load<T>(&self, result: Result<T, LoadError>) -> Result<T, FileError> {
        result.map_err(|error| FileError::Load { path: self.path.into(), error })
    }
}
