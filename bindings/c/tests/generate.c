// Generates from each kind of input, as C and as C++, and compares with a search of its own.
// It writes table.hst in the current folder, and is meant to run under AddressSanitizer.
#include <math.h>
#include <pthread.h>

#include "check.h"

enum { WIDTH = 17, HEIGHT = 12, NODES = WIDTH * HEIGHT, EDGES = 500 };

// The reference: the cheapest edge between each two nodes, and after `search` their distance.
static uint64_t reference[NODES][NODES];

static uint32_t random_below(uint32_t end) {
    static uint64_t seed = 1697;
    seed = seed * 48271 % 2147483647;
    return (uint32_t)(seed % end);
}

static void forget_edges(void) {
    for (int from = 0; from < NODES; from++)
        for (int to = 0; to < NODES; to++) reference[from][to] = from == to ? 0 : HIDESEEK_UNREACHABLE;
}

static void add_edge(long from, long to, uint64_t cost) {
    if (to >= 0 && to < NODES && cost < reference[from][to]) reference[from][to] = cost;
}

// Floyd and Warshall's method.
static void search(void) {
    for (int via = 0; via < NODES; via++)
        for (int from = 0; from < NODES; from++)
            for (int to = 0; to < NODES; to++) add_edge(from, to, reference[from][via] + reference[via][to]);
}

static void compare(const hideseek_table *table, uint32_t wanted_decimals) {
    uint32_t decimals, distance;
    OK(hideseek_decimals(table, &decimals));
    assert(decimals == wanted_decimals);
    for (uint32_t from = 0; from < NODES; from++)
        for (uint32_t to = 0; to < NODES; to++) {
            OK(hideseek_distance(table, from, to, &distance));
            assert(distance == reference[from][to]);
        }
}

// Compares the table, and the file that it saves to. It closes the table.
static void check(hideseek_table *table, uint32_t decimals) {
    search();
    compare(table, decimals);
    OK(hideseek_save(table, "table.hst"));
    hideseek_close(table);
    OK(hideseek_open("table.hst", &table));
    compare(table, decimals);
    hideseek_close(table);
}

static hideseek_options defaults(void) {
    hideseek_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    return options;
}

static void moves(void) {
    hideseek_table *table;
    forget_edges();
    for (long from = 0; from < NODES; from++) {
        add_edge(from, from + 3, 1);
        add_edge(from, from - 7, 2);
        add_edge(from, from * 2, 5);
    }
    OK(hideseek_generate_moves("+3,-7:2,*2:5", 0, NODES - 1, NULL, &table));
    check(table, 0);

    uint32_t distance;
    hideseek_options options = defaults();
    options.part_first = 4;
    options.part_last = 6;
    for (options.part = HIDESEEK_PART_STARTS; options.part <= HIDESEEK_PART_TARGETS; options.part++) {
        const uint32_t start = options.part == HIDESEEK_PART_STARTS ? 6 : 99, target = 105 - start;
        OK(hideseek_generate_moves("+3,-7:2,*2:5", 0, NODES - 1, &options, &table));
        OK(hideseek_distance(table, start, target, &distance));
        assert(distance == reference[start][target]);
        FAILS(hideseek_distance(table, target, start, &distance), OUT_OF_RANGE, "99");
        hideseek_close(table);
    }
}

static void edges(const char *layout, int has_costs, int is_undirected) {
    uint32_t from[EDGES], to[EDGES];
    double costs[EDGES];
    forget_edges();
    for (int edge = 0; edge < EDGES; edge++) {
        // The first and the last node have no edge, and must still be in the table.
        from[edge] = 1 + random_below(NODES - 2);
        to[edge] = 1 + random_below(NODES - 2);
        const uint32_t tenths = random_below(90);
        costs[edge] = tenths / 10.0;
        add_edge(from[edge], to[edge], has_costs ? tenths : 1);
        if (is_undirected) add_edge(to[edge], from[edge], has_costs ? tenths : 1);
    }
    hideseek_table *table;
    hideseek_options options = defaults();
    options.layout = layout;
    options.undirected = is_undirected;
    OK(hideseek_generate_edges(NODES, from, to, has_costs ? costs : NULL, EDGES, &options, &table));
    check(table, has_costs ? 1 : 0);
}

static int is_open(const double *costs, int x, int y) {
    return x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT && costs[y * WIDTH + x] > 0 && costs[y * WIDTH + x] < 9;
}

// In the table, a cost of 1 becomes `unit`.
static void grid(hideseek_options options, double unit, uint32_t decimals) {
    const double kinds[8] = {1, 1, 1, 1, 2.5, 4, 0, INFINITY};
    const double diagonal = options.diagonal_cost > 0 ? options.diagonal_cost : sqrt(2.0);
    double costs[NODES];
    for (int cell = 0; cell < NODES; cell++) costs[cell] = kinds[random_below(8)];
    forget_edges();
    for (int from = 0; from < NODES; from++)
        for (int to = 0; to < NODES; to++) {
            const int x = from % WIDTH, y = from / WIDTH, to_x = to % WIDTH, to_y = to / WIDTH;
            if (abs(x - to_x) > 1 || abs(y - to_y) > 1 || !is_open(costs, x, y) || !is_open(costs, to_x, to_y)) continue;
            const int is_diagonal = x != to_x && y != to_y;
            const uint32_t walls_passed = !is_open(costs, to_x, y) + !is_open(costs, x, to_y);
            if (is_diagonal && (!options.diagonals || walls_passed > options.corners)) continue;
            add_edge(from, to, (uint64_t)llround(costs[to] * unit * (is_diagonal ? diagonal : 1)));
        }
    hideseek_table *table;
    uint32_t width, height, next;
    OK(hideseek_generate_grid(WIDTH, HEIGHT, costs, &options, &table));
    OK(hideseek_grid_size(table, &width, &height));
    assert(width == WIDTH && height == HEIGHT);
    assert((hideseek_next(table, 0, 1, &next) == HIDESEEK_STATUS_CANNOT_ANSWER) == (options.distances_only != 0));
    check(table, decimals);
}

static void grids(void) {
    hideseek_options options = defaults();
    grid(options, 10, 1);
    options.diagonals = 1;
    grid(options, 1000, 0);
    options.corners = 1;
    options.decimals = 2;
    options.layout = "cuts";
    grid(options, 100, 2);
    options.decimals = 0;
    options.scale = 20;
    options.diagonal_cost = 1.5;
    options.distances_only = 1;
    options.threads = 1;
    grid(options, 20, 0);
}

// Each of these must leave the table null.
#define REFUSED(call, status, words) \
    table = (hideseek_table *)&table; \
    FAILS(call, status, words); \
    assert(table == NULL)

static void bad_input(void) {
    hideseek_table *table;
    const uint32_t from[2] = {0, 1}, to[2] = {1, 2};
    double costs[2] = {1, 2};
    FAILS(hideseek_generate_moves("+1", 0, 9, NULL, NULL), BAD_ARGUMENT, "`table` is null");
    FAILS(hideseek_generate_edges(3, from, to, costs, 2, NULL, NULL), BAD_ARGUMENT, "`table` is null");
    FAILS(hideseek_generate_grid(2, 1, costs, NULL, NULL), BAD_ARGUMENT, "`table` is null");
    REFUSED(hideseek_generate_moves(NULL, 0, 9, NULL, &table), BAD_ARGUMENT, "`moves` is null");
    REFUSED(hideseek_generate_moves("+1,x", 0, 9, NULL, &table), BAD_RULES, "x");
    REFUSED(hideseek_generate_moves("+1", 9, 0, NULL, &table), BAD_RULES, "9");

    REFUSED(hideseek_generate_edges(3, NULL, to, costs, 2, NULL, &table), BAD_ARGUMENT, "`from` is null");
    REFUSED(hideseek_generate_edges(3, from, NULL, costs, 2, NULL, &table), BAD_ARGUMENT, "`to` is null");
    REFUSED(hideseek_generate_edges(0, from, to, costs, 2, NULL, &table), BAD_ARGUMENT, "`node_count` is 0");
    REFUSED(hideseek_generate_edges(UINT32_MAX, from, to, costs, 2, NULL, &table), BAD_ARGUMENT, "`node_count` is");
    REFUSED(hideseek_generate_edges(3, from, to, costs, SIZE_MAX, NULL, &table), BAD_ARGUMENT, "`edge_count` is");
    REFUSED(hideseek_generate_edges(2, from, to, costs, 2, NULL, &table), BAD_RULES, "index 1");

    REFUSED(hideseek_generate_grid(2, 1, NULL, NULL, &table), BAD_ARGUMENT, "`costs` is null");
    REFUSED(hideseek_generate_grid(0, 1, costs, NULL, &table), BAD_ARGUMENT, "`width` times `height` is 0");
    REFUSED(hideseek_generate_grid(65536, 65536, costs, NULL, &table), BAD_ARGUMENT, "is 4294967296");

    const double bad_costs[3] = {-1, NAN, 2e9};
    for (int bad = 0; bad < 3; bad++) {
        costs[1] = bad_costs[bad];
        REFUSED(hideseek_generate_edges(3, from, to, costs, 2, NULL, &table), BAD_RULES, "index 1");
        REFUSED(hideseek_generate_grid(2, 1, costs, NULL, &table), BAD_RULES, "1,0");
    }
    const double dear[6] = {1e9, 1e9, 1e9, 1e9, 1e9, 1e9};
    REFUSED(hideseek_generate_grid(6, 1, dear, NULL, &table), TOO_LARGE, "from 0 to 5");

    FAILS(hideseek_save(NULL, "table.hst"), BAD_ARGUMENT, "`table` is null");
    FAILS(hideseek_save(hideseek_classic(), NULL), BAD_ARGUMENT, "`path` is null");
    FAILS(hideseek_save(hideseek_classic(), "no/such/folder.hst"), IO, "no/such/folder.hst");

    // A graph with no edge is no error.
    forget_edges();
    OK(hideseek_generate_edges(NODES, NULL, NULL, NULL, 0, NULL, &table));
    check(table, 0);
}

#define BAD_OPTION(field, value, status, words) \
    options = defaults(); \
    options.field = value; \
    REFUSED(hideseek_generate_moves("+1,*3+1", 0, 999, &options, &table), status, words)

static void bad_options(void) {
    hideseek_table *table;
    hideseek_options options;
    BAD_OPTION(size, 0, BAD_ARGUMENT, "`options.size` is 0");
    BAD_OPTION(size, sizeof &options, BAD_ARGUMENT, "sizeof(hideseek_options)");
    BAD_OPTION(size, SIZE_MAX, BAD_ARGUMENT, "`options.size`");
    BAD_OPTION(layout, "round", BAD_ARGUMENT, "`options.layout` is \"round\"");
    BAD_OPTION(layout, "cuts", BAD_ARGUMENT, "the layout does not serve");
    BAD_OPTION(threads, 1000, BAD_ARGUMENT, "too many");
    BAD_OPTION(max_size, 100, TOO_LARGE, "`options.max_size`");
    BAD_OPTION(part, 3, BAD_ARGUMENT, "`options.part`");
    BAD_OPTION(part_last, 5, BAD_ARGUMENT, "`options.part`");
    BAD_OPTION(diagonals, 1, BAD_ARGUMENT, "`options.diagonals` does not go with a move list");
    REFUSED(hideseek_generate_edges(1, NULL, NULL, NULL, 0, &options, &table), BAD_ARGUMENT, "only a grid");
}

// A program that was compiled with a later header works, unless it uses what is new.
static void later_options(void) {
    hideseek_table *table;
    struct {
        hideseek_options known;
        uint64_t added;
    } later = {defaults(), 0};
    // A compiled program has the fields at these places, so none may ever be put before another.
    assert(offsetof(hideseek_options, threads) == 4 * sizeof(void *) + 52);
    later.known.size = sizeof later;
    OK(hideseek_generate_moves("+1", 0, 9, &later.known, &table));
    hideseek_close(table);
    later.added = 1;
    REFUSED(hideseek_generate_moves("+1", 0, 9, &later.known, &table), BAD_ARGUMENT, "a later hideseek");
}

typedef struct {
    pthread_t caller;
    // The run is cancelled once more than this is done.
    double patience;
    double last_done;
    int calls;
} watcher;

static int watch(void *context, double done) {
    watcher *seen = (watcher *)context;
    assert(pthread_equal(pthread_self(), seen->caller));
    assert(done >= 0 && done <= 1 && (seen->calls > 0 || done == 0));
    assert(seen->calls == 0 || seen->last_done <= seen->patience);
    seen->last_done = done;
    seen->calls++;
    return done > seen->patience;
}

static void progress(void) {
    hideseek_table *table;
    watcher seen = {pthread_self(), 1, 0, 0};
    hideseek_options options = defaults();
    options.progress = watch;
    options.context = &seen;
    grid(options, 10, 1);
    assert(seen.calls >= 2 && seen.last_done == 1);

    const double cell = 1;
    seen.patience = -1;
    seen.calls = 0;
    REFUSED(hideseek_generate_grid(1, 1, &cell, &options, &table), CANCELLED, "cancelled");
    assert(seen.calls == 1);

    // These would take minutes, and are stopped as soon as they have got anywhere.
    seen.patience = 0;
    seen.calls = 0;
    REFUSED(hideseek_generate_moves("+1,-1,*2,-10", 0, 400000, &options, &table), CANCELLED, "cancelled");
    assert(seen.last_done < 1);

    enum { SIDE = 700 };
    double *field = (double *)malloc(SIDE * SIDE * sizeof *field);
    for (int at = 0; at < SIDE * SIDE; at++) field[at] = 1 + random_below(3);
    seen.calls = 0;
    options.layout = "cuts";
    options.max_size = UINT64_MAX;
    REFUSED(hideseek_generate_grid(SIDE, SIDE, field, &options, &table), CANCELLED, "cancelled");
    assert(seen.last_done < 1);
    free(field);
}

int main(void) {
    moves();
    const char *layouts[5] = {NULL, "dense", "tiles", "cuts", "hubs"};
    for (int layout = 0; layout < 5; layout++)
        for (int form = 0; form < 4; form++) edges(layouts[layout], form & 1, form >> 1);
    grids();
    bad_input();
    bad_options();
    later_options();
    progress();
    puts("every generated table is right");
    return 0;
}
