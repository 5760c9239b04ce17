// A 2 x 2 matrix for each digit, and then for each chunk of digits.
static const @entry_type@ NAME_entries[] = {@entries@};
static const uint32_t NAME_powers[] = {@powers@};

static inline uint64_t NAME_entry(uint64_t matrix, size_t i) {
    const uint32_t entry = NAME_entries[4 * (size_t)matrix + i];
    return entry == @gap@ ? UINT32_MAX : entry;
}

// Turns the costs from a prefix of the target's digits, and from one more, into a shorter prefix's.
static inline void NAME_shorten(uint64_t costs[2], uint64_t matrix) {
    const uint64_t at = costs[0], above = costs[1];
    costs[0] = NAME_least(NAME_entry(matrix, 0) + at, NAME_entry(matrix, 2) + above);
    costs[1] = NAME_least(NAME_entry(matrix, 1) + at, NAME_entry(matrix, 3) + above);
}

// A route walks to one of the two prefixes around the start, and multiplies from there.
static inline uint64_t NAME_stored(uint32_t start, uint32_t target) {
    const uint32_t base = @base@, chunk = @chunk_values@, last_band = @last_band@;
    const uint64_t multiply = @multiply@;
    const uint32_t n = @n@, end = @k@;
    // Past the last multiple of the base, a route can only walk.
    const uint32_t k = (uint32_t)NAME_least(end, n > @last_multiple@ ? n : @last_multiple@);
    const uint32_t ratio = k / (n > 0 ? n : 1);
    uint32_t band = 0;
    for (uint32_t power = 1; power <= last_band; power++) band += ratio >= NAME_powers[power];

    // Low zeros cost nothing, so every pair reads as many chunks.
    uint64_t digits = (uint64_t)(k % NAME_powers[band]) * NAME_powers[last_band - band] * @padding@;
    uint64_t costs[2] = {0, UINT32_MAX};
    for (int left = @chunks@; left > 0; left--) {
        NAME_shorten(costs, base + digits % chunk);
        digits /= chunk;
    }
    const uint32_t high = k / NAME_powers[band];
    const uint64_t by_high = NAME_walk(n, high) + costs[0];
    NAME_shorten(costs, high % base);
    const uint64_t by_low = NAME_walk(n, high / base + 1) + multiply + costs[1];
    return NAME_least(by_high, by_low) + band * multiply + NAME_walk(k, end);
}
