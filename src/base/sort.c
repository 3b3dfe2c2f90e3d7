// A heap sort, after one pass that finds the common case of items that are in order already.
#include "base/sort.h"

#include <string.h>

typedef struct Heap {
    char *items;
    size_t item_size;
    int (*compare)(const void *left, const void *right);
} Heap;

static bool is_before(const Heap *heap, size_t left, size_t right)
{
    const size_t size = heap->item_size;
    return heap->compare(heap->items + left * size, heap->items + right * size) < 0;
}

static void swap(const Heap *heap, size_t left, size_t right)
{
    char held[64];
    for (size_t done = 0; done < heap->item_size; done += sizeof held) {
        const size_t size = CIR_MIN(sizeof held, heap->item_size - done);
        char *first = heap->items + left * heap->item_size + done;
        char *second = heap->items + right * heap->item_size + done;
        memcpy(held, first, size);
        memcpy(first, second, size);
        memcpy(second, held, size);
    }
}

static void sift_down(const Heap *heap, size_t parent, size_t count)
{
    for (size_t child = 2 * parent + 1; child < count; child = 2 * parent + 1) {
        if (child + 1 < count && is_before(heap, child, child + 1)) {
            child++;
        }
        if (!is_before(heap, parent, child)) {
            return;
        }
        swap(heap, parent, child);
        parent = child;
    }
}

void cir_sort(void *items, size_t count, size_t item_size,
              int (*compare)(const void *left, const void *right))
{
    const Heap heap = {items, item_size, compare};
    size_t ordered = 1;
    while (ordered < count && !is_before(&heap, ordered, ordered - 1)) {
        ordered++;
    }
    if (ordered >= count) {
        return;
    }

    for (size_t parent = count / 2; parent-- > 0;) {
        sift_down(&heap, parent, count);
    }
    for (size_t last = count - 1; last > 0; last--) {
        swap(&heap, 0, last);
        sift_down(&heap, 0, last);
    }
}
