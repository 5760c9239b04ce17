//! Finishes a file whose payload is filled.
//!
//! To *seal* a file is to write its header, its listed moves and its section before the payload,
//! and its checksum after it. The header is what bincode writes with fixed-width integers, so the
//! reader can take it apart without bincode.

use serde::Serialize;

use super::contents::Contents;
use crate::bytes::checksum::xxh64;
use crate::format::Header;
use crate::format::prefix::{CHECKSUM_BYTES, MAGIC};
use crate::format::v2::{ANCHORED_STARTS, ANCHORED_TARGETS, MoveRecord};
use crate::graph::listing::ListingShape;
use crate::pair::End;

pub(super) fn seal(header: &Header, contents: &Contents<'_>, file: &mut [u8]) {
    let section_bytes = contents.section_bytes;
    let listing = match header.listing {
        ListingShape::Plain => contents.plain_listing,
        ListingShape::Packed(_) | ListingShape::LeftOut => contents.compact_bytes,
    };
    write_header(header, file);
    file[header.listing_at()..][..listing.len()].copy_from_slice(listing);
    file[header.section_at()..][..section_bytes.len()].copy_from_slice(section_bytes);
    let (summed, checksum) = file.split_at_mut(file.len() - CHECKSUM_BYTES);
    checksum.copy_from_slice(&xxh64(summed).to_le_bytes());
}

fn write_header(header: &Header, file: &mut [u8]) {
    let Header { version, rules, part, listing, section, layout_number, fields, .. } = header;
    let file_bytes = file.len() as u64;
    let mut writer = HeaderWriter { unwritten: file };
    writer.write(MAGIC);
    writer.write(version);
    writer.write(file_bytes);
    writer.write(layout_number);
    writer.write(u64::from(rules.min()));
    writer.write(u64::from(rules.max()));
    writer.write(match part.anchored_end {
        End::Start => ANCHORED_STARTS,
        End::Target => ANCHORED_TARGETS,
    });
    writer.write(u64::from(part.anchors.first));
    writer.write(u64::from(part.anchors.last));
    writer.write(MoveRecord::all_of(rules).count() as u64);
    for record in MoveRecord::all_of(rules) {
        writer.write(record.kind);
        writer.write(record.cost);
        writer.write(record.first_number);
        writer.write(record.second_number);
    }
    // bincode writes the length of a slice before its items.
    writer.write(fields.as_slice());
    if let Some(record) = listing.record() {
        writer.write(section.record().as_slice());
        writer.write(record);
    }
}

struct HeaderWriter<'a> {
    unwritten: &'a mut [u8],
}

impl HeaderWriter<'_> {
    fn write(&mut self, value: impl Serialize) {
        let encoding = bincode::config::standard().with_little_endian().with_fixed_int_encoding();
        bincode::serde::encode_into_std_write(value, &mut self.unwritten, encoding)
            .expect("the file's length leaves room for its header");
    }
}
