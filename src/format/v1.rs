//! The header of format version 1, which is still read but no longer written.
//!
//! Such a table is whole and has written moves. Its header always has room for the six fields of a
//! band table. Its payload is that of version 2.

use super::error::{BAD_LAYOUT, LoadError, UNKNOWN_LAYOUT};
use super::header::Header;
use super::payload::Fields;
use super::prefix::PREFIX_BYTES;
use super::records::{BAD_RULES, add_written_move};
use super::sections::Sections;
use crate::bytes::numbers::Cursor;
use crate::graph::listing::ListingShape;
use crate::limits;
use crate::part::Part;
use crate::rules::{Affine, Rules};

// The only layouts that this version has.
const DOUBLING: u32 = 1;
const DIRECTORY: u32 = 2;
const DENSE: u32 = 3;

const FIELD_COUNT: usize = 6;
const HIGHEST_POSITION: u32 = (1 << 24) - 1;

pub(super) const fn read(file: &[u8]) -> Result<Header, LoadError> {
    let mut cursor = Cursor::new(file, PREFIX_BYTES);
    let min = cursor.u32();
    let max = cursor.u32();
    let layout_number = cursor.u32();
    let mut fields = Fields::NONE;
    while fields.len() < FIELD_COUNT {
        fields.push(cursor.u32() as u64);
    }
    let rules = const_try!(read_rules(&mut cursor, min, max));

    let fields = match (layout_number, fields.as_slice()) {
        (DOUBLING | DIRECTORY, _) => fields,
        (DENSE, &[value_bits, 0, 0, 0, 0, 0]) => Fields::of(&[value_bits]),
        (0 | DENSE, _) => return Err(BAD_LAYOUT),
        _ => return Err(UNKNOWN_LAYOUT),
    };
    let part = Part::whole(&rules);
    Ok(Header {
        version: 1,
        rules,
        part,
        layout_number,
        fields,
        listing: ListingShape::Plain,
        sections: Sections::NONE,
        length: cursor.at,
    })
}

const fn read_rules(cursor: &mut Cursor<'_>, min: u32, max: u32) -> Result<Rules, LoadError> {
    let Ok(mut rules) = Rules::without_moves(min, max) else { return Err(BAD_RULES) };
    let move_count = cursor.u64();
    if move_count == 0 || move_count > limits::MOVES as u64 || max > HIGHEST_POSITION {
        return Err(BAD_RULES);
    }
    while (rules.moves().len() as u64) < move_count {
        let multiplier = cursor.u32();
        let divisor = cursor.u32();
        let addend = cursor.u32() as i32 as i64;
        let cost = cursor.u32();
        const_try!(add_written_move(&mut rules, Affine { multiplier, divisor, addend }, cost));
    }
    Ok(rules)
}
