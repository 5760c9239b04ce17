//! The kernel for AArch64, with 4 lanes in a NEON register.
//!
//! This file is compiled only for targets that promise NEON, so nothing is detected at run time.

use core::arch::aarch64::*;

use super::routine::Routine;
use super::vector::{ByteVector, TRIPLES, Vector};

#[inline(never)]
pub(super) fn run<R: Routine>(routine: R) -> R::Output {
    // SAFETY: the target has NEON.
    routine.run_on_bytes(Lanes(unsafe { vdupq_n_u32(0) }))
}

#[derive(Clone, Copy)]
struct Lanes(uint32x4_t);

/// Applies an instruction for bytes to two registers of lanes.
macro_rules! on_bytes {
    ($instruction:ident, $a:ident, $b:ident) => {
        vreinterpretq_u32_u8($instruction(vreinterpretq_u8_u32($a), vreinterpretq_u8_u32($b)))
    };
}

/// The same for halves.
macro_rules! on_halves {
    ($instruction:ident, $a:ident, $b:ident) => {
        vreinterpretq_u32_u16($instruction(vreinterpretq_u16_u32($a), vreinterpretq_u16_u32($b)))
    };
}

impl Vector for Lanes {
    const LANES: usize = 4;

    compute! {
        add(a, b) = vaddq_u32(a, b);
        sub(a, b) = vsubq_u32(a, b);
        mul(a, b) = vmulq_u32(a, b);
        div(a, b) = vcvtq_u32_f32(vdivq_f32(vcvtq_f32_u32(a), vcvtq_f32_u32(b)));
        min(a, b) = vminq_u32(a, b);
        max(a, b) = vmaxq_u32(a, b);
        difference(a, b) = vabdq_u32(a, b);
        and(a, b) = vandq_u32(a, b);
        or(a, b) = vorrq_u32(a, b);
        xor(a, b) = veorq_u32(a, b);
        shl(a, b) = vshlq_u32(a, vreinterpretq_s32_u32(b));
        shr(a, b) = vshlq_u32(a, vnegq_s32(vreinterpretq_s32_u32(b)));
        greater_than(a, b) = vcgtq_u32(a, b);
        saturating_add(a, b) = vqaddq_u32(a, b);
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vdupq_n_u32(value) })
    }

    #[inline(always)]
    fn load(self, values: &[u32]) -> Self {
        // SAFETY: the slice is one register long.
        Self(unsafe { vld1q_u32(values[..Self::LANES].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, values: &mut [u32]) {
        // SAFETY: the slice is one register long.
        unsafe { vst1q_u32(values[..Self::LANES].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn float_bits(self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vreinterpretq_u32_f32(vcvtq_f32_u32(self.0)) })
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: the target has NEON.
        unsafe { vmaxvq_u32(self.0) != 0 }
    }

    #[inline(always)]
    fn least_lane(self) -> u32 {
        // SAFETY: the target has NEON.
        unsafe { vminvq_u32(self.0) }
    }
}

impl ByteVector for Lanes {
    compute! {
        shuffle(a, b) = on_bytes!(vqtbl1q_u8, a, b);
        add_bytes(a, b) = on_bytes!(vqaddq_u8, a, b);
        min_bytes(a, b) = on_bytes!(vminq_u8, a, b);
        add_halves(a, b) = on_halves!(vqaddq_u16, a, b);
        min_halves(a, b) = on_halves!(vminq_u16, a, b);
        equal_bytes(a, b) = on_bytes!(vceqq_u8, a, b);
        zip_low(a, b) = vzip1q_u32(a, b);
        zip_high(a, b) = vzip2q_u32(a, b);
    }

    #[inline(always)]
    fn broadcast(self, bytes: &[u8; 16]) -> Self {
        self.load_bytes(bytes)
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Self {
        // SAFETY: the slice is one register long.
        Self(unsafe { vreinterpretq_u32_u8(vld1q_u8(bytes[..16].as_ptr())) })
    }

    #[inline(always)]
    fn load_triples(self, bytes: &[u8]) -> Self {
        self.load_bytes(bytes).shuffle(self.broadcast(&TRIPLES[0]))
    }

    #[inline(always)]
    fn least_half(self) -> u32 {
        // SAFETY: the target has NEON.
        unsafe { vminvq_u16(vreinterpretq_u16_u32(self.0)).into() }
    }

    #[inline(always)]
    fn least_byte(self) -> u32 {
        // SAFETY: the target has NEON.
        unsafe { vminvq_u8(vreinterpretq_u8_u32(self.0)).into() }
    }

    /// NEON has no instruction for this. Each byte keeps only its own bit of the mask, and then
    /// each half of the register is summed.
    #[inline(always)]
    fn byte_mask(self) -> u64 {
        let bits =
            self.and(self.broadcast(&[1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]));
        // SAFETY: the target has NEON.
        unsafe {
            let bits = vreinterpretq_u8_u32(bits.0);
            u64::from(vaddv_u8(vget_low_u8(bits))) | u64::from(vaddv_u8(vget_high_u8(bits))) << 8
        }
    }
}
