// Uses several exported headers at once. `export.txt` writes them.
#undef NDEBUG
#include <assert.h>

#include "classic.h"
#include "level-1.h"
#include "part.h"
#include "roads.h"
#include "town.h"

// A table without its moves leaves this name free.
enum { town_next };

int main(void) {
    int64_t (*distance)(uint32_t, uint32_t) = classic_distance;
    int64_t (*next)(uint32_t, uint32_t) = classic_next;

    assert(distance(5, 17) == 4 && distance(5, 100001) == -2);
    assert(next(5, 11) == 10 && next(5, 5) == -1);
    assert(level_distance(1, 3) == 6 && level_next(1, 3) == 6);
    assert(level_distance(1, 2) == -1 && level_next(1, 2) == -1);
    assert(part_distance(5, 40) == 8 && part_distance(4, 40) == -2 && part_next(5, 40) == -2);
    assert(roads_distance(0, 2) == 325 && roads_next(0, 2) == 1);
    assert(town_distance(3, 1) == 5);
    return 0;
}
