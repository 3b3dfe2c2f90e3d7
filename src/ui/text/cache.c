#include "ui/text/cache.h"

#include <stdalign.h>
#include <string.h>

enum {
    SMALLEST_BLOCK = 256 << 10,
    LARGEST_BLOCK = 16 << 20,
    SHORT_LIFE_FRAMES = 4, // A block that fills as soon as this is too small for what is shown.
};

// Its lines, clusters and glyphs follow it.
typedef struct CirCachedLayout {
    struct CirCachedLayout *next;
    uint64_t key;
    CirTextLayout layout;
} CirCachedLayout;

static size_t size_of(const CirTextLayout *layout)
{
    const size_t size = sizeof(CirCachedLayout) + layout->line_count * sizeof *layout->lines +
                        layout->cluster_count * sizeof *layout->clusters +
                        layout->glyph_count * sizeof *layout->glyphs;
    const size_t step = alignof(CirCachedLayout);
    return (size + step - 1) / step * step;
}

static bool has_room(const CirLayoutBlock *block, const CirTextLayout *layout)
{
    return size_of(layout) <= block->capacity - block->size;
}

static const void *copy_to(char **next, const void *items, size_t size)
{
    const void *copy = memcpy(*next, items, size);
    *next += size;
    return copy;
}

static const CirTextLayout *store(CirLayoutBlock *block, uint64_t key, const CirTextLayout *layout)
{
    CirCachedLayout **bucket = &block->buckets[key % CIR_LAYOUT_BUCKETS];
    CirCachedLayout *cached = (CirCachedLayout *)(block->bytes + block->size);
    *cached = (CirCachedLayout){*bucket, key, *layout};
    *bucket = cached;
    block->size += size_of(layout);

    CirTextLayout *copy = &cached->layout;
    char *next = (char *)(cached + 1);
    copy->lines = copy_to(&next, copy->lines, copy->line_count * sizeof *copy->lines);
    copy->clusters = copy_to(&next, copy->clusters, copy->cluster_count * sizeof *copy->clusters);
    copy->glyphs = copy_to(&next, copy->glyphs, copy->glyph_count * sizeof *copy->glyphs);
    return copy;
}

static const CirTextLayout *find_in(const CirLayoutBlock *block, uint64_t key)
{
    const CirCachedLayout *cached = block->buckets[key % CIR_LAYOUT_BUCKETS];
    while (cached != NULL && cached->key != key) {
        cached = cached->next;
    }
    return cached == NULL ? NULL : &cached->layout;
}

const CirTextLayout *cir_layout_cache_find(CirLayoutCache *cache, uint64_t key)
{
    CirLayoutBlock *young = &cache->blocks[cache->young];
    const CirTextLayout *layout = find_in(young, key);
    if (layout != NULL) {
        return layout;
    }

    layout = find_in(&cache->blocks[1 - cache->young], key);
    return layout != NULL && has_room(young, layout) ? store(young, key, layout) : layout;
}

static void empty(CirLayoutBlock *block)
{
    memset(block->buckets, 0, sizeof block->buckets);
    block->size = 0;
}

// The block must be empty. With no memory, it stays as it is.
static void grow(CirHeap *heap, CirLayoutBlock *block, size_t capacity)
{
    char *bytes = capacity > block->capacity ? cir_heap_allocate(heap, capacity) : NULL;
    if (bytes != NULL) {
        cir_heap_free(heap, block->bytes);
        block->bytes = bytes;
        block->capacity = capacity;
    }
}

static void swap(CirLayoutCache *cache, size_t needed)
{
    const bool was_short_lived = cache->frame - cache->swap_frame < SHORT_LIFE_FRAMES;
    const size_t capacity = cache->blocks[cache->young].capacity * (was_short_lived ? 2 : 1);
    cache->swap_frame = cache->frame;
    cache->young = 1 - cache->young;

    CirLayoutBlock *young = &cache->blocks[cache->young];
    empty(young);
    grow(cache->heap, young, CIR_MIN(CIR_MAX(capacity, 2 * needed), (size_t)LARGEST_BLOCK));
}

void cir_layout_cache_add(CirLayoutCache *cache, uint64_t key, const CirTextLayout *layout)
{
    // Both at once, so that no later frame has to.
    for (uint32_t i = 0; i < CIR_COUNT(cache->blocks); i++) {
        if (cache->blocks[i].bytes == NULL) {
            grow(cache->heap, &cache->blocks[i], SMALLEST_BLOCK);
        }
    }

    if (!has_room(&cache->blocks[cache->young], layout) && size_of(layout) <= LARGEST_BLOCK) {
        swap(cache, size_of(layout));
    }
    if (has_room(&cache->blocks[cache->young], layout)) {
        store(&cache->blocks[cache->young], key, layout);
    }
}

void cir_layout_cache_clear(CirLayoutCache *cache)
{
    empty(&cache->blocks[0]);
    empty(&cache->blocks[1]);
}

void cir_layout_cache_free(CirLayoutCache *cache)
{
    cir_heap_free(cache->heap, cache->blocks[0].bytes);
    cir_heap_free(cache->heap, cache->blocks[1].bytes);
}
