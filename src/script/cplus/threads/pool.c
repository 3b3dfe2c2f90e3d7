#include "script/cplus/threads/pool.h"

enum {
    GRAIN = 16,
    STEPS = 4, // In each doubling.
};

typedef struct SizeClass {
    uint32_t index;
    size_t size;
} SizeClass;

static SizeClass class_of(size_t size)
{
    size_t steps = (CIR_MAX(size, 1) - 1) / GRAIN;
    uint32_t doublings = 0;
    while (steps >= (size_t)2 * STEPS) {
        steps /= 2;
        doublings++;
    }
    return (SizeClass){doublings * STEPS + (uint32_t)steps, ((steps + 1) * GRAIN) << doublings};
}

void *cir_cplus_pool_take(CirCplusPool *pool, size_t size)
{
    const SizeClass class = class_of(size);
    if (class.index >= CIR_CPLUS_POOL_CLASSES) {
        return NULL;
    }

    void **block = pool->spare[class.index];
    if (block == NULL) {
        return cir_arena_push_uncleared(&pool->arena, class.size);
    }
    pool->spare[class.index] = *block;
    return (void *)block;
}

void cir_cplus_pool_give_back(CirCplusPool *pool, void *block, size_t size)
{
    if (block != NULL) {
        void **spare = &pool->spare[class_of(size).index];
        *(void **)block = *spare;
        *spare = block;
    }
}
