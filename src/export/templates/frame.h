// Distances for @rules@.
// Written by hideseek @version@ with `@command@`.
//
//   int64_t NAME_distance(uint32_t n, uint32_t k)   the cost of a cheapest route from n to k
@about_next@
//
// n may be @starts@, and k @targets@.
// -1 means no route or no next move, and -2 a pair that the table lacks or cannot answer.
@about_nodes@@about_decimals@
#ifndef HIDESEEK_NAME_@checksum@
#define HIDESEEK_NAME_@checksum@

#include <stddef.h>
#include <stdint.h>

#define NAME_DECIMALS @decimals@
@map_size@
// Below, a cost of UINT32_MAX or more means no route.
static inline uint64_t NAME_least(uint64_t a, uint64_t b) { return a < b ? a : b; }

@parts@
#endif
