//! Writes the header before a finished payload, and the checksum after it.

use bincode::config;

use crate::format::band::{BandIndex, BandShape};
use crate::format::header::{self, BY_START, BY_TARGET, DIVIDE, LISTED, MULTIPLY_AND_ADD};
use crate::format::layout::{DENSE, DIGITS, DIRECTORY, DOUBLING, TILES};
use crate::format::part::Part;
use crate::format::{self, CHECKSUM_BYTES, Description, Shape};
use crate::rules::Rules;

pub(super) fn describe(rules: &Rules, part: Part, shape: Shape) -> Description {
    let header_bytes = header::length(move_records(rules).len(), layout(&shape).1.len());
    Description { version: format::VERSION, rules: *rules, part, shape, header_bytes }
}

/// The layout's number and its fields.
fn layout(shape: &Shape) -> (u32, Vec<u64>) {
    match *shape {
        Shape::Band(BandShape {
            index, value_bits, folded, gaps, bands, ratios, cells, ..
        }) => (
            if index == BandIndex::Doubling { DOUBLING } else { DIRECTORY },
            vec![value_bits.into(), folded.into(), gaps.into(), bands.into(), ratios.into(), cells],
        ),
        Shape::Digits(shape) => (DIGITS, vec![shape.value_bits.into(), shape.chunk_digits.into()]),
        Shape::Dense(shape) => (DENSE, vec![shape.value_bits.into()]),
        Shape::Tiles(shape) => {
            (TILES, [&shape.counts[..], &shape.value_bits.map(u64::from)].concat())
        }
    }
}

/// The kind, the cost and two numbers.
fn move_records(rules: &Rules) -> Vec<(u32, u32, u64, i64)> {
    let affine = rules.moves().iter().filter_map(|step| {
        step.affine().map(|by| match by.divisor {
            1 => (MULTIPLY_AND_ADD, step.cost, by.multiplier.into(), by.addend),
            divisor => (DIVIDE, step.cost, divisor.into(), 0),
        })
    });
    let listed = rules
        .listed
        .map(|listed| (LISTED, listed.highest_cost, listed.edges.into(), listed.name_bytes.into()));
    affine.chain(listed).collect()
}

pub(super) fn seal(description: &Description, listing: &[u8], file: &mut [u8]) {
    let Description { version, rules, part, shape, .. } = description;
    let (number, fields) = layout(shape);
    let header = (
        (format::MAGIC, version, file.len() as u64),
        number,
        [rules.min(), rules.max()].map(u64::from),
        if part.by_target { BY_TARGET } else { BY_START },
        [part.lines.first, part.lines.last].map(u64::from),
        move_records(rules),
        fields,
    );
    let encoding = config::standard().with_little_endian().with_fixed_int_encoding();
    bincode::serde::encode_into_slice(header, file, encoding)
        .expect("the file's length leaves room for its header");
    file[description.edges_at()..][..listing.len()].copy_from_slice(listing);
    let (summed, checksum) = file.split_at_mut(file.len() - CHECKSUM_BYTES);
    checksum.copy_from_slice(&format::xxh64(summed).to_le_bytes());
}
