// A tile has 8 x 8 items. An item of the grid, or of level 2 or 1, is the number of a tile one
// level down and a cost to add. An item of level 0 is only a cost.
static inline uint64_t NAME_stored(uint32_t start, uint32_t target) {
    // These describe levels 0, 1 and 2, and then the grid.
    static const uint32_t first_bits[] = {@first_bits@};
    static const uint32_t item_bits[] = {@item_bits@};
    static const uint32_t tile_bits[] = {@tile_bits@};
    static const uint32_t cost_bits[] = {@cost_bits@};
    const uint32_t grid_width = @grid_width@;
    const uint32_t anchor = @anchored_end@ - @first_anchor@;
    const uint32_t place = @other_end@ - @lowest@;

    uint32_t item = anchor / 512 * grid_width + place / 512;
    uint64_t total = 0;
    for (uint32_t level = 3; level > 0; level--) {
        const uint32_t at = first_bits[level] + item * item_bits[level];
        const uint32_t shift = 3 * (level - 1);
        total += NAME_bits(at + tile_bits[level], cost_bits[level]);
        item = 64 * NAME_bits(at, tile_bits[level]) + 8 * (place >> shift & 7) + (anchor >> shift & 7);
    }
    return total + NAME_value(first_bits[0] + item * item_bits[0], cost_bits[0]);
}
