// The graph is cut into nested regions. A shortest route passes the gate of the lowest region that
// holds both its ends, so the distance is the least sum over the nodes of that gate.
static inline uint64_t NAME_stored(uint32_t start, uint32_t target) {
    // Places and widths are in bits here.
    const uint32_t regions = @regions@, word = @word_bits@;

    // A node's address is the slot of its own region, and then its rank among the nodes.
    const uint32_t start_at = (@addresses@ + 2 * (start - @lowest@)) * word;
    const uint32_t target_at = (@addresses@ + 2 * (target - @lowest@)) * word;
    const uint32_t start_slot = NAME_bits(start_at, word), start_rank = NAME_bits(start_at + word, word);
    const uint32_t target_slot = NAME_bits(target_at, word), target_rank = NAME_bits(target_at + word, word);

    // The highest bit in which the slots differ picks a row of minima, which names the region.
    uint32_t row = 0;
    for (uint32_t bit = 1; bit < @slot_bits@; bit++) row += (start_slot ^ target_slot) >> bit != 0;
    const uint32_t start_minimum = NAME_bits((@minima@ + row * regions + start_slot) * word, word);
    const uint32_t target_minimum = NAME_bits((@minima@ + row * regions + target_slot) * word, word);
    const uint32_t record = 128 * (uint32_t)NAME_least(start_minimum, target_minimum);
    const uint32_t least_bits = NAME_bits(record, 8);
    const uint32_t pattern_bits = NAME_bits(record + 8, 8);
    const uint32_t target_offset = 8 * NAME_bits(record + 16, 8);
    const uint32_t patterns_at = 8 * NAME_bits(record + 24, 32);
    const uint32_t entries_at = patterns_at - 8 * NAME_bits(record + 64, 32);
    const uint32_t pattern_length = 8 * NAME_bits(record + 96, 16);
    const uint32_t width = 8 * NAME_bits(record + 112, 8);
    const uint32_t node_bits = 8 * NAME_bits(record + 120, 8);

    // An entry is a node's least distance to or from the gate, and the pattern of the rest.
    const uint32_t to_gate = entries_at + start_rank * node_bits;
    const uint32_t from_gate = entries_at + target_rank * node_bits + target_offset;
    const uint32_t to_pattern = patterns_at + NAME_bits(to_gate + least_bits, pattern_bits) * pattern_length;
    const uint32_t from_pattern = patterns_at + NAME_bits(from_gate + least_bits, pattern_bits) * pattern_length;

    uint64_t best = UINT32_MAX;
    for (uint32_t at = 0; width > 0 && at < pattern_length; at += width) {
        best = NAME_least(best, NAME_value(to_pattern + at, width) + NAME_value(from_pattern + at, width));
    }
    return best + NAME_bits(to_gate, least_bits) + NAME_bits(from_gate, least_bits);
}
