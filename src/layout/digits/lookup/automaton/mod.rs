//! Lookups in base 2, where each step costs 1 and a doubling at most that.
//!
//! The costs from the floor and from above it can then differ in only three ways, which are the
//! `states` of an automaton. Its transitions for a whole byte of digits are composed when the table
//! is opened, and a single lookup takes one of them for each byte. `permutes` has the form for
//! batches.

pub(super) mod permutes;
mod states;

use core::hint::select_unpredictable;

use crate::layout::digits::shape::DigitShape;
use permutes::Permutes;
use states::{State, States};

/// A target below this has at most two bytes of digits below the high end of its band.
pub(super) const SHORT_TARGETS: u32 = 1 << 17;

/// There is an entry for each state and each byte of digits, at the sum of the two.
const ENTRIES: usize = 256 * State::ALL.len();

/// The fields of a transition or an ending are kept apart, so that each is one load.
#[derive(Clone, Copy)]
pub(in crate::layout::digits) struct Automaton {
    pub shared_costs: [u8; ENTRIES],
    pub next_states: [State; ENTRIES],
    pub from_high: [u8; ENTRIES],
    pub low_halves: [u8; ENTRIES],
    pub doubling_cost: u32,
    /// Whether two bytes hold the digits of every pair.
    is_short: bool,
    pub(super) permutes: Permutes,
}

impl Automaton {
    /// Gives `None` for other rules, and for a range so short that it has only one band.
    pub const fn new(shape: &DigitShape, payload: &[u8]) -> Option<Self> {
        let (2, 2.., Some(1), Some(1), Some(doubling_cost @ (0 | 1))) =
            (shape.base, shape.bands, shape.rules.up, shape.rules.down, shape.multiply_cost)
        else {
            return None;
        };
        let Some(states) = States::new(shape, payload, doubling_cost as u8) else { return None };
        let mut automaton = Self {
            shared_costs: [0; ENTRIES],
            next_states: [State::FIRST; ENTRIES],
            from_high: [0; ENTRIES],
            low_halves: [0; ENTRIES],
            doubling_cost,
            is_short: shape.bands <= SHORT_TARGETS.ilog2(),
            permutes: Permutes::new(&states),
        };
        let mut entry = 0;
        while entry < ENTRIES {
            let digits = entry % 256;
            let state = State::ALL[entry / 256];
            let transition = states.read(state, digits, u8::BITS);
            automaton.shared_costs[entry] = transition.shared_cost;
            automaton.next_states[entry] = transition.next;
            let ending = states.ending(transition);
            automaton.from_high[entry] = ending.from_high;
            automaton.low_halves[entry] = ending.low_halves;
            entry += 1;
        }
        Some(automaton)
    }

    /// The shortest code of all. A doubling must cost 1, and both ends must lie above 0 and below
    /// `SHORT_TARGETS`.
    #[inline(always)]
    pub fn classic_distance(&self, n: u32, k: u32) -> u32 {
        let upwards = self.upwards::<2>(n, k, 1);
        select_unpredictable(n < k, upwards, n.wrapping_sub(k))
    }

    /// The same for any range and either cost.
    #[inline(always)]
    pub fn distance(&self, n: u32, k: u32) -> u32 {
        let inside = n.max(1).min(k);
        self.upwards::<4>(inside, k, self.doubling_cost).wrapping_add(n.abs_diff(inside))
    }

    /// `BYTES` is 2 or 4. The result means nothing unless `n` lies in `1..=k`, or both are 0.
    #[inline(always)]
    fn upwards<const BYTES: u32>(&self, n: u32, k: u32, doubling_cost: u32) -> u32 {
        // This is `log2_of_ratio` with `f64`, which holds every position.
        let difference = f64::from(k).to_bits().wrapping_sub(f64::from(n).to_bits());
        let band = (difference >> (f64::MANTISSA_DIGITS - 1)) as u32;
        // Zeros at the low end change no cost. So the digits that the band shifts out of the
        // target are padded with them, and every pair takes the same steps.
        let shifted = (u64::from(k) << (8 * BYTES)).wrapping_shr(band);
        let high = (shifted >> (8 * BYTES)) as u32;
        let byte = |index: u32| usize::from((shifted >> (8 * index)) as u8);

        let mut shared = band * doubling_cost;
        let mut state = State::FIRST;
        let mut read = |index: u32| {
            let entry = state as usize + byte(index);
            shared += u32::from(self.shared_costs[entry]);
            state = self.next_states[entry];
        };
        // On a short range, the lowest two of four bytes are all padding.
        if BYTES == 4 && !self.is_short {
            read(0);
            read(1);
        }
        read(BYTES - 2);
        let entry = state as usize + byte(BYTES - 1);
        let from_high = self.from_high[entry];
        let low_halves = self.low_halves[entry];

        let to_high = high.wrapping_sub(n);
        let by_high = to_high.wrapping_add(from_high.into());
        let by_low = n.wrapping_sub(to_high).wrapping_add(low_halves.into()) / 2;
        by_high.min(by_low).wrapping_add(shared)
    }
}
