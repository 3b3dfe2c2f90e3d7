#include "script/lua/pool.h"

#include <string.h>

// Sizes go up in steps of 16 to 256, then in four steps to each doubling. Larger ones are rare, and
// go straight to the heap.
enum {
    STEP = 16,
    LARGEST_STEPPED = 256,
    STEPPED_CLASS_COUNT = LARGEST_STEPPED / STEP,
    LARGEST_POOLED = LARGEST_STEPPED << (CIR_LUA_POOL_CLASS_COUNT - STEPPED_CLASS_COUNT) / 4,
};

typedef struct SizeClass {
    size_t index;
    size_t size;
} SizeClass;

static SizeClass class_of(size_t size)
{
    if (size <= LARGEST_STEPPED) {
        const size_t steps = (size + STEP - 1) / STEP;
        return (SizeClass){steps - 1, steps * STEP};
    }

    const size_t doublings = 63 - (size_t)__builtin_clzll((size - 1) / LARGEST_STEPPED);
    const size_t quarter = (size_t)(LARGEST_STEPPED / 4) << doublings;
    const size_t quarters = (size + quarter - 1) / quarter; // From 5 to 8.
    return (SizeClass){STEPPED_CLASS_COUNT + 4 * doublings + quarters - 5, quarters * quarter};
}

static void *take(CirLuaPool *pool, size_t size)
{
    if (size > LARGEST_POOLED) {
        return cir_heap_resize(pool->arena.heap, NULL, size);
    }

    const SizeClass size_class = class_of(size);
    void **block = pool->free_blocks[size_class.index];
    if (block == NULL) {
        return cir_arena_push_uncleared(&pool->arena, size_class.size);
    }

    pool->free_blocks[size_class.index] = *block;
    return block;
}

static void give_back(CirLuaPool *pool, void *block, size_t size)
{
    if (size > LARGEST_POOLED) {
        cir_heap_free(pool->arena.heap, block);
    } else if (block != NULL) {
        void **first = &pool->free_blocks[class_of(size).index];
        *(void **)block = *first;
        *first = block;
    }
}

static void *resize(CirLuaPool *pool, void *block, size_t old_size, size_t size)
{
    if (block == NULL) {
        return take(pool, size);
    }
    if (old_size > LARGEST_POOLED && size > LARGEST_POOLED) {
        return cir_heap_resize(pool->arena.heap, block, size);
    }
    if (CIR_MAX(old_size, size) <= LARGEST_POOLED &&
        class_of(old_size).index == class_of(size).index) {
        return block;
    }

    void *moved = take(pool, size);
    if (moved != NULL) {
        memcpy(moved, block, CIR_MIN(old_size, size));
        give_back(pool, block, old_size);
    }
    return moved;
}

void *cir_lua_pool_allocate(void *context, void *block, size_t old_size, size_t size)
{
    CirLuaPool *pool = context;

    // For a new block, Lua passes the kind of object in place of a size.
    old_size = block == NULL ? 0 : old_size;
    if (size == 0) {
        give_back(pool, block, old_size);
        pool->live_bytes -= old_size;
        return NULL;
    }

    const size_t room = pool->limit - CIR_MIN(pool->live_bytes, pool->limit);
    void *resized =
        size > old_size && size - old_size > room ? NULL : resize(pool, block, old_size, size);
    if (resized != NULL) {
        pool->live_bytes += size - old_size;
    }
    return resized;
}
