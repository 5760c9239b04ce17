//! What the header of any version says, and where the other parts of the file lie by that.

use super::payload::{Fields, Payload};
use super::prefix::{ALIGNMENT, CHECKSUM_BYTES};
use super::sections::Sections;
use crate::graph::listing::ListingShape;
use crate::part::Part;
use crate::rules::Rules;

#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub version: u32,
    pub rules: Rules,
    pub part: Part,
    pub layout_number: u32,
    pub fields: Fields,
    pub listing: ListingShape,
    pub sections: Sections,
    /// That of the header itself, in bytes.
    pub length: usize,
}

impl Header {
    /// Where the listed moves begin.
    pub const fn listing_at(&self) -> usize {
        self.length.next_multiple_of(ALIGNMENT)
    }

    pub const fn sections_at(&self) -> usize {
        (self.listing_at() + self.listing.bytes(&self.rules)).next_multiple_of(ALIGNMENT)
    }

    /// This fits a `usize` once the file is known to have the length that its header implies.
    pub const fn payload_at(&self) -> usize {
        self.bytes_before_payload() as usize
    }

    const fn bytes_before_payload(&self) -> u64 {
        self.sections_at() as u64 + self.sections.bytes
    }

    pub const fn file_bytes(&self, payload: &Payload) -> u64 {
        self.bytes_before_payload() + payload.bytes + CHECKSUM_BYTES as u64
    }

    /// The pairs that the payload holds.
    pub const fn stored_part(&self) -> Part {
        self.sections.stored_part(self.part)
    }
}
