//! Which layout a file has, and how the header says so.

use core::fmt;

use super::band::{BandIndex, BandShape};
use super::dense::DenseShape;
use super::digits::DigitShape;
use super::error::LoadError;
use super::header::Header;
use super::tiles::TileShape;
use crate::limits;

pub(crate) const DOUBLING: u32 = 1;
pub(crate) const DIRECTORY: u32 = 2;
pub(crate) const DENSE: u32 = 3;
pub(crate) const DIGITS: u32 = 4;
pub(crate) const TILES: u32 = 5;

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
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Band { bands, folded, value_bits, by_digits } => {
                let folded = if by_digits {
                    "folded by digits"
                } else if folded {
                    "folded"
                } else {
                    "unfolded"
                };
                let plural = if bands == 1 { "" } else { "s" };
                write!(f, "band, {folded}, {bands} band{plural}, {value_bits}-bit values")
            }
            Self::Tiles { tiles, value_bits } => {
                write!(f, "tiles, {tiles} different, {value_bits}-bit values")
            }
            Self::Dense { value_bits } => write!(f, "dense, {value_bits}-bit values"),
        }
    }
}

/// A layout with every number needed to find a cell.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Band(BandShape),
    Digits(DigitShape),
    Dense(DenseShape),
    Tiles(TileShape),
}

impl Shape {
    pub const fn layout(&self) -> Layout {
        match *self {
            Self::Band(BandShape { bands, folded, value_bits, .. }) => {
                Layout::Band { bands, folded, value_bits, by_digits: false }
            }
            Self::Digits(DigitShape { bands, value_bits, .. }) => {
                Layout::Band { bands, folded: true, value_bits, by_digits: true }
            }
            Self::Dense(DenseShape { value_bits, .. }) => Layout::Dense { value_bits },
            Self::Tiles(TileShape { counts, value_bits, .. }) => {
                Layout::Tiles { tiles: counts[0], value_bits: value_bits[0] }
            }
        }
    }

    pub const fn payload_bytes(&self) -> u64 {
        match self {
            Self::Band(shape) => shape.payload_bytes(),
            Self::Digits(shape) => shape.payload_bytes(),
            Self::Dense(shape) => shape.payload_bytes(),
            Self::Tiles(shape) => shape.payload_bytes,
        }
    }

    pub const fn size_limit(&self) -> u64 {
        match self {
            Self::Band(_) | Self::Digits(_) => limits::BAND_TABLE_BYTES,
            Self::Dense(_) | Self::Tiles(_) => limits::DENSE_TABLE_BYTES,
        }
    }

    pub(super) const fn from_header(header: &Header) -> Result<Self, LoadError> {
        // `Option::map` is not `const`.
        macro_rules! known {
            ($variant:ident, $shape:expr) => {
                match $shape {
                    Some(shape) => Ok(Self::$variant(shape)),
                    None => Err(LoadError::Malformed { part: "layout" }),
                }
            };
        }
        let (rules, fields) = (&header.rules, header.fields.split_at(header.field_count).0);
        match header.layout {
            DOUBLING => known!(Band, BandShape::from_fields(rules, BandIndex::Doubling, fields)),
            DIRECTORY => known!(Band, BandShape::from_fields(rules, BandIndex::Directory, fields)),
            DENSE => known!(Dense, DenseShape::from_fields(header.part, fields)),
            DIGITS => known!(Digits, DigitShape::from_fields(rules, fields)),
            TILES => known!(Tiles, TileShape::from_fields(header.part, fields)),
            0 => Err(LoadError::Malformed { part: "layout" }),
            _ => Err(LoadError::NewerFeature { feature: "layout" }),
        }
    }
}
