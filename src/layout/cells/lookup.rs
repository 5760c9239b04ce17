//! The lookup in a band table of cells, written once for every kernel.
//!
//! It finds the start's band, reads that band's cell, and takes the cheaper of the walks to the
//! band's two ends. As in the manual, `n` is the start and `k` the target, after any reversal.

use super::shape::{BandIndex, CellShape, DIRECTORY_ENTRY_BYTES, doubling_cell};
use crate::kernel::Kernel;
use crate::kernel::vector::Vector;
use crate::layout::shared::batch::{Batch, ByVectors, VectorLookup};
use crate::layout::shared::floats::log2_of_ratio;
use crate::layout::shared::lookup::LayoutLookup;
use crate::layout::shared::values::read_two;
use crate::layout::shared::walks::Walks;
use crate::pair::Pair;

/// The variant that a table needs, chosen when it is opened.
#[derive(Clone, Copy)]
pub(crate) enum CellLookup {
    PlainDoubling(ByBand<true, true>),
    PricedDoubling(ByBand<true, false>),
    PlainDirectory(ByBand<false, true>),
    PricedDirectory(ByBand<false, false>),
}

impl CellLookup {
    pub const fn new(shape: CellShape) -> Self {
        match (shape.index, is_plain(&shape)) {
            (BandIndex::Doubling, true) => Self::PlainDoubling(ByBand::new(shape)),
            (BandIndex::Doubling, false) => Self::PricedDoubling(ByBand::new(shape)),
            (BandIndex::Directory, true) => Self::PlainDirectory(ByBand::new(shape)),
            (BandIndex::Directory, false) => Self::PricedDirectory(ByBand::new(shape)),
        }
    }
}

impl LayoutLookup for CellLookup {
    #[inline(never)]
    fn single(&self, _: Option<Kernel>, payload: &[u8], start: u32, target: u32) -> u32 {
        match self {
            Self::PlainDoubling(lookup) => lookup.distance(payload, start, target),
            Self::PricedDoubling(lookup) => lookup.distance(payload, start, target),
            Self::PlainDirectory(lookup) => lookup.distance(payload, start, target),
            Self::PricedDirectory(lookup) => lookup.distance(payload, start, target),
        }
    }

    fn batch(&self, kernel: Kernel, payload: &[u8], batch: Batch<'_>) -> bool {
        match *self {
            Self::PlainDoubling(lookup) => kernel.run(ByVectors { lookup, payload, batch }),
            Self::PricedDoubling(lookup) => kernel.run(ByVectors { lookup, payload, batch }),
            Self::PlainDirectory(lookup) => kernel.run(ByVectors { lookup, payload, batch }),
            Self::PricedDirectory(lookup) => kernel.run(ByVectors { lookup, payload, batch }),
        }
    }
}

/// `DOUBLING` finds the band by shifts rather than in a directory. `PLAIN` is for the tables that
/// [`is_plain`] accepts, and leaves out the work that they do not need.
#[derive(Clone, Copy)]
pub(crate) struct ByBand<const DOUBLING: bool, const PLAIN: bool> {
    shape: CellShape,
    walks: Walks,
}

/// A start's band for one target.
struct Band<V> {
    /// The number of its cell.
    cell: V,
    /// `k / P(s)`, the highest start in the band.
    high: V,
    /// `k / P(s + 1)`, the highest start below the band.
    below: V,
}

impl<const DOUBLING: bool, const PLAIN: bool> VectorLookup for ByBand<DOUBLING, PLAIN> {
    /// No branch depends on the pair. A start at or above its target gets band 0, whose high end
    /// is the target itself, and start 0 gets the band of start 1. Both then walk like any other.
    #[inline(always)]
    fn distance<V: Vector>(&self, payload: &[u8], start: V, target: V) -> V {
        let pair = Pair { start, target };
        let Pair { start: n, target: k } = if PLAIN { pair } else { self.shape.rules.orient(pair) };
        let one = n.splat(1);
        let band = if DOUBLING {
            doubling_band(n.max(one), k)
        } else {
            self.band_in_directory(payload, n.max(one), k)
        };
        let low = band.below.add(one);
        if PLAIN {
            let cell = band.cell.gather_u16(payload);
            let from_high = cell.and(n.splat(0xFF));
            let from_low = cell.shr(n.splat(8)).and(n.splat(0xFF));
            // From the nearest start within the band, each end lies in a known direction.
            let inside = n.max(one).min(k);
            let by_high = from_high.add(band.high).sub(inside);
            let by_low = from_low.add(inside).sub(low);
            return by_high.min(by_low).add(n.difference(inside));
        }
        let low = low.max(n.splat(self.shape.rules.lowest));
        let [from_high, from_low] = read_two(payload, self.shape.value_bits, band.cell);
        let by_high = from_high.saturating_add(self.walks.cost::<V, true>(n, band.high));
        let by_low = from_low.saturating_add(self.walks.cost::<V, true>(n, low));
        by_high.min(by_low)
    }
}

impl<const DOUBLING: bool, const PLAIN: bool> ByBand<DOUBLING, PLAIN> {
    const fn new(shape: CellShape) -> Self {
        Self { shape, walks: Walks::new(&shape.rules) }
    }

    #[inline(always)]
    fn band_in_directory<V: Vector>(&self, payload: &[u8], n: V, k: V) -> Band<V> {
        // `gather` counts in units of two bytes, and so do these three.
        const ENTRY: u32 = DIRECTORY_ENTRY_BYTES as u32 / 2;
        let ratios_at = n.splat((self.shape.ratios_at() / 2) as u32);
        let directory_at = n.splat((self.shape.directory_at() / 2) as u32);

        let ratio = k.div(n).min(n.splat(self.shape.ratios - 1));
        let band = ratio.add(ratios_at).gather(payload).and(n.splat(u16::MAX.into()));
        let entry = band.mul(n.splat(ENTRY)).add(directory_at);
        let product = entry.gather(payload);
        let cell_offset = entry.add(n.splat(ENTRY / 2)).gather(payload);
        let next_product = entry.add(n.splat(ENTRY)).gather(payload);
        let below = k.div(next_product);
        let key = if self.shape.folded { k.sub(below.mul(next_product)) } else { k };
        Band { cell: cell_offset.add(key), high: k.div(product), below }
    }
}

#[inline(always)]
fn doubling_band<V: Vector>(n: V, k: V) -> Band<V> {
    let band = log2_of_ratio(k.float_bits(), n.min(k));
    // This changes nothing within the range, but it spares every shift a check.
    let band = band.and(n.splat(u32::BITS - 1));
    let high = k.shr(band);
    Band { cell: doubling_cell(band, k), high, below: high.shr(n.splat(1)) }
}

/// Whether a walk costs just its length and every value is one byte, so that nothing can overflow.
const fn is_plain(shape: &CellShape) -> bool {
    let rules = shape.rules;
    matches!(rules.up, Some(1))
        && matches!(rules.down, Some(1))
        && rules.lowest == 1
        && !rules.reversed
        && shape.value_bits == 8
        && !shape.has_gaps
}
