// gpu/range_allocator.h: shares out the offsets of one block of memory, which it never touches.
//
// A request takes the smallest gap that fits it, and freed neighbours merge.
#pragma once

#include "base/array.h"
#include "cirrate/error.h"

typedef struct CirRange {
    uint64_t offset;
    uint64_t size;
} CirRange;

typedef struct CirRangeAllocator {
    CirHeap *heap;
    CIR_ARRAY(CirRange) gaps; // In order of offset. No two touch.
    uint32_t taken_count;
} CirRangeAllocator;

// False when heap memory runs out.
bool cir_range_allocator_init(CirRangeAllocator *allocator, CirHeap *heap, uint64_t size);
void cir_range_allocator_free(CirRangeAllocator *allocator);

// `size` and `alignment` are above 0. Gives CIR_OK, CIR_ERROR_LIMIT if no gap fits, or
// CIR_ERROR_MEMORY.
CirErrorCode cir_range_take(CirRangeAllocator *allocator, uint64_t size, uint64_t alignment,
                            CirRange *range);

// Cannot fail.
void cir_range_give_back(CirRangeAllocator *allocator, CirRange range);
