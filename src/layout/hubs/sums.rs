//! Finds the least sum of two heads, and of two lists.
//!
//! The lanes of a vector are hubs here, and not pairs, so a single lookup uses a kernel too.
//!
//! Each row of one list is compared with each row of the other. Take the distance out of one key,
//! and its exclusive or with another key is small only if their tags are equal. What is left is then
//! the other's distance. So the least of those results is the distance that goes with the first
//! key's hub, if the other list has it.

use core::hint;

use super::shape::{BLOCK_BYTES, HEAD_BYTES, Items};
use crate::bytes::UNREACHABLE;
use crate::bytes::numbers::all_ones;
use crate::kernel::vector::Vector;
use crate::kernel::widths::{Arithmetic, unless_gap};
use crate::pair::Pair;

/// So many vectors of the longer list stay in registers, and are a *tile*. A list that ends within
/// a tile repeats its last row. That does no harm to a minimum, and costs less than the branch that
/// the processor would guess wrong.
const TILE: usize = 6;
/// The shorter list is taken so many rows at a time, for the same reason.
const STRIDE: usize = 2;
/// With more rows than this in both lists, it pays to skip those whose tags are far apart.
const FEW_ROWS: usize = 32;

/// The bytes of a block that one vector takes.
const fn step<A: Arithmetic>(value_bytes: usize) -> usize {
    match (A::SHARES_LANES, A::Lanes::LANES) {
        (false, _) => value_bytes,
        (true, lanes @ ..8) => 4 * lanes,
        (true, _) => BLOCK_BYTES,
    }
}

const fn blocks_per_vector<A: Arithmetic>() -> usize {
    (4 * A::Lanes::LANES).div_ceil(BLOCK_BYTES)
}

#[inline(always)]
pub(super) fn least_of_heads<A: Arithmetic>(
    arithmetic: A,
    heads: Pair<&[u8; HEAD_BYTES]>,
    value_bytes: u32,
) -> u32 {
    match value_bytes {
        1 => least_of_values::<A, 1>(arithmetic, heads),
        2 => least_of_values::<A, 2>(arithmetic, heads),
        _ => least_of_values::<A, 4>(arithmetic, heads),
    }
}

#[inline(always)]
fn least_of_values<A: Arithmetic, const BYTES: usize>(
    arithmetic: A,
    heads: Pair<&[u8; HEAD_BYTES]>,
) -> u32 {
    let mut least = arithmetic.zero().splat(UNREACHABLE);
    for at in (0..HEAD_BYTES).step_by(step::<A>(BYTES) * blocks_per_vector::<A>()) {
        let Pair { start, target } = heads.map(
            #[inline(always)]
            |head| arithmetic.load_halves::<BYTES>(&head[at..], &head[BLOCK_BYTES..]),
        );
        least = A::lesser::<BYTES>(least, A::add::<BYTES>(start, target));
    }
    A::least::<BYTES>(least)
}

/// Each list is a whole number of rows.
#[inline(always)]
pub(super) fn least_of_lists<A: Arithmetic>(
    arithmetic: A,
    lists: Pair<&[u8]>,
    items: Items,
) -> u32 {
    let bits = items.distance_bits;
    let is_short = |list: &[u8]| list.len() <= FEW_ROWS * BLOCK_BYTES;
    match items.bytes {
        2 if !A::SHARES_LANES && lists.all(is_short) && !cfg!(target_family = "wasm") => {
            unless_gap(least_by_arrays(lists, all_ones(bits) as u16).into(), bits)
        }
        2 => unless_gap(Comparer::<A, 2, BLOCK_BYTES>::new(arithmetic, bits).least(lists), bits),
        4 => unless_gap(Comparer::<A, 4, BLOCK_BYTES>::new(arithmetic, bits).least(lists), bits),
        _ => Comparer::<A, 4, { 2 * BLOCK_BYTES }>::new(arithmetic, bits).least(lists),
    }
}

/// The same for the portable kernel. A loop of fixed length is one that the compiler turns into
/// whatever vector instructions its target has.
#[inline(never)]
fn least_by_arrays(lists: Pair<&[u8]>, low_bits: u16) -> u16 {
    const COLUMNS: usize = BLOCK_BYTES / size_of::<u16>();
    let keys_of = |row: &[u8; BLOCK_BYTES]| -> [u16; COLUMNS] {
        core::array::from_fn(|column| u16::from_le_bytes(row.as_chunks().0[column]))
    };
    let mut least = [u16::MAX; COLUMNS];
    for keys in lists.start.as_chunks().0.iter().map(keys_of) {
        for others in lists.target.as_chunks().0.iter().map(keys_of) {
            for column in 0..COLUMNS {
                let distance = keys[column] & low_bits;
                let difference = others[column] ^ keys[column] ^ distance;
                least[column] = Ord::min(least[column], difference.saturating_add(distance));
            }
        }
    }
    least.into_iter().fold(u16::MAX, Ord::min)
}

/// Compares lists whose keys have `KEY` bytes, and whose rows have `ROW`.
#[derive(Clone, Copy)]
struct Comparer<A: Arithmetic, const KEY: usize, const ROW: usize> {
    arithmetic: A,
    /// The bits below the tag of each key.
    low_bits: A::Lanes,
}

/// The items in some columns of a row.
#[derive(Clone, Copy)]
struct Piece<V> {
    keys: V,
    distances: V,
}

impl<A: Arithmetic, const KEY: usize, const ROW: usize> Comparer<A, KEY, ROW> {
    const HAS_DISTANCES_APART: bool = ROW > BLOCK_BYTES;
    const TILE_ROWS: usize = TILE * blocks_per_vector::<A>();

    #[inline(always)]
    fn new(arithmetic: A, distance_bits: u32) -> Self {
        let mask = all_ones(distance_bits);
        let in_lane = if KEY == 2 && A::SHARES_LANES { mask << 16 | mask } else { mask };
        Self { arithmetic, low_bits: arithmetic.zero().splat(in_lane) }
    }

    #[inline(always)]
    fn least(self, lists: Pair<&[u8]>) -> u32 {
        let (starts, _) = lists.start.as_chunks::<ROW>();
        let (targets, _) = lists.target.as_chunks::<ROW>();
        let [longer, shorter] = hint::select_unpredictable(
            starts.len() < targets.len(),
            [targets, starts],
            [starts, targets],
        );
        let mut least = self.low_bits.splat(UNREACHABLE);
        for at in (0..BLOCK_BYTES).step_by(step::<A>(KEY)) {
            let mut others = shorter;
            let mut rest = longer;
            while !rest.is_empty() {
                let mut near = others;
                if others.len() > FEW_ROWS {
                    let last = &rest[rest.len().min(Self::TILE_ROWS) - 1];
                    others = &others[self.rows_before(others, &rest[0], at)..];
                    near = &others[..self.rows_up_to(others, last, at)];
                }
                least = A::lesser::<KEY>(least, self.sums_of_tile(rest, near, at));
                rest = rest.get(Self::TILE_ROWS..).unwrap_or_default();
            }
        }
        A::least::<KEY>(least)
    }

    /// The sums of the first tile of `rows` and all the `others`, in the columns from byte `at` on.
    #[inline(always)]
    fn sums_of_tile(self, rows: &[[u8; ROW]], mut others: &[[u8; ROW]], at: usize) -> A::Lanes {
        let mut tile = [Piece { keys: self.low_bits, distances: self.low_bits }; TILE];
        for (index, piece) in tile.iter_mut().enumerate() {
            let first = index * blocks_per_vector::<A>();
            *piece = self.load(row_or_last(rows, first), row_or_last(rows, first + 1), at);
        }
        let mut least = self.low_bits.splat(UNREACHABLE);
        while !others.is_empty() {
            for index in 0..STRIDE {
                let row = row_or_last(others, index);
                least = A::lesser::<KEY>(least, Self::sums(self, &tile, self.load(row, row, at)));
            }
            others = others.get(STRIDE..).unwrap_or_default();
        }
        least
    }

    /// In each column whose hub the tile also has, the sum of the two distances. Elsewhere it is too
    /// large to be one.
    #[inline(always)]
    fn sums(self, tile: &[Piece<A::Lanes>; TILE], other: Piece<A::Lanes>) -> A::Lanes {
        let tags = other.keys.xor(other.keys.and(self.low_bits));
        let mut found = tags.splat(UNREACHABLE);
        for piece in tile {
            let difference = piece.keys.xor(tags);
            let if_equal = match Self::HAS_DISTANCES_APART {
                true => piece.distances.or(difference.greater_than(self.arithmetic.zero())),
                false => difference,
            };
            found = A::lesser::<KEY>(found, if_equal);
        }
        A::add::<KEY>(found, other.distances)
    }

    #[inline(always)]
    fn load(self, lower: &[u8; ROW], upper: &[u8; ROW], at: usize) -> Piece<A::Lanes> {
        let keys = self.arithmetic.load_halves::<KEY>(&lower[at..], &upper[at..]);
        let distances = if Self::HAS_DISTANCES_APART {
            let at = BLOCK_BYTES + at;
            self.arithmetic.load_halves::<KEY>(&lower[at..], &upper[at..])
        } else {
            keys.and(self.low_bits)
        };
        Piece { keys, distances }
    }

    /// Whether each tag of `earlier` is below the one in `later`, or that is empty. The tags of a
    /// column rise from row to row, so nothing before the one row then matches anything after the
    /// other.
    #[inline(always)]
    fn is_before(self, earlier: &[u8; ROW], later: &[u8; ROW], at: usize) -> bool {
        let highest = self.load(earlier, earlier, at).keys.or(self.low_bits);
        let lesser = A::lesser::<KEY>(highest, self.load(later, later, at).keys);
        !lesser.xor(highest).any()
    }

    /// The number of first `rows` that are all before `first`.
    #[inline(always)]
    fn rows_before(self, rows: &[[u8; ROW]], first: &[u8; ROW], at: usize) -> usize {
        let mut count = 0;
        while count + STRIDE <= rows.len() && self.is_before(&rows[count + STRIDE - 1], first, at) {
            count += STRIDE;
        }
        count
    }

    /// A number of first `rows`, such that `last` is before all the rest.
    #[inline(always)]
    fn rows_up_to(self, rows: &[[u8; ROW]], last: &[u8; ROW], at: usize) -> usize {
        let mut count = 0;
        while count < rows.len() && !self.is_before(last, &rows[count], at) {
            count += STRIDE;
        }
        count.min(rows.len())
    }
}

#[inline(always)]
fn row_or_last<const ROW: usize>(rows: &[[u8; ROW]], index: usize) -> &[u8; ROW] {
    &rows[index.min(rows.len() - 1)]
}
