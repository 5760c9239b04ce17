//! Many lookups at once.
//!
//! A *batch* is two slices of positions and a slice for their distances. A lookup survives any
//! position, so a batch is answered and checked in the same pass, and the caller is told afterwards
//! whether the table held every pair.

use core::ops::Range;

use crate::kernel::Routine;
use crate::kernel::vector::Vector;
use crate::pair::Pair;
use crate::span::Span;

/// The three slices have one length.
pub(crate) struct Batch<'a> {
    pub starts: &'a [u32],
    pub targets: &'a [u32],
    pub out: &'a mut [u32],
    /// Where the starts and the targets must lie.
    pub spans: Pair<Span>,
}

impl Batch<'_> {
    /// Cuts the batch into blocks of `size` pairs. The last may be shorter.
    #[inline(always)]
    pub fn blocks(&mut self, size: usize) -> impl Iterator<Item = Batch<'_>> {
        let spans = self.spans;
        let ends = self.starts.chunks(size).zip(self.targets.chunks(size));
        let blocks = ends.zip(self.out.chunks_mut(size));
        blocks.map(move |((starts, targets), out)| Batch { starts, targets, out, spans })
    }

    #[inline(always)]
    pub fn slice(&mut self, pairs: Range<usize>) -> Batch<'_> {
        Batch {
            starts: &self.starts[pairs.clone()],
            targets: &self.targets[pairs.clone()],
            out: &mut self.out[pairs],
            spans: self.spans,
        }
    }

    #[inline(always)]
    pub fn is_within_spans(&self) -> bool {
        self.spans.start.contains_all(self.starts) & self.spans.target.contains_all(self.targets)
    }

    /// Answers each pair with `distance`. At a pair outside the spans, it stops and returns false.
    #[inline(always)]
    pub fn one_by_one(&mut self, distance: impl Fn(u32, u32) -> u32) -> bool {
        for ((out, &start), &target) in self.out.iter_mut().zip(self.starts).zip(self.targets) {
            if !self.spans.start.contains(start) || !self.spans.target.contains(target) {
                return false;
            }
            *out = distance(start, target);
        }
        true
    }
}

/// A lookup that is written once, for one pair and for a vector of them.
pub(crate) trait VectorLookup {
    fn distance<V: Vector>(&self, payload: &[u8], start: V, target: V) -> V;
}

/// Answers a batch one vector at a time, and says whether all its pairs lie within the spans.
pub(crate) struct ByVectors<'a, L> {
    pub lookup: L,
    pub payload: &'a [u8],
    pub batch: Batch<'a>,
}

impl<L: VectorLookup> Routine for ByVectors<'_, L> {
    type Output = bool;
    const GATHERS: bool = true;

    #[inline(always)]
    fn run<V: Vector>(mut self, zero: V) -> bool {
        let len = self.batch.out.len();
        let in_whole_vectors = len - len % V::LANES;
        let is_within = self.answer(zero, 0..in_whole_vectors);
        is_within & (V::LANES == 1 || self.answer(0_u32, in_whole_vectors..len))
    }
}

impl<L: VectorLookup> ByVectors<'_, L> {
    #[inline(always)]
    fn answer<V: Vector>(&mut self, zero: V, pairs: Range<usize>) -> bool {
        let Batch { starts, targets, out, spans } = self.batch.slice(pairs);
        let ends = starts.chunks_exact(V::LANES).zip(targets.chunks_exact(V::LANES));
        // A position below its span wraps round, and so counts as far above it.
        let mut furthest = Pair::both(zero);
        for ((start, target), out) in ends.zip(out.chunks_exact_mut(V::LANES)) {
            zero.prefetch_after(start);
            zero.prefetch_after(target);
            let start = zero.load(start);
            let target = zero.load(target);
            furthest.start = furthest.start.max(start.sub(zero.splat(spans.start.first)));
            furthest.target = furthest.target.max(target.sub(zero.splat(spans.target.first)));
            self.lookup.distance(self.payload, start, target).store(out);
        }
        !is_past(furthest.start, spans.start).or(is_past(furthest.target, spans.target)).any()
    }
}

/// A mask of the offsets from the beginning of `span` that lie past its end.
#[inline(always)]
fn is_past<V: Vector>(offsets: V, span: Span) -> V {
    offsets.greater_than(offsets.splat(span.last - span.first))
}
