//! All that a new file holds apart from its distances.

use crate::format::sections::Sections;
use crate::graph::listing::ListingShape;
use crate::part::Part;
use crate::rules::Rules;

#[derive(Clone, Copy)]
pub(crate) struct Contents<'a> {
    pub rules: &'a Rules,
    pub part: Part,
    /// The listed moves in the form in which the search reads them.
    pub plain_listing: &'a [u8],
    /// The form that they have in the file.
    pub listing: ListingShape,
    pub listing_bytes: &'a [u8],
    pub sections: Sections,
    pub section_bytes: &'a [u8],
}

impl<'a> Contents<'a> {
    /// The contents of a table of written moves.
    pub fn written(rules: &'a Rules, part: Part) -> Self {
        Self {
            rules,
            part,
            plain_listing: &[],
            listing: ListingShape::Plain,
            listing_bytes: &[],
            sections: Sections::NONE,
            section_bytes: &[],
        }
    }
}
