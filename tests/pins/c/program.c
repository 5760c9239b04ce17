// Calls everything in the header beside it. It runs from the repository's root.
#undef NDEBUG
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "hideseek.h"

static void files_and_routes(void) {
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
}

static void bytes_and_counts(void) {
    static unsigned char bytes[4096];
    char text[8];
    size_t length;
    uint32_t distance;
    hideseek_table *table;

    FILE *file = fopen("tests/fixtures/v2-dense-starts.hst", "rb");
    assert(file != NULL);
    length = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    assert(hideseek_open_bytes(bytes, length - 1, &table) == HIDESEEK_STATUS_BAD_TABLE);
    assert(table == NULL);
    assert(hideseek_open_bytes(bytes, length, &table) == HIDESEEK_STATUS_OK);
    memset(bytes, 0, sizeof bytes);
    assert(hideseek_distance(table, 5, 40, &distance) == HIDESEEK_STATUS_OK && distance == 8);
    assert(hideseek_distance(table, 4, 40, &distance) == HIDESEEK_STATUS_OUT_OF_RANGE);
    hideseek_close(table);

    const hideseek_table *classic = hideseek_classic();
    assert(hideseek_count(classic, 0, 100000, NULL, 0, &length) == HIDESEEK_STATUS_BUFFER_TOO_SMALL);
    assert(length == 1);
    assert(hideseek_count(classic, 0, 100000, text, sizeof text, &length) == HIDESEEK_STATUS_OK);
    assert(strcmp(text, "8") == 0);
    assert(HIDESEEK_STATUS_TOO_LARGE == 7);
}

static void labels_and_next_moves(void) {
    hideseek_table *table;
    uint32_t seoul, busan, next;
    char label[256];
    size_t length;

    assert(hideseek_map("tests/fixtures/v3-labels.hst", &table) == HIDESEEK_STATUS_OK);
    assert(hideseek_position_of(table, "Seoul", &seoul) == HIDESEEK_STATUS_OK);
    assert(hideseek_position_of(table, "Busan", &busan) == HIDESEEK_STATUS_OK);
    assert(hideseek_position_of(table, "Paris", &next) == HIDESEEK_STATUS_OUT_OF_RANGE);
    assert(hideseek_next(table, seoul, busan, &next) == HIDESEEK_STATUS_OK);
    assert(hideseek_label_of(table, next, label, sizeof label, &length) == HIDESEEK_STATUS_OK);
    assert(strcmp(label, "Daejeon") == 0 && length == 7);
    assert(hideseek_next(table, busan, busan, &next) == HIDESEEK_STATUS_OK);
    assert(next == HIDESEEK_UNREACHABLE);
    hideseek_close(table);

    assert(hideseek_open("tests/fixtures/v3-cuts-distances-only.hst", &table) == HIDESEEK_STATUS_OK);
    assert(hideseek_next(table, 1, 9, &next) == HIDESEEK_STATUS_CANNOT_ANSWER);
    hideseek_close(table);
}

int main(void) {
    files_and_routes();
    bytes_and_counts();
    labels_and_next_moves();
    return 0;
}
