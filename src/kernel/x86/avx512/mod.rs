//! The AVX-512 kernel, with 16 lanes in a 512-bit register.
//!
//! The unit tests compile this file a second time, as part of `emulated`. An intrinsic that is new
//! here needs its twin there.

pub(in crate::kernel) mod vbmi;

use super::intrinsics::*;
use crate::kernel::vector::{ByteVector, TRIPLES, Vector, last_gather_index};

entry_points!(zero: Lanes::<false>(_mm512_setzero_si512()), features: "avx512f", "avx512bw", "bmi1", "bmi2", "lzcnt", "popcnt");

/// With `VBMI`, a value also proves the features of that module.
#[derive(Clone, Copy)]
struct Lanes<const VBMI: bool>(__m512i);

impl<const VBMI: bool> Lanes<VBMI> {
    compute! {
        pick_lanes(a, b) = _mm512_permutexvar_epi32(b, a);
    }
}

impl<const VBMI: bool> Vector for Lanes<VBMI> {
    const LANES: usize = 16;

    compute! {
        add(a, b) = _mm512_add_epi32(a, b);
        sub(a, b) = _mm512_sub_epi32(a, b);
        mul(a, b) = _mm512_mullo_epi32(a, b);
        div(a, b) = _mm512_cvttps_epi32(_mm512_div_ps(_mm512_cvtepi32_ps(a), _mm512_cvtepi32_ps(b)));
        min(a, b) = _mm512_min_epu32(a, b);
        max(a, b) = _mm512_max_epu32(a, b);
        difference(a, b) = _mm512_abs_epi32(_mm512_sub_epi32(a, b));
        and(a, b) = _mm512_and_si512(a, b);
        or(a, b) = _mm512_or_si512(a, b);
        xor(a, b) = _mm512_xor_si512(a, b);
        shl(a, b) = _mm512_sllv_epi32(a, b);
        shr(a, b) = _mm512_srlv_epi32(a, b);
        greater_than(a, b) = _mm512_maskz_set1_epi32(_mm512_cmpgt_epu32_mask(a, b), -1);
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Self {
        // SAFETY: `self` proves the CPU feature.
        Self(unsafe { _mm512_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn in_own_frame<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: `self` proves the CPU features.
        unsafe { call_enabled(work) }
    }

    #[inline(always)]
    fn prefetch_after(self, values: &[u32]) {
        super::prefetch_after(values);
    }

    #[inline(always)]
    fn prefetch_byte<T>(self, items: &[T], at: u64) {
        super::prefetch(items.as_ptr().cast::<u8>().wrapping_add(at as usize));
    }

    #[inline(always)]
    fn load(self, values: &[u32]) -> Self {
        // SAFETY: `self` proves the CPU feature, and the slice is one register long.
        Self(unsafe { _mm512_loadu_si512(values[..Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, values: &mut [u32]) {
        // SAFETY: `self` proves the CPU feature, and the slice is one register long.
        unsafe { _mm512_storeu_si512(values[..Self::LANES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        // SAFETY: `self` proves the CPU feature.
        Self(unsafe { _mm512_castps_si512(_mm512_cvtepi32_ps(self.0)) })
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: `self` proves the CPU feature.
        unsafe { _mm512_test_epi32_mask(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn gather(self, bytes: &[u8]) -> Self {
        let Some(last) = last_gather_index(bytes) else { return self.splat(0) };
        let index = self.min(self.splat(last));
        // SAFETY: `self` proves the CPU feature, and no lane is past `last`, so each read of four
        // bytes lies within `bytes`.
        Self(unsafe { _mm512_i32gather_epi32::<2>(index.0, bytes.as_ptr().cast()) })
    }

    /// Most pairs fall in the first few bands, whose cells fit in four registers. Picking from
    /// those is several times as fast as a gather.
    #[inline(always)]
    fn gather_u16(self, bytes: &[u8]) -> Self {
        let Some(cells) = bytes.first_chunk::<256>() else { return self.gather(bytes) };
        if self.greater_than(self.splat(127)).any() {
            return self.gather(bytes);
        }
        // SAFETY: `self` proves the CPU features, and `cells` is four registers long.
        Self(unsafe {
            let [first, second, third, fourth] =
                cells.as_ptr().cast::<[__m512i; 4]>().read_unaligned();
            let from_lower = _mm512_permutex2var_epi16(first, self.0, second);
            let from_upper = _mm512_permutex2var_epi16(third, self.0, fourth);
            let is_upper = _mm512_test_epi32_mask(self.0, _mm512_set1_epi32(64));
            _mm512_mask_blend_epi32(is_upper, from_lower, from_upper)
        })
    }
}

impl<const VBMI: bool> ByteVector for Lanes<VBMI> {
    compute! {
        shuffle(a, b) = _mm512_shuffle_epi8(a, b);
        add_bytes(a, b) = _mm512_adds_epu8(a, b);
        min_bytes(a, b) = _mm512_min_epu8(a, b);
        add_halves(a, b) = _mm512_adds_epu16(a, b);
        min_halves(a, b) = _mm512_min_epu16(a, b);
        equal_bytes(a, b) = _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b));
        zip_low(a, b) = _mm512_unpacklo_epi32(a, b);
        zip_high(a, b) = _mm512_unpackhi_epi32(a, b);
    }

    #[inline(always)]
    fn broadcast(self, bytes: &[u8; 16]) -> Self {
        // SAFETY: `self` proves the CPU features, and the array is as long as the read.
        Self(unsafe { _mm512_broadcast_i32x4(_mm_loadu_si128(bytes.as_ptr().cast())) })
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Self {
        // SAFETY: `self` proves the CPU features, and the slice is one register long.
        Self(unsafe { _mm512_loadu_si512(bytes[..4 * Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_halves(self, lower: &[u8], upper: &[u8]) -> Self {
        // SAFETY: `self` proves the CPU features, and each slice is half a register long.
        Self(unsafe {
            let lower = _mm256_loadu_si256(lower[..2 * Self::LANES].as_ptr().cast());
            let upper = _mm256_loadu_si256(upper[..2 * Self::LANES].as_ptr().cast());
            _mm512_inserti64x4::<1>(_mm512_broadcast_i64x4(lower), upper)
        })
    }

    #[inline(always)]
    fn load_triples(self, bytes: &[u8]) -> Self {
        const LANES_OF_TRIPLES: [u32; 16] = [0, 1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0, 10, 11, 12];
        let groups = self.load_bytes(bytes).pick_lanes(self.load(&LANES_OF_TRIPLES));
        groups.shuffle(self.broadcast(&TRIPLES[0]))
    }

    #[inline(always)]
    fn byte_mask(self) -> u64 {
        // SAFETY: `self` proves the CPU features.
        unsafe { _mm512_movepi8_mask(self.0) }
    }
}
