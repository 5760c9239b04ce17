//! Writes the header before a finished payload, and the checksum after it.

use bincode::config;

use crate::format::{self, CHECKSUM_BYTES, Description};

pub(super) fn seal(Description { version, rules, shape }: &Description, file: &mut [u8]) {
    let preamble = (format::MAGIC, version, file.len() as u64);
    let moves = rules.moves().iter().filter_map(|step| {
        step.affine().map(|form| (form.multiplier, form.divisor, form.addend as i32, step.cost))
    });
    let header = (preamble, rules.min(), rules.max(), shape.fields(), moves.collect::<Vec<_>>());
    let encoding = config::standard().with_little_endian().with_fixed_int_encoding();
    bincode::serde::encode_into_slice(header, file, encoding)
        .expect("the file's length leaves room for its header");
    let (summed, checksum) = file.split_at_mut(file.len() - CHECKSUM_BYTES);
    checksum.copy_from_slice(&format::xxh64(summed).to_le_bytes());
}
