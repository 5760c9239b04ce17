//! The checksum of a table file, which is XXH64 with seed 0.
//!
//! It is written out here because the reader links no other crate. A *stripe* is 32 bytes of input,
//! which four accumulators take in side by side.

const PRIME_1: u64 = 0x9E37_79B1_85EB_CA87;
const PRIME_2: u64 = 0xC2B2_AE3D_27D4_EB4F;
const PRIME_3: u64 = 0x1656_67B1_9E37_79F9;
const PRIME_4: u64 = 0x85EB_CA77_C2B2_AE63;
const PRIME_5: u64 = 0x27D4_EB2F_1656_67C5;

pub(crate) fn xxh64(bytes: &[u8]) -> u64 {
    let (stripes, rest) = bytes.as_chunks::<32>();
    let (words, rest) = rest.as_chunks::<8>();
    let (halves, rest) = rest.as_chunks::<4>();

    let mut hash = if stripes.is_empty() { PRIME_5 } else { hash_stripes(stripes) };
    hash = hash.wrapping_add(bytes.len() as u64);
    for word in words {
        hash ^= absorb(0, u64::from_le_bytes(*word));
        hash = hash.rotate_left(27).wrapping_mul(PRIME_1).wrapping_add(PRIME_4);
    }
    for half in halves {
        hash ^= u64::from(u32::from_le_bytes(*half)).wrapping_mul(PRIME_1);
        hash = hash.rotate_left(23).wrapping_mul(PRIME_2).wrapping_add(PRIME_3);
    }
    for byte in rest {
        hash ^= u64::from(*byte).wrapping_mul(PRIME_5);
        hash = hash.rotate_left(11).wrapping_mul(PRIME_1);
    }
    hash = (hash ^ (hash >> 33)).wrapping_mul(PRIME_2);
    hash = (hash ^ (hash >> 29)).wrapping_mul(PRIME_3);
    hash ^ (hash >> 32)
}

fn hash_stripes(stripes: &[[u8; 32]]) -> u64 {
    let mut accumulators = [PRIME_1.wrapping_add(PRIME_2), PRIME_2, 0, PRIME_1.wrapping_neg()];
    for stripe in stripes {
        for (accumulator, word) in accumulators.iter_mut().zip(stripe.as_chunks::<8>().0) {
            *accumulator = absorb(*accumulator, u64::from_le_bytes(*word));
        }
    }
    let turned = accumulators
        .iter()
        .zip([1, 7, 12, 18])
        .map(|(accumulator, bits)| accumulator.rotate_left(bits));
    accumulators.iter().fold(turned.fold(0, u64::wrapping_add), |hash, &accumulator| {
        (hash ^ absorb(0, accumulator)).wrapping_mul(PRIME_1).wrapping_add(PRIME_4)
    })
}

fn absorb(accumulator: u64, word: u64) -> u64 {
    accumulator.wrapping_add(word.wrapping_mul(PRIME_2)).rotate_left(31).wrapping_mul(PRIME_1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn equals_the_published_algorithm_at_every_length() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let bytes: Vec<u8> = (0..length).map(|_| random.u8(..)).collect();
            assert_eq!(super::xxh64(&bytes), xxhash_rust::xxh64::xxh64(&bytes, 0));
        }
    }
}
