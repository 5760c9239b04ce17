//! 4 lanes in a NEON register. This file is compiled only for targets that promise the feature.

use core::arch::aarch64::*;

use super::job::Job;
use super::vector::{ByteVector, Vector};

#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    // SAFETY: the target has NEON.
    job.run_on_bytes(Lanes(unsafe { vdupq_n_u32(0) }))
}

#[derive(Clone, Copy)]
struct Lanes(uint32x4_t);

macro_rules! on_bytes {
    ($instruction:ident, $a:ident, $b:ident) => {
        vreinterpretq_u32_u8($instruction(vreinterpretq_u8_u32($a), vreinterpretq_u8_u32($b)))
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
        gap(a, b) = vabdq_u32(a, b);
        and(a, b) = vandq_u32(a, b);
        or(a, b) = vorrq_u32(a, b);
        xor(a, b) = veorq_u32(a, b);
        shl(a, b) = vshlq_u32(a, vreinterpretq_s32_u32(b));
        shr(a, b) = vshlq_u32(a, vnegq_s32(vreinterpretq_s32_u32(b)));
        above(a, b) = vcgtq_u32(a, b);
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
}

impl ByteVector for Lanes {
    compute! {
        pick(a, b) = on_bytes!(vqtbl1q_u8, a, b);
        add_bytes(a, b) = on_bytes!(vqaddq_u8, a, b);
        min_bytes(a, b) = on_bytes!(vminq_u8, a, b);
        equal_bytes(a, b) = on_bytes!(vceqq_u8, a, b);
        zip_low(a, b) = vzip1q_u32(a, b);
        zip_high(a, b) = vzip2q_u32(a, b);
    }

    #[inline(always)]
    fn table(self, bytes: &[u8; 16]) -> Self {
        self.load_bytes(bytes)
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Self {
        // SAFETY: the slice is one register long.
        Self(unsafe { vreinterpretq_u32_u8(vld1q_u8(bytes[..16].as_ptr())) })
    }

    /// Each byte keeps its own bit, and each half is summed.
    #[inline(always)]
    fn byte_mask(self) -> u64 {
        let bits =
            self.and(self.table(&[1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]));
        // SAFETY: the target has NEON.
        unsafe {
            let bits = vreinterpretq_u8_u32(bits.0);
            u64::from(vaddv_u8(vget_low_u8(bits))) | u64::from(vaddv_u8(vget_high_u8(bits))) << 8
        }
    }
}
