// Bit i of the table is bit i % 32 of word i / 32.
static const uint32_t NAME_words[] = {@words@};

// The number in up to 32 bits of the table, lowest bit first.
static inline uint32_t NAME_bits(uint32_t first_bit, uint32_t width) {
    const uint32_t word = first_bit / 32;
    if (word >= sizeof NAME_words / sizeof NAME_words[0] - 1 || width > 32) return 0;
    const uint64_t both = (uint64_t)NAME_words[word + 1] << 32 | NAME_words[word];
    return (uint32_t)(both >> first_bit % 32 & (((uint64_t)1 << width) - 1));
}

// The same for a cost, where all ones means that there is no route.
static inline uint64_t NAME_value(uint32_t first_bit, uint32_t width) {
    const uint32_t value = NAME_bits(first_bit, width);
    return width > 0 && width <= 32 && value == UINT32_MAX >> (32 - width) ? UINT32_MAX : value;
}
