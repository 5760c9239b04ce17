//! The chain of matrices in base 2, by byte shuffles instead of gathers.
//!
//! A shuffle looks up every byte of a vector in an array of 16 bytes. One such array holds one
//! entry of the matrices for all values of a short chunk. If costs fit a byte, a chunk is four
//! digits. Otherwise each cost takes a whole lane, and a chunk is two digits.
//!
//! A pair's *word* holds the digits that it has to read, shifted up so that the last is the highest
//! bit. The zeros below them change no cost.

use super::chain;
use super::matrix::{ENDING_ABOVE, ENDING_AT_FLOOR, apply};
use crate::bytes::UNREACHABLE;
use crate::kernel::vector::ByteVector;
use crate::layout::digits::shape::{Costs, DigitShape, Matrix};
use crate::rules::band::BandEnds;

/// One entry of a matrix, for each value of a chunk.
type ByChunk = [u8; 16];

#[derive(Clone, Copy)]
pub(super) struct Shuffles {
    inner_chunk: Matrix<ByChunk>,
    /// The band's high end is the floor before the last digit. So in the last chunk, the costs from
    /// the floor leave that digit out.
    last_chunk: Matrix<ByChunk>,
    /// Whether costs are bytes that count in units, rather than whole lanes.
    pub in_bytes: bool,
}

impl Shuffles {
    /// Gives `None` if sums might overflow even a whole lane.
    pub const fn new(shape: &DigitShape, payload: &[u8], unit: u32) -> Option<Self> {
        let in_bytes = Composer { shape, payload, unit, cost_bytes: 1 };
        let in_lanes = Composer { shape, payload, unit: 1, cost_bytes: 4 };
        match in_bytes.shuffles() {
            None => in_lanes.shuffles(),
            found => found,
        }
    }

    /// The costs from both ends of the band for four vectors of words, with a byte for each pair.
    /// Only the highest `CHUNKS` chunks of a word are read. [`spread`] takes the result apart.
    #[inline(always)]
    pub fn by_four_digits<V: ByteVector, const CHUNKS: usize>(&self, words: [V; 4]) -> BandEnds<V> {
        let zero = words[0].splat(0);
        let word_bytes = transpose(words);
        let mut costs = Costs { from_floor: zero, from_above: zero };
        // The chunks are written out, because a build for size would not unroll a loop.
        macro_rules! read_chunks {
            ($($chunk:literal)*) => {$(
                if $chunk + CHUNKS >= 8 {
                    let shifted = word_bytes[$chunk / 2].shr(zero.splat($chunk % 2 * 4));
                    let matrix = self.matrix($chunk == 7, shifted.and(zero.splat(0x0F0F_0F0F)));
                    let is_first = $chunk + CHUNKS == 8;
                    costs = if is_first { matrix.to_floor } else { apply_in_bytes(matrix, costs) };
                }
            )*};
        }
        read_chunks!(0 1 2 3 4 5 6 7);
        BandEnds { high: costs.from_floor, low: costs.from_above }
    }

    /// The same for one vector of words, with a lane for each pair.
    #[inline(always)]
    pub fn by_two_digits<V: ByteVector>(&self, words: V, chunks: u32) -> BandEnds<V> {
        let first_chunk = 16 - chunks;
        let mut costs = Costs { from_floor: words, from_above: words };
        for chunk in first_chunk..16 {
            let digits = words.shr(words.splat(2 * chunk)).and(words.splat(3));
            // The cost for value `v` is the four bytes from `4 * v`.
            let indices = digits.mul(words.splat(0x0404_0404)).add(words.splat(0x0302_0100));
            let matrix = self.matrix(chunk == 15, indices);
            costs = if chunk == first_chunk {
                matrix.to_floor
            } else {
                chain::apply::<V, false>(matrix, costs)
            };
        }
        BandEnds { high: costs.from_floor, low: costs.from_above }
    }

    #[inline(always)]
    fn matrix<V: ByteVector>(&self, is_last_chunk: bool, indices: V) -> Matrix<V> {
        let arrays = if is_last_chunk { &self.last_chunk } else { &self.inner_chunk };
        Matrix {
            to_floor: look_up(&arrays.to_floor, indices),
            to_above: look_up(&arrays.to_above, indices),
        }
    }
}

#[inline(always)]
fn look_up<V: ByteVector>(arrays: &Costs<ByChunk>, indices: V) -> Costs<V> {
    Costs {
        from_floor: indices.broadcast(&arrays.from_floor).shuffle(indices),
        from_above: indices.broadcast(&arrays.from_above).shuffle(indices),
    }
}

#[inline(always)]
fn apply_in_bytes<V: ByteVector>(matrix: Matrix<V>, onwards: Costs<V>) -> Costs<V> {
    let Matrix { to_floor, to_above } = matrix;
    Costs {
        from_floor: V::min_bytes(
            to_floor.from_floor.add_bytes(onwards.from_floor),
            to_above.from_floor.add_bytes(onwards.from_above),
        ),
        from_above: V::min_bytes(
            to_floor.from_above.add_bytes(onwards.from_floor),
            to_above.from_above.add_bytes(onwards.from_above),
        ),
    }
}

/// Regroups four vectors of words, so that vector `i` of the result has byte `i` of every word.
#[inline(always)]
fn transpose<V: ByteVector>(words: [V; 4]) -> [V; 4] {
    let by_byte = words[0].broadcast(&[0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15]);
    // In each of these, lane `i` of a group has byte `i` of that group's four words.
    let first = words[0].shuffle(by_byte);
    let second = words[1].shuffle(by_byte);
    let third = words[2].shuffle(by_byte);
    let fourth = words[3].shuffle(by_byte);
    let low_of_odd = first.zip_low(third);
    let low_of_even = second.zip_low(fourth);
    let high_of_odd = first.zip_high(third);
    let high_of_even = second.zip_high(fourth);
    [
        low_of_odd.zip_low(low_of_even),
        low_of_odd.zip_high(low_of_even),
        high_of_odd.zip_low(high_of_even),
        high_of_odd.zip_high(high_of_even),
    ]
}

/// Of the bytes that [`Shuffles::by_four_digits`] gives, widens those that belong to one of its
/// four vectors into lanes.
#[inline(always)]
pub(super) fn spread<V: ByteVector>(bytes: V, vector: usize) -> V {
    let of_first_vector =
        bytes.broadcast(&[0, 128, 128, 128, 1, 128, 128, 128, 2, 128, 128, 128, 3, 128, 128, 128]);
    bytes.shuffle(of_first_vector.add(bytes.splat(4 * vector as u32)))
}

/// Composes the stored matrices of single digits into the arrays for one width of cost.
struct Composer<'a> {
    shape: &'a DigitShape,
    payload: &'a [u8],
    unit: u32,
    cost_bytes: usize,
}

impl Composer<'_> {
    const fn shuffles(&self) -> Option<Shuffles> {
        let digits = self.chunk_digits();
        let Some(inner_chunk) = self.matrix(digits) else { return None };
        let Some(last_chunk) = self.matrix(digits - 1) else { return None };
        Some(Shuffles { inner_chunk, last_chunk, in_bytes: self.cost_bytes == 1 })
    }

    const fn chunk_digits(&self) -> u32 {
        (16 / self.cost_bytes).ilog2()
    }

    /// The costs from the floor read only `floor_digits` of the chunk.
    const fn matrix(&self, floor_digits: u32) -> Option<Matrix<ByChunk>> {
        let Some(to_floor) = self.arrays(ENDING_AT_FLOOR, floor_digits) else { return None };
        let Some(to_above) = self.arrays(ENDING_ABOVE, floor_digits) else { return None };
        Some(Matrix { to_floor, to_above })
    }

    const fn arrays(&self, ending: Costs, floor_digits: u32) -> Option<Costs<ByChunk>> {
        let mut arrays = Costs { from_floor: [0; 16], from_above: [0; 16] };
        let mut chunk = 0;
        while chunk < 1 << self.chunk_digits() {
            let from_floor = self.read(ending, chunk, floor_digits).from_floor;
            let from_above = self.read(ending, chunk, self.chunk_digits()).from_above;
            if !self.fits(from_floor) || !self.fits(from_above) {
                return None;
            }
            self.store(&mut arrays.from_floor, chunk, from_floor);
            self.store(&mut arrays.from_above, chunk, from_above);
            chunk += 1;
        }
        Some(arrays)
    }

    /// Applies the matrices of the lowest `count` digits of `chunk`.
    const fn read(&self, mut costs: Costs, chunk: usize, count: u32) -> Costs {
        let mut digits_read = 0;
        while digits_read < count {
            let digit = (chunk >> digits_read) % 2;
            costs = apply(self.shape.matrix(self.payload, digit as u32), costs);
            digits_read += 1;
        }
        costs
    }

    /// Whether one such cost for each chunk of a target still adds up to less than all ones.
    const fn fits(&self, cost: u32) -> bool {
        let in_bytes = self.cost_bytes == 1;
        if cost == UNREACHABLE {
            // Only sums of bytes saturate, so only a byte can stand for no route.
            return in_bytes;
        }
        let largest_sum = if in_bytes { u8::MAX as u32 - 1 } else { u32::MAX - 1 };
        cost / self.unit <= largest_sum / self.shape.bands.div_ceil(self.chunk_digits())
    }

    const fn store(&self, array: &mut ByChunk, chunk: usize, cost: u32) {
        let value = if cost == UNREACHABLE { UNREACHABLE } else { cost / self.unit };
        let mut byte = 0;
        while byte < self.cost_bytes {
            array[chunk * self.cost_bytes + byte] = value.to_le_bytes()[byte];
            byte += 1;
        }
    }
}
