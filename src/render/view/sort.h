// render/view/sort.h: orders things by 64-bit keys.
#pragma once

#include "cirrate/types.h"

typedef struct CirSortEntry {
    uint64_t key;
    uint32_t index;
} CirSortEntry;

// Smallest key first; equal keys keep their order. `spare` has room for as many entries. The result
// is in one of the two arrays, and this points to it.
const CirSortEntry *cir_sort_entries(CirSortEntry *entries, CirSortEntry *spare, uint32_t count);
