//! Single lookups in base 2, where each step costs 1.
//!
//! After any number of digits, take the costs to the target from the floor and from above it, and
//! subtract the lesser of them, which is *shared*. What is left is the *excess*. Only a few
//! different excesses occur, so they can be the states of an automaton. Its transitions for up to
//! nine digits are composed when the table is opened, and each then takes one load.

use super::matrix::{ENDING_AT_FLOOR, apply, least};
use crate::kernel::vector::Vector;
use crate::layout::digits::shape::{Costs, DigitShape};
use crate::layout::shared::floats::log2_of_ratio;
use crate::rules::band::BandEnds;

const MOST_STATES: usize = 4;
/// Nine digits and an excess must add up to no more than a byte holds.
const MOST_COST: u32 = u8::MAX as u32 / 10;
/// The automaton reads a target below this in two steps.
pub(super) const SHORT_TARGETS: u32 = 1 << 17;

/// What reading some digits does.
#[derive(Clone, Copy)]
struct Transition {
    shared_cost: u8,
    next_state: u8,
}

/// The transitions for runs of digits, lowest digits first.
#[derive(Clone, Copy)]
pub(super) struct Automaton {
    // The two halves of these transitions are kept apart, so that each is one load.
    first_nine_costs: [u8; 1 << 9],
    first_nine_states: [u8; 1 << 9],
    /// For the digits that only a wide range has.
    next_five: [[Transition; 1 << 5]; MOST_STATES],
    /// What each end of the band costs beyond what was shared before these digits.
    last_eight: BandEnds<[[u8; MOST_STATES]; 1 << 8]>,
}

/// A start's band for one target, and that band's cell.
struct Found {
    band: u32,
    /// The highest start in the band.
    high: u32,
    /// What the steps cost from either end to the target, at least.
    shared: u32,
    /// What they cost beyond that.
    beyond: BandEnds<u32>,
}

impl Automaton {
    const BLANK: Self = Self {
        first_nine_costs: [0; 1 << 9],
        first_nine_states: [0; 1 << 9],
        next_five: [[Transition::staying_in(0); 1 << 5]; MOST_STATES],
        last_eight: BandEnds { high: [[0; MOST_STATES]; 1 << 8], low: [[0; MOST_STATES]; 1 << 8] },
    };

    /// Gives `None` if the costs need more states, or more than a byte.
    pub const fn new(shape: &DigitShape, payload: &[u8]) -> Option<Self> {
        let Some(states) = States::discover(shape, payload) else { return None };
        let mut automaton = Self::BLANK;
        let mut digits = 0;
        while digits < 1 << 9 {
            let transition = states.read(Transition::staying_in(0), digits, 9);
            automaton.first_nine_costs[digits] = transition.shared_cost;
            automaton.first_nine_states[digits] = transition.next_state;
            digits += 1;
        }
        let mut state = 0;
        while state < MOST_STATES {
            automaton.compose_from(state, &states);
            state += 1;
        }
        Some(automaton)
    }

    const fn compose_from(&mut self, state: usize, states: &States) {
        let begun = Transition::staying_in(state);
        let mut digits = 0;
        while digits < 1 << 8 {
            if digits < 1 << 5 {
                self.next_five[state][digits] = states.read(begun, digits, 5);
            }
            // The high end is the floor before the last digit, and the low end is the position
            // above the floor after it.
            let high = states.read(begun, digits, 7);
            let low = states.read(high, digits >> 7, 1);
            let high_excess = states.excess[high.next_state as usize].from_floor;
            let low_excess = states.excess[low.next_state as usize].from_above;
            self.last_eight.high[digits][state] = high.shared_cost + high_excess;
            self.last_eight.low[digits][state] = low.shared_cost + low_excess;
            digits += 1;
        }
    }

    /// `WIDE` is for a target that may not be below `SHORT_TARGETS`.
    #[inline(always)]
    pub fn distance<const WIDE: bool>(&self, n: u32, k: u32, doubling_cost: u32) -> u32 {
        // From the nearest start within the band, each end lies in a known direction.
        let inside = Ord::min(Ord::max(n, 1), k);
        let Found { band, high, shared, beyond } = self.find::<WIDE>(inside, k);
        let by_high = high.sub(inside).add(beyond.high);
        // The low end is `high / 2 + 1`, and doubles once more than the high end.
        let by_low = inside.sub(high / 2).add(beyond.low).add(doubling_cost).sub(1);
        let walk_inside = if WIDE { n.abs_diff(inside) } else { n.difference(inside) };
        Ord::min(by_high, by_low).add(shared).add(band.mul(doubling_cost)).add(walk_inside)
    }

    /// `inside` is the start, moved into `1..=k`.
    #[inline(always)]
    fn find<const WIDE: bool>(&self, inside: u32, k: u32) -> Found {
        let band = if WIDE {
            // This is `log2_of_ratio` with `f64`, which holds every position.
            let difference = f64::from(k).to_bits().wrapping_sub(f64::from(inside).to_bits());
            (difference >> (f64::MANTISSA_DIGITS - 1)) as u32
        } else {
            log2_of_ratio(k.float_bits(), inside)
        };
        // Zeros at the low end change no cost. So the digits that the band shifts out of the
        // target are padded with them, and every pair takes the same steps.
        let padded_digits = if WIDE { 31 } else { 16 };
        let shifted = (u64::from(k) << padded_digits).wrapping_shr(band);
        let high = (shifted >> padded_digits) as u32;
        let digits = shifted as usize;

        let mut shared = u32::from(self.first_nine_costs[digits % (1 << 9)]);
        let mut state = usize::from(self.first_nine_states[digits % (1 << 9)]);
        for digits_read in if WIDE { &[9, 14, 19][..] } else { &[] } {
            let transition =
                self.next_five[state % MOST_STATES][(digits >> digits_read) % (1 << 5)];
            shared += u32::from(transition.shared_cost);
            state = transition.next_state.into();
        }
        let last_digits = (digits >> (padded_digits - 7)) % (1 << 8);
        let beyond = BandEnds {
            high: self.last_eight.high[last_digits][state % MOST_STATES].into(),
            low: self.last_eight.low[last_digits][state % MOST_STATES].into(),
        };
        Found { band, high, shared, beyond }
    }
}

impl Transition {
    const fn staying_in(state: usize) -> Self {
        Self { shared_cost: 0, next_state: state as u8 }
    }
}

/// The automaton for one digit at a time.
struct States {
    /// For each state, the transitions for the digits 0 and 1.
    transitions: [[Transition; 2]; MOST_STATES],
    excess: [Costs<u8>; MOST_STATES],
}

impl States {
    /// Follows both digits from each state, until no new excess turns up.
    const fn discover(shape: &DigitShape, payload: &[u8]) -> Option<Self> {
        let matrices = [shape.matrix(payload, 0), shape.matrix(payload, 1)];
        let mut states = Self {
            transitions: [[Transition::staying_in(0); 2]; MOST_STATES],
            excess: [Costs { from_floor: 0, from_above: 0 }; MOST_STATES],
        };
        // State 0 is that after any number of zeros, which is also as good as no digits at all.
        let mut excesses = [apply(matrices[0], ENDING_AT_FLOOR); MOST_STATES];
        let mut known = 1;
        let mut state = 0;
        while state < known {
            let excess = excesses[state];
            if excess.from_floor > MOST_COST || excess.from_above > MOST_COST {
                return None;
            }
            states.excess[state] =
                Costs { from_floor: excess.from_floor as u8, from_above: excess.from_above as u8 };
            let mut digit = 0;
            while digit < 2 {
                let costs = apply(matrices[digit], excess);
                let shared = least(costs.from_floor, costs.from_above);
                let next_excess = Costs {
                    from_floor: costs.from_floor - shared,
                    from_above: costs.from_above - shared,
                };
                let next_state = index_among(excesses.split_at(known).0, next_excess);
                if next_state == MOST_STATES || shared > MOST_COST {
                    return None;
                }
                if next_state == known {
                    excesses[known] = next_excess;
                    known += 1;
                }
                states.transitions[state][digit] =
                    Transition { shared_cost: shared as u8, next_state: next_state as u8 };
                digit += 1;
            }
            state += 1;
        }
        Some(states)
    }

    /// Extends a transition by the lowest `count` of `digits`.
    const fn read(&self, mut so_far: Transition, digits: usize, count: u32) -> Transition {
        let mut digits_read = 0;
        while digits_read < count {
            let next = self.transitions[so_far.next_state as usize][(digits >> digits_read) % 2];
            so_far.shared_cost += next.shared_cost;
            so_far.next_state = next.next_state;
            digits_read += 1;
        }
        so_far
    }
}

/// The index of `wanted`, or the length of `known` if it is new.
const fn index_among(known: &[Costs], wanted: Costs) -> usize {
    let mut index = 0;
    while index < known.len() {
        let Costs { from_floor, from_above } = known[index];
        if from_floor == wanted.from_floor && from_above == wanted.from_above {
            break;
        }
        index += 1;
    }
    index
}
