#include "script/cplus/threads/pool.h"

enum {
    GRAIN = 16,
    STEPS = 4, // In each doubling.

    // An arena's blocks double, which would leave up to half of the memory idle.
    SLAB_SIZE = 64 << 10,
    LARGE_SIZE = SLAB_SIZE / 8, // A block past this has a slab to itself.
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

static uint8_t *add_slab(CirCplusPool *pool, size_t size)
{
    void **slab = cir_heap_allocate(pool->heap, GRAIN + size);
    if (slab == NULL) {
        return NULL;
    }

    *slab = pool->slabs;
    pool->slabs = (void *)slab;
    return (uint8_t *)slab + GRAIN;
}

static void *carve(CirCplusPool *pool, size_t size)
{
    if (size > LARGE_SIZE) {
        return add_slab(pool, size);
    }
    if (size > pool->unused_size) {
        pool->unused = add_slab(pool, SLAB_SIZE);
        pool->unused_size = pool->unused == NULL ? 0 : SLAB_SIZE;
    }

    uint8_t *block = pool->unused;
    if (block != NULL) {
        pool->unused += size;
        pool->unused_size -= size;
    }
    return block;
}

void *cir_cplus_pool_take(CirCplusPool *pool, size_t size)
{
    const SizeClass class = class_of(size);
    if (class.index >= CIR_CPLUS_POOL_CLASSES) {
        return NULL;
    }

    void **block = pool->spare[class.index];
    if (block == NULL) {
        return carve(pool, class.size);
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

void cir_cplus_pool_free(CirCplusPool *pool)
{
    while (pool->slabs != NULL) {
        void *slab = pool->slabs;
        pool->slabs = *(void **)slab;
        cir_heap_free(pool->heap, slab);
    }
    *pool = (CirCplusPool){.heap = pool->heap};
}
