//! The arithmetic that a lookup needs, over one `u32` or many at once.
//!
//! A *vector* is a register of `u32` values, and each of them is a *lane*. An operation acts on all
//! lanes alike. A comparison gives a *mask*, which has all ones in the lanes where it holds and 0
//! elsewhere. To *gather* is to read each lane from its own address.

/// The lanes of the widest kernel.
pub(crate) const MOST_LANES: usize = 16;

/// Lanes of `u32`. A value exists only on a CPU that can compute with it, so the constructors
/// take `self` as that proof. All arithmetic wraps, and no input makes it panic.
pub(crate) trait Vector: Copy {
    const LANES: usize;

    /// The same value in every lane.
    fn splat(self, value: u32) -> Self;
    /// Reads the first `LANES` values.
    fn load(self, values: &[u32]) -> Self;
    /// Hints that the values some way after these will be wanted.
    #[inline(always)]
    fn prefetch_after(self, _values: &[u32]) {}
    /// Hints that this byte of some items will be wanted. It may lie outside them.
    #[inline(always)]
    fn prefetch_byte<T>(self, _items: &[T], _at: u64) {}
    /// Writes the first `LANES` values.
    fn store(self, values: &mut [u32]);

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    /// Rounds down. Exact for a divisor from 1 to 2^24 and a dividend below 2^24.
    fn div(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The absolute difference of two values below 2^31.
    fn difference(self, other: Self) -> Self;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shl(self, bits: Self) -> Self;
    fn shr(self, bits: Self) -> Self;

    /// The bits of the value as an `f32`.
    fn float_bits(self) -> Self;
    /// All ones in the lanes where `self > other`, and 0 elsewhere.
    fn greater_than(self, other: Self) -> Self;
    /// Whether any bit is set.
    fn any(self) -> bool;

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        self.min(other.xor(other.splat(u32::MAX))).add(other)
    }

    /// `then` in the lanes where `self` is all ones, and `otherwise` where it is 0.
    #[inline(always)]
    fn choose(self, then: Self, otherwise: Self) -> Self {
        then.xor(otherwise).and(self).xor(otherwise)
    }

    /// Runs `work`, which must be `#[inline(always)]`, with this kernel's instructions and in a
    /// stack frame of its own. Without optimisation, all that is inlined into a function adds to
    /// its frame, and that of a large routine would come to most of a megabyte.
    #[inline(always)]
    fn in_own_frame<T>(self, work: impl FnOnce() -> T) -> T {
        #[inline]
        fn call<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        call(work)
    }

    /// The lanes, and zeros after them.
    #[inline(always)]
    fn lanes(self) -> [u32; MOST_LANES] {
        let mut lanes = [0; MOST_LANES];
        self.store(&mut lanes);
        lanes
    }

    #[inline(always)]
    fn least_lane(self) -> u32 {
        self.lanes()[..Self::LANES].iter().copied().fold(u32::MAX, Ord::min)
    }

    /// Reads the little-endian `u32` at byte `2 * self`. An index past the end gives some value,
    /// and never a read out of bounds.
    #[inline(always)]
    fn gather(self, bytes: &[u8]) -> Self {
        let mut lanes = self.lanes();
        lanes[..Self::LANES].iter_mut().for_each(|lane| *lane = lane.gather(bytes));
        self.load(&lanes)
    }

    /// Like `gather`, but only the low 16 bits of each lane need be right.
    #[inline(always)]
    fn gather_u16(self, bytes: &[u8]) -> Self {
        self.gather(bytes)
    }
}

/// A vector that can also be seen as *groups* of 16 bytes, which is four lanes each. No operation
/// moves a byte from one group to another. A *half* is 16 bits of a lane.
pub(crate) trait ByteVector: Vector {
    /// The same 16 bytes in every group.
    fn broadcast(self, bytes: &[u8; 16]) -> Self;
    /// Reads the first `4 * LANES` bytes.
    fn load_bytes(self, bytes: &[u8]) -> Self;
    /// Reads from `lower`. A vector of 64 bytes reads its second half from `upper` instead.
    #[inline(always)]
    fn load_halves(self, lower: &[u8], _upper: &[u8]) -> Self {
        self.load_bytes(lower)
    }
    /// Reads three bytes into each lane, after skipping [`BEFORE_TRIPLES`]. `bytes` must be as long
    /// as for `load_bytes`.
    fn load_triples(self, bytes: &[u8]) -> Self;
    /// Replaces each index below 16 by that byte of its group in `self`, and an index of 128 by 0.
    fn shuffle(self, indices: Self) -> Self;
    /// Adds byte by byte. A sum that does not fit is 255.
    fn add_bytes(self, other: Self) -> Self;
    fn min_bytes(self, other: Self) -> Self;
    /// Adds half by half. A sum that does not fit is 65,535.
    fn add_halves(self, other: Self) -> Self;
    fn min_halves(self, other: Self) -> Self;
    /// All ones in the bytes that are equal.
    fn equal_bytes(self, other: Self) -> Self;
    /// A bit for each byte that is all ones rather than 0.
    fn byte_mask(self) -> u64;
    /// Lanes 0 and 1 of each group, in turns with those of `other`.
    fn zip_low(self, other: Self) -> Self;
    /// Lanes 2 and 3 of each group, in turns with those of `other`.
    fn zip_high(self, other: Self) -> Self;

    #[inline(always)]
    fn least_half(self) -> u32 {
        self.min_halves(self.shr(self.splat(16))).least_lane()
    }

    #[inline(always)]
    fn least_byte(self) -> u32 {
        let upper_bytes = self.shr(self.splat(8)).and(self.splat(0x00FF_00FF));
        self.min_bytes(upper_bytes).least_half()
    }
}

/// With so many bytes before them, eight triples fall evenly into the two groups of AVX2.
pub(crate) const BEFORE_TRIPLES: usize = 4;
/// The indices with which `shuffle` spreads the last 12 bytes of one group over its lanes, and the
/// first 12 of the next.
pub(super) const TRIPLES: [[u8; 16]; 2] = [
    [4, 5, 6, 128, 7, 8, 9, 128, 10, 11, 12, 128, 13, 14, 15, 128],
    [0, 1, 2, 128, 3, 4, 5, 128, 6, 7, 8, 128, 9, 10, 11, 128],
];

/// The highest index at which an x86 gather may read, given that it takes indices as signed.
#[inline(always)]
pub(super) fn last_gather_index(bytes: &[u8]) -> Option<u32> {
    let last = bytes.len().checked_sub(size_of::<u32>())? / 2;
    Some(Ord::min(last, i32::MAX as usize) as u32)
}

/// A vector of one lane, for the portable kernel and for single lookups.
impl Vector for u32 {
    const LANES: usize = 1;

    #[inline(always)]
    fn splat(self, value: u32) -> Self {
        value
    }

    #[inline(always)]
    fn load(self, values: &[u32]) -> Self {
        values[0]
    }

    #[inline(always)]
    fn store(self, values: &mut [u32]) {
        values[0] = self;
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        self.checked_div(other).unwrap_or(0)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Ord::min(self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Ord::max(self, other)
    }

    #[inline(always)]
    fn difference(self, other: Self) -> Self {
        (self.wrapping_sub(other) as i32).unsigned_abs()
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn shl(self, bits: Self) -> Self {
        self.wrapping_shl(bits)
    }

    #[inline(always)]
    fn shr(self, bits: Self) -> Self {
        self.wrapping_shr(bits)
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        (self as i32 as f32).to_bits()
    }

    #[inline(always)]
    fn greater_than(self, other: Self) -> Self {
        u32::from(self > other).wrapping_neg()
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }

    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        u32::saturating_add(self, other)
    }

    #[inline(always)]
    fn choose(self, then: Self, otherwise: Self) -> Self {
        if self != 0 { then } else { otherwise }
    }

    #[inline(always)]
    fn least_lane(self) -> u32 {
        self
    }

    #[inline(always)]
    fn gather(self, bytes: &[u8]) -> Self {
        let at = (self as usize).wrapping_mul(2);
        let word = bytes.get(at..at.wrapping_add(4)).and_then(<[u8]>::first_chunk);
        word.map_or(0, |&word| u32::from_le_bytes(word))
    }

    #[inline(always)]
    fn gather_u16(self, bytes: &[u8]) -> Self {
        let (halves, _) = bytes.as_chunks();
        halves.get(self as usize).map_or(0, |&half| u16::from_le_bytes(half).into())
    }
}
