//! Reads binary input. Each *record* is a start and then a target, as little-endian `u32`.

use super::rows::{Extent, Room, Rows};

pub(crate) const RECORD_BYTES: usize = 8;

/// Adds a row for each record of `chunk`. A record that is cut short is a bad row.
pub(crate) fn read_records(chunk: &[u8], rows: &mut Rows) {
    let (records, rest) = chunk.as_chunks::<RECORD_BYTES>();
    let Room { starts, targets, extents } = rows.room(records.len());
    for ((record, start), target) in records.iter().zip(starts).zip(targets) {
        let both = u64::from_le_bytes(*record);
        *start = both as u32;
        *target = (both >> 32) as u32;
    }
    // A record has no text to show, so its extent is empty and gives only its place.
    for (index, extent) in extents.iter_mut().enumerate() {
        let at = (index * RECORD_BYTES) as u32;
        *extent = Extent { begin: at, end: at };
    }
    rows.len += records.len();
    if !rest.is_empty() {
        let at = chunk.len() - rest.len();
        let cause =
            format!("the last record is cut short: it has {} of {RECORD_BYTES} bytes", rest.len());
        rows.push_bad(at..at, Some(cause.into()));
    }
}
