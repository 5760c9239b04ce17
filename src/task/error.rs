//! Why no table was generated.
//!
//! Most of these are limits, and their messages say what to change.

use std::{error, fmt};

use crate::graph::naming::{AboutNodes, Naming};
use crate::kernel::Kernel;
use crate::{limits, parallel};

/// Rules or settings that give no table.
///
/// ```
/// use hideseek::{GenerateError, Generator, Rules};
///
/// let result = Generator::new(Rules::new("+1,*2,*3", 0..=1_000_000)?).max_size(1 << 20).generate();
/// assert!(matches!(result, Err(GenerateError::TooLarge { fitting_max: Some(_), .. })));
/// # Ok::<(), hideseek::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GenerateError {
    /// The table would pass the size allowed, or the limit for its layout.
    #[non_exhaustive]
    TooLarge {
        /// The estimated size of the file, in bytes, in the layout that would make it smallest.
        estimate: u64,
        /// The size allowed.
        allowed: u64,
        /// Whether allowing a larger size could help.
        within_limit: bool,
        /// A highest position with which these moves are sure to fit, if one is known.
        fitting_max: Option<u32>,
    },
    /// These rules can have no table on so many positions.
    #[non_exhaustive]
    TooWide {
        /// Why not.
        reason: &'static str,
    },
    /// A dense or tiled table would pass [`limits::SEARCHED_PAIRS`].
    #[non_exhaustive]
    TooManyPairs {
        /// The number that it would hold.
        pairs: u64,
    },
    /// The starts or targets asked for are none, or leave the range.
    #[non_exhaustive]
    BadPart {
        /// The first of them.
        first: u32,
        /// The last of them.
        last: u32,
        /// The lowest position.
        min: u32,
        /// The highest position.
        max: u32,
    },
    /// The rules are those of a table with listed moves, and the moves were not given.
    MovesNotGiven,
    /// The layout that was asked for cannot hold this table.
    #[non_exhaustive]
    WrongLayout {
        /// Why not.
        reason: &'static str,
    },
    /// The caller asked to stop.
    Cancelled,
    /// A distance is past [`limits::DISTANCE`].
    #[non_exhaustive]
    DistanceTooLong {
        /// The start of one such pair.
        start: u32,
        /// Its target.
        target: u32,
    },
    /// The system refused the memory for the table or its search.
    #[non_exhaustive]
    OutOfMemory {
        /// The size asked for.
        bytes: u64,
    },
    /// More threads were asked for than [`limits::THREADS`].
    #[non_exhaustive]
    TooManyThreads {
        /// The number asked for.
        threads: usize,
    },
    /// A kernel answered a pair otherwise than the portable one. That is a fault in hideseek or in
    /// the processor, and not in the rules.
    #[non_exhaustive]
    KernelDisagrees {
        /// The kernel.
        kernel: Kernel,
        /// The start of one such pair.
        start: u32,
        /// Its target.
        target: u32,
    },
}

impl GenerateError {
    /// The same message, in which the ends of a route have their names, such as labels.
    pub fn with_naming(self, naming: Naming<'_>) -> impl fmt::Display {
        naming.word(self)
    }
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.word_by_positions(f)
    }
}

impl AboutNodes for GenerateError {
    fn word<P: fmt::Display>(
        &self,
        name_pair: impl Fn(u32, u32) -> P,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        match *self {
            Self::TooLarge { estimate, allowed, within_limit, fitting_max } => {
                let estimate = Bytes(estimate);
                let allowed = Bytes(allowed);
                write!(
                    f,
                    "the table would take an estimated {estimate}, and {allowed} is allowed"
                )?;
                if !within_limit {
                    f.write_str("; the estimate is past the limit for any table of its layout")?;
                }
                fitting_max.map_or(Ok(()), |max| {
                    write!(f, "; a max of {max} would fit, but is a different puzzle, since routes may not leave the range")
                })
            }
            Self::TooWide { reason } => write!(f, "the range is too wide: {reason}"),
            Self::TooManyPairs { pairs } => write!(
                f,
                "these rules need a search for each of {pairs} pairs, and the limit is {}; store only some starts or targets",
                limits::SEARCHED_PAIRS
            ),
            Self::BadPart { first, last, min, max } => {
                write!(f, "the part {first}..{last} is empty or outside the range {min}..={max}")
            }
            Self::MovesNotGiven => {
                f.write_str("rules do not hold their listed moves; generate from the `Edges`")
            }
            Self::WrongLayout { reason } => write!(f, "the layout does not serve: {reason}"),
            Self::Cancelled => f.write_str("generation was cancelled"),
            Self::DistanceTooLong { start, target } => {
                let pair = name_pair(start, target);
                write!(
                    f,
                    "the distance {pair} is above the limit, {}; lower the costs",
                    limits::DISTANCE
                )
            }
            Self::OutOfMemory { bytes } => {
                write!(f, "not enough memory for the {} of the table or its search", Bytes(bytes))
            }
            Self::TooManyThreads { threads } => parallel::describe_too_many(f, threads),
            Self::KernelDisagrees { kernel, start, target } => {
                let pair = name_pair(start, target);
                write!(
                    f,
                    "the {kernel} kernel and the portable one disagree on the distance {pair}; this \
                     is a fault in hideseek or in the processor, so no table was made"
                )
            }
        }
    }
}

impl error::Error for GenerateError {}

pub(crate) fn out_of_memory(bytes: usize) -> GenerateError {
    GenerateError::OutOfMemory { bytes: bytes as u64 }
}

/// Displays a size exactly as well as rounded, since two sizes may round alike.
struct Bytes(u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(bytes) = *self;
        write!(f, "{bytes} bytes")?;
        if bytes >= 1024 { write!(f, " ({})", RoughBytes(bytes)) } else { Ok(()) }
    }
}

/// Displays a size in the largest unit that it fills.
pub(crate) struct RoughBytes(pub u64);

impl fmt::Display for RoughBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(bytes) = *self;
        let power = bytes.max(1).ilog(1024);
        match ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"].get((power as usize).wrapping_sub(1)) {
            Some(unit) => write!(f, "{:.1} {unit}", bytes as f64 / 1024_u64.pow(power) as f64),
            None => write!(f, "{bytes} bytes"),
        }
    }
}
