//! The parser for any one line. It alone decides what is an error.

use super::fields::{
    Delimiter, is_comment, quoted_length, split_loosely, trim, trim_start, unquote,
};
use super::number::position;
use super::{Dialect, Row};
use crate::limits;
use crate::rules::Rules;
use crate::stream::error::{Cause, Problem};

pub(super) fn parse<'a>(
    dialect: Dialect,
    line: &'a [u8],
    rules: &Rules,
) -> Result<Row, Problem<'a>> {
    if line.len() > limits::LINE_BYTES {
        return Err(Cause::LineTooLong.into());
    }
    let pair = |[start, target]: [&'a [u8]; 2]| {
        Ok(Row::Pair(position(start, rules)?, position(target, rules)?))
    };
    if let Dialect::Columns { delimiter, ends, width } = dialect {
        return pick_columns(line, delimiter, ends, width)?.map_or(Ok(Row::Blank), pair);
    }
    let mut fields = split_loosely(line);
    match (fields.next(), fields.next(), fields.count(), dialect) {
        (None, ..) => Ok(Row::Blank),
        (Some(only), None, _, Dialect::Singles) => Ok(Row::Single(position(only, rules)?)),
        (Some(only), None, ..) => position(only, rules).and(Err(Cause::OneNumber.into())),
        (_, _, more @ 1.., _) => Err(Cause::UnnamedFields(2 + more).into()),
        (.., Dialect::Singles) => Err(Cause::PairAmongSingles.into()),
        (Some(first), Some(second), ..) => pair([first, second]),
    }
}

/// The fields of the two ends, or `None` for a comment or a line of empty fields.
fn pick_columns(
    line: &[u8],
    delimiter: Delimiter,
    ends: [usize; 2],
    width: Option<usize>,
) -> Result<Option<[&[u8]; 2]>, Cause> {
    if is_comment(trim_start(line)) {
        return Ok(None);
    }
    let (mut picked, mut filled) = ([&line[..0]; 2], 0);
    for (index, field) in delimiter.split(line).enumerate() {
        if field.starts_with(b"\"") && quoted_length(field).is_none() {
            return Err(Cause::UnclosedQuote);
        }
        if !unquote(field).is_empty() {
            filled = index + 1;
        }
        for (slot, _) in picked.iter_mut().zip(ends).filter(|&(_, end)| end == index) {
            *slot = without_comment(field);
        }
    }
    if filled == 0 {
        return Ok(None);
    }
    if let Some(empty) = picked.iter().position(|field| unquote(field).is_empty()) {
        return Err(Cause::EmptyColumn(ends[empty]));
    }
    // An unquoted separator, or with spaces an empty field, shifts the columns after it.
    let may_be_shifted = |&header: &usize| match delimiter {
        Delimiter::Byte(_) => filled > header,
        Delimiter::Spaces => filled != header && ends.iter().any(|&end| end > 1),
    };
    width
        .filter(may_be_shifted)
        .map_or(Ok(Some(picked)), |header| Err(Cause::FieldCount { header }))
}

fn without_comment(field: &[u8]) -> &[u8] {
    let comment = field.windows(2).position(|pair| pair == b" #");
    comment.map_or(field, |at| trim(&field[..at]))
}
