//! The intrinsics that the AVX-512 kernel uses, in plain Rust.
//!
//! Each has the name and the meaning that Intel gives it. A *mask* here is an integer with a bit
//! for each lane or byte. Tests compare these with the real instructions of AVX-512, or in
//! their lower half with those of AVX2, where the CPU has them.

#![allow(non_camel_case_types, reason = "these are Intel's names")]

use std::array::from_fn;

/// A register is its bytes, with each lane little-endian.
pub type __m512i = [u8; 64];
type __m128i = [u8; 16];
type __m256i = [u8; 32];
type __m512 = [f32; 16];

const LANES_PER_GROUP: usize = 4;
const BYTES_PER_GROUP: usize = 16;

fn lane(register: __m512i, index: usize) -> u32 {
    u32::from_le_bytes(register.as_chunks().0[index])
}

fn from_lanes(lane: impl Fn(usize) -> u32) -> __m512i {
    let lanes: [[u8; 4]; 16] = from_fn(|index| lane(index).to_le_bytes());
    lanes.as_flattened().try_into().unwrap()
}

fn mask(bits: usize, is_set: impl Fn(usize) -> bool) -> u64 {
    (0..bits).map(|bit| u64::from(is_set(bit)) << bit).sum()
}

fn has_bit(mask: impl Into<u64>, bit: usize) -> bool {
    (mask.into() >> bit) & 1 == 1
}

/// Defines intrinsics that combine two registers lane by lane.
macro_rules! by_lanes {
    ($($name:ident = $combine:expr;)*) => {$(
        pub fn $name(a: __m512i, b: __m512i) -> __m512i {
            let combine: fn(u32, u32) -> u32 = $combine;
            from_lanes(|index| combine(lane(a, index), lane(b, index)))
        }
    )*};
}

by_lanes! {
    _mm512_add_epi32 = u32::wrapping_add;
    _mm512_sub_epi32 = u32::wrapping_sub;
    _mm512_mullo_epi32 = u32::wrapping_mul;
    _mm512_min_epu32 = Ord::min;
    _mm512_max_epu32 = Ord::max;
    _mm512_and_si512 = |a, b| a & b;
    _mm512_or_si512 = |a, b| a | b;
    _mm512_xor_si512 = |a, b| a ^ b;
    _mm512_sllv_epi32 = u32::unbounded_shl;
    _mm512_srlv_epi32 = u32::unbounded_shr;
}

pub fn _mm512_abs_epi32(a: __m512i) -> __m512i {
    from_lanes(|index| (lane(a, index) as i32).unsigned_abs())
}

pub fn _mm512_shrdv_epi32(lower: __m512i, upper: __m512i, bits: __m512i) -> __m512i {
    from_lanes(|index| {
        let both = u64::from(lane(upper, index)) << 32 | u64::from(lane(lower, index));
        (both >> (lane(bits, index) % 32)) as u32
    })
}

/// The bytes of `a` have no sign, and those of `b` have one.
pub fn _mm512_dpbusd_epi32(sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
    let product = |byte: usize| i32::from(a[byte]) * i32::from(b[byte] as i8);
    from_lanes(|index| {
        lane(sums, index).wrapping_add_signed((4 * index..4 * index + 4).map(product).sum())
    })
}

// Making, loading and storing registers.

pub fn _mm512_setzero_si512() -> __m512i {
    [0; 64]
}

pub fn _mm512_set1_epi32(value: i32) -> __m512i {
    from_lanes(|_| value as u32)
}

pub fn _mm512_broadcast_i32x4(group: __m128i) -> __m512i {
    from_fn(|index| group[index % BYTES_PER_GROUP])
}

pub unsafe fn _mm_loadu_si128(from: *const __m128i) -> __m128i {
    // SAFETY: the caller promises the bytes, as for the real instruction.
    unsafe { from.read() }
}

pub fn _mm512_broadcast_i64x4(half: __m256i) -> __m512i {
    from_fn(|index| half[index % half.len()])
}

pub fn _mm512_inserti64x4<const HALF: usize>(mut register: __m512i, half: __m256i) -> __m512i {
    register.as_chunks_mut().0[HALF] = half;
    register
}

pub unsafe fn _mm256_loadu_si256(from: *const __m256i) -> __m256i {
    // SAFETY: the caller promises the bytes, as for the real instruction.
    unsafe { from.read() }
}

pub unsafe fn _mm512_loadu_si512(from: *const __m512i) -> __m512i {
    // SAFETY: the caller promises the bytes, as for the real instruction.
    unsafe { from.read() }
}

pub unsafe fn _mm512_storeu_si512(to: *mut __m512i, register: __m512i) {
    // SAFETY: the caller promises the room, as for the real instruction.
    unsafe { to.write(register) }
}

pub unsafe fn _mm512_i32gather_epi32<const SCALE: isize>(
    indices: __m512i,
    base: *const u8,
) -> __m512i {
    from_lanes(|index| {
        let offset = lane(indices, index) as i32 as isize * SCALE;
        // SAFETY: the caller promises the bytes of every lane, as for the real instruction.
        u32::from_le_bytes(unsafe { base.offset(offset).cast::<[u8; 4]>().read() })
    })
}

// Floats.

pub fn _mm512_cvtepi32_ps(a: __m512i) -> __m512 {
    from_fn(|index| lane(a, index) as i32 as f32)
}

pub fn _mm512_div_ps(a: __m512, b: __m512) -> __m512 {
    from_fn(|index| a[index] / b[index])
}

/// A value that does not fit, or is no number, becomes the lowest `i32`.
pub fn _mm512_cvttps_epi32(a: __m512) -> __m512i {
    let truncate =
        |value: f32| if value.abs() < -(i32::MIN as f32) { value as i32 } else { i32::MIN };
    from_lanes(|index| truncate(a[index]) as u32)
}

pub fn _mm512_castps_si512(a: __m512) -> __m512i {
    from_lanes(|index| a[index].to_bits())
}

// Masks.

pub fn _mm512_cmpgt_epu32_mask(a: __m512i, b: __m512i) -> u16 {
    mask(16, |index| lane(a, index) > lane(b, index)) as u16
}

pub fn _mm512_test_epi32_mask(a: __m512i, b: __m512i) -> u16 {
    mask(16, |index| lane(a, index) & lane(b, index) != 0) as u16
}

pub fn _mm512_cmpeq_epi8_mask(a: __m512i, b: __m512i) -> u64 {
    mask(64, |index| a[index] == b[index])
}

pub fn _mm512_movepi8_mask(a: __m512i) -> u64 {
    mask(64, |index| has_bit(a[index], 7))
}

pub fn _mm512_movm_epi8(mask: u64) -> __m512i {
    from_fn(|index| if has_bit(mask, index) { u8::MAX } else { 0 })
}

pub fn _mm512_maskz_set1_epi32(mask: u16, value: i32) -> __m512i {
    from_lanes(|index| if has_bit(mask, index) { value as u32 } else { 0 })
}

pub fn _mm512_mask_blend_epi32(mask: u16, a: __m512i, b: __m512i) -> __m512i {
    from_lanes(|index| lane(if has_bit(mask, index) { b } else { a }, index))
}

// Bytes, and moves between places.

pub fn _mm512_adds_epu8(a: __m512i, b: __m512i) -> __m512i {
    from_fn(|index| a[index].saturating_add(b[index]))
}

pub fn _mm512_min_epu8(a: __m512i, b: __m512i) -> __m512i {
    from_fn(|index| a[index].min(b[index]))
}

pub fn _mm512_adds_epu16(a: __m512i, b: __m512i) -> __m512i {
    by_halves(a, b, u16::saturating_add)
}

pub fn _mm512_min_epu16(a: __m512i, b: __m512i) -> __m512i {
    by_halves(a, b, Ord::min)
}

fn by_halves(a: __m512i, b: __m512i, combine: fn(u16, u16) -> u16) -> __m512i {
    from_lanes(|index| {
        let half = |shift: u32| {
            let combined =
                combine((lane(a, index) >> shift) as u16, (lane(b, index) >> shift) as u16);
            u32::from(combined) << shift
        };
        half(0) | half(16)
    })
}

pub fn _mm512_shuffle_epi8(a: __m512i, picks: __m512i) -> __m512i {
    from_fn(|index| {
        let group = index - index % BYTES_PER_GROUP;
        let pick = picks[index];
        if has_bit(pick, 7) { 0 } else { a[group + usize::from(pick) % BYTES_PER_GROUP] }
    })
}

pub fn _mm512_permutexvar_epi32(picks: __m512i, a: __m512i) -> __m512i {
    from_lanes(|index| lane(a, lane(picks, index) as usize % 16))
}

/// Each 16 bits of `picks` choose one of the 64 such halves of `a` and then `b`.
pub fn _mm512_permutex2var_epi16(a: __m512i, picks: __m512i, b: __m512i) -> __m512i {
    from_fn(|index| {
        let pick = usize::from(picks[index & !1]) % 64;
        let source = if pick < 32 { a } else { b };
        source[2 * (pick % 32) + index % 2]
    })
}

pub fn _mm512_permutexvar_epi8(picks: __m512i, a: __m512i) -> __m512i {
    picks.map(|pick| a[usize::from(pick) % 64])
}

pub fn _mm512_permutex2var_epi8(a: __m512i, picks: __m512i, b: __m512i) -> __m512i {
    picks.map(|pick| [&a, &b][usize::from(has_bit(pick, 6))][usize::from(pick) % 64])
}

pub fn _mm512_unpacklo_epi32(a: __m512i, b: __m512i) -> __m512i {
    interleave(a, b, 0)
}

pub fn _mm512_unpackhi_epi32(a: __m512i, b: __m512i) -> __m512i {
    interleave(a, b, 2)
}

/// Takes two lanes of each group, from `first` on, from `a` and `b` in turn.
fn interleave(a: __m512i, b: __m512i, first: usize) -> __m512i {
    from_lanes(|index| {
        let within = index % LANES_PER_GROUP;
        let source = if within.is_multiple_of(2) { a } else { b };
        lane(source, index - within + first + within / 2)
    })
}
