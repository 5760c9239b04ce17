//! What the table competes with, and the pairs that they compete on.

#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod formula;
pub mod roads;
pub mod search;
pub mod steps;
pub mod weighted;

use std::fmt;

pub const MAX: u32 = 100_000;
pub const IN_CACHE: usize = 16 << 10;
pub const OUT_OF_CACHE: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread {
    /// Both ends uniform. Half of these are a walk down.
    Uniform,
    /// The start log-uniform below the target, so that every band is as likely.
    Far,
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Uniform { "uniform" } else { "far" })
    }
}

pub struct Pairs {
    pub starts: Vec<u32>,
    pub targets: Vec<u32>,
}

impl Pairs {
    pub fn new(spread: Spread, count: usize, max: u32) -> Self {
        let mut random = fastrand::Rng::with_seed(1697);
        let pair = |_| {
            let target = random.u32(..=max);
            match spread {
                Spread::Uniform => (random.u32(..=max), target),
                Spread::Far => (f64::from(target).powf(random.f64()) as u32, target),
            }
        };
        let (starts, targets) = (0..count).map(pair).unzip();
        Self { starts, targets }
    }

    pub fn at_least(mut self, min: u32) -> Self {
        self.starts.iter_mut().chain(&mut self.targets).for_each(|end| *end = min.max(*end));
        self
    }

    /// Answers the first `out.len()` pairs one by one.
    #[inline(always)]
    pub fn each(&self, out: &mut [u32], mut distance: impl FnMut(u32, u32) -> u32) {
        for ((out, &start), &target) in out.iter_mut().zip(&self.starts).zip(&self.targets) {
            *out = distance(start, target);
        }
    }

    /// Like `each`, but the compiler may not turn the loop into a batch.
    #[inline(always)]
    pub fn singly(&self, out: &mut [u32], mut distance: impl FnMut(u32, u32) -> u32) {
        self.each(
            out,
            #[inline(always)]
            |start, target| {
                std::hint::black_box(());
                distance(start, target)
            },
        );
    }

    pub fn look_up_singly(&self, table: &hideseek::Table<'_>, out: &mut [u32]) {
        self.singly(out, |start, target| {
            table.distance(start, target).unwrap().unwrap_or(u32::MAX)
        });
    }

    pub fn look_up(&self, table: &hideseek::Table<'_>, out: &mut [u32]) {
        table.distances_into(&self.starts, &self.targets, out).unwrap();
    }
}
