// base/arena.h: memory that is freed all at once, when its lifetime ends.
//
//     CirArena arena = {.heap = heap};
//     CirVec3 *points = CIR_ARENA_NEW(&arena, CirVec3, count);
//     cir_arena_free(&arena);
//
// Threads: one at a time.
#pragma once

#include "base/heap.h"

typedef struct CirArenaBlock CirArenaBlock;

typedef struct CirArena {
    CirHeap *heap;
    CirArenaBlock *first;
    CirArenaBlock *current;
} CirArena;

// Zeroed and aligned to 16. NULL only when memory runs out, even for a size of 0.
void *cir_arena_push(CirArena *arena, size_t size);

// As cir_arena_push, for memory that the caller is about to fill.
void *cir_arena_push_uncleared(CirArena *arena, size_t size);

#define CIR_ARENA_NEW(arena, Type, count)                                                          \
    ((Type *)cir_arena_push(arena, sizeof(Type) * (size_t)(count)))

// Copies `size` bytes, and adds a zero byte so that it serves for text too.
void *cir_arena_copy(CirArena *arena, const void *bytes, size_t size);
char *cir_arena_copy_string(CirArena *arena, const char *text);
char *cir_arena_format(CirArena *arena, const char *format, ...) CIR_PRINTF(2);

// Forgets the contents but keeps the blocks, so the same work again allocates nothing.
void cir_arena_reset(CirArena *arena);

void cir_arena_free(CirArena *arena);
