//! The byte permutes that AVX-512 has from Ice Lake and Zen 4 on.
//!
//! The unit tests emulate this file too.

use super::super::intrinsics::*;
use super::Lanes;
use crate::kernel::permuting::{PermutingRoutine, PermutingVector};

feature_checks!(
    "avx512f",
    "avx512bw",
    "avx512vbmi",
    "avx512vbmi2",
    "avx512vnni",
    "bmi1",
    "bmi2",
    "lzcnt",
    "popcnt"
);

/// Gives `None` if the CPU lacks a feature. Only this makes a first `Lanes<true>`.
#[inline(always)]
pub(in crate::kernel) fn try_run<R: PermutingRoutine>(routine: R) -> Option<R::Output> {
    if !MAY_BE_FOUND || !is_supported() {
        return None;
    }
    // SAFETY: the CPU has the features, as just checked.
    Some(unsafe {
        call_enabled(
            #[inline(always)]
            || routine.run(Lanes::<true>(_mm512_setzero_si512())),
        )
    })
}

impl PermutingVector for Lanes<true> {
    compute! {
        permute(indices, entries) = _mm512_permutexvar_epi8(indices, entries);
    }

    #[inline(always)]
    fn permute_two(self, lower: Self, upper: Self) -> Self {
        // SAFETY: `self` proves the CPU features.
        Self(unsafe { _mm512_permutex2var_epi8(lower.0, self.0, upper.0) })
    }

    #[inline(always)]
    fn shr_from(self, upper: Self, bits: Self) -> Self {
        // SAFETY: `self` proves the CPU features.
        Self(unsafe { _mm512_shrdv_epi32(self.0, upper.0, bits.0) })
    }

    #[inline(always)]
    fn add_byte(self, bytes: Self, index: usize) -> Self {
        // The instruction adds the products of four bytes with four weights, of which one is 1 here.
        // SAFETY: `self` proves the CPU features.
        Self(unsafe { _mm512_dpbusd_epi32(self.0, bytes.0, _mm512_set1_epi32(1 << (8 * index))) })
    }
}
