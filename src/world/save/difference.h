// world/save/difference.h: the values in which two listed states differ.
#pragma once

#include "base/array.h"
#include "world/state_stream.h"

// Starts the path of the engine's own bookkeeping, which mostly differs because something else
// does.
#define CIR_INTERNAL "internal."

// The texts point into the listers. A value is NULL on the side that lacks the path.
typedef struct CirDifference {
    const char *path;
    const char *before;
    const char *after;
} CirDifference;

typedef CIR_ARRAY(CirDifference) CirDifferences;

// Appends them in the order of `before`, and then what only `after` has, with `before`'s heap.
// Internal values are left out, unless nothing else differs.
bool cir_differences_find(const CirStateLister *before, const CirStateLister *after,
                          CirDifferences *differences, CirError *error);
