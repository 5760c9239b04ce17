//! The pairs that a program may be asked.
//!
//! The *scope* is what the solver answers for, narrowed by a problem's statement and by `--starts`
//! and `--targets`. Every case lies within it, and so does every pair that shrinking tries.

use std::fmt;

use hideseek::{Pair, Solver};

use super::problem::{Order, Problem};
use crate::failure::Failure;
use crate::shared_flags::WindowFlags;
use crate::window::Window;

pub struct Scope {
    pub window: Window,
    order: Order,
}

impl Scope {
    pub fn new(
        solver: Solver<'_>,
        problem: Option<&Problem>,
        flags: &WindowFlags,
    ) -> Result<Self, Failure> {
        let Some(problem) = problem else {
            let held = Pair { start: solver.starts(), target: solver.targets() };
            return Ok(Self { window: flags.narrow(held, "the puzzle's")?, order: Order::Any });
        };
        let stated = Pair { start: problem.ends.clone(), target: problem.ends.clone() };
        Ok(Self { window: flags.narrow(stated, "the problem's")?, order: problem.order })
    }

    pub fn allows(&self, Pair { start, target }: Pair) -> bool {
        let is_in_order = match self.order {
            Order::Any => true,
            Order::Different => start != target,
            Order::Rising => start < target,
        };
        is_in_order && self.window.start.contains(&start) && self.window.target.contains(&target)
    }

    pub fn lowest(&self) -> Pair {
        self.window.as_ref().map(|side| *side.start())
    }

    pub fn highest(&self) -> Pair {
        self.window.as_ref().map(|side| *side.end())
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "starts in {:?} and targets in {:?}", self.window.start, self.window.target)?;
        f.write_str(match self.order {
            Order::Any => "",
            Order::Different => ", with different ends",
            Order::Rising => ", with the start below the target",
        })
    }
}
