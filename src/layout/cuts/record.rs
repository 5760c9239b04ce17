//! The *record* of a region, which leads to its entries and patterns.

use super::shape::RECORD_BYTES;
use crate::bytes::numbers::low_bits;
use crate::pair::End;

#[derive(Clone, Copy, Default)]
pub(crate) struct Record {
    /// The byte of the payload at which the entries end and the patterns begin.
    pub patterns_at: u64,
    /// How far before that the entries of rank 0 would lie.
    pub lead: u32,
    pub widths: PatternWidths,
    /// The length of all the entries of one node.
    pub node_bytes: u8,
    /// How far into those the entry for a target begins. That for a start comes first.
    pub target_offset: u8,
    pub least_bits: u8,
    pub pattern_bits: u8,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct PatternWidths {
    /// The length of a pattern, which has a value for each node of the gate.
    pub pattern_bytes: u16,
    /// The width of a value, from 1 to 4. All ones is a gap.
    pub value_bytes: u8,
}

/// A node's distances to a gate, or from it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pub least: u32,
    /// The number of its pattern.
    pub pattern: u32,
}

impl Record {
    #[inline(always)]
    pub fn read(payload: &[u8], region: u32) -> Option<Self> {
        let bytes: &[u8; RECORD_BYTES] = payload.as_chunks().0.get(region as usize)?;
        Some(Self {
            least_bits: bytes[0],
            pattern_bits: bytes[1],
            target_offset: bytes[2],
            patterns_at: u64::from_le_bytes(*bytes.first_chunk()?) >> 24,
            lead: u32::from_le_bytes(*bytes[8..].first_chunk()?),
            widths: PatternWidths {
                pattern_bytes: u16::from_le_bytes(*bytes[12..].first_chunk()?),
                value_bytes: bytes[14],
            },
            node_bytes: bytes[15],
        })
    }

    #[cfg(feature = "generate")]
    pub fn to_bytes(self) -> [u8; RECORD_BYTES] {
        let mut bytes = [0; RECORD_BYTES];
        bytes[..3].copy_from_slice(&[self.least_bits, self.pattern_bits, self.target_offset]);
        bytes[3..8].copy_from_slice(&self.patterns_at.to_le_bytes()[..5]);
        bytes[8..12].copy_from_slice(&self.lead.to_le_bytes());
        bytes[12..14].copy_from_slice(&self.widths.pattern_bytes.to_le_bytes());
        bytes[14..].copy_from_slice(&[self.widths.value_bytes, self.node_bytes]);
        bytes
    }

    /// The first byte of the entry that a node has as this end of a route.
    #[inline(always)]
    pub fn entry_at(&self, rank: u32, end: End) -> u64 {
        let offset = if end == End::Target { self.target_offset } else { 0 };
        let of_rank_0 = self.patterns_at.wrapping_sub(self.lead.into()).wrapping_add(offset.into());
        of_rank_0.wrapping_add(u64::from(rank) * u64::from(self.node_bytes))
    }

    #[inline(always)]
    pub fn read_entry(&self, payload: &[u8], at: u64) -> Option<Entry> {
        // The compiler makes two plain branches of this, and several more instructions of `get`.
        if at > payload.len().checked_sub(size_of::<u64>())? as u64 {
            return None;
        }
        let word = u64::from_le_bytes(*payload[at as usize..].first_chunk()?);
        let after_least = word.wrapping_shr(self.least_bits.into());
        Some(Entry {
            least: low_bits(word, self.least_bits.into()) as u32,
            pattern: low_bits(after_least, self.pattern_bits.into()) as u32,
        })
    }

    #[inline(always)]
    pub fn entry(&self, payload: &[u8], rank: u32, end: End) -> Option<Entry> {
        self.read_entry(payload, self.entry_at(rank, end))
    }

    /// The payload from a pattern on.
    #[cfg(feature = "std")]
    #[inline(always)]
    pub fn pattern<'a>(&self, payload: &'a [u8], pattern: u32) -> Option<&'a [u8]> {
        payload.get(usize::try_from(self.pattern_at(pattern)).ok()?..)
    }

    #[inline(always)]
    pub fn pattern_at(&self, pattern: u32) -> u64 {
        self.patterns_at + u64::from(pattern) * u64::from(self.widths.pattern_bytes)
    }
}
