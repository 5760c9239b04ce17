//! From a pair to its distance, with no search, no loop over the data and no allocation.
//!
//! Nothing here trusts the payload: nonsense gives a wrong number, never a panic or a bad read.

mod band;
mod dense;

use crate::format::Description;
use crate::format::Shape;
use crate::format::band::{BandIndex, BandShape};
use crate::format::dense::DenseShape;
use crate::kernel::Kernel;
use band::{BandBatch, BandLookup, Walks};

/// What a batch lookup writes for a target that cannot be reached.
///
/// ```
/// assert_eq!(hideseek::UNREACHABLE, 0xFFFF_FFFF);
/// ```
pub const UNREACHABLE: u32 = u32::MAX;

/// The variant of the lookup that a table needs, chosen when it is opened.
#[derive(Clone, Copy)]
pub(crate) enum Lookup {
    PlainDoubling(BandLookup<true, true>),
    PricedDoubling(BandLookup<true, false>),
    PlainDirectory(BandLookup<false, true>),
    PricedDirectory(BandLookup<false, false>),
    Dense(DenseShape),
}

impl Lookup {
    pub const fn new(description: &Description) -> Self {
        match description.shape {
            Shape::Dense(shape) => Self::Dense(shape),
            Shape::Band(shape) => {
                let walks = Walks::new(&shape.rules);
                match (shape.index, is_plain(&shape)) {
                    (BandIndex::Doubling, true) => Self::PlainDoubling(BandLookup { shape, walks }),
                    (BandIndex::Doubling, false) => {
                        Self::PricedDoubling(BandLookup { shape, walks })
                    }
                    (BandIndex::Directory, true) => {
                        Self::PlainDirectory(BandLookup { shape, walks })
                    }
                    (BandIndex::Directory, false) => {
                        Self::PricedDirectory(BandLookup { shape, walks })
                    }
                }
            }
        }
    }

    /// The distance of a pair within the range. `payload` runs to the end of the file.
    #[inline]
    pub fn one(&self, payload: &[u8], start: u32, target: u32) -> u32 {
        // Only the shortest variant is worth its space in the caller's loop.
        match self {
            Self::PlainDoubling(lookup) => lookup.distance(payload, start, target),
            _ => self.one_out_of_line(payload, start, target),
        }
    }

    fn one_out_of_line(&self, payload: &[u8], start: u32, target: u32) -> u32 {
        match self {
            Self::PlainDoubling(lookup) => lookup.distance(payload, start, target),
            Self::PricedDoubling(lookup) => lookup.distance(payload, start, target),
            Self::PlainDirectory(lookup) => lookup.distance(payload, start, target),
            Self::PricedDirectory(lookup) => lookup.distance(payload, start, target),
            Self::Dense(shape) => dense::distance(shape, payload, start, target),
        }
    }

    /// Answers all pairs, and says whether they were all within the range.
    pub fn many(&self, kernel: Kernel, payload: &[u8], pairs: Batch<'_>) -> bool {
        match *self {
            Self::PlainDoubling(lookup) => kernel.run(BandBatch { lookup, payload, pairs }),
            Self::PricedDoubling(lookup) => kernel.run(BandBatch { lookup, payload, pairs }),
            Self::PlainDirectory(lookup) => kernel.run(BandBatch { lookup, payload, pairs }),
            Self::PricedDirectory(lookup) => kernel.run(BandBatch { lookup, payload, pairs }),
            Self::Dense(shape) => dense::distances(&shape, payload, pairs),
        }
    }
}

/// Three slices of one length, and the range that the positions must lie in.
pub(crate) struct Batch<'a> {
    pub starts: &'a [u32],
    pub targets: &'a [u32],
    pub out: &'a mut [u32],
    pub min: u32,
    pub max: u32,
}

/// Whether a walk costs just its length and every value is one byte, so that nothing can overflow.
const fn is_plain(shape: &BandShape) -> bool {
    let rules = shape.rules;
    matches!((rules.up, rules.down), (Some(1), Some(1)))
        && rules.lowest == 1
        && !rules.reversed
        && shape.value_bits == 8
        && !shape.gaps
}
