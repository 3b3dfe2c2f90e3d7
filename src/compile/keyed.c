#include "compile/keyed.h"

#include <stdlib.h>

static int compare(const void *left_item, const void *right_item)
{
    const CirKeyed *left = left_item;
    const CirKeyed *right = right_item;
    if (left->key != right->key) {
        return left->key < right->key ? -1 : 1;
    }
    return (left->index > right->index) - (left->index < right->index);
}

void cir_sort_keyed(CirKeyed *items, uint32_t count)
{
    qsort(items, count, sizeof *items, compare);
}
