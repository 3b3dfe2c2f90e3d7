#include "base/heap.h"

#include <stdlib.h>

// Precedes each allocation, and keeps what follows it aligned to 16.
typedef struct Header {
    size_t size;
    size_t unused;
} Header;

static bool request_is_granted(CirHeap *heap, size_t size)
{
    const size_t number = __atomic_add_fetch(&heap->allocation_count, 1, __ATOMIC_RELAXED);
    return number != heap->fail_at && size <= PTRDIFF_MAX - sizeof(Header);
}

static void *track(CirHeap *heap, Header *header, size_t old_size, size_t size)
{
    if (header == NULL) {
        return NULL;
    }

    header->size = size;
    __atomic_add_fetch(&heap->live_bytes, size - old_size, __ATOMIC_RELAXED);
    return header + 1;
}

void *cir_heap_allocate(CirHeap *heap, size_t size)
{
    if (!request_is_granted(heap, size)) {
        return NULL;
    }
    return track(heap, calloc(1, sizeof(Header) + size), 0, size);
}

void *cir_heap_resize(CirHeap *heap, void *memory, size_t size)
{
    if (!request_is_granted(heap, size)) {
        return NULL;
    }

    Header *header = memory == NULL ? NULL : (Header *)memory - 1;
    const size_t old_size = header == NULL ? 0 : header->size;
    return track(heap, realloc(header, sizeof(Header) + size), old_size, size);
}

void cir_heap_free(CirHeap *heap, void *memory)
{
    if (memory == NULL) {
        return;
    }

    Header *header = (Header *)memory - 1;
    __atomic_sub_fetch(&heap->live_bytes, header->size, __ATOMIC_RELAXED);
    free(header);
}

CirHeap cir_heap_usage(const CirHeap *heap)
{
    return (CirHeap){
        .live_bytes = __atomic_load_n(&heap->live_bytes, __ATOMIC_RELAXED),
        .allocation_count = __atomic_load_n(&heap->allocation_count, __ATOMIC_RELAXED),
    };
}
