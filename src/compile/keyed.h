// compile/keyed.h: sorts indices by a number.
#pragma once

#include "cirrate/types.h"

typedef struct CirKeyed {
    uint64_t key;
    uint32_t index;
} CirKeyed;

// By key, and then by index.
void cir_sort_keyed(CirKeyed *items, uint32_t count);
