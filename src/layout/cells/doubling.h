// The products are the powers of two, and a band has a cell for each remainder of the target.
static inline uint64_t NAME_stored(uint32_t start, uint32_t target) {
    const uint32_t n = @n@, k = @k@;
    // Copying the ratio's highest bit into all below it leads to the product.
    uint32_t spread = k / (n > 0 ? n : 1);
    for (uint32_t shift = 1; shift < 32; shift *= 2) spread |= spread >> shift;
    const uint32_t product = spread / 2 + 1;
    return NAME_through(n, k, product, 2 * product, (k % (2 * product)) ^ (3 * product));
}
