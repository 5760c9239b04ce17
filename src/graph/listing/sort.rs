//! Sorts moves into a plain listing.

use std::collections::TryReserveError;

use super::listed::ListedMove;
use super::plain;
use crate::memory::filled;
use crate::rules::Rules;
use crate::span::Span;

/// The moves of `rules` with each end changed by `renumber`, which gives a number within `stored`.
pub(crate) fn plain_listing(
    listed_moves: &[ListedMove],
    all_names: &[u8],
    rules: &Rules,
    stored: Span,
    renumber: impl Fn(u32) -> u32,
) -> Result<Vec<u8>, TryReserveError> {
    let mut bytes = filled(0, plain::length(rules))?;
    let (moves, rest) = bytes.split_at_mut(listed_moves.len() * plain::MOVE_BYTES);
    let (numbers, names) = rest.split_at_mut(listed_moves.len() * plain::NUMBER_BYTES);
    let (moves, _) = moves.as_chunks_mut();
    let (numbers, _) = numbers.as_chunks_mut();

    let mut ranks = Ranks::of(stored, listed_moves.iter().map(|listed| renumber(listed.from)))?;
    for listed in listed_moves {
        let from = renumber(listed.from);
        moves[ranks.take(from)] =
            ListedMove { from, to: renumber(listed.to), ..*listed }.to_bytes();
    }
    drop(ranks);
    let ends = moves.iter().map(|bytes| ListedMove::from_bytes(bytes).to);
    let mut ranks = Ranks::of(stored, ends.clone())?;
    for (number, to) in (0_u32..).zip(ends) {
        numbers[ranks.take(to)] = number.to_le_bytes();
    }
    names.copy_from_slice(all_names);
    Ok(bytes)
}

/// A counting sort. Ties keep their order, because routes prefer the moves that were added first.
struct Ranks {
    lowest_key: u32,
    /// For each key, the rank that its next item gets.
    next: Vec<u32>,
}

impl Ranks {
    fn of(span: Span, keys: impl Iterator<Item = u32>) -> Result<Self, TryReserveError> {
        let mut next = filled(0, span.len() as usize)?;
        keys.for_each(|key| next[(key - span.first) as usize] += 1);
        let mut items_below = 0;
        for rank in &mut next {
            items_below += std::mem::replace(rank, items_below);
        }
        Ok(Self { lowest_key: span.first, next })
    }

    fn take(&mut self, key: u32) -> usize {
        let next = &mut self.next[(key - self.lowest_key) as usize];
        *next += 1;
        *next as usize - 1
    }
}
