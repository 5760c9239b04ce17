//! The table file, defined once for the generator and the reader.
//!
//! A file is a *header*, any listed moves, any *sections*, a *payload* and a
//! checksum. The payload holds the distances, arranged in one of several *layouts*. Of a layout,
//! the format knows only its number and its *fields*, which are the numbers that it keeps in the
//! header. `docs/format.md` describes the file byte by byte.

/// The `?` operator, which a `const fn` may not use.
macro_rules! const_try {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

pub(crate) use const_try;

mod error;
mod header;
mod payload;
pub(crate) mod prefix;
pub(crate) mod records;
pub(crate) mod sections;
mod v1;

pub use error::LoadError;
pub(crate) use error::{BAD_LAYOUT, UNKNOWN_LAYOUT};
pub(crate) use header::Header;
pub(crate) use payload::{Fields, Payload};

/// Reads the header of a file in any version, in constant time.
pub(crate) const fn read_header(file: &[u8]) -> Result<Header, LoadError> {
    match const_try!(prefix::check_prefix(file, file.len() as u64)) {
        1 => v1::read(file),
        version => records::read(file, version),
    }
}
