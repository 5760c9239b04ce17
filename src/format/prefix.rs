//! What is alike in every version of a file: its first bytes, and the checksum at its end.

use super::error::LoadError;
use crate::bytes::checksum::xxh64;
use crate::bytes::numbers::{Cursor, number_at};

/// The first bytes of every table file.
pub(crate) const MAGIC: [u8; 8] = *b"HIDESEEK";
/// The format version that is written. Every earlier one is read too.
pub(crate) const VERSION: u32 = 4;
/// The *prefix* of a file is its magic, its version and its length. It is alike in every version.
pub(crate) const PREFIX_BYTES: usize = 20;
/// The checksum ends the file, so a wide read of the last cell stays inside it.
pub(crate) const CHECKSUM_BYTES: usize = 8;

/// The listed moves, the sections and the payload each begin on a cache line.
pub(super) const ALIGNMENT: usize = 64;

/// Judges a file of `length` bytes by its prefix, or by as much of that as it has, and returns its
/// format version.
pub(crate) const fn check_prefix(prefix: &[u8], length: u64) -> Result<u32, LoadError> {
    if prefix.is_empty() {
        return Err(LoadError::Empty);
    }
    let mut index = 0;
    while index < MAGIC.len() && index < prefix.len() {
        if prefix[index] != MAGIC[index] {
            return Err(LoadError::NotATable);
        }
        index += 1;
    }
    if prefix.len() < PREFIX_BYTES {
        return Err(LoadError::Truncated { expected: None, found: length });
    }
    let mut cursor = Cursor::new(prefix, MAGIC.len());
    let version = cursor.u32();
    let stated_length = cursor.u64();
    if version > VERSION {
        Err(LoadError::NewerVersion { found: version, supported: VERSION })
    } else if version == 0 {
        Err(LoadError::Malformed { part: "format version" })
    } else if length < stated_length {
        Err(LoadError::Truncated { expected: Some(stated_length), found: length })
    } else if length > stated_length {
        Err(LoadError::Extended { expected: stated_length, found: length })
    } else if length < (ALIGNMENT + CHECKSUM_BYTES) as u64 {
        Err(LoadError::Malformed { part: "size" })
    } else {
        Ok(version)
    }
}

/// Checks the length of a whole file, and then its checksum.
pub(crate) fn check_checksum(file: &[u8]) -> Result<(), LoadError> {
    check_prefix(file, file.len() as u64)?;
    let checksum_at = file.len() - CHECKSUM_BYTES;
    let stated = number_at(file, checksum_at, CHECKSUM_BYTES);
    if xxh64(&file[..checksum_at]) == stated { Ok(()) } else { Err(LoadError::Checksum) }
}
