//! Merges the records that are equal once each has its least distance taken out.
//!
//! A node with one neighbour then has the record of that neighbour, and such nodes are a third of
//! many networks.

use std::collections::HashMap;

use super::heads::{Head, Heads};
use super::item::Item;
use super::lists::{Lists, Members};
use crate::bytes::numbers::all_ones;
use crate::layout::hubs::entry::EntryWidths;

pub(super) struct Record<I> {
    pub head: Head,
    pub list: Vec<I>,
}

/// What a node has in one way.
#[derive(Clone, Copy)]
pub(super) struct Share {
    /// The index of its record.
    pub record: u32,
    pub offset: u32,
    /// Whether no share before it has that record.
    pub is_first: bool,
}

pub(super) struct Records<I> {
    pub different: Vec<Record<I>>,
    /// Those of every rank, for one way after the other.
    pub shares: Vec<Share>,
    pub value_bytes: u32,
    /// Those of each way.
    members: Vec<Members>,
}

impl<I: Item> Records<I> {
    pub fn new(heads: Heads, lists: Lists<I>) -> Self {
        let value_bytes = heads.value_bytes;
        let all_heads = heads.ways.into_iter().flatten();
        let all_lists = lists.ways.into_iter().flatten();
        let mut records: Vec<_> =
            all_heads.zip(all_lists).map(|(head, list)| Record { head, list }).collect();
        let offsets: Vec<u32> =
            records.iter_mut().map(|record| record.subtract_least(value_bytes)).collect();

        let mut indices = HashMap::with_capacity(records.len());
        let mut shares = Vec::with_capacity(records.len());
        for (Record { head, list }, offset) in records.iter().zip(offsets) {
            let next_index = indices.len() as u32;
            let record = *indices.entry((head, list)).or_insert(next_index);
            shares.push(Share { record, offset, is_first: record == next_index });
        }
        let mut in_turn = shares.iter();
        records.retain(|_| in_turn.next().is_some_and(|share| share.is_first));
        Self { different: records, shares, value_bytes, members: lists.members }
    }

    pub fn ranks(&self) -> usize {
        self.shares.len() / self.members.len()
    }

    /// The number of ranks that are in some list.
    pub fn hubs(&self) -> usize {
        let is_hub =
            |&rank: &usize| self.members.iter().any(|members| !members.of(rank).is_empty());
        (0..self.ranks()).filter(is_hub).count()
    }

    /// Adds the index of each record whose list has this hub.
    pub fn find_with_hub(&self, hub: usize, indices: &mut Vec<usize>) {
        for (members, shares) in self.members.iter().zip(self.shares.chunks(self.ranks())) {
            let shares = members.of(hub).iter().map(|&node| shares[node as usize]);
            indices
                .extend(shares.filter(|share| share.is_first).map(|share| share.record as usize));
        }
    }
}

impl<I: Item> Record<I> {
    /// Returns what it has taken from each distance.
    fn subtract_least(&mut self, value_bytes: u32) -> u32 {
        let distances = self.list.iter().map(|item| item.distance());
        let least = distances.chain(self.head.distances(value_bytes)).min().unwrap_or(0);
        let offset = least.min(all_ones(EntryWidths::WIDE.offset));
        if offset > 0 {
            self.head.subtract(offset, value_bytes);
            self.list.iter_mut().for_each(|item| *item = item.less(offset));
        }
        offset
    }
}
