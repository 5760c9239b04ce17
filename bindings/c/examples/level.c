// Generates the table of a level that is in memory, asks it, and saves it under the name given.
#include <inttypes.h>
#include <stdio.h>

#include "hideseek.h"

enum { WIDTH = 5, HEIGHT = 3 };

// What a step into each cell costs. 0 is a wall.
static const double level[WIDTH * HEIGHT] = {
    1, 1, 0, 1, 1,
    1, 1, 0, 1, 1,
    1, 1, 3, 1, 1,
};

// Any other result would cancel the run.
static int show_progress(void *output, double done) {
    fprintf((FILE *)output, "%3.0f%%%c", 100 * done, done < 1 ? '\r' : '\n');
    return 0;
}

int main(int argc, char **argv) {
    hideseek_options options = {.size = sizeof options, .progress = show_progress, .context = stderr};
    hideseek_table *table;
    uint32_t distance;
    hideseek_status status = hideseek_generate_grid(WIDTH, HEIGHT, level, &options, &table);
    if (status == HIDESEEK_STATUS_OK) status = hideseek_distance(table, 0 * WIDTH + 1, 0 * WIDTH + 3, &distance);
    if (status == HIDESEEK_STATUS_OK && argc > 1) status = hideseek_save(table, argv[1]);
    hideseek_close(table);
    if (status != HIDESEEK_STATUS_OK) {
        fprintf(stderr, "%s\n", hideseek_last_error());
        return 1;
    }
    printf("%" PRIu32 "\n", distance);
    return 0;
}
