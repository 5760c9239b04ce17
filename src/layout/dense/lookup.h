// Each stored row or column has its anchor at one end, and a value for each place of the other.
static inline uint64_t NAME_stored(uint32_t start, uint32_t target) {
    const uint32_t places = @places@, width = @value_bits@;
    const uint32_t anchor = @anchored_end@ - @first_anchor@;
    const uint32_t place = @other_end@ - @lowest@;
    return NAME_value((anchor * places + place) * width, width);
}
