//! What the filling of every layout is given, and how it can end.

use super::error::GenerateError;
use crate::graph::Graph;
use crate::parallel::Progress;

pub(super) struct Task<'a> {
    pub graph: Graph<'a>,
    pub threads: usize,
    pub progress: &'a Progress<'a>,
}

/// What the distances demand of a layout. Only the search can tell: a probe of a few rows nearly
/// always does, and otherwise the full search stops, asks for more and starts again.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    pub value_bits: u32,
    pub unfolded: bool,
}

impl Needs {
    pub const LEAST: Self = Self { value_bits: 1, unfolded: false };
}

/// Why filling a payload stopped early.
pub(super) enum Stop {
    /// The search found something that the probe had missed.
    Needs(Needs),
    Failed(GenerateError),
}
