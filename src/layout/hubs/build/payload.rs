//! Writes the entries and the records.

use super::Ranked;
use super::columns::{Code, Columns, MOST_COLUMNS};
use super::item::Item;
use super::records::{Record, Records, Share};
use crate::layout::hubs::shape::{
    BLOCK_BYTES, ENTRY_BYTES, Entry, HEAD_BYTES, HubShape, entry_blocks,
};
use crate::task::{GenerateError, TableFile};

pub(super) fn write<I: Item>(
    Ranked { task, graph, order }: Ranked<'_>,
    records: &Records<I>,
) -> Result<TableFile, GenerateError> {
    let columns = Columns::choose(records);
    let items = columns.items;
    let mut blocks = entry_blocks(records.shares.len());
    let mut first_blocks = Vec::with_capacity(columns.rows.len());
    for &rows in &columns.rows {
        first_blocks.push(blocks);
        blocks += ((HEAD_BYTES + usize::from(rows) * items.row_bytes()) / BLOCK_BYTES) as u64;
    }
    let longest_list = records.different.iter().map(|record| record.list.len()).fold(0, usize::max);
    let fields = [
        graph.ways.len() as u64,
        graph.unit.into(),
        records.value_bytes.into(),
        items.bytes.into(),
        items.distance_bits.into(),
        longest_list as u64,
        blocks,
    ];
    let shape = HubShape::from_fields(task.part, &fields).expect("the lists are within the limits");
    let mut file = task.blank_file(&shape.payload())?;
    let payload = &mut file.payload_mut()[..blocks as usize * BLOCK_BYTES];

    let (entries, _) = payload.as_chunks_mut::<ENTRY_BYTES>();
    for (way, shares) in records.shares.chunks(order.len()).enumerate() {
        for (&Share { record, offset, .. }, &node) in shares.iter().zip(order) {
            let block = first_blocks[record as usize] as u32;
            let entry = Entry { block, rows: columns.rows[record as usize].into(), offset };
            entries[node as usize * graph.ways.len() + way] = entry.to_bytes();
        }
    }
    payload[first_blocks[0] as usize * BLOCK_BYTES..].fill(u8::MAX);
    for (record, block) in records.different.iter().zip(first_blocks) {
        write_record(record, &columns, &mut payload[block as usize * BLOCK_BYTES..]);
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
