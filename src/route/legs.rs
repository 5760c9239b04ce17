//! A route as legs.
//!
//! A route of a billion steps may have only a few legs. Whatever counts or skips steps should go by
//! them.

use std::iter::FusedIterator;

use super::leg::Leg;
use super::path::Path;
use crate::table::QueryError;

impl<'a> Path<'a> {
    /// The rest of the same route, with each run of one move as one item. Errors are as for steps.
    ///
    /// For [band](crate::Layout::Band) rules, the time does not depend on the length of a walk.
    ///
    /// ```
    /// let legs = hideseek::classic().path(5, 17)?.unwrap().legs();
    /// let ends: Result<Vec<_>, _> = legs.map(|leg| leg.map(|leg| (leg.times, leg.position))).collect();
    /// assert_eq!(ends?, [(1, 4), (2, 16), (1, 17)]);
    /// # Ok::<(), hideseek::QueryError>(())
    /// ```
    pub fn legs(self) -> impl FusedIterator<Item = Result<Leg, QueryError>> + use<'a> {
        Legs { path: self, next_piece: None }
    }
}

/// A path finds a leg in *pieces*, and this joins them.
struct Legs<'a> {
    path: Path<'a>,
    /// The piece that showed the last leg to have ended.
    next_piece: Option<Result<Leg, QueryError>>,
}

impl Iterator for Legs<'_> {
    type Item = Result<Leg, QueryError>;

    fn next(&mut self) -> Option<Self::Item> {
        let first = self.next_piece.take().or_else(|| self.path.next_piece())?;
        let Ok(mut leg) = first else { return Some(first) };
        loop {
            match self.path.next_piece() {
                // One move never returns to a position, so `times` stays below their number.
                Some(Ok(piece)) if piece.by == leg.by => {
                    leg = Leg { times: leg.times + piece.times, ..piece };
                }
                other => {
                    self.next_piece = other;
                    return Some(Ok(leg));
                }
            }
        }
    }
}

impl FusedIterator for Legs<'_> {}
