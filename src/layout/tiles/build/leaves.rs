//! The tiles of level 0, in the form in which a pool compares them.
//!
//! Such a tile is a *leaf*. Its 64 values are packed into words at the narrowest of 8, 16 and 32
//! bits that holds them, whatever the search computed with, so that equal leaves have equal words.
//! The number of words is therefore also the width of a value.

use crate::bytes::numbers::all_ones;
use crate::layout::tiles::shape::TILE_ITEMS;
use crate::search::Length;

/// The most words in a leaf.
pub(super) const MOST_WORDS: usize = 32;
/// The leaf with no route in it.
pub(super) const NO_ROUTES: [u64; 8] = [u64::MAX; 8];

/// Packs 64 values, of which some may be `UNREACHABLE`, into the beginning of `words`.
#[inline(always)]
pub(super) fn pack<'a>(values: &[u32], words: &'a mut [u64; MOST_WORDS]) -> &'a [u64] {
    match values.iter().map(|value| value.wrapping_successor()).fold(0, u32::max) {
        ..=0xFF => pack_in::<8>(values, words),
        0x100..=0xFFFF => pack_in::<16>(values, words),
        _ => pack_in::<32>(values, words),
    }
}

#[inline(always)]
fn pack_in<'a, const BITS: usize>(values: &[u32], words: &'a mut [u64; MOST_WORDS]) -> &'a [u64] {
    let push = |word: u64, value: &u32| word << BITS | u64::from(value & all_ones(BITS as u32));
    for (word, values) in words.iter_mut().zip(values.chunks_exact(64 / BITS)) {
        *word = values.iter().rfold(0, push);
    }
    &words[..BITS]
}

/// The values of a leaf, with `None` where there is no route.
#[inline(always)]
pub(super) fn unpack(leaf: &[u64]) -> impl Iterator<Item = Option<u32>> {
    let bits = leaf.len();
    let gap = all_ones(bits as u32);
    (0..TILE_ITEMS).map(move |index| {
        let first_bit = index * bits;
        let value = (leaf[first_bit / 64] >> (first_bit % 64)) as u32 & gap;
        (value != gap).then_some(value)
    })
}
