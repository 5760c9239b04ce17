//! The labels of a table whose nodes are text.
//!
//! Each position, counted from 0, has one label. The section has three arrays: where the text of
//! each label *ends*, the *slots* of a hash table that holds the positions, and the text itself.
//! At least half of the slots are empty. A slot also has a *tag* from its label's hash, so that the
//! text of other labels is seldom read.

#![allow(dead_code, reason = "the reader alone only finds labels")]

use crate::bytes::checksum::xxh64;
use crate::limits;
use crate::span::Span;

/// A `u32` as the file holds it.
pub(crate) type Number = [u8; size_of::<u32>()];
pub(crate) const EMPTY_SLOT: Number = [0xFF; 4];
/// A slot has its position in these bits, and above them the tag.
const POSITION_BITS: u32 = 24;
/// The highest bit of a slot is left to tell it from an empty one.
const TAG_BITS: u32 = 7;

/// Where the search for a label has ended.
pub(crate) enum Probe {
    Found {
        position: u32,
    },
    /// The label belongs in this slot, which is to hold `tag | position`.
    Vacant {
        slot: usize,
        tag: u32,
    },
    /// Only damaged labels have no empty slot.
    Full,
}

#[derive(Clone, Copy)]
pub(crate) struct LabelShape {
    pub count: u32,
    pub text_bytes: u32,
}

impl LabelShape {
    pub const fn from_fields(range: Span, fields: [u64; 4]) -> Option<Self> {
        let [text_bytes, 0, 0, 0] = fields else { return None };
        let count = range.len();
        if range.first != 0 || count > limits::VISITED_POSITIONS as u64 {
            return None;
        }
        if text_bytes > count * limits::LABEL_BYTES as u64 {
            return None;
        }
        Some(Self { count: count as u32, text_bytes: text_bytes as u32 })
    }

    pub const fn fields(&self) -> [u64; 4] {
        [self.text_bytes as u64, 0, 0, 0]
    }

    pub const fn slots(&self) -> usize {
        (2 * self.count as usize).next_power_of_two()
    }

    /// This may not fit a `usize` until the header has been checked against the file's length.
    pub const fn bytes(&self) -> u64 {
        ((self.count as usize + self.slots()) * size_of::<Number>()) as u64 + self.text_bytes as u64
    }
}

/// Labels that are read in place. They may be damaged, so no number in them is trusted.
#[derive(Clone, Copy)]
pub(crate) struct Labels<'a> {
    pub ends: &'a [Number],
    /// Their number is a power of two.
    pub slots: &'a [Number],
    pub text: &'a [u8],
}

impl<'a> Labels<'a> {
    /// `bytes` begins with the section.
    #[inline]
    pub fn new(shape: &LabelShape, bytes: &'a [u8]) -> Self {
        let (ends, rest) = bytes.split_at(shape.count as usize * size_of::<Number>());
        let (slots, rest) = rest.split_at(shape.slots() * size_of::<Number>());
        let text = &rest[..shape.text_bytes as usize];
        Self { ends: ends.as_chunks().0, slots: slots.as_chunks().0, text }
    }

    #[inline]
    pub fn bytes_of(self, position: u32) -> Option<&'a [u8]> {
        let end = |index: usize| Some(u32::from_le_bytes(*self.ends.get(index)?) as usize);
        let begin = if position == 0 { 0 } else { end(position as usize - 1)? };
        self.text.get(begin..end(position as usize)?)
    }

    #[inline]
    pub fn label_of(self, position: u32) -> Option<&'a str> {
        str::from_utf8(self.bytes_of(position)?).ok()
    }

    #[inline]
    pub fn position_of(self, label: &[u8]) -> Option<u32> {
        match self.probe(label) {
            Probe::Found { position } => Some(position),
            Probe::Vacant { .. } | Probe::Full => None,
        }
    }

    /// The slot at which the search for a label begins.
    #[inline]
    pub fn first_slot(self, label: &[u8]) -> usize {
        xxh64(label) as usize & (self.slots.len() - 1)
    }

    /// The position in a slot, whatever its tag.
    #[inline]
    pub fn position_in(self, slot: usize) -> u32 {
        u32::from_le_bytes(self.slots[slot]) % (1 << POSITION_BITS)
    }

    #[inline]
    pub fn probe(self, label: &[u8]) -> Probe {
        let hash = xxh64(label);
        let tag = ((hash >> (u64::BITS - TAG_BITS)) as u32) << POSITION_BITS;
        for step in 0..self.slots.len() {
            let slot = (hash as usize).wrapping_add(step) & (self.slots.len() - 1);
            if self.slots[slot] == EMPTY_SLOT {
                return Probe::Vacant { slot, tag };
            }
            let position = u32::from_le_bytes(self.slots[slot]) ^ tag;
            if position >> POSITION_BITS == 0 && self.bytes_of(position) == Some(label) {
                return Probe::Found { position };
            }
        }
        Probe::Full
    }

    /// Whether each position has a label within the limits, by which it is found.
    pub fn is_sound(self) -> bool {
        (0..self.ends.len() as u32).all(|position| {
            self.label_of(position).is_some_and(|label| {
                (1..=limits::LABEL_BYTES).contains(&label.len())
                    && self.position_of(label.as_bytes()) == Some(position)
            })
        })
    }
}
