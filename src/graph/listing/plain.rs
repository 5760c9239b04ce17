//! The listing of format version 2, which takes 20 bytes for each move.
//!
//! It has three arrays. First come the moves, in the order of where they begin. Then come their
//! numbers, in the order of where they end, so that a search can also go against the moves. Last
//! come the names. The generator works on this form too, and packs it at the end.

use super::listed::ListedMove;
use crate::pair::End;
use crate::rules::Rules;

pub(crate) const MOVE_BYTES: usize = 16;
pub(crate) const NUMBER_BYTES: usize = size_of::<u32>();

impl ListedMove {
    #[inline]
    pub fn from_bytes(bytes: &[u8; MOVE_BYTES]) -> Self {
        let (words, _) = bytes.as_chunks();
        let word = |index: usize| u32::from_le_bytes(words[index]);
        Self { from: word(0), to: word(1), cost: word(2), name_offset: word(3) }
    }

    pub fn to_bytes(self) -> [u8; MOVE_BYTES] {
        let words = [self.from, self.to, self.cost, self.name_offset].map(u32::to_le_bytes);
        core::array::from_fn(|index| words.as_flattened()[index])
    }
}

/// The length of the listing in bytes, which is 0 for written moves.
pub(crate) const fn length(rules: &Rules) -> usize {
    match rules.listed {
        Some(listed) => {
            listed.edges as usize * (MOVE_BYTES + NUMBER_BYTES) + listed.name_bytes as usize
        }
        None => 0,
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Plain<'a> {
    moves: &'a [[u8; MOVE_BYTES]],
    numbers_by_end: &'a [[u8; NUMBER_BYTES]],
    pub names: &'a [u8],
}

impl<'a> Plain<'a> {
    pub const EMPTY: Self = Self { moves: &[], numbers_by_end: &[], names: &[] };

    /// `bytes` begins with the listing of `rules`.
    pub fn new(rules: &Rules, bytes: &'a [u8]) -> Self {
        let count = rules.listed_moves().unwrap_or(0);
        let (moves, rest) = bytes[..length(rules)].split_at(count * MOVE_BYTES);
        let (numbers, names) = rest.split_at(count * NUMBER_BYTES);
        Self { moves: moves.as_chunks().0, numbers_by_end: numbers.as_chunks().0, names }
    }

    /// Every move, in the order of where it begins.
    #[inline]
    pub fn moves(self) -> impl Iterator<Item = ListedMove> + Clone {
        self.moves.iter().map(ListedMove::from_bytes)
    }

    /// Every move, in the order of where it ends.
    pub fn moves_by_end(self) -> impl Iterator<Item = ListedMove> {
        self.numbers_by_end.iter().filter_map(move |&number| self.numbered(number))
    }

    /// Move number `rank` in the order of this end.
    #[inline]
    pub fn get(self, end: End, rank: usize) -> Option<ListedMove> {
        match end {
            End::Start => self.moves.get(rank).map(ListedMove::from_bytes),
            End::Target => self.numbered(*self.numbers_by_end.get(rank)?),
        }
    }

    /// How many moves have this end below `position`.
    #[inline]
    pub fn count_below(self, end: End, position: u32) -> usize {
        let is_below = |listed: ListedMove| listed.end(end) < position;
        match end {
            End::Start => {
                self.moves.partition_point(|bytes| is_below(ListedMove::from_bytes(bytes)))
            }
            End::Target => self
                .numbers_by_end
                .partition_point(|&number| self.numbered(number).is_some_and(is_below)),
        }
    }

    /// Whether both arrays are in order, and hold the same moves.
    pub fn is_in_order(self) -> bool {
        let sort_key = |&number: &[u8; NUMBER_BYTES]| {
            self.numbered(number).map(|listed| (listed.to, u32::from_le_bytes(number)))
        };
        // As many numbers as moves, all valid and none twice, name every move once.
        self.moves().is_sorted_by_key(|listed| listed.from)
            && self.numbers_by_end.iter().all(|number| sort_key(number).is_some())
            && self.numbers_by_end.iter().map(sort_key).is_sorted_by(|a, b| a < b)
    }

    #[inline]
    fn numbered(self, number: [u8; NUMBER_BYTES]) -> Option<ListedMove> {
        self.moves.get(u32::from_le_bytes(number) as usize).map(ListedMove::from_bytes)
    }
}
