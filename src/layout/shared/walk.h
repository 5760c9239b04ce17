// The cost of going by steps of one.
static inline uint64_t NAME_walk(uint64_t from, uint64_t to) {
    const uint64_t low = NAME_least(from, to);
    return NAME_least((to - low) * @up@ + (from - low) * @down@, UINT32_MAX);
}
