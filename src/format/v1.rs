//! The header of format version 1, which has fixed fields and only whole tables of affine moves.

use super::bytes::number_at;
use super::error::LoadError;
use super::header::{Header, MOST_FIELDS, RULES, push_move};
use super::layout::{DENSE, DIRECTORY, DOUBLING};
use super::part::Part;
use crate::limits;
use crate::rules::{Affine, Rules};

const MOVES_AT: usize = 64;
const MOVE_BYTES: usize = 16;

const fn word(file: &[u8], at: usize) -> u32 {
    number_at(file, at, 4) as u32
}

pub(super) const fn read(file: &[u8]) -> Result<Header, LoadError> {
    let (count, max) = (number_at(file, 56, 8), word(file, 24));
    let Ok(mut rules) = Rules::without_moves(word(file, 20), max) else { return Err(RULES) };
    if count == 0 || count > limits::MOVES as u64 || max >= 1 << 24 {
        return Err(RULES);
    }
    let (mut at, end) = (MOVES_AT, MOVES_AT + count as usize * MOVE_BYTES);
    while at < end {
        let (multiplier, divisor) = (word(file, at), word(file, at + 4));
        let affine = Affine { multiplier, divisor, addend: word(file, at + 8) as i32 as i64 };
        if !push_move(&mut rules, affine, word(file, at + 12)) {
            return Err(RULES);
        }
        at += MOVE_BYTES;
    }
    let (mut fields, mut index, mut band_fields) = ([0; MOST_FIELDS], 0, 0);
    while index < 6 {
        fields[index] = word(file, 32 + 4 * index) as u64;
        band_fields |= if index > 0 { fields[index] } else { 0 };
        index += 1;
    }
    let layout = word(file, 28);
    let field_count = match layout {
        DOUBLING | DIRECTORY => 6,
        DENSE if band_fields == 0 => 1,
        0 | DENSE => return Err(LoadError::Malformed { part: "layout" }),
        _ => return Err(LoadError::NewerFeature { feature: "layout" }),
    };
    Ok(Header { rules, part: Part::whole(&rules), layout, fields, field_count, end })
}
