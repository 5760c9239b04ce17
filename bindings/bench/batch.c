// For run.py: times a batch that allocates its output, and prints the best time and a sum.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "hideseek.h"

enum { PAIRS = 4 << 20 };
static uint32_t numbers[2 * PAIRS];

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file || fread(numbers, sizeof numbers, 1, file) != 1) return 1;
    double best = 1e9;
    unsigned long long sum = 0;
    for (int round = 0; round < 20; round++) {
        double started = now();
        uint32_t *out = calloc(PAIRS, sizeof *out);
        if (hideseek_distances(hideseek_classic(), numbers, numbers + PAIRS, PAIRS, out)) return 1;
        double time = now() - started;
        if (time < best) best = time;
        sum = 0;
        for (size_t i = 0; i < PAIRS; i++) sum += out[i];
        free(out);
    }
    printf("%.9f %llu\n", best, sum);
    return 0;
}
