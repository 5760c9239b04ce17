//! Opens an output that is written as the results come: a pipe, a device, or a file that the caller
//! has opened for the command.
//!
//! Such a file must be written through the caller's own descriptor. Opened again by its name, it
//! would have a second position, and the caller's next write would go over ours.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use same_file::Handle;

use super::identity::identity;

pub type Direct = Box<dyn Write + Send>;

const STANDARD_OUTPUT: i32 = 1;
const STANDARD_ERROR: i32 = 2;

/// This gives `None` for an ordinary path to a regular file, or to none.
pub fn open(path: &Path) -> Option<io::Result<Direct>> {
    let is_special = || fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir());
    let reopen = || File::options().append(true).open(path);
    let file = match descriptor(path) {
        Some(STANDARD_OUTPUT) => return Some(Ok(Box::new(io::stdout()))),
        Some(STANDARD_ERROR) => return Some(Ok(Box::new(io::stderr()))),
        Some(number) => duplicate(number).or_else(|_| reopen()),
        None if is_special() => reopen(),
        None => return None,
    };
    Some(file.map(|file| Box::new(file) as Direct))
}

/// The descriptor that the path stands for, by its name or by being the same file.
fn descriptor(path: &Path) -> Option<i32> {
    let own = identity(Some(path), Handle::stdout);
    let is_same_as = |standard| own.is_some() && own == identity(None, standard);
    if path == Path::new("/dev/stdout") || is_same_as(Handle::stdout) {
        return Some(STANDARD_OUTPUT);
    }
    if path == Path::new("/dev/stderr") || is_same_as(Handle::stderr) {
        return Some(STANDARD_ERROR);
    }
    let number = path.strip_prefix("/dev/fd").or(path.strip_prefix("/proc/self/fd")).ok()?;
    number.to_str()?.parse().ok()
}

/// This way needs no `unsafe`, but a sandbox may forbid it.
#[cfg(target_os = "linux")]
fn duplicate(number: i32) -> io::Result<File> {
    use rustix::process::{PidfdFlags, PidfdGetfdFlags, getpid, pidfd_getfd, pidfd_open};
    let process = pidfd_open(getpid(), PidfdFlags::empty())?;
    Ok(pidfd_getfd(process, number, PidfdGetfdFlags::empty())?.into())
}

/// On other systems, opening the name already shares the position.
#[cfg(not(target_os = "linux"))]
fn duplicate(_: i32) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}
