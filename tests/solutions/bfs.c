// A solution for `check` to judge. Its arguments are what it prints, and a mistake to make.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 100001 };
static int distance[SIZE], parent[SIZE], deque[8 * SIZE];
static long long ways[SIZE];
static const char *mistake;

static int makes(const char *name) { return strcmp(mistake, name) == 0; }

static void print_route(int n, int k) {
    int length = 0;
    for (int x = k; x != n; x = parent[x]) deque[length++] = x;
    printf("%d", n);
    while (length--)
        if (!makes("step") || length != 2) printf("  %d", deque[length]);
}

int main(int argc, char **argv) {
    int n, k;
    mistake = argc > 2 ? argv[2] : "";
    if (scanf("%d %d", &n, &k) != 2) return 1;
    int doubling = strcmp(argv[1], "free") != 0, size = SIZE - makes("short");
    int unseen = makes("zero") ? 0 : -1, head = 4 * SIZE, tail = head;
    if (makes("crash") && n > k + 2) abort();
    while (makes("loop") && n == 0 && k == 2) fflush(stdout);
    while (makes("flood")) puts("1 2 3 4 5 6 7 8 9");

    for (int x = 0; x < SIZE; x++) distance[x] = unseen;
    distance[n] = 0, ways[n] = 1, deque[tail++] = n;
    while (head < tail) {
        int x = deque[head++], next[3] = {x + 1, x - 1, 2 * x};
        for (int move = 0; move < 3; move++) {
            int y = next[move], cost = move < 2 || doubling, longer = distance[x] + cost;
            if (y < 0 || y >= size || y == x) continue;
            if (distance[y] == unseen || (longer < distance[y] && !makes("last"))) {
                distance[y] = longer, parent[y] = x, ways[y] = ways[x];
                if (cost || makes("last")) deque[tail++] = y;
                else deque[--head] = y;
            } else if (longer == distance[y] && !(makes("miscount") && parent[y] == x)) {
                ways[y] += ways[x];
            }
        }
    }
    printf("%d\r\n", distance[k]);
    if (strcmp(argv[1], "path") == 0) print_route(n, k);
    if (strcmp(argv[1], "count") == 0) printf("%lld\n\n", ways[k]);
    return 0;
}
