//! An item of a list as the searches keep it, which is the rank of a hub above its distance.
//!
//! The searches spend most of their time reading lists, so narrow items are used where they can be.

use std::hash::Hash;

pub(super) trait Item: Copy + Eq + Hash + Send + Sync {
    /// A distance alone, or `ABSENT`.
    type Distance: Copy + Into<u64> + Send;
    const ABSENT: Self::Distance;

    /// Gives `None` if the distance does not fit below `ABSENT`.
    fn new(hub: u32, distance: u32) -> Option<Self>;
    fn hub(self) -> usize;
    fn stored_distance(self) -> Self::Distance;
    fn less(self, offset: u32) -> Self;

    #[inline(always)]
    fn distance(self) -> u32 {
        self.stored_distance().into() as u32
    }
}

macro_rules! item {
    ($name:ident, $word:ty, $distance:ty) => {
        pub(super) type $name = $word;

        impl Item for $name {
            type Distance = $distance;
            const ABSENT: $distance = <$distance>::MAX;

            #[inline(always)]
            fn new(hub: u32, distance: u32) -> Option<Self> {
                let word = <$word>::from(hub) << <$distance>::BITS | <$word>::from(distance);
                (distance < Self::ABSENT.into()).then_some(word)
            }

            #[inline(always)]
            fn hub(self) -> usize {
                (self >> <$distance>::BITS) as usize
            }

            #[inline(always)]
            fn stored_distance(self) -> $distance {
                self as $distance
            }

            fn less(self, offset: u32) -> Self {
                self - <$word>::from(offset)
            }
        }
    };
}

// A rank has at most 24 bits.
item!(Narrow, u32, u8);
item!(Wide, u64, u32);
