// compile/inspect_names.h: lists names for a compiler's `inspect`.
#pragma once

#include "base/buffer.h"

// Writes `, "key": ["name", ...]` for a CIR_LIST whose items each start with a CirName.
#define CIR_INSPECT_NAMES(json, key, list)                                                         \
    cir_inspect_names(json, key, CIR_ITEMS(list), (list).count, sizeof *CIR_ITEMS(list))
void cir_inspect_names(CirBuffer *json, const char *key, const void *items, uint32_t count,
                       size_t item_size);

void cir_inspect_name(CirBuffer *json, CirName name);
