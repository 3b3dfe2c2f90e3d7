// script/cplus/threads/pool.h: blocks that are reused by size, so a steady game allocates nothing.
//
// There are four sizes to each doubling, so a block wastes less than a fifth of itself.
#pragma once

#include "base/heap.h"

enum {
    CIR_CPLUS_POOL_CLASSES = 128
};

typedef struct CirCplusPool {
    CirHeap *heap;
    void *slabs; // The newest. Each starts with a pointer to the one before.
    uint8_t *unused;
    size_t unused_size;
    void *spare[CIR_CPLUS_POOL_CLASSES]; // Each spare block starts with a pointer to the next.
} CirCplusPool;

// Not cleared. NULL when memory runs out.
void *cir_cplus_pool_take(CirCplusPool *pool, size_t size);

// `size` is what the block was taken with. Accepts NULL.
void cir_cplus_pool_give_back(CirCplusPool *pool, void *block, size_t size);

// Frees every block, given back or not.
void cir_cplus_pool_free(CirCplusPool *pool);
