//! The digit lookup for any base and any costs.
//!
//! It finds the start's band, and *chains* the matrices of the target's low digits, one chunk at a
//! time, to get that band's cell. Then it takes the cheaper of the walks to the band's two ends.
//! As in the manual, `n` is the start and `k` the target, after any reversal.

use crate::bytes::numbers::all_ones;
use crate::kernel::vector::Vector;
use crate::layout::digits::shape::{Costs, DigitShape, Matrix};
use crate::layout::shared::values::read_two;
use crate::layout::shared::walks::{Price, Walks};
use crate::pair::Pair;
use crate::rules::band::BandEnds;

const BAND_NUMBER_BITS: u32 = 5;

/// What the chain needs of a table, worked out when it is opened.
#[derive(Clone, Copy)]
pub(super) struct Chain {
    pub shape: DigitShape,
    pub prices: Prices,
    /// The last multiple of the base in the range. No route overshoots a target above it, so such a
    /// target is a walk from here.
    pub last_multiple: u32,
    /// Whether a move is missing, or a sum might not fit a lane.
    pub may_saturate: bool,
    /// The powers of the base, cut to `u32::MAX`.
    products: [u32; 32],
    /// The band of each power of two.
    bands_by_bit: [u8; 32],
    /// For vectors, each band's *key*, which is its product and below that its number.
    band_keys: [u32; 32],
    pub last_product: u32,
    chunk_values: u32,
    /// The lowest chunk may have fewer digits than the others. This is the number of its values.
    first_chunk_values: u32,
    /// Multiplying by this pads the lowest chunk with zeros, to the length of the others.
    first_chunk_padding: u32,
    later_chunks: u32,
}

/// What the moves cost.
#[derive(Clone, Copy)]
pub(super) struct Prices {
    walks: Walks,
    multiply: Price,
}

/// A start's band for one target.
#[derive(Clone, Copy)]
pub(super) struct Band<V> {
    pub number: V,
    pub product: V,
    /// Multiplying by this pads the band's digits with zeros, to as many as the last band has.
    pub padding: V,
}

/// What is known of a pair before any matrix is read.
#[derive(Clone, Copy)]
pub(super) struct Approached<V> {
    pub approaches: BandEnds<V>,
    /// The cost of the walk to a target above the last multiple of the base.
    pub last_walk: V,
    /// The target's digits up to the band's high end, padded to as many as the last band has.
    pub digits: V,
    /// The digit after those, which leads to the low end.
    pub last_digit: V,
}

impl Chain {
    pub const fn new(shape: DigitShape, max: u32) -> Self {
        let mut products = [0; 32];
        let mut bands_by_bit = [0; 32];
        let mut band_keys = [0; 32];
        let mut power = 0;
        while power < 32 {
            products[power] = shape.base.saturating_pow(power as u32);
            bands_by_bit[power] = (1_u32 << power).ilog(shape.base) as u8;
            if power < shape.bands as usize {
                band_keys[power] = products[power] << BAND_NUMBER_BITS | power as u32;
            }
            power += 1;
        }
        let digits = shape.bands - 1;
        let later_chunks = digits.saturating_sub(1) / shape.chunk_digits;
        let first_chunk_values = shape.base.pow(digits - later_chunks * shape.chunk_digits);
        let may_saturate = match (shape.rules.up, shape.rules.down, shape.multiply_cost) {
            (Some(up), Some(down), Some(multiply)) => {
                let most_moves = 2 * max as u64 + 64 * shape.base as u64;
                let all_costs = up as u64 + down as u64 + multiply as u64;
                all_costs.saturating_mul(most_moves) > u32::MAX as u64
            }
            _ => true,
        };
        Self {
            shape,
            prices: Prices {
                walks: Walks::new(&shape.rules),
                multiply: Price::new(shape.multiply_cost),
            },
            last_multiple: max - max % shape.base,
            may_saturate,
            products,
            bands_by_bit,
            band_keys,
            last_product: products[digits as usize],
            chunk_values: shape.chunk_values(),
            first_chunk_values,
            first_chunk_padding: shape.chunk_values() / first_chunk_values,
            later_chunks,
        }
    }

    #[inline(never)]
    pub fn single(&self, payload: &[u8], start: u32, target: u32) -> u32 {
        let pair = self.shape.rules.orient(Pair { start, target });
        if self.may_saturate {
            Stages::<true> { chain: self }.all(payload, pair)
        } else {
            Stages::<false> { chain: self }.all(payload, pair)
        }
    }
}

impl Prices {
    /// The *approach* to an end of the band is all that the matrices leave out of a route through
    /// it: the walk there, and the multiplications. `below` is the highest start below the band.
    #[inline(always)]
    pub fn approaches<V: Vector, const SATURATE: bool>(
        &self,
        n: V,
        band: V,
        high: V,
        below: V,
    ) -> BandEnds<V> {
        let multiplications = self.multiply.times::<V, SATURATE>(band);
        let walk_to_high = self.walks.cost::<V, SATURATE>(n, high);
        let walk_to_low = self.walks.cost::<V, SATURATE>(n, below.add(n.splat(1)));
        // The low end multiplies once more than the high end does.
        let once_more = n.splat(self.multiply.saturating_times(1));
        BandEnds {
            high: sum::<V, SATURATE>(walk_to_high, multiplications),
            low: sum::<V, SATURATE>(sum::<V, SATURATE>(walk_to_low, once_more), multiplications),
        }
    }
}

#[inline(always)]
fn sum<V: Vector, const SATURATE: bool>(a: V, b: V) -> V {
    if SATURATE { a.saturating_add(b) } else { a.add(b) }
}

/// Takes the costs to the target one matrix further away from it.
#[inline(always)]
pub(super) fn apply<V: Vector, const SATURATE: bool>(
    matrix: Matrix<V>,
    onwards: Costs<V>,
) -> Costs<V> {
    let Matrix { to_floor, to_above } = matrix;
    Costs {
        from_floor: V::min(
            sum::<V, SATURATE>(to_floor.from_floor, onwards.from_floor),
            sum::<V, SATURATE>(to_above.from_floor, onwards.from_above),
        ),
        from_above: V::min(
            sum::<V, SATURATE>(to_floor.from_above, onwards.from_floor),
            sum::<V, SATURATE>(to_above.from_above, onwards.from_above),
        ),
    }
}

/// The three stages of a lookup. Without `SATURATE`, no move is missing, no value is a gap, and no
/// sum can wrap.
#[derive(Clone, Copy)]
pub(super) struct Stages<'a, const SATURATE: bool> {
    pub chain: &'a Chain,
}

impl<const SATURATE: bool> Stages<'_, SATURATE> {
    #[inline(always)]
    fn all(self, payload: &[u8], pair: Pair) -> u32 {
        self.finish(payload, self.approach(pair, self.find_band(pair)))
    }

    /// The target, unless that lies above both the start and the last multiple of the base. Then
    /// it is the higher of those two, from which a route can only walk up.
    #[inline(always)]
    fn before_last_walk<V: Vector>(self, Pair { start: n, target }: Pair<V>) -> V {
        target.min(n.max(n.splat(self.chain.last_multiple)))
    }

    /// The first stage. A vector's positions must lie below 2^24.
    #[inline(always)]
    pub fn find_band<V: Vector>(self, pair: Pair<V>) -> Band<V> {
        let chain = self.chain;
        let one = pair.start.splat(1);
        let ratio = self.before_last_walk(pair).div(pair.start.max(one));
        let last_band = chain.shape.bands as usize - 1;
        if V::LANES == 1 {
            // A ratio's leading bit leaves two bands in question.
            let ratio = ratio.lanes()[0];
            let lower = usize::from(chain.bands_by_bit[(ratio | 1).ilog2() as usize]);
            let is_upper = lower < 31 && ratio >= chain.products[(lower + 1) % 32];
            let number = Ord::min(lower + usize::from(is_upper), last_band);
            return Band {
                number: one.splat(number as u32),
                product: one.splat(chain.products[number % 32]),
                padding: one.splat(chain.products[(last_band - number) % 32]),
            };
        }
        // Subtracting the key of a higher band than the ratio's wraps round, so the least
        // difference is that from the key of its own.
        let number_bits = one.splat(BAND_NUMBER_BITS);
        let any_number = one.splat(all_ones(BAND_NUMBER_BITS));
        let highest_key = ratio.max(one).shl(number_bits).or(any_number);
        let mut least_difference = highest_key;
        for keys in chain.band_keys.as_chunks::<4>().0.iter().take(last_band / 4 + 1) {
            for &key in keys {
                least_difference = least_difference.min(highest_key.sub(one.splat(key)));
            }
        }
        let key = highest_key.sub(least_difference);
        let product = key.shr(number_bits);
        let padding = one.splat(chain.last_product).div(product);
        Band { number: key.and(any_number), product, padding }
    }

    /// The second stage.
    #[inline(always)]
    pub fn approach<V: Vector>(self, pair: Pair<V>, band: Band<V>) -> Approached<V> {
        let chain = self.chain;
        let n = pair.start;
        let k = self.before_last_walk(pair);
        let base = n.splat(chain.shape.base);
        let high = k.div(band.product);
        let below = high.div(base);
        Approached {
            approaches: chain.prices.approaches::<V, SATURATE>(n, band.number, high, below),
            last_walk: chain.prices.walks.up.times::<V, SATURATE>(pair.target.sub(k)),
            // Zeros at the low end change no cost, so every band can have as many digits.
            digits: k.sub(high.mul(band.product)).mul(band.padding),
            last_digit: high.sub(below.mul(base)),
        }
    }

    /// The last stage reads the stored matrices, and takes the better end.
    #[inline(always)]
    pub fn finish<V: Vector>(self, payload: &[u8], pair: Approached<V>) -> V {
        let at_high = self.read_digits(payload, pair.digits);
        let at_below = apply::<V, SATURATE>(self.matrix(payload, pair.last_digit), at_high);
        self.better_end(pair, BandEnds { high: at_high.from_floor, low: at_below.from_above })
    }

    #[inline(always)]
    pub fn better_end<V: Vector>(self, pair: Approached<V>, cell: BandEnds<V>) -> V {
        let by_high = sum::<V, SATURATE>(pair.approaches.high, cell.high);
        let by_low = sum::<V, SATURATE>(pair.approaches.low, cell.low);
        sum::<V, SATURATE>(by_high.min(by_low), pair.last_walk)
    }

    /// Reads half of a matrix. Half `2 * m` has the costs of matrix `m` to the floor, and the next
    /// half has those to the position above.
    #[inline(always)]
    fn half_matrix<V: Vector>(&self, payload: &[u8], half: V) -> Costs<V> {
        let [from_floor, from_above] = match self.chain.shape.value_bits {
            8 if !SATURATE => return costs_in(half.gather(payload)),
            16 if !SATURATE => {
                let word = half.add(half).gather(payload);
                [word.and(half.splat(0xFFFF)), word.shr(half.splat(16))]
            }
            // This arm lets the compiler make a form for the usual width.
            8 => read_two(payload, 8, half),
            bits => read_two(payload, bits, half),
        };
        Costs { from_floor, from_above }
    }

    #[inline(always)]
    fn matrix<V: Vector>(&self, payload: &[u8], number: V) -> Matrix<V> {
        let first_half = number.add(number);
        if self.chain.shape.value_bits == 8 && !SATURATE {
            return matrix_in(first_half.gather(payload));
        }
        Matrix {
            to_floor: self.half_matrix(payload, first_half),
            to_above: self.half_matrix(payload, first_half.add(number.splat(1))),
        }
    }

    /// The costs to the target after reading `digits`, which are as many as the last band has.
    #[inline(always)]
    fn read_digits<V: Vector>(&self, payload: &[u8], digits: V) -> Costs<V> {
        let chain = self.chain;
        let first_matrix = digits.splat(chain.shape.first_chunk());
        let first_values = digits.splat(chain.first_chunk_values);
        let mut unread = digits.div(first_values);
        let chunk = digits.sub(unread.mul(first_values));
        let padded_chunk = chunk.mul(digits.splat(chain.first_chunk_padding));
        // The route ends at the floor, so the first chunk needs only that half of its matrix.
        let mut costs =
            self.half_matrix(payload, padded_chunk.add(first_matrix).shl(digits.splat(1)));
        let chunk_values = digits.splat(chain.chunk_values);
        for chunks_left in (0..chain.later_chunks).rev() {
            let higher = if chunks_left > 0 { unread.div(chunk_values) } else { digits.splat(0) };
            let chunk = unread.sub(higher.mul(chunk_values));
            costs = apply::<V, SATURATE>(self.matrix(payload, chunk.add(first_matrix)), costs);
            unread = higher;
        }
        costs
    }
}

/// The costs in the two low bytes of each lane.
#[inline(always)]
pub(super) fn costs_in<V: Vector>(word: V) -> Costs<V> {
    Costs { from_floor: byte_of(word, 0), from_above: byte_of(word, 1) }
}

/// The matrix in the four bytes of each lane.
#[inline(always)]
pub(super) fn matrix_in<V: Vector>(word: V) -> Matrix<V> {
    Matrix::from_entries([byte_of(word, 0), byte_of(word, 1), byte_of(word, 2), byte_of(word, 3)])
}

#[inline(always)]
fn byte_of<V: Vector>(word: V, index: u32) -> V {
    word.shr(word.splat(8 * index)).and(word.splat(0xFF))
}
