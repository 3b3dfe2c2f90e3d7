// world/state_array.h: restores a growing array from saved bytes.
#pragma once

#include "base/array.h"
#include "cirrate/system.h"

#include <string.h>

// Allocates nothing for a count that the bytes cannot back.
static inline bool cir_state_read_array(CirStateReader *reader, CirHeap *heap, CirArray *array,
                                        size_t item_size, uint32_t count, CirError *error)
{
    CirStateReader part;
    if (!cir_state_read_part(reader, count * item_size, &part, error)) {
        return false;
    }
    if (!cir_array_reserve(heap, array, item_size, count)) {
        return cir_fail_memory(error);
    }

    if (count > 0) {
        memcpy(array->items, part.bytes, part.size);
    }
    array->count = count;
    return true;
}

#define CIR_STATE_READ_ARRAY(reader, heap, array, count, error)                                    \
    cir_state_read_array(reader, heap, &(array).untyped, sizeof *(array).items, count, error)
