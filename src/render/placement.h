// render/placement.h: lays blocks out in one range of memory, overlapping where their lives do not.
#pragma once

#include "cirrate/types.h"

typedef struct CirPlacement {
    uint64_t size;
    uint64_t alignment;
    uint32_t first; // The first and the last moment at which it is in use.
    uint32_t last;
    uint32_t owner; // The caller's own.

    // The results.
    bool is_aliased;
    uint64_t offset;
} CirPlacement;

// Reorders the blocks, and gives the size of the range.
uint64_t cir_place_blocks(CirPlacement *blocks, uint32_t count);
