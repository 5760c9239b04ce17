//! The automaton for one digit at a time, from which the arrays for runs of digits are composed.
//!
//! Where each step costs 1, the costs to the target from the floor and from above it differ by at
//! most 1. The lesser of them is *shared*, and the state says only which of the two is dearer.

use crate::layout::digits::lookup::matrix::{apply, least};
use crate::layout::digits::shape::{Costs, DigitShape};

/// Its value is where its entries begin in an array that has one for each state and each byte.
#[derive(Clone, Copy)]
#[repr(u16)]
pub(in crate::layout::digits) enum State {
    AboveIsDearer = 0,
    Level = 256,
    FloorIsDearer = 512,
}

impl State {
    pub const ALL: [Self; 3] = [Self::AboveIsDearer, Self::Level, Self::FloorIsDearer];
    /// Before any digit is read, the floor is the target.
    pub const FIRST: Self = Self::AboveIsDearer;

    /// Its place in `ALL`.
    pub const fn number(self) -> usize {
        self as usize / 256
    }

    /// What the two positions cost beyond what they share.
    const fn excess(self) -> Costs {
        Costs {
            from_floor: matches!(self, Self::FloorIsDearer) as u32,
            from_above: matches!(self, Self::AboveIsDearer) as u32,
        }
    }
}

/// What reading some digits does.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub shared_cost: u8,
    pub next: State,
}

/// What the two ends of the band cost after the last digits, beyond what was shared before those.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    pub from_high: u8,
    /// The low end lies one digit further, and that digit is not read. Instead, a route from `n`
    /// by the low end costs `(2 * n - high + low_halves) / 2`, which rounds down to what is right
    /// for either digit.
    pub low_halves: u8,
}

pub(super) struct States {
    /// For each state, the transitions for the digits 0 and 1.
    transitions: [[Transition; 2]; State::ALL.len()],
    doubling_cost: u8,
}

impl States {
    /// Gives `None` if the stored matrices are not like those of steps that cost 1.
    pub const fn new(shape: &DigitShape, payload: &[u8], doubling_cost: u8) -> Option<Self> {
        let blank = Transition { shared_cost: 0, next: State::FIRST };
        let mut states = Self { transitions: [[blank; 2]; State::ALL.len()], doubling_cost };
        let mut state = 0;
        while state < State::ALL.len() {
            let excess = State::ALL[state].excess();
            let after_zero = apply(shape.matrix(payload, 0), excess);
            let after_one = apply(shape.matrix(payload, 1), excess);
            // `low_halves` can stand for both digits only if their costs are like this.
            let is_close = matches!((after_zero.from_above, after_one.from_above), (1, 0 | 1));
            states.transitions[state] = match (transition_to(after_zero), transition_to(after_one))
            {
                (Some(zero), Some(one)) if is_close => [zero, one],
                _ => return None,
            };
            state += 1;
        }
        Some(states)
    }

    /// Reads the lowest `count` of `digits`, from the lowest on.
    pub const fn read(&self, state: State, digits: usize, count: u32) -> Transition {
        let mut so_far = Transition { shared_cost: 0, next: state };
        let mut digits_read = 0;
        while digits_read < count {
            let step = self.transitions[so_far.next.number()][(digits >> digits_read) % 2];
            so_far.shared_cost += step.shared_cost;
            so_far.next = step.next;
            digits_read += 1;
        }
        so_far
    }

    /// What a transition comes to if its digits end at the high end of the band.
    pub const fn ending(&self, Transition { shared_cost, next }: Transition) -> Ending {
        let [zero, one] = self.transitions[next.number()];
        // The low end doubles once more than the high end, and is one step nearer than `high / 2`.
        let either_way = shared_cost + self.doubling_cost;
        let both_digits = zero.cost_from_above() + one.cost_from_above();
        Ending {
            from_high: shared_cost + next.excess().from_floor as u8,
            low_halves: 2 * either_way + both_digits - 1,
        }
    }
}

impl Transition {
    const fn cost_from_above(self) -> u8 {
        self.shared_cost + self.next.excess().from_above as u8
    }
}

/// Splits the costs after one digit into what they share and a state.
const fn transition_to(costs: Costs) -> Option<Transition> {
    let shared = least(costs.from_floor, costs.from_above);
    let next = match (shared, costs.from_floor - shared, costs.from_above - shared) {
        (0 | 1, 0, 1) => State::AboveIsDearer,
        (0 | 1, 0, 0) => State::Level,
        (0 | 1, 1, 0) => State::FloorIsDearer,
        _ => return None,
    };
    Some(Transition { shared_cost: shared as u8, next })
}
