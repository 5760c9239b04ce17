//! Which layout a file has, and how the header says so.

use core::fmt;

use super::band::{BandIndex, BandRules, BandShape};
use super::dense::DenseShape;
use super::records::Header;
use crate::limits;
use crate::rules::Rules;

const DOUBLING: u32 = 1;
const DIRECTORY: u32 = 2;
const DENSE: u32 = 3;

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
            Self::Band { bands, folded, value_bits } => {
                let folded = if folded { "folded" } else { "unfolded" };
                let plural = if bands == 1 { "" } else { "s" };
                write!(f, "band, {folded}, {bands} band{plural}, {value_bits}-bit values")
            }
            Self::Dense { value_bits } => write!(f, "dense, {value_bits}-bit values"),
        }
    }
}

/// A layout with every number needed to find a cell.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Band(BandShape),
    Dense(DenseShape),
}

impl Shape {
    pub const fn layout(&self) -> Layout {
        match *self {
            Self::Band(BandShape { bands, folded, value_bits, .. }) => {
                Layout::Band { bands, folded, value_bits }
            }
            Self::Dense(DenseShape { value_bits, .. }) => Layout::Dense { value_bits },
        }
    }

    pub const fn payload_bytes(&self) -> u64 {
        match self {
            Self::Band(shape) => shape.payload_bytes(),
            Self::Dense(shape) => shape.payload_bytes(),
        }
    }

    pub const fn size_limit(&self) -> u64 {
        match self {
            Self::Band(_) => limits::BAND_TABLE_BYTES,
            Self::Dense(_) => limits::DENSE_TABLE_BYTES,
        }
    }

    /// `None` if the header contradicts itself or the rules.
    pub const fn from_header(header: &Header, rules: &Rules) -> Option<Self> {
        let Header { value_bits, folded, gaps, bands, ratios, cells, .. } = *header;
        let index = match header.layout {
            DOUBLING if folded == 1 && ratios == 0 => BandIndex::Doubling,
            DIRECTORY if folded <= 1 && ratios > 0 => BandIndex::Directory,
            DENSE
                if matches!(value_bits, 1..=32) && folded | gaps | bands | ratios | cells == 0 =>
            {
                return Some(Self::Dense(DenseShape::new(rules, value_bits)));
            }
            _ => return None,
        };
        match BandRules::of(rules) {
            Some(rules)
                if matches!(value_bits, 8 | 16 | 32) && gaps <= 1 && bands > 0 && cells > 0 =>
            {
                let (folded, gaps, cells) = (folded == 1, gaps == 1, cells as u64);
                Some(Self::Band(BandShape {
                    rules,
                    index,
                    value_bits,
                    folded,
                    gaps,
                    bands,
                    ratios,
                    cells,
                }))
            }
            _ => None,
        }
    }

    /// The layout's number and its fields. Within the size limit, the counts fit them.
    #[allow(dead_code, reason = "only the generator writes headers")]
    pub fn fields(&self) -> [u32; 7] {
        match *self {
            Self::Dense(shape) => [DENSE, shape.value_bits, 0, 0, 0, 0, 0],
            Self::Band(BandShape {
                index, value_bits, folded, gaps, bands, ratios, cells, ..
            }) => {
                let layout = if index == BandIndex::Doubling { DOUBLING } else { DIRECTORY };
                [layout, value_bits, folded.into(), gaps.into(), bands, ratios, cells as u32]
            }
        }
    }
}
