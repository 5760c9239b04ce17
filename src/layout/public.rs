//! What users see of the layouts: which one a table has, and which can be asked for.
//!
//! The crate itself works with the fuller `Shape`.

use core::fmt;

/// How a table stores its distances. The generator chooses it, and the file records it.
///
/// ```
/// use hideseek::Layout;
///
/// assert!(matches!(hideseek::classic().layout(), Layout::Band { folded: true, bands: 17, .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Two distances per target and band of starts; a lookup walks to the nearer.
    #[non_exhaustive]
    Band {
        /// The number of bands.
        bands: u32,
        /// Whether targets share cells where that changes no answer.
        folded: bool,
        /// The width of one stored distance.
        value_bits: u32,
        /// Whether cells are put together from the digits of the target, which takes a few
        /// kilobytes on any range. That is one way to fold.
        by_digits: bool,
    },
    /// Squares of 8 x 8 distances, of which equal ones are stored once.
    #[non_exhaustive]
    Tiles {
        /// The number of different squares.
        tiles: u64,
        /// The width of one stored distance.
        value_bits: u32,
    },
    /// One bit-packed distance per pair.
    #[non_exhaustive]
    Dense {
        /// The width of one stored distance.
        value_bits: u32,
    },
    /// The distances from each node of a graph to a few *gates* that routes must pass. A lookup
    /// takes time in proportion to one gate.
    #[non_exhaustive]
    Cuts {
        /// The number of regions that the graph is cut into, each of which has a gate.
        regions: u32,
        /// The most nodes in one gate, which is at most [`limits::GATE`](crate::limits::GATE).
        widest_gate: u32,
    },
    /// The distances from each node of a graph to some *hubs*, of which any two nodes share one on a
    /// shortest route. A lookup takes time in proportion to the lists of hubs of its two ends.
    #[non_exhaustive]
    Hubs {
        /// The most hubs in one list, which is at most [`limits::HUBS`](crate::limits::HUBS).
        longest_list: u32,
    },
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Band { bands, folded, value_bits, by_digits } => {
                let folding = match (by_digits, folded) {
                    (true, _) => "folded by digits",
                    (false, true) => "folded",
                    (false, false) => "unfolded",
                };
                let plural = if bands == 1 { "" } else { "s" };
                write!(f, "band, {folding}, {bands} band{plural}, {value_bits}-bit values")
            }
            Self::Tiles { tiles, value_bits } => {
                write!(f, "tiles, {tiles} different, {value_bits}-bit values")
            }
            Self::Dense { value_bits } => write!(f, "dense, {value_bits}-bit values"),
            Self::Cuts { regions, widest_gate } => {
                let plural = if regions == 1 { "" } else { "s" };
                write!(f, "cuts, {regions} region{plural}, widest gate {widest_gate}")
            }
            Self::Hubs { longest_list } => write!(f, "hubs, longest list {longest_list}"),
        }
    }
}

/// A layout that a [`Generator`](crate::Generator) can be told to use.
#[cfg(feature = "generate")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayoutKind {
    /// This needs a whole table of listed moves, and a graph that few nodes separate.
    Cuts,
    /// This serves any moves.
    Tiles,
    /// This serves any moves, and has the fastest lookup while the table fits in the cache.
    Dense,
    /// This needs a whole table of listed moves, and a graph whose routes mostly pass a few nodes.
    Hubs,
}

#[cfg(feature = "generate")]
impl LayoutKind {
    /// Every layout that can be asked for.
    pub const ALL: &'static [Self] = &[Self::Cuts, Self::Hubs, Self::Tiles, Self::Dense];

    /// Its name in lower case, such as `cuts`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cuts => "cuts",
            Self::Hubs => "hubs",
            Self::Tiles => "tiles",
            Self::Dense => "dense",
        }
    }
}
