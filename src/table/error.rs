//! Why a question was refused.

use core::fmt;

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
        /// In a batch, the index of the first such pair.
        index: Option<usize>,
        /// The lowest position of the table.
        min: u32,
        /// The highest position of the table.
        max: u32,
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
    /// No move fits the stored distances, so the table is damaged.
    #[non_exhaustive]
    Inconsistent {
        /// Where a route got stuck.
        position: u32,
        /// Where it was going.
        target: u32,
    },
}

impl fmt::Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OutOfRange { position, is_target, index, min, max } => {
                write!(f, "{} {position}", if is_target { "target" } else { "start" })?;
                if let Some(index) = index {
                    write!(f, " at index {index}")?;
                }
                write!(f, " is outside the range {min}..={max}")
            }
            Self::WrongLength { slice, expected, found } => {
                write!(f, "`{slice}` has length {found} and should have length {expected}")
            }
            Self::Inconsistent { position, target } => write!(
                f,
                "the table is damaged: no move fits its distance from {position} to {target}; \
                 copy it or generate it again"
            ),
        }
    }
}

impl core::error::Error for QueryError {}
