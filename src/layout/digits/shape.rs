//! The matrices of a table by digits, and where each lies.

use crate::bytes::UNREACHABLE;
use crate::bytes::numbers::{all_ones, number_at};
use crate::format::{Fields, Header, Payload};
use crate::layout::public::Layout;
use crate::limits;
use crate::rules::Rules;
use crate::rules::band::BandRules;

/// The number by which a header names this layout.
pub(crate) const NUMBER: u32 = 4;

/// The most values that one chunk can take, and so the largest base.
pub(crate) const MOST_CHUNK_VALUES: u32 = 1024;
/// The number of stored values in one matrix.
pub(crate) const MATRIX_ENTRIES: u32 = 4;

/// The costs of reaching some position from a floor and from the position above it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Costs<T = u32> {
    pub from_floor: T,
    pub from_above: T,
}

/// For a chunk `v` of `c` digits, the costs from `q` and `q + 1` to `q * b^c + v` and the position
/// above it, by exactly `c` multiplications. The multiplications' own costs are left out.
#[derive(Clone, Copy)]
pub(crate) struct Matrix<T = u32> {
    pub to_floor: Costs<T>,
    pub to_above: Costs<T>,
}

impl<T: Copy> Matrix<T> {
    /// Takes the entries in the order in which a file holds them.
    #[inline(always)]
    pub const fn from_entries(entries: [T; MATRIX_ENTRIES as usize]) -> Self {
        Self {
            to_floor: Costs { from_floor: entries[0], from_above: entries[1] },
            to_above: Costs { from_floor: entries[2], from_above: entries[3] },
        }
    }

    /// The entries in that order.
    pub const fn entries(self) -> [T; MATRIX_ENTRIES as usize] {
        let Self { to_floor, to_above } = self;
        [to_floor.from_floor, to_floor.from_above, to_above.from_floor, to_above.from_above]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct DigitShape {
    pub rules: BandRules,
    pub base: u32,
    /// This is `None` for rules of steps alone, which have one band.
    pub multiply_cost: Option<u32>,
    pub bands: u32,
    pub chunk_digits: u32,
    pub value_bits: u32,
}

impl DigitShape {
    /// Gives `None` unless the rules have bands and at most one multiplier, and a chunk is small.
    pub const fn new(rules: &Rules, value_bits: u32, chunk_digits: u32) -> Option<Self> {
        let Some(band_rules) = BandRules::of(rules) else { return None };
        let mut base = 2;
        let mut multiply_cost = None;
        let mut moves = rules.moves();
        while let [step, rest @ ..] = moves {
            if let Some(factor) = step.factor() {
                if multiply_cost.is_some() {
                    return None;
                }
                base = factor;
                multiply_cost = Some(step.cost());
            }
            moves = rest;
        }
        if chunk_digits == 0 || base.saturating_pow(chunk_digits) > MOST_CHUNK_VALUES {
            return None;
        }
        let widest_ratio = rules.max() / band_rules.lowest;
        let bands = match widest_ratio.checked_ilog(base) {
            Some(power) if multiply_cost.is_some() => power + 1,
            _ => 1,
        };
        Some(Self { rules: band_rules, base, multiply_cost, bands, chunk_digits, value_bits })
    }

    pub const fn from_header(header: &Header) -> Option<Self> {
        let &[value_bits @ (8 | 16 | 32), chunk_digits @ 1..=10] = header.fields.as_slice() else {
            return None;
        };
        Self::new(&header.rules, value_bits as u32, chunk_digits as u32)
    }

    pub const fn payload(&self) -> Payload {
        Payload {
            layout_number: NUMBER,
            fields: Fields::of(&[self.value_bits as u64, self.chunk_digits as u64]),
            bytes: self.entry_count() * self.value_bits as u64 / 8,
            size_limit: limits::BAND_TABLE_BYTES,
            holds_every_pair: true,
        }
    }

    pub const fn layout(&self) -> Layout {
        let Self { bands, value_bits, .. } = *self;
        Layout::Band { bands, folded: true, value_bits, by_digits: true }
    }

    pub const fn chunk_values(&self) -> u32 {
        self.base.pow(self.chunk_digits)
    }

    /// The number of the first chunk's matrix. Those of the single digits come before it.
    pub const fn first_chunk(&self) -> u32 {
        self.base
    }

    /// A gap comes out as `UNREACHABLE`.
    pub const fn matrix(&self, payload: &[u8], number: u32) -> Matrix {
        let first = MATRIX_ENTRIES * number;
        Matrix { to_floor: self.costs(payload, first), to_above: self.costs(payload, first + 2) }
    }

    const fn costs(&self, payload: &[u8], first: u32) -> Costs {
        Costs { from_floor: self.entry(payload, first), from_above: self.entry(payload, first + 1) }
    }

    const fn entry(&self, payload: &[u8], index: u32) -> u32 {
        let width = self.value_bits as usize / 8;
        let value = number_at(payload, index as usize * width, width) as u32;
        if value == all_ones(self.value_bits) { UNREACHABLE } else { value }
    }

    pub const fn entry_count(&self) -> u64 {
        ((self.base + self.chunk_values()) * MATRIX_ENTRIES) as u64
    }
}
