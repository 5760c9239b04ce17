// Prints the distance from 5 to 17, and a route. docs/embedding.md says how to build it.
#include <inttypes.h>
#include <stdio.h>

#include "hideseek.h"

int main(void) {
    const hideseek_table *table = hideseek_classic();
    uint32_t distance, route[32];
    size_t length;
    if (hideseek_distance(table, 5, 17, &distance) != HIDESEEK_STATUS_OK ||
        hideseek_route(table, 5, 17, route, 32, &length) != HIDESEEK_STATUS_OK) {
        fprintf(stderr, "%s\n", hideseek_last_error());
        return 1;
    }
    printf("%" PRIu32 "\n", distance);
    for (size_t i = 0; i < length; i++) printf("%" PRIu32 "%c", route[i], i + 1 < length ? ' ' : '\n');
    return 0;
}
