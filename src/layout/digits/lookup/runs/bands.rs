//! Finds a start's band with one comparison, and divides by its product without a division.
//!
//! The leading bit of the ratio `k / n` leaves two bands in question, whatever the base. So the
//! arrays here have two *slots* for each bit.

const BITS: usize = u32::BITS as usize;
const SLOTS: usize = 2 * BITS;

#[derive(Clone, Copy)]
pub(super) struct Bands {
    /// For each leading bit, the highest ratio of its lower band.
    lower_band_ends: [u32; BITS],
    // The fields of a band are kept apart, so that a slot is an index of each as it stands.
    reciprocals: [u64; SLOTS],
    next_reciprocals: [u64; SLOTS],
    multiplications: [u64; SLOTS],
}

pub(super) struct Band {
    /// `2^64 / P(s)`, a little too small.
    pub reciprocal: u64,
    /// `2^64 / P(s + 1)`, rounded up.
    pub next_reciprocal: u64,
    /// What the multiplications from the high end cost.
    pub multiplications: u64,
}

impl Bands {
    pub const BLANK: Self = Self {
        lower_band_ends: [0; BITS],
        reciprocals: [0; SLOTS],
        next_reciprocals: [0; SLOTS],
        multiplications: [0; SLOTS],
    };

    pub const fn fill(&mut self, base: u64, multiply_cost: u32) {
        let mut slot = 0;
        while slot < SLOTS {
            let bit = slot / 2;
            let is_upper = slot % 2 == 1;
            let number = (1_u64 << bit).ilog(base) + is_upper as u32;
            let product = base.pow(number);
            if is_upper {
                let fits = product <= u32::MAX as u64;
                self.lower_band_ends[bit] = if fits { product as u32 - 1 } else { u32::MAX };
            }
            self.reciprocals[slot] = u64::MAX / product;
            self.next_reciprocals[slot] = u64::MAX / (product * base) + 1;
            self.multiplications[slot] = number as u64 * multiply_cost as u64;
            slot += 1;
        }
    }

    /// A ratio of 0 gets band 0.
    #[inline(always)]
    pub fn of_ratio(&self, ratio: u32) -> Band {
        let leading_bit = (ratio | 1).ilog2() as usize;
        let slot = 2 * leading_bit + usize::from(ratio > self.lower_band_ends[leading_bit]);
        Band {
            reciprocal: self.reciprocals[slot],
            next_reciprocal: self.next_reciprocals[slot],
            multiplications: self.multiplications[slot],
        }
    }
}
