#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Under the address sanitiser, what has not been handed out is poisoned, so overruns show.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)(memory), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)(memory), (void)(size))
#endif

enum {
    ALIGNMENT = 16,
    FIRST_BLOCK_SIZE = 4 << 10,
    LARGEST_GROWTH = 16 << 20,
};

struct CirArenaBlock {
    CirArenaBlock *next;
    size_t capacity;
    size_t used;
    _Alignas(ALIGNMENT) uint8_t bytes[];
};

static CirArenaBlock *add_block(CirArena *arena, CirArenaBlock *last, size_t size)
{
    // The spare half lets a request that creeps up from frame to frame keep its block.
    const size_t usual = last == NULL ? FIRST_BLOCK_SIZE : last->capacity * 2;
    const size_t wanted = size + CIR_MIN(size / 2, (size_t)LARGEST_GROWTH);
    const size_t capacity = CIR_MAX(wanted, CIR_MIN(usual, (size_t)LARGEST_GROWTH));

    CirArenaBlock *block = cir_heap_resize(arena->heap, NULL, sizeof *block + capacity);
    if (block == NULL) {
        return NULL;
    }
    *block = (CirArenaBlock){.capacity = capacity};
    ASAN_POISON_MEMORY_REGION(block->bytes, capacity);

    if (last == NULL) {
        arena->first = block;
    } else {
        last->next = block;
    }
    return block;
}

void *cir_arena_push_uncleared(CirArena *arena, size_t size)
{
    if (size > PTRDIFF_MAX / 2) {
        return NULL;
    }
    const size_t padded = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);

    CirArenaBlock *last = NULL;
    CirArenaBlock *block = arena->current;
    while (block != NULL && block->capacity - block->used < padded) {
        last = block;
        block = block->next;
    }
    if (block == NULL) {
        block = add_block(arena, last, padded);
    }
    if (block == NULL) {
        return NULL;
    }

    void *memory = block->bytes + block->used;
    block->used += padded;
    arena->current = block;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

void *cir_arena_push(CirArena *arena, size_t size)
{
    void *memory = cir_arena_push_uncleared(arena, size);
    return memory == NULL ? NULL : memset(memory, 0, size);
}

void *cir_arena_copy(CirArena *arena, const void *bytes, size_t size)
{
    uint8_t *copy = cir_arena_push_uncleared(arena, size + 1);
    if (copy == NULL) {
        return NULL;
    }

    if (size > 0) {
        memcpy(copy, bytes, size);
    }
    copy[size] = 0;
    return copy;
}

char *cir_arena_copy_string(CirArena *arena, const char *text)
{
    return cir_arena_copy(arena, text, strlen(text));
}

char *cir_arena_format(CirArena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *text = length < 0 ? NULL : cir_arena_push_uncleared(arena, (size_t)length + 1);
    if (text == NULL) {
        return NULL;
    }

    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

void cir_arena_reset(CirArena *arena)
{
    for (CirArenaBlock *block = arena->first; block != NULL; block = block->next) {
        ASAN_POISON_MEMORY_REGION(block->bytes, block->used);
        block->used = 0;
    }
    arena->current = arena->first;
}

void cir_arena_free(CirArena *arena)
{
    // The arena may itself live in one of its blocks.
    CirHeap *heap = arena->heap;
    CirArenaBlock *block = arena->first;
    *arena = (CirArena){.heap = heap};

    while (block != NULL) {
        CirArenaBlock *next = block->next;
        cir_heap_free(heap, block);
        block = next;
    }
}
