// ui/text/cache.h: keeps the layouts that are in use from one frame to the next.
//
// They lie in two blocks. New ones go into the young block, and so do copies of those that are
// found in the old. When the young is full, the old is emptied and they change places. So text that
// changes in every frame allocates nothing, and what is no longer shown is soon forgotten.
//
// Zero, with a heap, is empty. What either function gives is good until the next call of either.
#pragma once

#include "base/heap.h"
#include "ui/text/layout.h"

enum {
    CIR_LAYOUT_BUCKETS = 1024
};

typedef struct CirLayoutBlock {
    char *bytes;
    size_t size;
    size_t capacity;
    struct CirCachedLayout *buckets[CIR_LAYOUT_BUCKETS];
} CirLayoutBlock;

typedef struct CirLayoutCache {
    CirHeap *heap;
    CirLayoutBlock blocks[2];
    uint32_t young;
    uint64_t frame; // Its owner counts them.
    uint64_t swap_frame;
} CirLayoutCache;

// NULL if it is not there.
const CirTextLayout *cir_layout_cache_find(CirLayoutCache *cache, uint64_t key);

// Keeps a copy, unless the layout is vast or memory runs out.
void cir_layout_cache_add(CirLayoutCache *cache, uint64_t key, const CirTextLayout *layout);

void cir_layout_cache_clear(CirLayoutCache *cache);
void cir_layout_cache_free(CirLayoutCache *cache);
