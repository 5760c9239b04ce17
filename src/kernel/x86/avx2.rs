//! The AVX2 kernel, with 8 lanes in a 256-bit register.

use core::arch::x86_64::*;

use crate::kernel::vector::{ByteVector, TRIPLES, Vector, last_gather_index};

entry_points!(zero: Lanes(_mm256_setzero_si256()), features: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");

#[derive(Clone, Copy)]
struct Lanes(__m256i);

impl Vector for Lanes {
    const LANES: usize = 8;

    compute! {
        add(a, b) = _mm256_add_epi32(a, b);
        sub(a, b) = _mm256_sub_epi32(a, b);
        mul(a, b) = _mm256_mullo_epi32(a, b);
        div(a, b) = _mm256_cvttps_epi32(_mm256_div_ps(_mm256_cvtepi32_ps(a), _mm256_cvtepi32_ps(b)));
        min(a, b) = _mm256_min_epu32(a, b);
        max(a, b) = _mm256_max_epu32(a, b);
        difference(a, b) = _mm256_abs_epi32(_mm256_sub_epi32(a, b));
        and(a, b) = _mm256_and_si256(a, b);
        or(a, b) = _mm256_or_si256(a, b);
        xor(a, b) = _mm256_xor_si256(a, b);
        shl(a, b) = _mm256_sllv_epi32(a, b);
        shr(a, b) = _mm256_srlv_epi32(a, b);
        greater_than(a, b) = _mm256_xor_si256(_mm256_cmpeq_epi32(_mm256_min_epu32(a, b), a), _mm256_set1_epi32(-1));
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Self {
        // SAFETY: `self` proves the CPU feature.
        Self(unsafe { _mm256_set1_epi32(value as i32) })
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
        Self(unsafe { _mm256_loadu_si256(values[..Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, values: &mut [u32]) {
        // SAFETY: `self` proves the CPU feature, and the slice is one register long.
        unsafe { _mm256_storeu_si256(values[..Self::LANES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        // SAFETY: `self` proves the CPU feature.
        Self(unsafe { _mm256_castps_si256(_mm256_cvtepi32_ps(self.0)) })
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: `self` proves the CPU feature.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn gather(self, bytes: &[u8]) -> Self {
        let Some(last) = last_gather_index(bytes) else { return self.splat(0) };
        let index = self.min(self.splat(last));
        // SAFETY: `self` proves the CPU feature, and no lane is past `last`, so each read of four
        // bytes lies within `bytes`.
        Self(unsafe { _mm256_i32gather_epi32::<2>(bytes.as_ptr().cast(), index.0) })
    }
}

impl ByteVector for Lanes {
    compute! {
        shuffle(a, b) = _mm256_shuffle_epi8(a, b);
        add_bytes(a, b) = _mm256_adds_epu8(a, b);
        min_bytes(a, b) = _mm256_min_epu8(a, b);
        add_halves(a, b) = _mm256_adds_epu16(a, b);
        min_halves(a, b) = _mm256_min_epu16(a, b);
        equal_bytes(a, b) = _mm256_cmpeq_epi8(a, b);
        zip_low(a, b) = _mm256_unpacklo_epi32(a, b);
        zip_high(a, b) = _mm256_unpackhi_epi32(a, b);
    }

    #[inline(always)]
    fn broadcast(self, bytes: &[u8; 16]) -> Self {
        // SAFETY: `self` proves the CPU features, and the array is as long as the read.
        Self(unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(bytes.as_ptr().cast())) })
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Self {
        // SAFETY: `self` proves the CPU features, and the slice is one register long.
        Self(unsafe { _mm256_loadu_si256(bytes[..4 * Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_triples(self, bytes: &[u8]) -> Self {
        self.load_bytes(bytes).shuffle(self.load_bytes(TRIPLES.as_flattened()))
    }

    #[inline(always)]
    fn least_half(self) -> u32 {
        // SAFETY: `self` proves the CPU features.
        unsafe {
            let upper_group = _mm256_extracti128_si256::<1>(self.0);
            let lesser = _mm_min_epu16(_mm256_castsi256_si128(self.0), upper_group);
            (_mm_cvtsi128_si32(_mm_minpos_epu16(lesser)) as u16).into()
        }
    }

    #[inline(always)]
    fn byte_mask(self) -> u64 {
        // SAFETY: `self` proves the CPU features.
        unsafe { (_mm256_movemask_epi8(self.0) as u32).into() }
    }
}
