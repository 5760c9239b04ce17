// A list gives the band for each ratio k / n, and a directory each band's product and first cell.
static inline uint64_t NAME_stored(uint32_t start, uint32_t target) {
    const uint32_t ratios_at = @ratios_at@, last_ratio = @last_ratio@, directory_at = @directory_at@;
    const int is_folded = @is_folded@;
    const uint32_t n = @n@, k = @k@;
    const uint32_t ratio = (uint32_t)NAME_least(k / (n > 0 ? n : 1), last_ratio);
    const uint32_t entry = directory_at + 64 * NAME_bits(ratios_at + 16 * ratio, 16);
    const uint32_t product = NAME_bits(entry, 32);
    const uint32_t next_product = NAME_bits(entry + 64, 32);
    if (product == 0 || next_product == 0) return UINT32_MAX;
    const uint32_t cell = NAME_bits(entry + 32, 32) + (is_folded ? k % next_product : k);
    return NAME_through(n, k, product, next_product, cell);
}
