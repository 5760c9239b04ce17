//! All that a new file holds apart from its distances, and the header that this leads to.

use crate::format::prefix::{PLAIN_VERSION, VERSION};
use crate::format::sections::Section;
use crate::format::v2::{self, MoveRecord};
use crate::format::{Header, Payload};
use crate::graph::listing::ListingShape;
use crate::part::Part;
use crate::rules::Rules;

/// Cuts or packed moves must save this much to be worth a format that older releases cannot read.
/// Packed moves must also save a tenth of the file.
pub(crate) const LEAST_SAVING_BYTES: u64 = 4096;

#[derive(Clone, Copy)]
pub(crate) struct Contents<'a> {
    pub rules: &'a Rules,
    pub part: Part,
    /// The search reads the listed moves in this form, whichever the file gets.
    pub plain_listing: &'a [u8],
    /// The form that they have in format version 3.
    pub compact_listing: ListingShape,
    pub compact_bytes: &'a [u8],
    /// Whether version 2 can hold all of these contents.
    pub may_stay_plain: bool,
    pub section: Section,
    pub section_bytes: &'a [u8],
}

impl<'a> Contents<'a> {
    /// The contents of a table of written moves.
    pub fn written(rules: &'a Rules, part: Part) -> Self {
        Self {
            rules,
            part,
            plain_listing: &[],
            compact_listing: ListingShape::Plain,
            compact_bytes: &[],
            may_stay_plain: true,
            section: Section::None,
            section_bytes: &[],
        }
    }

    /// The size of the file with these contents and this payload.
    pub fn file_bytes(&self, payload: &Payload) -> u64 {
        self.header_for(payload).file_bytes(payload)
    }

    pub(super) fn header_for(&self, payload: &Payload) -> Header {
        let Self { rules, part, section, compact_listing, may_stay_plain, .. } = *self;
        let plain = Header {
            version: PLAIN_VERSION,
            rules: *rules,
            part,
            layout_number: payload.layout_number,
            fields: payload.fields,
            listing: ListingShape::Plain,
            section,
            length: v2::length(MoveRecord::all_of(rules).count(), payload.fields.len()),
        };
        let Some(listing_record) = compact_listing.record() else { return plain };
        let section_bytes = size_of::<u64>() + size_of_val(section.record().as_slice());
        let compact = Header {
            version: VERSION,
            listing: compact_listing,
            length: plain.length + section_bytes + size_of_val(&listing_record),
            ..plain
        };
        if payload.needs_version_3 {
            return compact;
        }
        let plain_bytes = plain.file_bytes(payload);
        let saving = plain_bytes.saturating_sub(compact.file_bytes(payload));
        let is_worth_packing = saving >= LEAST_SAVING_BYTES.max(plain_bytes / 10);
        if may_stay_plain && !is_worth_packing { plain } else { compact }
    }
}
