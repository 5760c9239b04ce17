// An automaton reads the target's digits a byte at a time. These are for each state and each byte.
static const uint8_t NAME_shared_costs[] = {@shared_costs@};
static const uint16_t NAME_next_states[] = {@next_states@};
// After the last byte come the costs from the two ends of the start's band. One is in halves.
static const uint8_t NAME_from_high[] = {@from_high@};
static const uint8_t NAME_low_halves[] = {@low_halves@};
// The place of the leading bit of each number up to 511.
static const uint8_t NAME_logs[] = {@logs@};

// A route walks to one of the two prefixes of the target around the start, and doubles from there.
static inline uint64_t NAME_stored(uint32_t start, uint32_t target) {
    const uint32_t n = @n@, end = @k@, last_even = @last_multiple@;
    // Past the last even position, a route can only walk.
    const uint32_t k = @is_top_odd@ && end > last_even && n <= last_even ? last_even : end;
    const uint32_t above_zero = n + (n == 0), inside = above_zero < k ? above_zero : k;
    uint32_t ratio = k / above_zero, band = 0;
    for (int left = @bytes@; left > 1; left--) {
        const uint32_t bits = 8u * (ratio > 511);
        ratio >>= bits;
        band += bits;
    }
    band += NAME_logs[ratio];

    // Low zeros cost nothing, so every pair reads as many bytes.
    uint64_t digits = (uint64_t)k << 8 * @bytes@ >> band;
    uint32_t shared = band * @multiply@, state = 0;
    for (int left = @bytes@; left > 1; left--) {
        shared += NAME_shared_costs[state + (digits & 255)];
        state = NAME_next_states[state + (digits & 255)];
        digits >>= 8;
    }
    const uint32_t to_high = (uint32_t)(digits >> 8) - inside;
    const uint32_t by_high = to_high + NAME_from_high[state + (digits & 255)];
    const uint32_t by_low = (inside - to_high + NAME_low_halves[state + (digits & 255)]) / 2;
    const uint32_t walk_inside = n - inside + 2u * (n < inside);
    return (by_high < by_low ? by_high : by_low) + shared + walk_inside + (end - k);
}
