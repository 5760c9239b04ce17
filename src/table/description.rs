//! Checks the bytes of a table file, and reads what they say about themselves.

use crate::format::prefix::check_checksum;
use crate::format::{Header, LoadError, const_try, read_header};
use crate::layout::{Lookup, Shape};

#[derive(Clone, Copy)]
pub(crate) struct Description {
    pub header: Header,
    pub shape: Shape,
}

impl Description {
    /// Checks everything about a file: its length, its checksum and its structure.
    pub fn read(file: &[u8]) -> Result<Self, LoadError> {
        check_checksum(file)?;
        Self::read_skipping_checksum(file)
    }

    /// Checks the length and the structure, in constant time.
    pub const fn read_skipping_checksum(file: &[u8]) -> Result<Self, LoadError> {
        let header = const_try!(read_header(file));
        let shape = const_try!(Shape::from_header(&header));
        let payload = shape.payload();
        let length = header.file_bytes(&payload);
        if length != file.len() as u64 || length > payload.size_limit {
            return Err(LoadError::Malformed { part: "size" });
        }
        Ok(Self { header, shape })
    }

    /// `file` is the one that this describes.
    pub const fn prepare_lookup(&self, file: &[u8]) -> Lookup {
        let (_, payload) = file.split_at(self.header.payload_at());
        Lookup::new(self.shape, self.header.part, payload)
    }
}
