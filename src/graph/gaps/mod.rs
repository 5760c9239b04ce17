//! The index of a table whose numbering has gaps.
//!
//! A *node* is a position that some listed move touches, and any other position lies in a *gap*.
//! Where gaps take much of the range, the nodes are numbered from 0 in the order of their
//! positions, and the moves and the distances are stored by those numbers alone.
//!
//! The index is a tree of *words*. A word splits a run of positions into 32 shares, has a bit for
//! each share that holds a node, and says where the words for those shares begin. At the lowest
//! level a share is one position, and the count of the bits before it leads to its node. The top
//! level is a plain array, so a map or any other numbering with few gaps takes one read.

#![allow(dead_code, reason = "the reader alone only finds nodes")]

#[cfg(feature = "generate")]
pub(crate) mod build;

use crate::limits;
use crate::span::Span;

/// Each level takes so many bits of a position.
pub(crate) const LEVEL_BITS: u32 = 5;
pub(crate) const WORD_BYTES: usize = 8;
const POSITION_BYTES: usize = size_of::<u32>();
/// This stands for a node that a damaged table lacks. It lies outside every range.
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct NodeShape {
    range: Span,
    pub count: u32,
    pub words: u32,
    pub levels: u32,
    /// The numbers of the nodes that are the table's anchors.
    pub anchors: Span,
}

impl NodeShape {
    /// The shape for a whole table of `count` nodes, which is at least 1.
    pub const fn new(range: Span, count: u32) -> Self {
        let anchors = Span { first: 0, last: count - 1 };
        let mut shape = Self { range, count, words: 0, levels: 1, anchors };
        // With no more words at the top than nodes, the size does not depend on the gaps.
        while shape.top_words() > count {
            shape.levels += 1;
        }
        shape
    }

    pub const fn from_fields(range: Span, fields: [u64; 4]) -> Option<Self> {
        const MOST: u64 = limits::VISITED_POSITIONS as u64;
        let [count @ 1..=MOST, words, first, last] = fields else { return None };
        let shape = Self::new(range, count as u32);
        if count > range.len() || words > count * shape.levels as u64 {
            return None;
        }
        if first > last || last >= count {
            return None;
        }
        let anchors = Span { first: first as u32, last: last as u32 };
        Some(Self { words: words as u32, anchors, ..shape })
    }

    pub const fn fields(&self) -> [u64; 4] {
        [self.count as u64, self.words as u64, self.anchors.first as u64, self.anchors.last as u64]
    }

    pub const fn numbers(&self) -> Span {
        Span { first: 0, last: self.count - 1 }
    }

    pub const fn top_words(&self) -> u32 {
        self.run_at(self.range.last, self.levels) + 1
    }

    /// Which run of `32^level` positions holds `position`.
    #[inline(always)]
    pub const fn run_at(&self, position: u32, level: u32) -> u32 {
        (position.wrapping_sub(self.range.first) as u64 >> (LEVEL_BITS * level)) as u32
    }

    /// The quickest way to a node, in an index of one level with which `bytes` begins. Unlike
    /// [`Nodes::node_at`], it may give a number that is too high if the index is damaged.
    #[inline(always)]
    pub fn node_in_one_level(&self, bytes: &[u8], position: u32) -> Option<u32> {
        let offset = position.wrapping_sub(self.range.first);
        let word = bytes.as_chunks().0.get((offset >> LEVEL_BITS) as usize)?;
        Word::from_bytes(*word).follow(offset)
    }

    pub const fn bytes(&self) -> usize {
        self.words as usize * WORD_BYTES + self.count as usize * POSITION_BYTES
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Word {
    /// A bit for each share that holds a node.
    pub shares: u32,
    /// The number of the word for the first such share or, at the lowest level, of its node.
    pub first: u32,
}

impl Word {
    #[inline(always)]
    fn from_bytes(bytes: [u8; WORD_BYTES]) -> Self {
        let both = u64::from_le_bytes(bytes);
        Self { shares: both as u32, first: (both >> 32) as u32 }
    }

    /// The number of the word or the node to which this leads, for one of the runs below it.
    #[inline(always)]
    fn follow(self, run: u32) -> Option<u32> {
        let share = run % u32::BITS;
        let shares_before = (self.shares & ((1 << share) - 1)).count_ones();
        (self.shares >> share & 1 != 0).then_some(self.first.wrapping_add(shares_before))
    }

    pub fn to_bytes(self) -> [u8; WORD_BYTES] {
        (u64::from(self.first) << 32 | u64::from(self.shares)).to_le_bytes()
    }
}

/// An index that is read in place. It may be damaged, so no number in it is trusted.
#[derive(Clone, Copy)]
pub(crate) struct Nodes<'a> {
    pub shape: &'a NodeShape,
    words: &'a [[u8; WORD_BYTES]],
    positions: &'a [[u8; POSITION_BYTES]],
}

impl<'a> Nodes<'a> {
    /// `bytes` begins with the index.
    #[inline]
    pub fn new(shape: &'a NodeShape, bytes: &'a [u8]) -> Self {
        let (words, positions) = bytes[..shape.bytes()].split_at(shape.words as usize * WORD_BYTES);
        Self { shape, words: words.as_chunks().0, positions: positions.as_chunks().0 }
    }

    /// The number of the node at `position`, or `None` in a gap.
    #[inline(always)]
    pub fn node_at(self, position: u32) -> Option<u32> {
        let mut number = self.shape.run_at(position, self.shape.levels);
        // Most indices have only the lowest level, which is quicker outside the loop.
        for level in (1..self.shape.levels).rev() {
            number = self.descend(number, self.shape.run_at(position, level))?;
        }
        let node = self.descend(number, self.shape.run_at(position, 0))?;
        (node < self.shape.count).then_some(node)
    }

    #[inline(always)]
    fn descend(self, word_number: u32, run: u32) -> Option<u32> {
        Word::from_bytes(*self.words.get(word_number as usize)?).follow(run)
    }

    pub fn words(self) -> impl Iterator<Item = Word> {
        self.words.iter().copied().map(Word::from_bytes)
    }

    #[inline]
    pub fn position_of(self, node: u32) -> u32 {
        self.positions.get(node as usize).map_or(NOWHERE, |&bytes| u32::from_le_bytes(bytes))
    }

    /// The numbers of the nodes among some positions, if there are any.
    pub fn within(self, span: Span) -> Option<Span> {
        let below = self.positions.partition_point(|&bytes| u32::from_le_bytes(bytes) < span.first);
        let up_to = self.positions.partition_point(|&bytes| u32::from_le_bytes(bytes) <= span.last);
        (below < up_to).then(|| Span { first: below as u32, last: up_to as u32 - 1 })
    }

    /// Whether each node is found at its own position, and at no other.
    pub fn is_sound(self) -> bool {
        let positions = self.shape.numbers().range().map(|node| self.position_of(node));
        let is_found = |(node, position): (u32, u32)| {
            self.shape.range.contains(position) && self.node_at(position) == Some(node)
        };
        positions.clone().is_sorted_by(|lower, higher| lower < higher)
            && (0..).zip(positions).all(is_found)
            && self.leads_to_each_node_once()
    }

    /// The words of each level must lead, in order, to exactly those of the next.
    fn leads_to_each_node_once(self) -> bool {
        let mut level_words = 0..self.shape.top_words() as usize;
        for level in (0..self.shape.levels).rev() {
            let Some(words) = self.words.get(level_words.clone()) else { return false };
            let first = if level == 0 { 0 } else { level_words.end };
            let mut next = first;
            for word in words.iter().copied().map(Word::from_bytes) {
                if word.first as usize != next {
                    return false;
                }
                next += word.shares.count_ones() as usize;
            }
            level_words = first..next;
        }
        level_words.end == self.shape.count as usize
    }
}
