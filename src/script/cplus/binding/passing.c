#include "script/cplus/binding/passing.h"

#include "script/cplus/binding/copy.h"

#include <string.h>

enum {
    ALIGNMENT = 8,
    SMALLEST_CHUNK = 128,
    LEAST_TO_COMPACT = 64 << 10,
    LARGEST_DOUBLING = 9, // A value that keeps growing takes 64 KiB at a time.
};

struct CirCplusChunk {
    CirCplusChunk *next;
    uint32_t doublings; // Its size is SMALLEST_CHUNK, doubled this often.
    uint32_t used;
    char bytes[];
};

// The values of one class, in the order of their last use.
struct CirCplusPool {
    CirCplusValue *oldest;
    CirCplusValue *newest;
    uint32_t count;
    size_t bytes;
};

bool cir_cplus_passing_create(CirCplusPassing *passing, CirHeap *heap,
                              const CirCplusCatalogue *catalogue)
{
    *passing = (CirCplusPassing){.memory = {.heap = heap}, .catalogue = catalogue};
    passing->pools = CIR_ARENA_NEW(&passing->memory, CirCplusPool, catalogue->class_count);
    return passing->pools != NULL;
}

void cir_cplus_passing_destroy(CirCplusPassing *passing)
{
    CIR_ARRAY_FREE(passing->memory.heap, passing->values);
    cir_arena_free(&passing->memory);
}

static size_t chunk_size(uint32_t doublings)
{
    return (size_t)SMALLEST_CHUNK << doublings;
}

static void unlink_value(CirCplusValue *value)
{
    CirCplusPool *pool = value->pool;
    *(value->older == NULL ? &pool->oldest : &value->older->newer) = value->newer;
    *(value->newer == NULL ? &pool->newest : &value->newer->older) = value->older;
}

static void link_as_newest(CirCplusValue *value)
{
    CirCplusPool *pool = value->pool;
    value->older = pool->newest;
    value->newer = NULL;
    *(pool->newest == NULL ? &pool->oldest : &pool->newest->newer) = value;
    pool->newest = value;
}

static void release_chunks(CirCplusPassing *passing, CirCplusValue *value)
{
    while (value->chunks != NULL) {
        CirCplusChunk *chunk = value->chunks;
        value->chunks = chunk->next;
        chunk->next = passing->free_chunks[chunk->doublings];
        passing->free_chunks[chunk->doublings] = chunk;
    }
    value->pool->bytes -= value->bytes;
}

void cir_cplus_value_release(CirCplusPassing *passing, CirCplusValue *value)
{
    release_chunks(passing, value);
    unlink_value(value);
    value->pool->count--;
    value->generation = 0;
    value->older = passing->free_values;
    passing->free_values = value;
}

void cir_cplus_passing_empty(CirCplusPassing *passing)
{
    for (uint32_t i = 0; i < passing->used_count; i++) {
        if (passing->values.items[i]->generation != 0) {
            cir_cplus_value_release(passing, passing->values.items[i]);
        }
    }
    passing->used_count = 0;
    passing->free_values = NULL;
}

static CirCplusValue *take_value(CirCplusPassing *passing)
{
    CirCplusValue *value = passing->free_values;
    if (value != NULL) {
        passing->free_values = value->older;
        return value;
    }

    if (passing->used_count == passing->values.count) {
        value = CIR_ARENA_NEW(&passing->memory, CirCplusValue, 1);
        CirCplusValue **added =
            value == NULL ? NULL : CIR_ARRAY_PUSH(passing->memory.heap, passing->values);
        if (added == NULL) {
            return NULL;
        }
        value->index = passing->used_count;
        *added = value;
    }
    return passing->values.items[passing->used_count++];
}

CirCplusValue *cir_cplus_value_begin(CirCplusPassing *passing, const CirCplusClass *owner,
                                     CirCplusValue *whole, CirError *error)
{
    CirCplusValue *value = take_value(passing);
    if (value == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    passing->generation = CIR_MAX(passing->generation + 1, CIR_CPLUS_STALE_GENERATION + 1U);
    *value = (CirCplusValue){
        .index = value->index,
        .generation = passing->generation,
        .pool = &passing->pools[owner - passing->catalogue->classes],
    };
    if (whole != NULL) {
        value->whole = whole->whole != NULL ? whole->whole : whole;
        value->whole_generation = value->whole->generation;
        value->whole->has_given_parts = true;
    }

    link_as_newest(value);
    value->pool->count++;
    return value;
}

void cir_cplus_value_finish(CirCplusPassing *passing, CirCplusValue *value, CirCplusSlot *handle)
{
    handle[0].bits = value->index;
    handle[1].bits = value->generation;

    const CirCplusPool *pool = value->pool;
    while ((pool->count > CIR_CPLUS_PASSING_COUNT || pool->bytes > CIR_CPLUS_PASSING_BYTES) &&
           pool->oldest != value && pool->oldest != value->whole) {
        cir_cplus_value_release(passing, pool->oldest);
    }
}

static bool add_chunk(CirCplusPassing *passing, CirCplusValue *value, size_t size, CirError *error)
{
    const size_t limit = (size_t)CIR_CPLUS_PASSING_BYTES * 2;
    uint32_t doublings =
        value->chunks == NULL ? 0 : CIR_MIN(value->chunks->doublings + 1, LARGEST_DOUBLING);
    while (chunk_size(doublings) < size && chunk_size(doublings) <= limit) {
        doublings++;
    }
    if (value->pool->bytes + chunk_size(doublings) > limit) {
        const CirCplusClass *owner = &passing->catalogue->classes[value->pool - passing->pools];
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "the values of type %s that are in use would take over %zu MiB",
                        owner->name, limit >> 20);
    }

    CirCplusChunk *chunk = passing->free_chunks[doublings];
    if (chunk != NULL) {
        passing->free_chunks[doublings] = chunk->next;
    } else {
        chunk = cir_arena_push_uncleared(&passing->memory, sizeof *chunk + chunk_size(doublings));
    }
    if (chunk == NULL) {
        return cir_fail_memory(error);
    }

    *chunk = (CirCplusChunk){.next = value->chunks, .doublings = doublings};
    value->chunks = chunk;
    value->bytes += (uint32_t)chunk_size(doublings);
    value->pool->bytes += chunk_size(doublings);
    return true;
}

void *cir_cplus_value_push(CirCplusPassing *passing, CirCplusValue *value, size_t size,
                           CirError *error)
{
    value = value->whole != NULL ? value->whole : value;
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);

    const CirCplusChunk *last = value->chunks;
    const bool has_room = last != NULL && size <= chunk_size(last->doublings) - last->used;
    if (!has_room && !add_chunk(passing, value, size, error)) {
        return NULL;
    }

    char *memory = value->chunks->bytes + value->chunks->used;
    value->chunks->used += (uint32_t)size;
    return memset(memory, 0, size);
}

size_t cir_cplus_value_compact(CirCplusPassing *passing, CirCplusValue *value)
{
    if (value->has_given_parts || value->bytes < LEAST_TO_COMPACT + 2 * value->tidy_bytes) {
        return 0;
    }

    CirCplusValue moved = *value;
    moved.chunks = NULL;
    moved.bytes = 0;
    memset(&moved.cursor, 0, sizeof moved.cursor); // A list's capacity too.

    // With no room to move, it stays as it is.
    CirCplusCopier copier = {.passing = passing, .value = &moved};
    if (cir_cplus_copy(&copier, &moved.any)) {
        release_chunks(passing, value);
        *value = moved;
    } else {
        release_chunks(passing, &moved);
    }
    value->tidy_bytes = value->bytes;
    return copier.bytes;
}

CirCplusValue *cir_cplus_value_find(const CirCplusPassing *passing, const CirCplusClass *owner,
                                    const CirCplusSlot *handle)
{
    if (handle[0].bits >= passing->used_count || handle[1].bits == 0) {
        return NULL;
    }

    CirCplusValue *value = passing->values.items[handle[0].bits];
    const bool is_live = value->generation == handle[1].bits &&
                         value->pool == &passing->pools[owner - passing->catalogue->classes];
    const bool is_orphan =
        value->whole != NULL && value->whole->generation != value->whole_generation;
    return is_live && !is_orphan ? value : NULL;
}

void cir_cplus_value_touch(CirCplusValue *value)
{
    if (value->whole != NULL) {
        cir_cplus_value_touch(value->whole);
    }
    if (value->newer != NULL) {
        unlink_value(value);
        link_as_newest(value);
    }
}
