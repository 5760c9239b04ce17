//! The band lookup, written once for every kernel: find the band, read its cell, and walk to
//! the better of its two ends.

use super::{Batch, UNREACHABLE};
use crate::format::band::{BandRules, BandShape, ENTRY_BYTES, doubling_cell};
use crate::kernel::Job;
use crate::kernel::vector::Vector;
use crate::limits;

/// `DOUBLING` finds the band by shifts rather than in a directory. `PLAIN` leaves out the work
/// that unit steps and one-byte values without gaps do not need.
#[derive(Clone, Copy)]
pub(crate) struct BandLookup<const DOUBLING: bool, const PLAIN: bool> {
    pub shape: BandShape,
    pub walks: Walks,
}

/// A start's band for one target.
struct Band<V> {
    cell: V,
    /// `k / Ps`, the highest start in the band.
    high: V,
    /// `k / Ps+1`, the highest start below the band.
    below: V,
}

impl<const DOUBLING: bool, const PLAIN: bool> BandLookup<DOUBLING, PLAIN> {
    /// No branch depends on the pair. A start at or above its target gets band 0, whose high end
    /// is the target itself, and start 0 gets the band of start 1; both then walk like any other.
    #[inline(always)]
    pub fn distance<V: Vector>(&self, payload: &[u8], start: V, target: V) -> V {
        let reversed = !PLAIN && self.shape.rules.reversed;
        let (n, k) = if reversed { (target, start) } else { (start, target) };
        let one = n.splat(1);
        let band = if DOUBLING {
            doubling_band(n.max(one), k)
        } else {
            self.listed_band(payload, n.max(one), k)
        };
        let (from_high, from_low) = self.read_cell(payload, band.cell);
        let low = band.below.add(one);
        if PLAIN {
            // From the nearest start within the band, each end lies in a known direction.
            let inside = n.max(one).min(k);
            let by_high = from_high.add(band.high).sub(inside);
            return by_high.min(from_low.add(inside).sub(low)).add(n.gap(inside));
        }
        let low = low.max(n.splat(self.shape.rules.lowest));
        let by_high = saturating_add(from_high, self.walks.cost(n, band.high));
        by_high.min(saturating_add(from_low, self.walks.cost(n, low)))
    }

    #[inline(always)]
    fn listed_band<V: Vector>(&self, payload: &[u8], n: V, k: V) -> Band<V> {
        // `gather` counts in units of two bytes.
        const ENTRY: u32 = ENTRY_BYTES as u32 / 2;
        let shape = &self.shape;
        let ratio = k.div(n).min(n.splat(shape.ratios - 1));
        let band = ratio.add(n.splat((shape.ratios_at() / 2) as u32)).gather(payload);
        let band = band.and(n.splat(u16::MAX.into()));
        let entry = band.mul(n.splat(ENTRY)).add(n.splat((shape.directory_at() / 2) as u32));
        let product = entry.gather(payload);
        let base = entry.add(n.splat(ENTRY / 2)).gather(payload);
        let next_product = entry.add(n.splat(ENTRY)).gather(payload);
        let below = k.div(next_product);
        let column = if shape.folded { k.sub(below.mul(next_product)) } else { k };
        Band { cell: base.add(column), high: k.div(product), below }
    }

    /// The distances from the high and the low end, with gaps as `UNREACHABLE`.
    #[inline(always)]
    fn read_cell<V: Vector>(&self, payload: &[u8], cell: V) -> (V, V) {
        if PLAIN {
            let (both, byte) = (cell.gather_u16(payload), cell.splat(0xFF));
            return (both.and(byte), both.shr(cell.splat(8)).and(byte));
        }
        let (first, second) = match self.shape.value_bits {
            32 => {
                let at = cell.shl(cell.splat(2));
                (at.gather(payload), at.add(cell.splat(2)).gather(payload))
            }
            bits => {
                let both = if bits == 8 {
                    cell.gather_u16(payload)
                } else {
                    cell.add(cell).gather(payload)
                };
                (both, both.shr(cell.splat(bits)))
            }
        };
        let gap = cell.splat(self.shape.gap_value());
        let largest = gap.sub(cell.splat(1));
        let (high, low) = (first.and(gap), second.and(gap));
        (high.or(high.above(largest)), low.or(low.above(largest)))
    }
}

/// The band is `floor(log2(k / n))`. Subtracting the bits of two floats subtracts their
/// exponents, and borrows exactly when the mantissa of `n` is the larger.
#[inline(always)]
fn doubling_band<V: Vector>(n: V, k: V) -> Band<V> {
    let band = k.float_bits().sub(n.min(k).float_bits()).shr(n.splat(f32::MANTISSA_DIGITS - 1));
    // Changes nothing within the range, but spares every shift a check.
    let band = band.and(n.splat(u32::BITS - 1));
    let high = k.shr(band);
    Band { cell: doubling_cell(band, k), high, below: high.shr(n.splat(1)) }
}

#[inline(always)]
fn saturating_add<V: Vector>(a: V, b: V) -> V {
    a.min(b.xor(b.splat(UNREACHABLE))).add(b)
}

/// What walking costs in each direction.
#[derive(Clone, Copy)]
pub(crate) struct Walks {
    up: Walk,
    down: Walk,
}

#[derive(Clone, Copy)]
struct Walk {
    step_cost: u32,
    /// A longer walk is part of no shortest route, and its cost might wrap.
    most_steps: u32,
}

impl Walks {
    pub const fn new(rules: &BandRules) -> Self {
        Self { up: Walk::new(rules.up), down: Walk::new(rules.down) }
    }

    #[inline(always)]
    fn cost<V: Vector>(&self, from: V, to: V) -> V {
        let top = from.max(to);
        self.up.cost(top.sub(from)).or(self.down.cost(top.sub(to)))
    }
}

impl Walk {
    const fn new(step_cost: Option<u32>) -> Self {
        match step_cost {
            None => Self { step_cost: 0, most_steps: 0 },
            Some(0) => Self { step_cost: 0, most_steps: u32::MAX },
            Some(step_cost) => Self { step_cost, most_steps: limits::DISTANCE / step_cost },
        }
    }

    #[inline(always)]
    fn cost<V: Vector>(self, steps: V) -> V {
        steps.mul(steps.splat(self.step_cost)).or(steps.above(steps.splat(self.most_steps)))
    }
}

/// Many lookups. The range is checked once, at the end: a lookup survives any position.
pub(super) struct BandBatch<'a, const DOUBLING: bool, const PLAIN: bool> {
    pub lookup: BandLookup<DOUBLING, PLAIN>,
    pub payload: &'a [u8],
    pub pairs: Batch<'a>,
}

impl<const DOUBLING: bool, const PLAIN: bool> Job for BandBatch<'_, DOUBLING, PLAIN> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(mut self, zero: V) -> bool {
        let len = self.pairs.out.len();
        let whole = len - len % V::LANES;
        self.answer(zero, 0, whole) & self.answer(0_u32, whole, len)
    }
}

impl<const DOUBLING: bool, const PLAIN: bool> BandBatch<'_, DOUBLING, PLAIN> {
    #[inline(always)]
    fn answer<V: Vector>(&mut self, zero: V, from: usize, to: usize) -> bool {
        let starts = self.pairs.starts[from..to].chunks_exact(V::LANES);
        let targets = self.pairs.targets[from..to].chunks_exact(V::LANES);
        let out = self.pairs.out[from..to].chunks_exact_mut(V::LANES);
        let min = zero.splat(self.pairs.min);
        let mut furthest = zero;
        for ((start, target), out) in starts.zip(targets).zip(out) {
            let (start, target) = (zero.load(start), zero.load(target));
            furthest = furthest.max(start.sub(min).max(target.sub(min)));
            self.lookup.distance(self.payload, start, target).store(out);
        }
        !furthest.above(zero.splat(self.pairs.max - self.pairs.min)).any()
    }
}
