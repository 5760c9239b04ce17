//! What a proof shows, or why it failed.
//!
//! A report says exactly what was checked, so that a sample is never taken for a proof of all
//! pairs.

use std::{error, fmt};

use crate::graph::naming::{AboutNodes, Naming};
use crate::pair::End;
use crate::table::QueryError;
use crate::{limits, parallel};

/// What [`Verifier::report`](super::Verifier::report) found to be right. It displays as a sentence.
///
/// ```
/// let report = hideseek::Verifier::new(hideseek::classic()).starts(5..=5).report()?;
/// assert_eq!(report.to_string(), "all 100001 pairs are right");
/// # Ok::<(), hideseek::VerifyError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The number of pairs that were asked about.
    pub pairs: u64,
    /// The size of the sample, unless all of them were proved.
    pub sampled: Option<u64>,
    /// The number of stored entries that were proved, in a table of digits.
    pub entries: Option<u64>,
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(sampled) = self.sampled else {
            return write!(f, "all {} pairs are right", self.pairs);
        };
        if let Some(entries) = self.entries {
            write!(f, "all {entries} stored entries are right, and ")?;
        }
        write!(
            f,
            "a sample of {sampled} of the {} pairs is right; the others were not looked up",
            self.pairs
        )
    }
}

/// Why a table was not proved right.
///
/// ```
/// let result = hideseek::Verifier::new(hideseek::classic()).threads(1000).verify();
/// assert!(matches!(result, Err(hideseek::VerifyError::TooManyThreads { .. })));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VerifyError {
    /// The first wrong pair: that with the lowest target, and then the lowest start. Where fewer
    /// starts than targets are checked, the lowest start comes first.
    #[non_exhaustive]
    WrongDistance {
        /// Its start.
        start: u32,
        /// Its target.
        target: u32,
        /// What a plain search finds; `None` is unreachable.
        expected: Option<u64>,
        /// What the table answers.
        found: Option<u32>,
    },
    /// An answer does not follow from the answers one move on, so one of them is wrong.
    #[non_exhaustive]
    Contradiction {
        /// The start of the pair.
        start: u32,
        /// Its target.
        target: u32,
        /// What the table answers; `None` is unreachable.
        found: Option<u32>,
        /// The least sum of a move's cost and what the table answers after that move.
        through_moves: Option<u64>,
    },
    /// An entry of a table of digits is not what a search finds.
    #[non_exhaustive]
    WrongEntry {
        /// Its place among the stored values.
        index: u64,
    },
    /// The listed moves are out of order, or contradict the header.
    DamagedMoves,
    /// The listed moves were left out of the table, so nothing says what its distances should be.
    MovesLeftOut,
    /// A label, an id or the index of a numbering with gaps does not lead to its own node, or a
    /// wall has a move.
    DamagedNodes,
    /// The starts or targets asked for are none, or are not all in the table.
    #[non_exhaustive]
    BadWindow {
        /// Whether it is the targets.
        is_target: bool,
        /// The first such end that the table holds.
        first: u32,
        /// The last such end that the table holds.
        last: u32,
    },
    /// More pairs than [`limits::SAMPLED_PAIRS`] would have to be checked one by one.
    #[non_exhaustive]
    TooManyPairs {
        /// Their number.
        pairs: u64,
    },
    /// The system refused the memory for a row or a column.
    OutOfMemory,
    /// More threads were asked for than [`limits::THREADS`].
    #[non_exhaustive]
    TooManyThreads {
        /// The number asked for.
        threads: usize,
    },
}

impl VerifyError {
    /// The same message, in which the ends of a route have their names, such as labels.
    pub fn with_naming(self, naming: Naming<'_>) -> impl fmt::Display {
        naming.word(self)
    }
}

impl fmt::Display for VerifyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.word_by_positions(f)
    }
}

impl AboutNodes for VerifyError {
    fn word<P: fmt::Display>(
        &self,
        name_pair: impl Fn(u32, u32) -> P,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let show = |distance: Option<u64>| {
            distance.map_or("unreachable".into(), |distance| distance.to_string())
        };
        match *self {
            Self::WrongDistance { start, target, expected, found } => {
                let pair = name_pair(start, target);
                write!(
                    f,
                    "wrong distance {pair}: the table says {}, a search finds {}; \
                 generate the table again",
                    show(found.map(u64::from)),
                    show(expected)
                )
            }
            Self::Contradiction { start, target, found, through_moves } => {
                let pair = name_pair(start, target);
                write!(
                    f,
                    "the table contradicts itself {pair}: it says {}, but its answers \
                 after the first move give {}; generate the table again",
                    show(found.map(u64::from)),
                    show(through_moves)
                )
            }
            Self::WrongEntry { index } => write!(
                f,
                "stored entry {index} is not what a search finds; generate the table again"
            ),
            Self::DamagedMoves => {
                f.write_str("the table's listed moves are damaged; generate it again")
            }
            Self::MovesLeftOut => QueryError::MovesLeftOut.word(name_pair, f),
            Self::DamagedNodes => f.write_str(
                "the table's labels, ids, walls or index of nodes are damaged; generate it again",
            ),
            Self::BadWindow { is_target, first, last } => {
                let end = End::from_is_target(is_target).name();
                write!(f, "the {end}s to check must lie within the table's, {first}..={last}")
            }
            Self::TooManyPairs { pairs } => write!(
                f,
                "{pairs} pairs are too many to check one by one; the limit is {}, so take a smaller window or sample",
                limits::SAMPLED_PAIRS
            ),
            Self::OutOfMemory => {
                f.write_str("not enough memory for a row of the table on each thread")
            }
            Self::TooManyThreads { threads } => parallel::describe_too_many(f, threads),
        }
    }
}

impl error::Error for VerifyError {}
