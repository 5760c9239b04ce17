//! Writes a table file so that the old one stays whole until the new one is.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::table::Table;

/// How much is written between two looks at `cancelled`.
const PIECE_BYTES: usize = 8 << 20;
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

impl Table<'_> {
    /// Writes the table to a temporary file beside `path`, syncs it, and renames it to `path`.
    ///
    /// Whatever happens, `path` holds the old file or the new one, whole, and a process that has
    /// the old one mapped keeps answering. A symbolic link is followed, and a replaced file's
    /// permissions are kept.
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
        self.save_unless(path, || false)
    }

    /// Like [`save`](Self::save), but gives up and leaves nothing behind once `cancelled` returns
    /// true. It is for programs that catch signals.
    ///
    /// # Errors
    ///
    /// As for [`save`](Self::save), and [`ErrorKind::Interrupted`] when cancelled.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("classic.hst");
    /// assert!(hideseek::classic().save_unless(&path, || true).is_err());
    /// assert!(!path.exists());
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn save_unless(
        &self,
        path: impl AsRef<Path>,
        cancelled: impl Fn() -> bool,
    ) -> io::Result<()> {
        let path = path.as_ref();
        replace(&follow_links(path), self.as_bytes(), cancelled).map_err(|error| {
            let message = format!("{}: cannot write the table: {error}", path.display());
            io::Error::new(error.kind(), message)
        })
    }
}

fn replace(path: &Path, bytes: &[u8], cancelled: impl Fn() -> bool) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Ok(old) if !old.is_file() => {
            let message = "it is a folder, a pipe or a device; name a regular file";
            return Err(io::Error::new(ErrorKind::InvalidInput, message));
        }
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        old => old.ok(),
    };
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // Opened here rather than by `tempfile`, whose files only their owner can read.
    let create = |path: &Path| File::create_new(path);
    let mut new =
        tempfile::Builder::new().prefix(".hideseek-").suffix(".tmp").make_in(folder, create)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    let carry_on =
        || if cancelled() { Err(io::Error::from(ErrorKind::Interrupted)) } else { Ok(()) };
    for piece in bytes.chunks(PIECE_BYTES) {
        carry_on()?;
        new.as_file_mut().write_all(piece)?;
    }
    new.as_file().sync_all()?;
    carry_on()?;
    new.persist(path)?;
    // Makes the rename survive a power cut. The table is in place by now, and some systems cannot
    // sync a folder, so a failure is no error.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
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
