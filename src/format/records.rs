//! The header of format versions 2 to 4.
//!
//! After the prefix it holds the layout's number, the range, the part, a *record* for each written
//! move or one for all listed moves, and the layout's fields. Since version 3 there follow a record
//! for each section, and one for any listing. The generator's `seal` writes these in the order in
//! which [`read`] reads them.

use super::error::LoadError;
use super::header::Header;
use super::payload::{Fields, MOST_FIELDS};
use super::prefix::PREFIX_BYTES;
use super::sections::Sections;
use crate::bytes::numbers::Cursor;
use crate::graph::listing::ListingShape;
use crate::limits;
use crate::pair::End;
use crate::part::Part;
use crate::rules::{Affine, Listed, Rules};
use crate::span::Span;

// The kinds of move record.
const MULTIPLY_AND_ADD: u32 = 1;
const DIVIDE: u32 = 2;
const LISTED: u32 = 3;

// Which end the anchors of a part are.
pub(crate) const ANCHORED_STARTS: u32 = 1;
pub(crate) const ANCHORED_TARGETS: u32 = 2;

pub(super) const BAD_RULES: LoadError = LoadError::Malformed { part: "rules" };

pub(super) const fn read(file: &[u8], version: u32) -> Result<Header, LoadError> {
    let mut cursor = Cursor::new(file, PREFIX_BYTES);
    let layout_number = cursor.u32();
    let min = cursor.u64();
    let max = cursor.u64();
    let anchored_end = cursor.u32();
    let first_anchor = cursor.u64();
    let last_anchor = cursor.u64();
    let rules = const_try!(read_rules(&mut cursor, min, max));
    let fields = read_fields(&mut cursor);
    let sections = match version {
        2 => Sections::NONE,
        3 => const_try!(Sections::read_version_3(&mut cursor, &rules)),
        _ => const_try!(Sections::read(&mut cursor, &rules)),
    };
    let has_listing_record = version == 3 || (version > 3 && rules.listed.is_some());
    let listing = if has_listing_record {
        const_try!(read_listing(&mut cursor, &sections.stored_rules(&rules)))
    } else {
        ListingShape::Plain
    };

    let anchored_end = match anchored_end {
        0 => return Err(LoadError::Malformed { part: "part" }),
        ANCHORED_STARTS => End::Start,
        ANCHORED_TARGETS => End::Target,
        _ => return Err(LoadError::NewerFeature { feature: "kind of part" }),
    };
    if first_anchor < min || last_anchor < first_anchor || max < last_anchor {
        return Err(LoadError::Malformed { part: "part" });
    }
    let anchors = Span { first: first_anchor as u32, last: last_anchor as u32 };
    let part = Part { range: rules.range(), anchors, anchored_end };
    Ok(Header { version, rules, part, layout_number, fields, listing, sections, length: cursor.at })
}

const fn read_rules(cursor: &mut Cursor<'_>, min: u64, max: u64) -> Result<Rules, LoadError> {
    if max > limits::POSITION as u64 {
        return Err(LoadError::NewerFeature { feature: "range" });
    }
    let record_count = cursor.u64();
    if min > max || record_count == 0 || record_count > limits::MOVES as u64 {
        return Err(BAD_RULES);
    }
    let Ok(mut rules) = Rules::without_moves(min as u32, max as u32) else { return Err(BAD_RULES) };
    let mut records_read = 0;
    while records_read < record_count {
        const_try!(MoveRecord::read(cursor).add_to(&mut rules));
        records_read += 1;
    }
    if rules.listed.is_some() && record_count > 1 {
        return Err(BAD_RULES);
    }
    Ok(rules)
}

/// `rules` have the range in which the moves are stored.
const fn read_listing(cursor: &mut Cursor<'_>, rules: &Rules) -> Result<ListingShape, LoadError> {
    let record = [cursor.u64(), cursor.u64(), cursor.u64(), cursor.u64(), cursor.u64()];
    match ListingShape::from_record(rules, record) {
        Some(shape) => Ok(shape),
        None => Err(LoadError::Malformed { part: "listed moves" }),
    }
}

const fn read_fields(cursor: &mut Cursor<'_>) -> Fields {
    let stated_count = cursor.u64();
    let mut fields = Fields::NONE;
    // No known layout has as many as `MOST_FIELDS`, so a longer list is still refused when cut.
    while (fields.len() as u64) < stated_count && fields.len() < MOST_FIELDS {
        fields.push(cursor.u64());
    }
    fields
}

/// One written move, or the summary of all listed moves.
pub(crate) struct MoveRecord {
    pub kind: u32,
    /// The cost of the move, or the highest cost of the listed moves.
    pub cost: u32,
    /// The multiplier, the divisor, or the number of listed moves.
    pub first_number: u64,
    /// The addend, or the length of the listed moves' names.
    pub second_number: i64,
}

impl MoveRecord {
    #[cfg_attr(not(feature = "generate"), allow(dead_code, reason = "only the generator writes"))]
    pub fn all_of(rules: &Rules) -> impl Iterator<Item = Self> {
        let written = rules.moves().iter().filter_map(|step| {
            let Affine { multiplier, divisor, addend } = step.affine()?;
            Some(Self {
                kind: if divisor > 1 { DIVIDE } else { MULTIPLY_AND_ADD },
                cost: step.cost,
                first_number: multiplier.max(divisor).into(),
                second_number: addend,
            })
        });
        let listed = rules.listed.map(|listed| Self {
            kind: LISTED,
            cost: listed.highest_cost,
            first_number: listed.edges.into(),
            second_number: listed.name_bytes.into(),
        });
        written.chain(listed)
    }

    const fn read(cursor: &mut Cursor<'_>) -> Self {
        Self {
            kind: cursor.u32(),
            cost: cursor.u32(),
            first_number: cursor.u64(),
            second_number: cursor.u64() as i64,
        }
    }

    const fn add_to(self, rules: &mut Rules) -> Result<(), LoadError> {
        const LARGEST: u64 = limits::POSITION as u64;
        const MOST_EDGES: u64 = limits::EDGES as u64;
        const MOST_NAME_BYTES: i64 = (limits::EDGES as i64) * (1 + limits::NAME_BYTES as i64);
        let affine = match (self.kind, self.first_number, self.second_number) {
            (MULTIPLY_AND_ADD, multiplier @ ..=LARGEST, addend) => {
                Affine { multiplier: multiplier as u32, divisor: 1, addend }
            }
            (DIVIDE, divisor @ 2..=LARGEST, 0) => {
                Affine { divisor: divisor as u32, ..Affine::STAY }
            }
            (LISTED, edges @ ..=MOST_EDGES, name_bytes @ 0..=MOST_NAME_BYTES)
                if self.cost <= limits::COST =>
            {
                rules.listed = Some(Listed {
                    edges: edges as u32,
                    name_bytes: name_bytes as u32,
                    highest_cost: self.cost,
                });
                return Ok(());
            }
            (..=LISTED, ..) => return Err(BAD_RULES),
            _ => return Err(LoadError::NewerFeature { feature: "kind of move" }),
        };
        add_written_move(rules, affine, self.cost)
    }
}

pub(super) const fn add_written_move(
    rules: &mut Rules,
    affine: Affine,
    cost: u32,
) -> Result<(), LoadError> {
    match affine.costing(cost) {
        Ok(step) if rules.push(step).is_ok() => Ok(()),
        _ => Err(BAD_RULES),
    }
}
