// The distance in the item that begins at this bit. In a row of two blocks, it is in the second.
static inline uint64_t NAME_item(uint32_t at) {
    const uint32_t row_bits = @row_bits@;
    return row_bits > 256 ? NAME_value(at + 256, 32) : NAME_value(at, @distance_bits@);
}

// Each node keeps its distances to some hubs. A shortest route passes a hub that both its ends have,
// so the distance is the least sum over those.
static inline uint64_t NAME_stored(uint32_t start, uint32_t target) {
    // Places and widths are in bits here.
    const uint32_t directions = @directions@, value_bits = @value_bits@;
    const uint32_t key_bits = @key_bits@, distance_bits = @distance_bits@, row_bits = @row_bits@;
    if (start == target) return 0;

    // An entry says where a node's record is, how many rows its list has, and what to add to it.
    const uint32_t rows_at = @block_bits@, offset_at = rows_at + @rows_bits@, entry_bits = offset_at + @offset_bits@;
    const uint32_t to_entry = entry_bits * (start - @lowest@) * directions;
    const uint32_t from_entry = entry_bits * ((target - @lowest@) * directions + directions - 1);
    const uint32_t to_head = 256 * NAME_bits(to_entry, @block_bits@);
    const uint32_t from_head = 256 * NAME_bits(from_entry, @block_bits@);
    const uint32_t to_rows = NAME_bits(to_entry + rows_at, @rows_bits@) + 1;
    const uint32_t from_rows = NAME_bits(from_entry + rows_at, @rows_bits@) + 1;
    const uint32_t offsets = NAME_bits(to_entry + offset_at, @offset_bits@) + NAME_bits(from_entry + offset_at, @offset_bits@);

    // A record begins with the distances to the hubs that all nodes have.
    uint64_t best = UINT32_MAX;
    for (uint32_t at = 0; at < 512; at += value_bits) {
        best = NAME_least(best, NAME_value(to_head + at, value_bits) + NAME_value(from_head + at, value_bits));
    }

    // Any other hub has the same column and tag in every list, and the tags of a column rise.
    for (uint32_t column = 512; column < 768; column += key_bits) {
        for (uint32_t to_row = 0, from_row = 0; to_row < to_rows && from_row < from_rows;) {
            const uint32_t to_at = to_head + column + to_row * row_bits;
            const uint32_t from_at = from_head + column + from_row * row_bits;
            const uint32_t to_tag = NAME_bits(to_at + distance_bits, key_bits - distance_bits);
            const uint32_t from_tag = NAME_bits(from_at + distance_bits, key_bits - distance_bits);
            if (to_tag == from_tag) best = NAME_least(best, NAME_item(to_at) + NAME_item(from_at));
            to_row += to_tag <= from_tag;
            from_row += from_tag <= to_tag;
        }
    }
    return (best + offsets) * @unit@;
}
