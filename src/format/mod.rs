//! The table file, defined once for the generator and the reader. `docs/format.md` describes it
//! byte by byte.

pub(crate) mod band;
mod checksum;
pub(crate) mod dense;
mod error;
mod layout;
pub(crate) mod records;

use crate::limits;
use crate::rules::{Affine, Rules};
pub(crate) use checksum::xxh64;
pub use error::LoadError;
pub use layout::Layout;
pub(crate) use layout::Shape;
use records::{Header, MoveRecord, Preamble, array_at};

pub(crate) const MAGIC: [u8; 8] = *b"HIDESEEK";
pub(crate) const VERSION: u32 = 1;
/// The checksum ends the file, so a wide read of the last cell stays inside it.
pub(crate) const CHECKSUM_BYTES: usize = 8;

const MOVE_COUNT_AT: usize = Preamble::BYTES + Header::BYTES;
const MOVES_AT: usize = MOVE_COUNT_AT + size_of::<u64>();
/// The payload begins on a cache line.
const ALIGNMENT: usize = 64;

/// What a file says about itself.
#[derive(Clone, Copy)]
pub(crate) struct Description {
    pub version: u32,
    pub rules: Rules,
    pub shape: Shape,
}

impl Description {
    pub const fn payload_at(&self) -> usize {
        (MOVES_AT + self.rules.moves().len() * MoveRecord::BYTES).next_multiple_of(ALIGNMENT)
    }

    pub const fn file_bytes(&self) -> u64 {
        (self.payload_at() + CHECKSUM_BYTES) as u64 + self.shape.payload_bytes()
    }

    /// Checks everything about a file: its length, its checksum and its structure.
    pub fn read(file: &[u8]) -> Result<Self, LoadError> {
        check_preamble(file, file.len() as u64)?;
        let summed = file.len() - CHECKSUM_BYTES;
        if xxh64(&file[..summed]) != u64::from_le_bytes(array_at(file, summed)) {
            return Err(LoadError::Checksum);
        }
        Self::read_skipping_checksum(file)
    }

    /// Checks the length and the structure, in constant time.
    pub const fn read_skipping_checksum(file: &[u8]) -> Result<Self, LoadError> {
        if let Err(error) = check_preamble(file, file.len() as u64) {
            return Err(error);
        }
        let header = Header::read(file, Preamble::BYTES);
        let Some(rules) = read_rules(file, &header) else {
            return Err(LoadError::Malformed { part: "rules" });
        };
        let Some(shape) = Shape::from_header(&header, &rules) else {
            return Err(LoadError::Malformed { part: "layout" });
        };
        let description = Self { version: Preamble::read(file, 0).version, rules, shape };
        let length = description.file_bytes();
        if length != file.len() as u64 || length > shape.size_limit() {
            return Err(LoadError::Malformed { part: "size" });
        }
        Ok(description)
    }
}

/// Judges a file of `length` bytes by its first `Preamble::BYTES`, or all it has.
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
    if start.len() < Preamble::BYTES {
        return Err(LoadError::Truncated { expected: None, found: length });
    }
    let preamble = Preamble::read(start, 0);
    if preamble.version > VERSION {
        Err(LoadError::NewerVersion { found: preamble.version, supported: VERSION })
    } else if preamble.version == 0 {
        Err(LoadError::Malformed { part: "format version" })
    } else if length < preamble.length {
        Err(LoadError::Truncated { expected: Some(preamble.length), found: length })
    } else if length > preamble.length {
        Err(LoadError::Extended { expected: preamble.length, found: length })
    } else if length < (MOVES_AT + CHECKSUM_BYTES) as u64 {
        Err(LoadError::Malformed { part: "size" })
    } else {
        Ok(())
    }
}

const fn read_rules(file: &[u8], header: &Header) -> Option<Rules> {
    let count = u64::from_le_bytes(array_at(file, MOVE_COUNT_AT));
    if count == 0 || count > limits::MOVES as u64 {
        return None;
    }
    let end = MOVES_AT + count as usize * MoveRecord::BYTES;
    let Ok(mut rules) = Rules::without_moves(header.min, header.max) else { return None };
    if end > file.len() {
        return None;
    }
    let mut at = MOVES_AT;
    while at < end {
        let MoveRecord { multiplier, divisor, addend, cost } = MoveRecord::read(file, at);
        let Ok(step) = (Affine { multiplier, divisor, addend: addend as i64 }).costing(cost) else {
            return None;
        };
        if rules.push(step).is_err() {
            return None;
        }
        at += MoveRecord::BYTES;
    }
    Some(rules)
}
