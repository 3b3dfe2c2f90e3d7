#include "nav/workshop.h"

#include "nav/recast/build.h"

#include <string.h>

enum {
    RING_SIZE = 4 << 20,
    ALIGNMENT = 16,
};

typedef struct Work {
    CirNavWorkshop *workshop;
    const CirNavBatch *batch;
    CirNavOrder *orders[CIR_NAV_BATCH_SIZE];
    uint32_t count;
} Work;

static const CirNavRemembered *recall(const CirNavWorkshop *workshop, uint64_t key)
{
    const uint64_t count = CIR_MIN(workshop->remembered_count, (uint64_t)CIR_NAV_REMEMBERED_TILES);
    for (uint64_t age = 1; age <= count; age++) {
        const uint64_t index = (workshop->remembered_count - age) % CIR_NAV_REMEMBERED_TILES;
        const CirNavRemembered *tile = &workshop->remembered[index];
        if (workshop->byte_count - tile->start > RING_SIZE) {
            break;
        }
        if (tile->key == key) {
            return tile;
        }
    }
    return NULL;
}

static bool make_rings(CirNavWorkshop *workshop)
{
    if (workshop->remembered == NULL) {
        const size_t size = CIR_NAV_REMEMBERED_TILES * sizeof(CirNavRemembered);
        workshop->remembered = cir_heap_allocate(workshop->heap, size);
    }
    if (workshop->bytes == NULL) {
        workshop->bytes = cir_heap_resize(workshop->heap, NULL, RING_SIZE);
    }
    return workshop->remembered != NULL && workshop->bytes != NULL;
}

static void remember(CirNavWorkshop *workshop, const CirNavOrder *order)
{
    const uint32_t size = order->polygons.size;
    if (order->has_failed || size > RING_SIZE || !make_rings(workshop)) {
        return;
    }

    // A tile is never split over the ring's end.
    const uint64_t room = RING_SIZE - workshop->byte_count % RING_SIZE;
    const uint64_t start = workshop->byte_count + (size > room ? room : 0);
    if (size > 0) {
        memcpy(workshop->bytes + start % RING_SIZE, order->polygons.bytes, size);
    }

    const uint64_t index = workshop->remembered_count++ % CIR_NAV_REMEMBERED_TILES;
    workshop->remembered[index] = (CirNavRemembered){order->key, start, size};
    workshop->byte_count = start + (uint64_t)(size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static void mark_volumes(const CirNavBatch *batch, uint32_t tile, CirNavField *field)
{
    const uint32_t column = tile % batch->grid->columns;
    const uint32_t row = tile / batch->grid->columns;
    for (uint32_t i = 0; i < batch->layout->volumes.count; i++) {
        const CirNavVolume *volume = &batch->layout->volumes.items[i];
        const CirNavTileRange range = cir_nav_volume_tiles(volume, batch->grid);
        if (column >= range.first_column && column < range.end_column && row >= range.first_row &&
            row < range.end_row) {
            cir_nav_volume_mark(volume, batch->grid, tile, batch->areas, field);
        }
    }
}

static bool build(const CirNavBatch *batch, CirArena *arena, ZSTD_DCtx *decompressor,
                  CirNavOrder *order)
{
    const CirNavBakedTile *tile = &CIR_ITEMS(batch->baked->tiles)[order->tile];
    CirNavField field;
    if (decompressor == NULL ||
        !cir_nav_field_unpack(arena, decompressor, batch->grid, tile, &field)) {
        return false;
    }

    mark_volumes(batch, order->tile, &field);
    return cir_recast_build_polygons(arena, batch->grid, order->tile, &field, batch->areas->flags,
                                     &order->polygons);
}

static void build_range(void *context, uint32_t begin, uint32_t end)
{
    Work *work = context;
    CirNavWorkshop *workshop = work->workshop;
    for (uint32_t i = begin; i < end; i++) {
        if (workshop->decompressors[i] == NULL) {
            workshop->decompressors[i] = ZSTD_createDCtx();
        }
        work->orders[i]->has_failed =
            !build(work->batch, &workshop->arenas[i], workshop->decompressors[i], work->orders[i]);
    }
}

// What is recalled is copied, since remembering the rest of the batch may overwrite it.
static bool fill_from_memory(CirNavWorkshop *workshop, CirNavOrder *order)
{
    const CirNavRemembered *tile = recall(workshop, order->key);
    if (tile == NULL) {
        return false;
    }

    const uint8_t *bytes = workshop->bytes + tile->start % RING_SIZE;
    order->polygons.bytes = cir_arena_copy(&workshop->arenas[0], bytes, tile->size);
    order->polygons.size = order->polygons.bytes == NULL ? 0 : tile->size;
    return order->polygons.bytes != NULL;
}

void cir_nav_workshop_run(CirNavWorkshop *workshop, CirJobs *jobs, CirNavBatch *batch)
{
    for (uint32_t i = 0; i < CIR_NAV_BATCH_SIZE; i++) {
        workshop->arenas[i].heap = workshop->heap;
        cir_arena_reset(&workshop->arenas[i]);
    }

    Work work = {workshop, batch};
    for (uint32_t i = 0; i < batch->count; i++) {
        if (!fill_from_memory(workshop, &batch->orders[i])) {
            work.orders[work.count++] = &batch->orders[i];
        }
    }

    cir_jobs_for(jobs, work.count, 1, build_range, &work);
    workshop->built_count += work.count;
    for (uint32_t i = 0; i < work.count; i++) {
        remember(workshop, work.orders[i]);
    }
}

void cir_nav_workshop_free(CirNavWorkshop *workshop)
{
    for (uint32_t i = 0; i < CIR_NAV_BATCH_SIZE; i++) {
        cir_arena_free(&workshop->arenas[i]);
        ZSTD_freeDCtx(workshop->decompressors[i]);
    }
    cir_heap_free(workshop->heap, workshop->remembered);
    cir_heap_free(workshop->heap, workshop->bytes);
}
