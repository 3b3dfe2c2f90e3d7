// base/sort.h: qsort without its allocation, for use in a tick.
#pragma once

#include "cirrate/types.h"

// Equal items may change places, but do so alike on every machine.
void cir_sort(void *items, size_t count, size_t item_size,
              int (*compare)(const void *left, const void *right));
