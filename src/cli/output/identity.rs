//! Whether two names are those of one file.

use std::path::Path;
use std::{fs, io};

use same_file::Handle;

/// Tells a regular file from all others, whatever it is called. Anything else gives `None`. Without
/// a path, this looks at the `standard` stream.
pub fn identity(path: Option<&Path>, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    let Some(path) = path else {
        let is_regular =
            |handle: &Handle| handle.as_file().metadata().is_ok_and(|file| file.is_file());
        return standard().ok().filter(is_regular);
    };
    // Opening a named pipe would wait for its other end.
    if fs::metadata(path).ok()?.is_file() { Handle::from_path(path).ok() } else { None }
}
