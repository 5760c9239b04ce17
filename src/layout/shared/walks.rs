//! The cost of taking one move many times.
//!
//! A *walk* is a run of steps by one, all up or all down. The functions here come in two forms.
//! With `SATURATE`, a walk that needs a missing move or costs too much is `UNREACHABLE`. Without
//! it, the caller knows that neither can happen, and saves the check.

use crate::kernel::vector::Vector;
use crate::limits;
use crate::rules::band::BandRules;

/// What walking costs in each direction.
#[derive(Clone, Copy)]
pub(crate) struct Walks {
    pub up: Price,
    down: Price,
}

impl Walks {
    pub const fn new(rules: &BandRules) -> Self {
        Self { up: Price::new(rules.up), down: Price::new(rules.down) }
    }

    #[inline(always)]
    pub fn cost<V: Vector, const SATURATE: bool>(&self, from: V, to: V) -> V {
        let higher = from.max(to);
        let upwards = self.up.times::<V, SATURATE>(higher.sub(from));
        let downwards = self.down.times::<V, SATURATE>(higher.sub(to));
        // At least one of the two is 0.
        upwards.or(downwards)
    }
}

/// What one move costs, and how often a route can afford it.
#[derive(Clone, Copy)]
pub(crate) struct Price {
    each: u32,
    /// No shortest route takes the move more often, and the cost of doing so might wrap.
    most_times: u32,
}

impl Price {
    /// `None` is a move that the rules lack.
    pub const fn new(each: Option<u32>) -> Self {
        match each {
            None => Self { each: 0, most_times: 0 },
            Some(0) => Self { each: 0, most_times: u32::MAX },
            Some(each) => Self { each, most_times: limits::DISTANCE / each },
        }
    }

    /// The same price, but a count above `most_times` stands for no route.
    pub const fn at_most(self, most_times: u32) -> Self {
        if most_times < self.most_times { Self { most_times, ..self } } else { self }
    }

    #[inline(always)]
    pub fn saturating_times<V: Vector>(self, count: V) -> V {
        self.times::<V, true>(count)
    }

    #[inline(always)]
    pub fn times<V: Vector, const SATURATE: bool>(self, count: V) -> V {
        let cost = count.mul(count.splat(self.each));
        if SATURATE { cost.or(count.greater_than(count.splat(self.most_times))) } else { cost }
    }
}
