// The band of n holds the starts from k / next_product + 1 to k / product, and its cell has the
// distances to k from the high end and from the low end. A route walks to one of the two.
static inline uint64_t NAME_through(uint32_t n, uint32_t k, uint32_t product, uint32_t next_product,
                                    uint32_t cell) {
    const uint32_t width = @value_bits@, lowest = @lowest_above_zero@;
    const uint32_t below = k / next_product;
    const uint32_t low = below < lowest ? lowest : below + 1;
    const uint64_t by_high = NAME_walk(n, k / product) + NAME_value(2 * cell * width, width);
    const uint64_t by_low = NAME_walk(n, low) + NAME_value((2 * cell + 1) * width, width);
    return NAME_least(by_high, by_low);
}
