// The graph is cut into nested regions. A shortest route passes the gate of the lowest region that
// holds both its ends, so the distance is the least sum over the nodes of that gate.
static inline uint64_t NAME_stored(uint32_t start, uint32_t target) {
    const uint32_t regions = @regions@, region_bits = @region_bits@, rank_bits = @rank_bits@;
    const uint32_t addresses_at = @addresses_at@, minima_at = @minima_at@;
    const uint32_t directions = @directions@;

    // A node's address is the slot of its own region, and then its rank among the nodes.
    const uint32_t start_at = addresses_at + (start - @lowest@) * (region_bits + rank_bits);
    const uint32_t target_at = addresses_at + (target - @lowest@) * (region_bits + rank_bits);
    const uint32_t start_slot = NAME_bits(start_at, region_bits);
    const uint32_t target_slot = NAME_bits(target_at, region_bits);

    // The highest bit in which the slots differ picks a row of minima, which names the region.
    uint32_t row = 0;
    for (uint32_t bit = 1; bit < region_bits; bit++) row += (start_slot ^ target_slot) >> bit != 0;
    const uint32_t row_at = minima_at + row * regions * region_bits;
    const uint32_t start_minimum = NAME_bits(row_at + start_slot * region_bits, region_bits);
    const uint32_t target_minimum = NAME_bits(row_at + target_slot * region_bits, region_bits);
    const uint32_t record = 128 * (uint32_t)NAME_least(start_minimum, target_minimum);
    const uint32_t patterns_at = NAME_bits(record, 32);
    const uint32_t gate = NAME_bits(record + 48, 16);
    const uint32_t end_rank = NAME_bits(record + 64, 32);
    const uint32_t least_bits = NAME_bits(record + 96, 8);
    const uint32_t pattern_bits = NAME_bits(record + 104, 8);
    const uint32_t width = NAME_bits(record + 112, 8);

    // An entry is a node's least distance to or from the gate, and the pattern of the rest.
    const uint32_t entry_bits = least_bits + pattern_bits;
    const uint32_t start_rank = NAME_bits(start_at + region_bits, rank_bits);
    const uint32_t target_rank = NAME_bits(target_at + region_bits, rank_bits);
    const uint32_t to_gate = patterns_at - (end_rank - start_rank) * directions * entry_bits;
    const uint32_t from_gate = patterns_at - ((end_rank - target_rank - 1) * directions + 1) * entry_bits;
    const uint32_t to_pattern = patterns_at + NAME_bits(to_gate + least_bits, pattern_bits) * gate * width;
    const uint32_t from_pattern = patterns_at + NAME_bits(from_gate + least_bits, pattern_bits) * gate * width;

    uint64_t best = UINT32_MAX;
    for (uint32_t node = 0; node < gate; node++) {
        const uint64_t to_node = NAME_value(to_pattern + node * width, width);
        best = NAME_least(best, to_node + NAME_value(from_pattern + node * width, width));
    }
    return best + NAME_bits(to_gate, least_bits) + NAME_bits(from_gate, least_bits);
}
