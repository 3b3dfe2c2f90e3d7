// base/heap.h: the tracked allocator. All of the engine's heap memory comes through one of these.
//
//     CirHeap heap = {0};
//     Thing *thing = cir_heap_allocate(&heap, sizeof *thing);
//
// Threads: any.
#pragma once

#include "cirrate/types.h"

// The counters change atomically: read them with cir_heap_usage while other threads run.
typedef struct CirHeap {
    size_t live_bytes;
    size_t allocation_count; // Every request ever made, resizes included.
    size_t fail_at;          // For tests: the request with this number, counted from 1, fails.
} CirHeap;

// Zeroed and aligned to 16. NULL when memory runs out.
void *cir_heap_allocate(CirHeap *heap, size_t size);

// Keeps the contents; what is added is not cleared. On failure gives NULL and leaves `memory`
// valid.
void *cir_heap_resize(CirHeap *heap, void *memory, size_t size);

// Accepts NULL.
void cir_heap_free(CirHeap *heap, void *memory);

// A copy of the counters.
CirHeap cir_heap_usage(const CirHeap *heap);
