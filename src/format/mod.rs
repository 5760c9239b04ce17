//! The table file, defined once for the generator and the reader. `docs/format.md` describes it
//! byte by byte.

pub(crate) mod band;
pub(crate) mod bytes;
mod checksum;
pub(crate) mod dense;
pub(crate) mod digits;
mod error;
pub(crate) mod header;
pub(crate) mod layout;
pub(crate) mod part;
pub(crate) mod tiles;
mod v1;

use crate::rules::Rules;
use bytes::number_at;
pub(crate) use checksum::xxh64;
pub use error::LoadError;
pub use layout::Layout;
pub(crate) use layout::Shape;
use part::Part;

pub(crate) const MAGIC: [u8; 8] = *b"HIDESEEK";
pub(crate) const VERSION: u32 = 2;
/// The magic, the version and the length, which every version shares.
pub(crate) const PREAMBLE_BYTES: usize = 20;
/// The checksum ends the file, so a wide read of the last cell stays inside it.
pub(crate) const CHECKSUM_BYTES: usize = 8;
/// A listed move: from, to, cost and the offset of its name, as `u32`.
pub(crate) const EDGE_BYTES: usize = 16;

/// The listed moves and the payload each begin on a cache line.
const ALIGNMENT: usize = 64;

/// What a file says about itself.
#[derive(Clone, Copy)]
pub(crate) struct Description {
    pub version: u32,
    pub rules: Rules,
    pub part: Part,
    pub shape: Shape,
    pub header_bytes: usize,
}

impl Description {
    pub const fn edges_at(&self) -> usize {
        self.header_bytes.next_multiple_of(ALIGNMENT)
    }

    pub const fn payload_at(&self) -> usize {
        let Some(listed) = self.rules.listed else { return self.edges_at() };
        let edges = listed.edges as usize * (EDGE_BYTES + size_of::<u32>());
        (self.edges_at() + edges + listed.name_bytes as usize).next_multiple_of(ALIGNMENT)
    }

    pub const fn file_bytes(&self) -> u64 {
        (self.payload_at() + CHECKSUM_BYTES) as u64 + self.shape.payload_bytes()
    }

    /// Checks everything about a file: its length, its checksum and its structure.
    pub fn read(file: &[u8]) -> Result<Self, LoadError> {
        check_preamble(file, file.len() as u64)?;
        let summed = file.len() - CHECKSUM_BYTES;
        if xxh64(&file[..summed]) != number_at(file, summed, CHECKSUM_BYTES) {
            return Err(LoadError::Checksum);
        }
        Self::read_skipping_checksum(file)
    }

    /// Checks the length and the structure, in constant time.
    pub const fn read_skipping_checksum(file: &[u8]) -> Result<Self, LoadError> {
        if let Err(error) = check_preamble(file, file.len() as u64) {
            return Err(error);
        }
        let version = number_at(file, 8, 4) as u32;
        let header = match if version == 1 { v1::read(file) } else { header::read(file) } {
            Ok(header) => header,
            Err(error) => return Err(error),
        };
        let shape = match Shape::from_header(&header) {
            Ok(shape) => shape,
            Err(error) => return Err(error),
        };
        let (rules, part) = (header.rules, header.part);
        let description = Self { version, rules, part, shape, header_bytes: header.end };
        let length = description.file_bytes();
        if length != file.len() as u64 || length > shape.size_limit() {
            return Err(LoadError::Malformed { part: "size" });
        }
        Ok(description)
    }
}

/// Judges a file of `length` bytes by its first `PREAMBLE_BYTES`, or all it has.
pub(crate) const fn check_preamble(start: &[u8], length: u64) -> Result<(), LoadError> {
    if start.is_empty() {
        return Err(LoadError::Empty);
    }
    let mut index = 0;
    while index < MAGIC.len() && index < start.len() {
        if start[index] != MAGIC[index] {
            return Err(LoadError::NotATable);
        }
        index += 1;
    }
    if start.len() < PREAMBLE_BYTES {
        return Err(LoadError::Truncated { expected: None, found: length });
    }
    let (version, stated) = (number_at(start, 8, 4) as u32, number_at(start, 12, 8));
    if version > VERSION {
        Err(LoadError::NewerVersion { found: version, supported: VERSION })
    } else if version == 0 {
        Err(LoadError::Malformed { part: "format version" })
    } else if length < stated {
        Err(LoadError::Truncated { expected: Some(stated), found: length })
    } else if length > stated {
        Err(LoadError::Extended { expected: stated, found: length })
    } else if length < (ALIGNMENT + CHECKSUM_BYTES) as u64 {
        Err(LoadError::Malformed { part: "size" })
    } else {
        Ok(())
    }
}
