// Uses every query of the header, as C and as C++. It runs from the repository's root.
#include "check.h"

static void distances(const hideseek_table *table) {
    uint32_t starts[40], targets[40], out[40], one;
    for (uint32_t i = 0; i < 40; i++) starts[i] = i, targets[i] = 17;
    OK(hideseek_distances(table, starts, targets, 40, out));
    for (uint32_t i = 0; i < 40; i++) {
        OK(hideseek_distance(table, i, 17, &one));
        assert(one == out[i]);
    }
    assert(out[5] == 4 && out[39] == 22);
    OK(hideseek_distances(table, NULL, NULL, 0, NULL));

    FAILS(hideseek_distance(table, 5, 100001, &one), OUT_OF_RANGE, "100001");
    FAILS(hideseek_distance(NULL, 5, 17, &one), BAD_ARGUMENT, "`table` is null");
    FAILS(hideseek_distance(table, 5, 17, NULL), BAD_ARGUMENT, "`distance` is null");
    FAILS(hideseek_distances(table, NULL, targets, 40, out), BAD_ARGUMENT, "`starts` is null");
    FAILS(hideseek_distances(table, starts, NULL, 40, out), BAD_ARGUMENT, "`targets` is null");
    FAILS(hideseek_distances(table, starts, targets, 40, NULL), BAD_ARGUMENT, "`distances` is null");
    FAILS(hideseek_distances(table, starts, targets, 9, starts + 8), BAD_ARGUMENT, "overlaps");
    FAILS(hideseek_distances(table, starts, targets, SIZE_MAX, out), BAD_ARGUMENT, "that long");
    starts[21] = UINT32_MAX;
    FAILS(hideseek_distances(table, starts, targets, 40, out), OUT_OF_RANGE, "index 21");
}

static void matrices(const hideseek_table *table) {
    uint32_t starts[2] = {5, 40}, targets[3] = {17, 3, 41}, out[6], indices[2];
    const uint32_t expected[6] = {4, 2, 4, 23, 37, 1};
    OK(hideseek_matrix(table, starts, 2, targets, 3, 0, out));
    assert(memcmp(out, expected, sizeof expected) == 0);
    OK(hideseek_matrix(table, starts, 2, NULL, 0, 1, NULL));
    OK(hideseek_nearest(table, starts, 2, targets, 3, 0, out, indices));
    assert(out[0] == 2 && indices[0] == 1 && out[1] == 1 && indices[1] == 2);
    OK(hideseek_nearest(table, starts, 2, NULL, 0, 1, out, indices));
    assert(out[1] == HIDESEEK_UNREACHABLE && indices[1] == HIDESEEK_UNREACHABLE);

    FAILS(hideseek_matrix(table, starts, 2, targets, 3, 1, NULL), BAD_ARGUMENT, "`distances` is null");
    FAILS(hideseek_matrix(table, starts, 1, targets, 3, 1, targets), BAD_ARGUMENT, "overlaps `targets`");
    FAILS(hideseek_matrix(table, starts, SIZE_MAX / 8, targets, SIZE_MAX / 8, 1, out), BAD_ARGUMENT, "that long");
    FAILS(hideseek_nearest(table, starts, 2, targets, 3, 1, out, out + 1), BAD_ARGUMENT, "overlaps `indices`");
    FAILS(hideseek_nearest(table, starts, 2, targets, 3, 1, out, NULL), BAD_ARGUMENT, "`indices` is null");
    targets[2] = 100001;
    FAILS(hideseek_matrix(table, starts, 2, targets, 3, 1, out), OUT_OF_RANGE, "target 100001 at index 2");
    FAILS(hideseek_nearest(table, starts, 2, targets, 3, 1, out, indices), OUT_OF_RANGE, "at index 2");
}

static void routes(const hideseek_table *table) {
    const uint32_t expected[5] = {5, 4, 8, 16, 17};
    uint32_t positions[5] = {0};
    size_t length;
    FAILS(hideseek_route(table, 5, 17, NULL, 0, &length), BUFFER_TOO_SMALL, "5 positions");
    FAILS(hideseek_route(table, 5, 17, positions, 4, &length), BUFFER_TOO_SMALL, "holds 4");
    assert(length == 5 && positions[4] == 0);
    OK(hideseek_route(table, 5, 17, positions, 5, &length));
    assert(length == 5 && memcmp(positions, expected, sizeof expected) == 0);
    FAILS(hideseek_route(table, 100000, 0, positions, 5, &length), BUFFER_TOO_SMALL, "100001 positions");
    assert(length == 100001 && positions[4] == 99996);
    FAILS(hideseek_route(table, 5, 17, NULL, 5, &length), BAD_ARGUMENT, "`positions` is null");
    FAILS(hideseek_route(table, 5, 17, positions, 5, NULL), BAD_ARGUMENT, "`length` is null");
    size_t shared[4];
    FAILS(hideseek_route(table, 5, 17, (uint32_t *)shared, 5, shared + 1), BAD_ARGUMENT, "overlaps");
}

static void files(hideseek_status (*open)(const char *, hideseek_table **)) {
    hideseek_table *table;
    uint32_t min, max, distance;
    size_t length;
    OK(open("tests/fixtures/v1-directory-folded.hst", &table));
    OK(hideseek_range(table, &min, &max));
    OK(hideseek_distance(table, 3, 9, &distance));
    OK(hideseek_route(table, 3, 9, NULL, 0, &length));
    assert(min == 1 && max == 70 && distance == HIDESEEK_UNREACHABLE && length == 0);
    FAILS(hideseek_range(table, NULL, &max), BAD_ARGUMENT, "`min` is null");
    hideseek_close(table);

    FAILS(open("missing.hst", &table), IO, "missing.hst");
    assert(table == NULL);
    FAILS(open("Cargo.toml", &table), BAD_TABLE, "not a hideseek table");
    FAILS(open(NULL, &table), BAD_ARGUMENT, "`path` is null");
    FAILS(open("Cargo.toml", NULL), BAD_ARGUMENT, "`table` is null");
}

static void memory_and_counts(void) {
    unsigned char bytes[400];
    FILE *file = fopen("tests/fixtures/v2-listed.hst", "rb");
    size_t length = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    hideseek_table *table;
    FAILS(hideseek_open_bytes(bytes, length - 1, &table), BAD_TABLE, "cut short");
    FAILS(hideseek_open_bytes(NULL, length, &table), BAD_ARGUMENT, "`bytes` is null");
    OK(hideseek_open_bytes(bytes, length, &table));
    memset(bytes, 0, sizeof bytes);

    char text[2];
    OK(hideseek_count(table, 1, 9, text, sizeof text, &length));
    assert(length == 1 && strcmp(text, "2") == 0);
    FAILS(hideseek_count(table, 1, 9, text, 1, &length), BUFFER_TOO_SMALL, "2 bytes");
    hideseek_close(table);

    static uint32_t ends[3000], out[3000];
    for (size_t i = 0; i < 3000; i++) ends[i] = i == 2500 ? 7 : 590;
    OK(hideseek_open("tests/fixtures/v2-tiles-targets.hst", &table));
    FAILS(hideseek_distances(table, ends, ends, 3000, out), OUT_OF_RANGE, "index 2500 is outside the table's part");
    hideseek_close(table);
    assert(HIDESEEK_UNREACHABLE + 1 == 0 && HIDESEEK_UNREACHABLE > 0);
}

static void labels(void) {
    hideseek_table *table;
    uint32_t seoul, busan, distance;
    OK(hideseek_open("tests/fixtures/v3-labels.hst", &table));
    OK(hideseek_position_of(table, "Seoul", &seoul));
    OK(hideseek_position_of(table, "Busan", &busan));
    OK(hideseek_distance(table, seoul, busan, &distance));
    assert(distance == 325);
    FAILS(hideseek_position_of(table, "Paris", &seoul), OUT_OF_RANGE, "\"Paris\" is not a label");
    FAILS(hideseek_position_of(table, "\xFF", &seoul), BAD_ARGUMENT, "not UTF-8");
    FAILS(hideseek_position_of(table, NULL, &seoul), BAD_ARGUMENT, "`label` is null");

    char text[6];
    size_t length;
    OK(hideseek_label_of(table, busan, text, sizeof text, &length));
    assert(length == 5 && strcmp(text, "Busan") == 0);
    FAILS(hideseek_label_of(table, busan, text, 5, &length), BUFFER_TOO_SMALL, "6 bytes");
    FAILS(hideseek_label_of(table, 6, text, sizeof text, &length), OUT_OF_RANGE, "no position 6");
    FAILS(hideseek_label_of(hideseek_classic(), 6, text, sizeof text, &length), OUT_OF_RANGE, "no labels");
    hideseek_close(table);
}

static void next_moves(void) {
    hideseek_table *table;
    uint32_t position = 5, moves = 0, next, distance;
    for (;; moves++, position = next) {
        OK(hideseek_next(hideseek_classic(), position, 17, &next));
        if (next == HIDESEEK_UNREACHABLE) break;
    }
    assert(position == 17 && moves == 4);
    FAILS(hideseek_next(hideseek_classic(), 5, 100001, &next), OUT_OF_RANGE, "100001");
    FAILS(hideseek_next(hideseek_classic(), 5, 17, NULL), BAD_ARGUMENT, "`next` is null");

    OK(hideseek_map("tests/fixtures/v3-cuts.hst", &table));
    OK(hideseek_next(table, 1, 3, &next));
    assert(next == 2);
    hideseek_close(table);
    OK(hideseek_open("tests/fixtures/v3-cuts-distances-only.hst", &table));
    OK(hideseek_distance(table, 2, 1, &distance));
    assert(distance == 3);
    FAILS(hideseek_next(table, 1, 3, &next), CANNOT_ANSWER, "distances only");
    hideseek_close(table);
}

static void maps_units_and_ids(void) {
    hideseek_table *table;
    uint32_t width, height, decimals, start, target, distance;
    int64_t id;
    OK(hideseek_open("tests/fixtures/v4-map.hst", &table));
    OK(hideseek_grid_size(table, &width, &height));
    OK(hideseek_decimals(table, &decimals));
    assert(width == 40 && height == 26 && decimals == 0);
    FAILS(hideseek_grid_size(table, &width, NULL), BAD_ARGUMENT, "`height` is null");
    FAILS(hideseek_position_of_id(table, 1, &start), OUT_OF_RANGE, "no ids");
    hideseek_close(table);

    OK(hideseek_open("tests/fixtures/v4-ids.hst", &table));
    OK(hideseek_grid_size(table, &width, &height));
    OK(hideseek_decimals(table, &decimals));
    assert(width == 0 && height == 0 && decimals == 1);
    OK(hideseek_position_of_id(table, INT64_MIN, &start));
    OK(hideseek_position_of_id(table, INT64_MAX, &target));
    OK(hideseek_distance(table, start, target, &distance));
    OK(hideseek_id_of(table, 1, &id));
    assert(distance == 3538 && id == -7);
    FAILS(hideseek_position_of_id(table, 1, &start), OUT_OF_RANGE, "1 is not an id");
    FAILS(hideseek_id_of(table, 5, &id), OUT_OF_RANGE, "no position 5");
    hideseek_close(table);
}

int main(void) {
    assert(strcmp(hideseek_last_error(), "") == 0);
    hideseek_close(NULL);
    hideseek_close(hideseek_classic());
    distances(hideseek_classic());
    matrices(hideseek_classic());
    routes(hideseek_classic());
    memory_and_counts();
    labels();
    next_moves();
    maps_units_and_ids();
    files(hideseek_open);
    files(hideseek_map);
    return 0;
}
