//! Why a question was refused.
//!
//! The checks that tables and solvers share are here too, so that both refuse in the same words.

use core::fmt;

use crate::graph::naming::{AboutNodes, Naming};
use crate::limits;
use crate::pair::{End, Pair};
use crate::rules::Rules;
use crate::span::Span;

/// A question that a table cannot answer.
///
/// ```
/// let error = hideseek::classic().distances_into(&[5, 5], &[17, 100_001], &mut [0; 2]).unwrap_err();
/// assert_eq!(error.to_string(), "target 100001 at index 1 is outside the range 0..=100000");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum QueryError {
    /// A position lies outside the table's range.
    #[non_exhaustive]
    OutOfRange {
        /// The position.
        position: u32,
        /// Whether it is the target rather than the start.
        is_target: bool,
        /// In a batch, the index of the first such pair, or in a list that of the position.
        index: Option<usize>,
        /// The lowest position of the table.
        min: u32,
        /// The highest position of the table.
        max: u32,
    },
    /// A position lies within the range, but outside the part that the table holds.
    #[non_exhaustive]
    OutsidePart {
        /// The position.
        position: u32,
        /// Whether it is the target rather than the start.
        is_target: bool,
        /// In a batch, the index of the first such pair, or in a list that of the position.
        index: Option<usize>,
        /// The first such end that the table holds.
        first: u32,
        /// The last such end that the table holds.
        last: u32,
    },
    /// A search, a route or a count would visit more positions than one of the [`limits`].
    #[non_exhaustive]
    TooManyPositions {
        /// The start of the pair.
        start: u32,
        /// Its target.
        target: u32,
        /// That limit.
        limit: usize,
    },
    /// A search found a distance past [`limits::DISTANCE`].
    #[non_exhaustive]
    DistanceTooLong {
        /// The start of the pair.
        start: u32,
        /// Its target.
        target: u32,
    },
    /// The system refused the memory for a search, a route or a count.
    OutOfMemory,
    /// The answer would take more memory than the system gives.
    #[non_exhaustive]
    AnswerTooLarge {
        /// About how much it would take.
        bytes: u64,
    },
    /// A slice has the wrong length.
    #[non_exhaustive]
    WrongLength {
        /// The name of the argument.
        slice: &'static str,
        /// The length that it needs.
        expected: usize,
        /// The length that it has.
        found: usize,
    },
    /// The question needs the listed moves, which were left out of the table.
    MovesLeftOut,
    /// The next move needs the distances from the start's neighbours, and the table is a part that
    /// holds only some starts.
    OnlySomeStarts,
    /// Only free moves are left on the way, and they may form a cycle, so no next move is sure to
    /// lead on. A whole route can still be found.
    #[non_exhaustive]
    FreeCycle {
        /// Where the next move was asked for.
        position: u32,
        /// Where it was going.
        target: u32,
    },
    /// No move fits the stored distances, so the table is damaged.
    #[non_exhaustive]
    Inconsistent {
        /// Where a route got stuck.
        position: u32,
        /// Where it was going.
        target: u32,
    },
}

impl QueryError {
    pub(crate) fn check_length(
        slice: &'static str,
        expected: usize,
        found: usize,
    ) -> Result<(), Self> {
        if found == expected { Ok(()) } else { Err(Self::WrongLength { slice, expected, found }) }
    }

    pub(crate) fn check_lengths(starts: &[u32], targets: &[u32], out: &[u32]) -> Result<(), Self> {
        Self::check_length("targets", starts.len(), targets.len())?;
        Self::check_length("out", starts.len(), out.len())
    }

    /// Refuses a pair outside `spans`. `index` is its index in a batch.
    #[inline(always)]
    pub(crate) fn check_pair(
        rules: &Rules,
        spans: Pair<Span>,
        pair: Pair,
        index: Option<usize>,
    ) -> Result<(), Self> {
        if spans.start.contains(pair.start) && spans.target.contains(pair.target) {
            return Ok(());
        }
        let is_target = spans.start.contains(pair.start);
        let end = End::from_is_target(is_target);
        let position = pair.get(end);
        if !rules.contains(position) {
            let Span { first: min, last: max } = rules.range();
            return Err(Self::OutOfRange { position, is_target, index, min, max });
        }
        let Span { first, last } = spans.get(end);
        Err(Self::OutsidePart { position, is_target, index, first, last })
    }
}

fn name_end(
    f: &mut fmt::Formatter<'_>,
    position: u32,
    is_target: bool,
    index: Option<usize>,
) -> fmt::Result {
    write!(f, "{} {position}", End::from_is_target(is_target).name())?;
    index.map_or(Ok(()), |index| write!(f, " at index {index}"))
}

impl QueryError {
    /// The same message, in which the ends of a route have their names, such as labels.
    pub fn with_naming(self, naming: Naming<'_>) -> impl fmt::Display {
        naming.word(self)
    }
}

impl fmt::Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.word_by_positions(f)
    }
}

impl AboutNodes for QueryError {
    fn word<P: fmt::Display>(
        &self,
        name_pair: impl Fn(u32, u32) -> P,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        match *self {
            Self::OutOfRange { position, is_target, index, min, max } => {
                name_end(f, position, is_target, index)?;
                write!(f, " is outside the range {min}..={max}")
            }
            Self::OutsidePart { position, is_target, index, first, last } => {
                name_end(f, position, is_target, index)?;
                let end = End::from_is_target(is_target).name();
                write!(f, " is outside the table's part, the {end}s {first}..={last}")
            }
            Self::TooManyPositions { start, target, limit } => {
                let pair = name_pair(start, target);
                write!(f, "{pair} there are more positions to visit than the limit, {limit}")
            }
            Self::DistanceTooLong { start, target } => {
                let pair = name_pair(start, target);
                write!(f, "the distance {pair} is above the limit, {}", limits::DISTANCE)
            }
            Self::OutOfMemory => f.write_str("not enough memory for the positions on the way"),
            Self::AnswerTooLarge { bytes } => {
                let megabytes = bytes.div_ceil(1_000_000);
                write!(
                    f,
                    "not enough memory for an answer of about {megabytes} MB; ask for less at a time"
                )
            }
            Self::MovesLeftOut => f.write_str(
                "the table holds distances only, and this needs its moves; generate it again with \
                 them",
            ),
            Self::OnlySomeStarts => f.write_str(
                "a table of only some starts has no next move; ask for the whole route, or store \
                 some targets instead",
            ),
            Self::FreeCycle { position, target } => {
                let pair = name_pair(position, target);
                write!(
                    f,
                    "{pair} only free moves lead on, and they may form a cycle; \
                 ask for the whole route instead of the next move"
                )
            }
            Self::WrongLength { slice, expected, found } => {
                write!(f, "`{slice}` has length {found} and should have length {expected}")
            }
            Self::Inconsistent { position, target } => {
                let pair = name_pair(position, target);
                write!(
                    f,
                    "the table is damaged: no move fits its distance {pair}; \
                 copy it or generate it again"
                )
            }
        }
    }
}

impl core::error::Error for QueryError {}
