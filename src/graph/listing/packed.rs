//! The listing since format version 3, which takes a few bytes for each move.
//!
//! A *kind* is a cost and a name, and each different one is stored once. A move is then an *item*
//! of two bit fields: its *rise*, which is where it ends less where it begins, and the number of
//! its kind. An *order* holds the items grouped by one of their ends, after the rank of the first
//! item of each position, so a position's moves are found without a search.
//!
//! Every listing has the order by where the moves begin. A table that holds only some starts also
//! has the order by where they end, because its routes are traced back from the target.

use core::ops::Range;

use super::listed::ListedMove;
use crate::bytes::numbers::{bit_length, bits_at, low_bits};
use crate::limits;
use crate::pair::End;
use crate::rules::{Listed, Rules};
use crate::span::Span;

/// What the header says about the listing.
pub(crate) type ListingRecord = [u64; 5];

pub(crate) const KIND_BYTES: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct PackedShape {
    pub range: Span,
    listed: Listed,
    pub has_order_by_end: bool,
    kinds: u32,
    /// The furthest that any move leads down. It is added to each rise, so that none is negative.
    pub deepest_fall: u32,
    pub rise_bits: u32,
    pub has_free_cycle: bool,
    // These follow from the others.
    pub rank_bits: u32,
    pub item_bits: u32,
    /// The length of an order's ranks, and of the whole order.
    pub rank_bytes: usize,
    order_bytes: usize,
}

impl PackedShape {
    /// `rules` have the range in which the moves are stored.
    pub const fn from_record(rules: &Rules, record: ListingRecord) -> Option<Self> {
        const MOST_POSITIONS: u64 = limits::VISITED_POSITIONS as u64;
        let Some(listed) = rules.listed else { return None };
        let range = rules.range();
        let [orders @ 1..=2, kinds, deepest_fall, rise_bits @ ..=25, free_cycle @ ..=1] = record
        else {
            return None;
        };
        if range.len() > MOST_POSITIONS
            || kinds > listed.edges as u64
            || deepest_fall >= range.len()
        {
            return None;
        }
        let rank_bits = bit_length(listed.edges as u64);
        let item_bits = rise_bits as u32 + bit_length(kinds.saturating_sub(1));
        let rank_bytes = ((range.len() + 1) * rank_bits as u64).div_ceil(8) as usize;
        let item_bytes = (listed.edges as u64 * item_bits as u64).div_ceil(8) as usize;
        Some(Self {
            range,
            listed,
            has_order_by_end: orders == 2,
            kinds: kinds as u32,
            deepest_fall: deepest_fall as u32,
            rise_bits: rise_bits as u32,
            has_free_cycle: free_cycle == 1,
            rank_bits,
            item_bits,
            rank_bytes,
            order_bytes: rank_bytes + item_bytes,
        })
    }

    pub fn record(&self) -> ListingRecord {
        let orders = self.ends().len() as u32;
        let free_cycle = self.has_free_cycle.into();
        [orders, self.kinds, self.deepest_fall, self.rise_bits, free_cycle].map(u64::from)
    }

    /// The end by which each order goes.
    pub const fn ends(&self) -> &'static [End] {
        if self.has_order_by_end { &[End::Start, End::Target] } else { &[End::Start] }
    }

    /// The kinds come first, and then the names.
    pub const fn names_at(&self) -> usize {
        self.kinds as usize * KIND_BYTES
    }

    #[inline(always)]
    pub const fn order_at(&self, end: End) -> usize {
        let first = self.names_at() + self.listed.name_bytes as usize;
        match end {
            End::Start => first,
            End::Target => first + self.order_bytes,
        }
    }

    pub const fn bytes(&self) -> usize {
        self.order_at(End::Start) + self.ends().len() * self.order_bytes
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Packed<'a> {
    pub shape: &'a PackedShape,
    bytes: &'a [u8],
}

impl<'a> Packed<'a> {
    /// `bytes` begins with the listing, and goes on for at least a word after it.
    #[inline]
    pub fn new(shape: &'a PackedShape, bytes: &'a [u8]) -> Self {
        Self { shape, bytes }
    }

    pub fn names(self) -> &'a [u8] {
        &self.bytes[self.shape.names_at()..self.shape.order_at(End::Start)]
    }

    /// The ranks of the moves that have `position` at this end.
    #[inline(always)]
    pub fn ranks_at(self, end: End, position: u32) -> Range<usize> {
        let shape = self.shape;
        if !shape.range.contains(position) || (end == End::Target && !shape.has_order_by_end) {
            return 0..0;
        }
        let place = u64::from(position - shape.range.first);
        let first_bit = 8 * shape.order_at(end) as u64 + place * u64::from(shape.rank_bits);
        // One read holds this position's rank and the next.
        let both = bits_at(self.bytes, first_bit);
        let first = low_bits(both, shape.rank_bits);
        let next = low_bits(both >> shape.rank_bits, shape.rank_bits);
        first as usize..next.min(shape.listed.edges.into()) as usize
    }

    /// The move with one of the ranks of `position`.
    #[inline(always)]
    pub fn get(self, end: End, position: u32, rank: usize) -> Option<ListedMove> {
        let shape = self.shape;
        let items_at = shape.order_at(end) + shape.rank_bytes;
        let first_bit = 8 * items_at as u64 + rank as u64 * u64::from(shape.item_bits);
        let item = low_bits(bits_at(self.bytes, first_bit), shape.item_bits);
        let rise = (low_bits(item, shape.rise_bits) as u32).wrapping_sub(shape.deepest_fall);
        let (kinds, _) = self.bytes.get(..shape.names_at())?.as_chunks::<KIND_BYTES>();
        let kind = u64::from_le_bytes(*kinds.get((item >> shape.rise_bits) as usize)?);
        let from = if end == End::Start { position } else { position.wrapping_sub(rise) };
        let to = from.wrapping_add(rise);
        Some(ListedMove { from, to, cost: kind as u32, name_offset: (kind >> 32) as u32 })
    }

    /// Every move, in the order of this end.
    pub fn moves(self, end: End) -> impl Iterator<Item = ListedMove> {
        self.shape.range.range().flat_map(move |position| {
            self.ranks_at(end, position).filter_map(move |rank| self.get(end, position, rank))
        })
    }

    /// Whether each order gives every rank to one position, and every item a kind.
    pub fn is_in_order(self) -> bool {
        let count = self.shape.listed.edges as usize;
        self.shape.ends().iter().all(|&end| {
            let mut runs = self.shape.range.range().map(|position| self.ranks_at(end, position));
            let follows = |next: usize, run: Range<usize>| {
                (run.start == next && run.start <= run.end).then_some(run.end)
            };
            runs.try_fold(0, follows) == Some(count) && self.moves(end).count() == count
        })
    }
}
