//! Batches in base 2.
//!
//! A batch is cut into *blocks*, which are answered by shuffles or by permutes. What those cannot do
//! is left to single lookups: the few pairs at the end of the batch, and the rare target above the
//! last even position.

use super::prepared::DigitLookup;
use crate::kernel::vector::MOST_LANES;
use crate::layout::shared::batch::Batch;
use crate::pair::Pair;

/// The most pairs in a block.
pub(super) const BLOCK: usize = 256;
/// Digits are read for four vectors at a time, so a block is a multiple of this many pairs.
const BLOCK_MULTIPLE: usize = 4 * MOST_LANES;

/// A way of answering blocks with the vectors `V`.
pub(super) trait Blocks<V> {
    /// The pairs are as the rules multiply. It gives false if an end may be above its `limit`.
    fn answer(&mut self, zero: V, pairs: Pair<&[u32]>, limit: Pair, out: &mut [u32]) -> bool;
}

/// Answers a batch, and says whether all its pairs lie within the spans. A short batch has no block,
/// and is spared `prepare`.
#[inline(always)]
pub(super) fn answer_in_blocks<V: Copy, B: Blocks<V>>(
    zero: V,
    lookup: &DigitLookup,
    payload: &[u8],
    mut batch: Batch<'_>,
    prepare: impl FnOnce() -> B,
) -> bool {
    let len = batch.out.len();
    let in_blocks = len - len % BLOCK_MULTIPLE;
    let mut is_within = lookup.one_by_one(payload, batch.slice(in_blocks..len));
    if in_blocks == 0 {
        return is_within;
    }

    let rules = &lookup.chain.shape.rules;
    let spans = rules.orient(batch.spans);
    let limit = Pair {
        start: spans.start.last,
        target: Ord::min(spans.target.last, lookup.chain.last_multiple),
    };
    let mut blocks = prepare();
    for block in batch.slice(0..in_blocks).blocks(BLOCK) {
        let pairs = rules.orient(Pair { start: block.starts, target: block.targets });
        if !blocks.answer(zero, pairs, limit, block.out) {
            is_within &= mend_and_check(lookup, payload, block);
        } else if spans.start.first > 0 || spans.target.first > 0 {
            is_within &= block.is_within_spans();
        }
    }
    is_within
}

/// Answers again the pairs whose target is above the last multiple, and checks the whole block.
#[cold]
fn mend_and_check(lookup: &DigitLookup, payload: &[u8], block: Batch<'_>) -> bool {
    let chain = &lookup.chain;
    for ((out, &start), &target) in block.out.iter_mut().zip(block.starts).zip(block.targets) {
        if chain.shape.rules.orient(Pair { start, target }).target > chain.last_multiple {
            *out = chain.single(payload, start, target);
        }
    }
    block.is_within_spans()
}
