//! Finishes a file whose payload is filled.
//!
//! To *seal* a file is to write its header, its listed moves and its sections before the payload,
//! and its checksum after it. The header is what bincode writes with fixed-width integers, so the
//! reader can take it apart without bincode.

use bincode::enc::write::{SizeWriter, SliceWriter, Writer};
use serde::Serialize;

use super::contents::Contents;
use crate::bytes::checksum::xxh64;
use crate::format::prefix::{CHECKSUM_BYTES, MAGIC, VERSION};
use crate::format::records::{ANCHORED_STARTS, ANCHORED_TARGETS, MoveRecord};
use crate::format::{Header, Payload};
use crate::pair::End;

impl Contents<'_> {
    /// The size of the file with these contents and this payload.
    pub fn file_bytes(&self, payload: &Payload) -> u64 {
        self.header_for(payload).file_bytes(payload)
    }

    pub(super) fn header_for(&self, payload: &Payload) -> Header {
        let header = Header {
            version: VERSION,
            rules: *self.rules,
            part: self.part,
            layout_number: payload.layout_number,
            fields: payload.fields,
            listing: self.listing,
            sections: self.sections,
            length: 0,
        };
        let mut counter = SizeWriter::default();
        write_header(&header, 0, &mut counter);
        Header { length: counter.bytes_written, ..header }
    }
}

pub(super) fn seal(header: &Header, contents: &Contents<'_>, file: &mut [u8]) {
    let Contents { listing_bytes, section_bytes, .. } = contents;
    write_header(header, file.len() as u64, &mut SliceWriter::new(file));
    file[header.listing_at()..][..listing_bytes.len()].copy_from_slice(listing_bytes);
    file[header.sections_at()..][..section_bytes.len()].copy_from_slice(section_bytes);
    let (summed, checksum) = file.split_at_mut(file.len() - CHECKSUM_BYTES);
    checksum.copy_from_slice(&xxh64(summed).to_le_bytes());
}

fn write_header(header: &Header, file_bytes: u64, out: &mut impl Writer) {
    let Header { version, rules, part, listing, sections, layout_number, fields, .. } = header;
    let mut writer = HeaderWriter { out };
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
    writer.write(sections.records().count() as u64);
    for record in sections.records() {
        writer.write(record.kind);
        writer.write(record.flags);
        writer.write(record.bytes);
        writer.write(record.fields);
    }
    if let Some(record) = listing.record() {
        writer.write(record);
    }
}

struct HeaderWriter<'a, W> {
    out: &'a mut W,
}

impl<W: Writer> HeaderWriter<'_, W> {
    fn write(&mut self, value: impl Serialize) {
        let encoding = bincode::config::standard().with_little_endian().with_fixed_int_encoding();
        bincode::serde::encode_into_writer(value, &mut *self.out, encoding)
            .expect("the file's length leaves room for its header");
    }
}
