#include "base/array.h"

#include <string.h>

bool cir_array_reserve(CirHeap *heap, CirArray *array, size_t item_size, size_t total)
{
    if (total <= array->capacity) {
        return true;
    }
    if (total > UINT32_MAX) {
        return false;
    }

    const size_t doubled = CIR_MIN((size_t)array->capacity * 2, (size_t)UINT32_MAX);
    const size_t capacity = CIR_MAX(total, CIR_MAX(doubled, 8));
    void *items = cir_heap_resize(heap, array->items, capacity * item_size);
    if (items == NULL) {
        return false;
    }

    array->items = items;
    array->capacity = (uint32_t)capacity;
    return true;
}

bool cir_array_resize(CirHeap *heap, CirArray *array, size_t item_size, size_t total)
{
    if (!cir_array_reserve(heap, array, item_size, total)) {
        return false;
    }

    if (total > array->count) {
        uint8_t *added = (uint8_t *)array->items + array->count * item_size;
        memset(added, 0, (total - array->count) * item_size);
    }
    array->count = (uint32_t)total;
    return true;
}

void *cir_array_push(CirHeap *heap, CirArray *array, size_t item_size)
{
    const size_t index = array->count;
    if (!cir_array_resize(heap, array, item_size, index + 1)) {
        return NULL;
    }
    return (uint8_t *)array->items + index * item_size;
}

void cir_array_free(CirHeap *heap, CirArray *array)
{
    cir_heap_free(heap, array->items);
    *array = (CirArray){0};
}
