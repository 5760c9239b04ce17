// Calls everything in the header beside it. It runs from the repository's root.
#undef NDEBUG
#include <assert.h>

#include "hideseek.h"

int main(void) {
    const hideseek_table *classic = hideseek_classic();
    uint32_t starts[2] = {5, 0}, targets[2] = {17, 100000}, out[5], min, max;
    size_t length;
    hideseek_table *table;

    assert(hideseek_last_error()[0] == 0);
    assert(hideseek_distances(classic, starts, targets, 2, out) == HIDESEEK_STATUS_OK);
    assert(out[0] == 4 && out[1] == 22);
    assert(hideseek_route(classic, 5, 17, out, 4, &length) == HIDESEEK_STATUS_BUFFER_TOO_SMALL);
    assert(hideseek_route(classic, 5, 17, out, 5, &length) == HIDESEEK_STATUS_OK);
    assert(length == 5 && out[1] == 4 && out[4] == 17);
    assert(hideseek_distance(classic, 5, 100001, out) == HIDESEEK_STATUS_OUT_OF_RANGE);
    assert(hideseek_distance(classic, 5, 17, NULL) == HIDESEEK_STATUS_BAD_ARGUMENT);
    assert(hideseek_last_error()[0] != 0);

    assert(hideseek_open("missing.hst", &table) == HIDESEEK_STATUS_IO);
    assert(hideseek_map("Cargo.toml", &table) == HIDESEEK_STATUS_BAD_TABLE);
    assert(hideseek_open("tests/fixtures/v1-directory-folded.hst", &table) == HIDESEEK_STATUS_OK);
    assert(hideseek_range(table, &min, &max) == HIDESEEK_STATUS_OK && min == 1 && max == 70);
    assert(hideseek_distance(table, 3, 9, out) == HIDESEEK_STATUS_OK);
    assert(out[0] == HIDESEEK_UNREACHABLE);
    hideseek_close(table);
    return 0;
}
