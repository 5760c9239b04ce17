//! The ids of a table whose nodes are any 64-bit signed numbers.
//!
//! The positions count the ids from 0, in rising order. The section has the ids, and then the
//! *slots* of a hash table that holds their positions. At least three quarters of the slots are
//! empty, since with half a lookup takes nearly twice as long.

#![allow(dead_code, reason = "the reader alone only finds ids")]

use crate::limits;
use crate::span::Span;

const ID_BYTES: usize = size_of::<i64>();
const SLOT_BYTES: usize = size_of::<u32>();
const EMPTY_SLOT: [u8; SLOT_BYTES] = [0xFF; SLOT_BYTES];

#[derive(Clone, Copy)]
pub(crate) struct IdShape {
    pub count: u32,
}

impl IdShape {
    pub const fn from_fields(range: Span, fields: [u64; 4]) -> Option<Self> {
        let [0, 0, 0, 0] = fields else { return None };
        if range.first != 0 || range.len() > limits::VISITED_POSITIONS as u64 {
            return None;
        }
        Some(Self { count: range.len() as u32 })
    }

    const fn slots(&self) -> usize {
        (4 * self.count as usize).next_power_of_two()
    }

    pub const fn bytes(&self) -> usize {
        self.count as usize * ID_BYTES + self.slots() * SLOT_BYTES
    }

    /// Writes the section into `bytes`, which has its length. The ids are in rising order.
    pub fn write(&self, sorted_ids: &[i64], bytes: &mut [u8]) {
        let (ids, slots) = bytes.split_at_mut(self.count as usize * ID_BYTES);
        let (ids, _) = ids.as_chunks_mut();
        let (slots, _) = slots.as_chunks_mut();
        slots.fill(EMPTY_SLOT);
        for (position, &id) in (0_u32..).zip(sorted_ids) {
            ids[position as usize] = id.to_le_bytes();
            let mut slot = first_slot(id, slots.len());
            while slots[slot] != EMPTY_SLOT {
                slot = (slot + 1) % slots.len();
            }
            slots[slot] = position.to_le_bytes();
        }
    }
}

/// Where the search for an id begins. Ids often come in runs or in steps of a round number, and one
/// multiplication alone would leave some such steps crowded together.
#[inline(always)]
fn first_slot(id: i64, slots: usize) -> usize {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let mixed = (id as u64).wrapping_mul(GOLDEN_RATIO);
    let hash = (mixed ^ mixed >> 32).wrapping_mul(GOLDEN_RATIO) >> 32;
    hash as usize & (slots - 1)
}

/// Ids that are read in place. They may be damaged, so no number in them is trusted.
#[derive(Clone, Copy)]
pub(crate) struct Ids<'a> {
    ids: &'a [[u8; ID_BYTES]],
    /// Their number is a power of two.
    slots: &'a [[u8; SLOT_BYTES]],
}

impl<'a> Ids<'a> {
    /// `bytes` begins with the section.
    #[inline]
    pub fn new(shape: IdShape, bytes: &'a [u8]) -> Self {
        let (ids, slots) = bytes[..shape.bytes()].split_at(shape.count as usize * ID_BYTES);
        Self { ids: ids.as_chunks().0, slots: slots.as_chunks().0 }
    }

    #[inline]
    pub fn id_of(self, position: u32) -> Option<i64> {
        self.ids.get(position as usize).copied().map(i64::from_le_bytes)
    }

    #[inline]
    pub fn position_of(self, id: i64) -> Option<u32> {
        let position_in =
            |slot: usize| u32::from_le_bytes(self.slots[slot & (self.slots.len() - 1)]);
        let home = first_slot(id, self.slots.len());
        // Up to one id in eight is not in its first slot. A branch for that would often be
        // mispredicted, so the first step is taken by arithmetic.
        let first = home + usize::from(self.id_of(position_in(home))? != id);
        // Only damaged ids have no empty slot to end the search.
        for step in 0..self.slots.len() {
            let position = position_in(first + step);
            if self.id_of(position)? == id {
                return Some(position);
            }
        }
        None
    }

    /// The positions of the ids from `first` to `last`, if there are any.
    pub fn within(self, first: i64, last: i64) -> Option<Span> {
        let below = self.ids.partition_point(|&bytes| i64::from_le_bytes(bytes) < first);
        let up_to = self.ids.partition_point(|&bytes| i64::from_le_bytes(bytes) <= last);
        (below < up_to).then(|| Span { first: below as u32, last: up_to as u32 - 1 })
    }

    /// Whether the ids rise, and each is found at its own position.
    pub fn is_sound(self) -> bool {
        let ids = self.ids.iter().copied().map(i64::from_le_bytes);
        ids.clone().is_sorted_by(|lower, higher| lower < higher)
            && (0..).zip(ids).all(|(position, id)| self.position_of(id) == Some(position))
    }
}
