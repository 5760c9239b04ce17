//! Opening the table and the output.

use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::Deref;
use std::path::Path;

use hideseek::Table;
use same_file::Handle;

use crate::args::TableFile;
use crate::failure::Failure;

pub const STANDARD_OUTPUT: &str = "standard output";

/// The table of `--table`, or the classic one.
pub struct OpenTable(Option<Table<'static>>);

impl Deref for OpenTable {
    type Target = Table<'static>;

    fn deref(&self) -> &Table<'static> {
        self.0.as_ref().unwrap_or(hideseek::classic())
    }
}

impl TableFile {
    pub fn open(&self) -> Result<OpenTable, Failure> {
        #[allow(unsafe_code)]
        // SAFETY: hideseek only ever replaces a table by renaming, and refuses it as an output.
        // The manual tells users not to change one in place while it is open.
        let map = |path: &Path| unsafe {
            if self.no_checksum { Table::map_skipping_checksum(path) } else { Table::map(path) }
        };
        self.table.as_deref().map(map).transpose().map(OpenTable).map_err(Failure::data)
    }

    pub fn name(&self) -> String {
        name(self.table.as_deref(), "the built-in table")
    }
}

pub fn name(path: Option<&Path>, otherwise: &str) -> String {
    path.map_or_else(|| otherwise.into(), |path| path.display().to_string())
}

pub fn print(bytes: &[u8]) -> Result<(), Failure> {
    let mut output = io::stdout();
    let written = output.write_all(bytes).and_then(|()| output.flush());
    written.map_err(|error| Failure::writing(STANDARD_OUTPUT, error))
}

/// Tells a regular file from others whatever its name; `None` for anything else. Without a path,
/// it is that of `standard`.
pub fn identity(path: Option<&Path>, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    match path {
        // Opening a named pipe would wait for its other end.
        Some(path) => fs::metadata(path).ok()?.is_file().then(|| Handle::from_path(path).ok())?,
        None => standard()
            .ok()
            .filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file())),
    }
}

/// Refuses to write over `source`, which is being read as the `role`.
pub fn refuse_overwriting(
    output: Option<&Path>,
    source: Option<Handle>,
    role: &str,
) -> Result<(), Failure> {
    if source.is_some() && source == identity(output, Handle::stdout) {
        let name = name(output, STANDARD_OUTPUT);
        return Err(Failure::usage(format!(
            "{name}: the output is the {role} itself; choose another file"
        )));
    }
    Ok(())
}

pub fn refuse_overwriting_table(output: Option<&Path>, table: &TableFile) -> Result<(), Failure> {
    let table = table.table.as_deref().and_then(|path| identity(Some(path), Handle::stdin));
    refuse_overwriting(output, table, "table")
}

/// A file that is created at the first write, so that input refused outright leaves an older
/// file as it was.
pub struct LateFile<'a> {
    path: &'a Path,
    file: Option<File>,
}

impl<'a> LateFile<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, file: None }
    }

    fn file(&mut self) -> io::Result<&mut File> {
        let file = self.file.take().map_or_else(|| File::create(self.path), Ok)?;
        Ok(self.file.insert(file))
    }
}

impl Write for LateFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file()?.flush()
    }
}
