//! A *leg* of a route is one move made some number of times in a row.

use crate::rules::Move;
use crate::table::Step;

/// One move of a route, made one or more times in a row. See [`Path::legs`](crate::Path::legs).
///
/// ```
/// let leg = hideseek::classic().path(900, 0)?.unwrap().legs().next().unwrap()?;
/// assert_eq!((leg.by.to_string().as_str(), leg.times, leg.position), ("-1", 900, 0));
/// # Ok::<(), hideseek::QueryError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    /// The move.
    pub by: Move,
    /// How many times it is made.
    pub times: u32,
    /// The position after the last time.
    pub position: u32,
}

impl Leg {
    pub(super) fn of(step: Step) -> Self {
        Self { by: step.by, times: 1, position: step.position }
    }

    /// A walk by `by`, which is a step of one, between two positions.
    pub(super) fn walk(by: Move, from: u32, to: u32) -> Self {
        Self { by, times: from.abs_diff(to), position: to }
    }
}
