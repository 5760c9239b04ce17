//! Remembers what was worked out for a pattern, since nodes of similar rank often share one.

/// This has to fit the stack, which may be small.
const SLOTS: usize = if cfg!(feature = "std") { 1024 } else { 128 };

/// No region has so many patterns.
const NO_PATTERN: u32 = u32::MAX;

/// Each pattern has one slot, and takes it from any other that was there.
pub(super) struct Memo<T> {
    patterns: [u32; SLOTS],
    values: [T; SLOTS],
}

impl<T: Copy + Default> Memo<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { patterns: [NO_PATTERN; SLOTS], values: [T::default(); SLOTS] }
    }

    /// Forgets all that a region could ask for, if its patterns' numbers have so many bits.
    #[inline(always)]
    pub fn clear(&mut self, pattern_bits: u8) {
        let slots = 1_usize.checked_shl(pattern_bits.into()).map_or(SLOTS, |all| all.min(SLOTS));
        self.patterns[..slots].fill(NO_PATTERN);
    }

    #[inline(always)]
    pub fn get_or_find(&mut self, pattern: u32, find: impl FnOnce() -> T) -> T {
        let slot = pattern as usize % SLOTS;
        if self.patterns[slot] == pattern {
            return self.values[slot];
        }
        let value = find();
        self.patterns[slot] = pattern;
        self.values[slot] = value;
        value
    }
}
