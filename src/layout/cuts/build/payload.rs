//! Puts the blocks into a payload, after the arrays that find a pair's region.

use super::block::Block;
use super::tree::Tree;
use crate::bytes::numbers::bit_length;
use crate::bytes::packing::write_whole_bytes;
use crate::layout::cuts::record::Record;
use crate::layout::cuts::shape::{CutShape, RECORD_BYTES};
use crate::layout::links::Links;
use crate::limits;
use crate::task::Task;

/// The shape for the blocks so far.
pub(super) fn shape(task: &Task<'_>, links: &Links, blocks: &[Block]) -> CutShape {
    let widest_gate = blocks.iter().map(|block| block.gate).fold(1, usize::max);
    let body_bytes: u64 = blocks.iter().map(|block| block.bytes.len() as u64).sum();
    let fields = [
        blocks.len() as u64,
        widest_gate as u64,
        links.directions().len() as u64,
        // A body of this length is refused for its size.
        body_bytes.min(limits::DENSE_TABLE_BYTES),
    ];
    CutShape::from_fields(task.part, &fields).expect("the regions are within the limits")
}

/// `blocks` are in the order of their regions' numbers.
pub(super) fn write(shape: &CutShape, tree: &Tree, blocks: Vec<Block>, payload: &mut [u8]) {
    let mut numbers_by_slot: Vec<u32> = (0..shape.regions).collect();
    numbers_by_slot.sort_unstable_by_key(|&number| {
        let cut = &blocks[number as usize].cut;
        // An empty cut comes before the next one, which begins at the same rank.
        (cut.start, cut.end)
    });

    let mut addresses = vec![[0; 2]; tree.nodes_by_rank.len()];
    for (slot, &number) in (0..).zip(&numbers_by_slot) {
        for rank in blocks[number as usize].cut.clone() {
            let node = tree.nodes_by_rank[rank as usize];
            addresses[node as usize] = [slot, rank];
        }
    }
    let rows = 0..bit_length(shape.regions.into());
    let minima = rows.flat_map(|row| row_of_minima(&numbers_by_slot, row));
    // Sides are numbered in the order of the regions that have them.
    let mut next_side = 1;
    let outlines = blocks.iter().flat_map(|block| {
        let lower_side = if block.has_sides { next_side } else { 0 };
        next_side += 2 * u32::from(block.has_sides);
        [block.cut.start, block.cut.end, lower_side]
    });
    let words = addresses.into_iter().flatten().chain(minima).chain(outlines);
    let words = words.chain(tree.nodes_by_rank.iter().copied()).map(u64::from);
    write_whole_bytes(&mut payload[blocks.len() * RECORD_BYTES..], shape.word_bytes(), words);

    let mut block_at = shape.body_at() as usize;
    for (number, Block { record, bytes, .. }) in blocks.into_iter().enumerate() {
        let patterns_at = block_at as u64 + record.patterns_at;
        payload.as_chunks_mut::<RECORD_BYTES>().0[number] =
            Record { patterns_at, ..record }.to_bytes();
        payload[block_at..][..bytes.len()].copy_from_slice(&bytes);
        block_at += bytes.len();
    }
}

fn row_of_minima(numbers_by_slot: &[u32], row: u32) -> Vec<u32> {
    let mut minima = numbers_by_slot.to_vec();
    for (index, half) in minima.chunks_mut(1 << row).enumerate() {
        let mut least = u32::MAX;
        let lower_to_least = |number: &mut u32| {
            least = least.min(*number);
            *number = least;
        };
        // Each half of a run is gone through from the middle outwards.
        if index % 2 == 0 {
            half.iter_mut().rev().for_each(lower_to_least);
        } else {
            half.iter_mut().for_each(lower_to_least);
        }
    }
    minima
}
