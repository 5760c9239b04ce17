//! The kernel for WebAssembly, with 4 lanes in a 128-bit vector.
//!
//! This file is compiled only with the `simd128` target feature, so nothing is detected at run
//! time.

use core::arch::wasm32::*;

use super::routine::Routine;
use super::vector::{ByteVector, TRIPLES, Vector};

#[inline(never)]
pub(super) fn run<R: Routine>(routine: R) -> R::Output {
    routine.run_on_bytes(Lanes(u32x4_splat(0)))
}

#[derive(Clone, Copy)]
struct Lanes(v128);

/// WebAssembly shifts all lanes by one count, so this takes a step for each bit of the counts.
/// For a constant count it compiles to one shift.
#[inline(always)]
fn shift(mut values: v128, counts: v128, by: impl Fn(v128, u32) -> v128) -> v128 {
    // The steps are written out, because a build for size would not unroll a loop.
    macro_rules! steps {
        ($($bit:literal)*) => {$(
            let is_set = i32x4_shr(i32x4_shl(counts, 31 - $bit), 31);
            values = v128_bitselect(by(values, 1 << $bit), values, is_set);
        )*};
    }
    steps!(0 1 2 3 4);
    values
}

impl Vector for Lanes {
    const LANES: usize = 4;

    compute! {
        add(a, b) = u32x4_add(a, b);
        sub(a, b) = u32x4_sub(a, b);
        mul(a, b) = u32x4_mul(a, b);
        div(a, b) = i32x4_trunc_sat_f32x4(f32x4_div(f32x4_convert_i32x4(a), f32x4_convert_i32x4(b)));
        min(a, b) = u32x4_min(a, b);
        max(a, b) = u32x4_max(a, b);
        difference(a, b) = i32x4_abs(u32x4_sub(a, b));
        and(a, b) = v128_and(a, b);
        or(a, b) = v128_or(a, b);
        xor(a, b) = v128_xor(a, b);
        shl(a, b) = shift(a, b, |values, count| u32x4_shl(values, count));
        shr(a, b) = shift(a, b, |values, count| u32x4_shr(values, count));
        greater_than(a, b) = u32x4_gt(a, b);
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Self {
        Self(u32x4_splat(value))
    }

    #[inline(always)]
    fn load(self, values: &[u32]) -> Self {
        // SAFETY: the slice is one vector long, and may have any alignment.
        Self(unsafe { v128_load(values[..Self::LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, values: &mut [u32]) {
        // SAFETY: the slice is one vector long, and may have any alignment.
        unsafe { v128_store(values[..Self::LANES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        Self(f32x4_convert_i32x4(self.0))
    }

    #[inline(always)]
    fn any(self) -> bool {
        v128_any_true(self.0)
    }

    #[inline(always)]
    fn least_lane(self) -> u32 {
        let twos = u32x4_min(self.0, u32x4_shuffle::<2, 3, 0, 1>(self.0, self.0));
        u32x4_extract_lane::<0>(u32x4_min(twos, u32x4_shuffle::<1, 0, 3, 2>(twos, twos)))
    }
}

impl ByteVector for Lanes {
    compute! {
        shuffle(a, b) = u8x16_swizzle(a, b);
        add_bytes(a, b) = u8x16_add_sat(a, b);
        min_bytes(a, b) = u8x16_min(a, b);
        add_halves(a, b) = u16x8_add_sat(a, b);
        min_halves(a, b) = u16x8_min(a, b);
        equal_bytes(a, b) = u8x16_eq(a, b);
        zip_low(a, b) = u32x4_shuffle::<0, 4, 1, 5>(a, b);
        zip_high(a, b) = u32x4_shuffle::<2, 6, 3, 7>(a, b);
    }

    #[inline(always)]
    fn broadcast(self, bytes: &[u8; 16]) -> Self {
        self.load_bytes(bytes)
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Self {
        // SAFETY: the slice is one vector long, and may have any alignment.
        Self(unsafe { v128_load(bytes[..16].as_ptr().cast()) })
    }

    #[inline(always)]
    fn load_triples(self, bytes: &[u8]) -> Self {
        self.load_bytes(bytes).shuffle(self.broadcast(&TRIPLES[0]))
    }

    #[inline(always)]
    fn byte_mask(self) -> u64 {
        u8x16_bitmask(self.0).into()
    }
}
