// world/text_pool.h: short texts that come and go. The room of one that has gone serves the next,
// so a game that spawns and destroys at a steady rate allocates nothing.
#pragma once

#include "base/arena.h"

typedef struct CirTextPool {
    CirArena arena;       // Set its heap; the rest starts as zero.
    void *first_free[64]; // For each power of two. A free block starts with the next one's address.
} CirTextPool;

// The copy stays where it is until it is released. NULL when memory runs out.
char *cir_text_pool_copy(CirTextPool *pool, const char *text);

void cir_text_pool_release(CirTextPool *pool, char *text);
void cir_text_pool_free(CirTextPool *pool);
