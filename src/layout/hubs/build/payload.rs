//! Writes the entries and the records.

use super::Ranked;
use super::columns::{Code, Columns, MOST_COLUMNS};
use super::item::Item;
use super::records::{Record, Records, Share};
use crate::bytes::packing::write_whole_bytes;
use crate::layout::hubs::entry::{Entry, EntryWidths};
use crate::layout::hubs::shape::{BLOCK_BYTES, HEAD_BYTES, HubShape};
use crate::task::{GenerateError, TableFile};

pub(super) fn write<I: Item>(
    Ranked { task, graph, ranks, .. }: Ranked<'_>,
    records: &Records<I>,
) -> Result<TableFile, GenerateError> {
    let columns = Columns::choose(records);
    let items = columns.items;
    // These count from the first record.
    let mut record_blocks = 0;
    let mut first_blocks = Vec::with_capacity(columns.rows.len());
    for &rows in &columns.rows {
        first_blocks.push(record_blocks);
        record_blocks +=
            ((HEAD_BYTES + usize::from(rows) * items.row_bytes()) / BLOCK_BYTES) as u64;
    }
    let entry_blocks = |widths: EntryWidths| widths.blocks_for(records.shares.len() as u64);
    let pack = |widths: EntryWidths, Share { record, offset, .. }: Share| {
        let block = entry_blocks(widths) + first_blocks[record as usize];
        widths.pack(Entry { block, rows: columns.rows[record as usize].into(), offset })
    };
    let is_narrow = records.shares.iter().all(|&share| pack(EntryWidths::NARROW, share).is_some());
    let widths = if is_narrow { EntryWidths::NARROW } else { EntryWidths::WIDE };

    let longest_list = records.different.iter().map(|record| record.list.len()).fold(0, usize::max);
    let fields = [
        graph.ways.len() as u64,
        widths.bytes().into(),
        graph.unit.into(),
        records.value_bytes.into(),
        items.bytes.into(),
        items.distance_bits.into(),
        longest_list as u64,
        entry_blocks(widths) + record_blocks,
    ];
    let shape = HubShape::from_fields(task.part, &fields).expect("the lists are within the limits");
    let mut file = task.blank_file(&shape.payload())?;
    let payload = &mut file.payload_mut()[..shape.payload().bytes as usize];

    let shares =
        ranks.iter().flat_map(|&rank| records.shares[rank as usize..].iter().step_by(ranks.len()));
    let entries = shares.map(|&share| pack(widths, share).expect("the file is within its limit"));
    write_whole_bytes(payload, widths.bytes() as usize, entries);
    let after_entries = &mut payload[entry_blocks(widths) as usize * BLOCK_BYTES..];
    after_entries.fill(u8::MAX);
    for (record, &block) in records.different.iter().zip(&first_blocks) {
        write_record(record, &columns, &mut after_entries[block as usize * BLOCK_BYTES..]);
    }
    Ok(file)
}

/// `bytes` are all ones so far.
fn write_record<I: Item>(record: &Record<I>, columns: &Columns, bytes: &mut [u8]) {
    let items = columns.items;
    let (head, list) = bytes.split_at_mut(HEAD_BYTES);
    head.copy_from_slice(&record.head.bytes);
    let mut next_rows = [0; MOST_COLUMNS];
    for item in &record.list {
        let Code { column, tag } = columns.codes[item.hub()];
        let row = &mut next_rows[column as usize];
        let place = &mut list[*row * items.row_bytes() + column as usize * items.key_bytes()..];
        *row += 1;
        let tag = tag.unbounded_shl(items.distance_bits);
        match items.bytes {
            2 => place[..2].copy_from_slice(&((tag | item.distance()) as u16).to_le_bytes()),
            4 => place[..4].copy_from_slice(&(tag | item.distance()).to_le_bytes()),
            _ => {
                place[..4].copy_from_slice(&tag.to_le_bytes());
                place[BLOCK_BYTES..][..4].copy_from_slice(&item.distance().to_le_bytes());
            }
        }
    }
}
