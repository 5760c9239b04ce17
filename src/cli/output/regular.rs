//! Writes a regular file, so that it changes only once the new contents are whole.
//!
//! Renaming a new file over the old one is safest. But a file is more than its contents: it may have
//! other links, another owner, or a mount of its own. Where a rename would lose that, or is not
//! allowed, the finished contents are copied into the old file. That is never done to a table,
//! which another process may have mapped.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek};
use std::path::Path;

use hideseek::Replacement;

use crate::failure::note;
use crate::signals;

/// Every table file begins with these bytes, as `docs/format.md` says.
const MAGIC: &[u8] = b"HIDESEEK";

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Table,
    Other,
}

pub enum RegularFile {
    /// If the rename is refused after all, the contents go into the `old` file, if that is given.
    Renaming {
        new: Replacement,
        old: Option<File>,
    },
    Copying {
        new: File,
        old: File,
    },
}

impl RegularFile {
    /// Fails now if the file could not be written later.
    pub fn begin(path: &Path, contents: Contents) -> io::Result<Self> {
        signals::survive_size_limit()?;
        if !path.is_file() {
            return Ok(Self::Renaming { new: Replacement::begin(path)?, old: None });
        }
        // A table may be read-only just to keep it from being changed in place.
        if contents == Contents::Table && is_table(path).unwrap_or(true) {
            return Self::over_table(path);
        }
        let old = File::options().write(true).open(path)?;
        Ok(match Replacement::begin(path) {
            Ok(new) if rename_keeps_all(&old, &new.file)? => Self::Renaming { new, old: Some(old) },
            Ok(new) => Self::Copying { new: new.file, old },
            Err(_) => Self::Copying { new: tempfile::tempfile()?, old },
        })
    }

    fn over_table(path: &Path) -> io::Result<Self> {
        let new = Replacement::begin(path).map_err(|error| {
            let reason = "a table is never overwritten in place, since it may be mapped";
            io::Error::new(error.kind(), format!("{error}; {reason}"))
        })?;
        if has_other_links(&fs::metadata(path)?) {
            note(format_args!("{}: its other hard links will keep the old table", path.display()));
        }
        Ok(Self::Renaming { new, old: None })
    }

    /// Where to write the new contents.
    pub fn file(&mut self) -> &mut File {
        match self {
            Self::Renaming { new, .. } => &mut new.file,
            Self::Copying { new, .. } => new,
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Copying { new, old } => copy(new, old),
            Self::Renaming { new, old } => {
                // Syncing may take long, so a signal can still end the command during that.
                new.file.sync_all()?;
                signals::ignore_ending_signals()?;
                let contents = new.file.try_clone()?;
                let renamed = new.commit();
                // Before Linux 5.8, nothing tells beforehand that a file is a mount point.
                let is_busy =
                    renamed.as_ref().is_err_and(|why| why.kind() == ErrorKind::ResourceBusy);
                old.filter(|_| is_busy).map_or(renamed, |old| copy(contents, old))
            }
        }
    }
}

pub fn is_table(path: &Path) -> io::Result<bool> {
    let mut first_bytes = Vec::new();
    File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut first_bytes)?;
    Ok(first_bytes == MAGIC)
}

fn copy(mut new: File, mut old: File) -> io::Result<()> {
    let length = new.metadata()?.len();
    // With this, two runs at once leave one whole result. Not every file system has locks.
    let _ = old.lock();
    signals::ignore_ending_signals()?;
    reserve(&old, length)?;
    new.rewind()?;
    io::copy(&mut new, &mut old)?;
    old.set_len(length)?;
    old.sync_all()
}

/// Finds a full disk before the old contents are touched, where the file system can tell.
#[cfg(target_os = "linux")]
fn reserve(file: &File, length: u64) -> io::Result<()> {
    use rustix::fs::{FallocateFlags, fallocate};
    use rustix::io::Errno;
    match fallocate(file, FallocateFlags::KEEP_SIZE, 0, length) {
        Err(full @ (Errno::NOSPC | Errno::DQUOT)) => Err(full.into()),
        _ => Ok(()),
    }
}

#[cfg(not(target_os = "linux"))]
fn reserve(_: &File, _: u64) -> io::Result<()> {
    Ok(())
}

#[cfg(unix)]
fn rename_keeps_all(old: &File, new: &File) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let before = old.metadata()?;
    let after = new.metadata()?;
    let keeps_owner = before.uid() == after.uid() && before.gid() == after.gid();
    Ok(keeps_owner && !has_other_links(&before) && !has_attributes(old))
}

#[cfg(not(unix))]
fn rename_keeps_all(_: &File, _: &File) -> io::Result<bool> {
    Ok(true)
}

#[cfg(unix)]
fn has_other_links(file: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_links(_: &fs::Metadata) -> bool {
    false
}

/// Whether it has an access control list or a user's attributes. A new file gets its own label for
/// security, so that does not count.
#[cfg(target_os = "linux")]
fn has_attributes(file: &File) -> bool {
    const LONGEST_LIST: usize = 64 << 10;
    let mut list = vec![0; LONGEST_LIST];
    let length = rustix::fs::flistxattr(file, &mut list[..]).unwrap_or(0);
    let mut names = list[..length].split(|&byte| byte == 0);
    names.any(|name| name.starts_with(b"user.") || name.starts_with(b"system.posix_acl"))
}

#[cfg(all(unix, not(target_os = "linux")))]
fn has_attributes(_: &File) -> bool {
    false
}
