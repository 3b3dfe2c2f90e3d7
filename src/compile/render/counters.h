// compile/render/counters.h: the `{i+1}` in the text of a repeat.
#pragma once

#include "compile/render/tree.h"

typedef struct CirCounter {
    const char *name;
    uint32_t value;
    uint32_t count; // The innermost is `n`.
    const struct CirCounter *outer;
} CirCounter;

// Works out each pair of braces in every string under `node`: sums and products of counters and
// whole numbers. A string that holds nothing else becomes a number. Accepts NULL for both.
void cir_counters_fill(CirConfigTree *tree, CirNode *node, const CirCounter *counter);
