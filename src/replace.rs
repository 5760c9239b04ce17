//! Replaces a file in one step.
//!
//! The new contents go to a temporary file in the same folder, which is renamed over the old one
//! once it is whole. Where the system allows, that file has no name until then, so a process that
//! is killed leaves nothing behind.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};

/// Linux follows this many symbolic links before it gives up.
const MOST_LINKS: usize = 40;

/// New contents for a file, which take its place when they are committed. Until then, or if
/// this is dropped, the old file stays whole. [`Table::save`](crate::Table::save) writes this way.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("answers.txt");
/// let new = hideseek::Replacement::begin(&path)?;
/// hideseek::stream::Stream::new(hideseek::classic()).run(&b"5 17"[..], &new.file)?;
/// new.commit()?;
/// assert_eq!(std::fs::read(&path)?, b"4\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Replacement {
    /// Where to write the new contents.
    pub file: File,
    path: PathBuf,
}

impl Replacement {
    /// Follows any symbolic link, and makes the temporary file.
    ///
    /// # Errors
    ///
    /// The file could not be replaced later, or is a folder, a pipe or a device.
    pub fn begin(path: &Path) -> io::Result<Self> {
        let path = follow_links(path);
        let folder = folder(&path);
        let old = match fs::metadata(&path) {
            Ok(old) if old.is_file() => Some(old),
            Ok(_) => {
                let message = "it is a folder, a pipe or a device; name a regular file";
                return Err(io::Error::new(ErrorKind::InvalidInput, message));
            }
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            Err(_) if folder.is_dir() => None,
            Err(_) => {
                let message = format!("there is no folder {}", folder.display());
                return Err(io::Error::new(ErrorKind::NotFound, message));
            }
        };
        let file = tempfile::tempfile_in(folder)?;
        if let Some(old) = &old {
            check_rename(&path, old)?;
            copy_owner(old, &file);
        }
        Ok(Self { file, path })
    }

    /// Syncs the contents and puts them in place, with the old file's permissions, and its owner if
    /// the system allows.
    ///
    /// # Errors
    ///
    /// Writing or renaming fails. The old file is then as it was.
    pub fn commit(mut self) -> io::Result<()> {
        let folder = folder(&self.path);
        let mut temporary = tempfile::Builder::new();
        temporary.prefix(".hideseek-").suffix(".tmp");
        self.file.sync_all()?;
        // The files of `tempfile` are private. An ordinary one shows what a new file's mode is.
        let mut ordinary = temporary.make_in(folder, |path| File::create_new(path))?;
        let model = fs::metadata(&self.path).or_else(|_| ordinary.as_file().metadata())?;
        let finished = match temporary.make_in(folder, |path| link(&self.file, path)) {
            Ok(linked) => linked.into_temp_path(),
            Err(_) => {
                self.file.rewind()?;
                io::copy(&mut self.file, ordinary.as_file_mut())?;
                ordinary.as_file().sync_all()?;
                copy_owner(&model, ordinary.as_file());
                ordinary.into_temp_path()
            }
        };
        // Some file systems have no modes, and refuse to set one.
        let _ = fs::set_permissions(&finished, model.permissions());
        // Unlike `persist`, this can replace an open file on Windows.
        fs::rename(&finished, &self.path)?;
        // This makes the rename survive a power cut. The file is in place by now, and some systems
        // cannot sync a folder, so a failure is no error.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Foresees the refusals that would otherwise come only after all the work.
#[cfg(unix)]
fn check_rename(path: &Path, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    const STICKY: u32 = 0o1000;
    const ROOT: u32 = 0;
    let folder = fs::metadata(folder(path))?;
    let user = rustix::process::geteuid().as_raw();
    if folder.mode() & STICKY != 0 && ![ROOT, old.uid(), folder.uid()].contains(&user) {
        let message = "in this folder, only its owner may replace it";
        return Err(io::Error::new(ErrorKind::PermissionDenied, message));
    }
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags, statx};
        let status = statx(CWD, path, AtFlags::empty(), StatxFlags::empty());
        if status.is_ok_and(|status| status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT)) {
            let message = "it is mounted on its own, so it cannot be replaced; mount its folder";
            return Err(io::Error::new(ErrorKind::ResourceBusy, message));
        }
    }
    Ok(())
}

#[cfg(not(unix))]
fn check_rename(_: &Path, _: &Metadata) -> io::Result<()> {
    Ok(())
}

/// Only root may give a file away, and others may choose only among their own groups. So each is
/// tried, and a refusal is no error.
#[cfg(unix)]
fn copy_owner(from: &Metadata, to: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(to, None, Some(from.gid()));
    let _ = fchown(to, Some(from.uid()), None);
}

#[cfg(not(unix))]
fn copy_owner(_: &Metadata, _: &File) {}

/// Only Linux can give a name to a file that has none, and not on every file system.
#[cfg(target_os = "linux")]
fn link(file: &File, path: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    let source = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
    Ok(linkat(CWD, source, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        let Ok(destination) = fs::read_link(&path) else { break };
        path.pop();
        path.push(destination);
    }
    path
}
