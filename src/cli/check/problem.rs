//! What the statement of each preset's problem promises about its input, and asks for as output.
//!
//! A preset's range says where routes may go. A solution may rely on narrower limits, so a case
//! outside them would raise a false alarm.

use std::ops::RangeInclusive;

use crate::args::Answer;

pub struct Problem {
    pub number: &'static str,
    /// The values that either end may have.
    pub ends: RangeInclusive<u32>,
    pub order: Order,
    pub answer: Answer,
}

/// How the start must compare with the target.
#[derive(Clone, Copy)]
pub enum Order {
    Any,
    Different,
    Rising,
}

static PROBLEMS: [Problem; 8] = [
    Problem { number: "1697", ends: 0..=100_000, order: Order::Any, answer: Answer::Distance },
    Problem { number: "3278", ends: 0..=100_000, order: Order::Any, answer: Answer::Distance },
    Problem { number: "12851", ends: 0..=100_000, order: Order::Any, answer: Answer::Count },
    Problem { number: "13913", ends: 0..=100_000, order: Order::Any, answer: Answer::Path },
    Problem { number: "13549", ends: 0..=100_000, order: Order::Any, answer: Answer::Distance },
    Problem { number: "520B", ends: 1..=10_000, order: Order::Different, answer: Answer::Distance },
    Problem {
        number: "25418",
        ends: 1..=1_000_000,
        order: Order::Rising,
        answer: Answer::Distance,
    },
    Problem { number: "2998", ends: 1..=10_000, order: Order::Any, answer: Answer::Distance },
];

/// This gives `None` for a preset's name, which stands for its rules alone.
pub fn find(preset: &str) -> Option<&'static Problem> {
    PROBLEMS.iter().find(|problem| problem.number.eq_ignore_ascii_case(preset))
}
