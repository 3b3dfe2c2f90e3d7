#include "measure.h"

#include "base/map.h"
#include "base/name.h"
#include "support/test.h"

static uint64_t edge_key(const CirCorners *corners, uint32_t index, bool is_reversed)
{
    const CirVec3 start = corners->items[index];
    const CirVec3 end = corners->items[index / 3 * 3 + (index + 1) % 3];
    const CirVec3 ends[2] = {is_reversed ? end : start, is_reversed ? start : end};
    return cir_hash(ends, sizeof ends) | 1;
}

static uint64_t count_of(const CirMap *counts, uint64_t key)
{
    const CirMapValue *count = cir_map_find(counts, key);
    return count == NULL ? 0 : count->number;
}

static uint32_t count_open_edges(CirHeap *heap, const CirCorners *corners)
{
    CirMap counts = {.heap = heap};
    for (uint32_t i = 0; i < corners->count; i++) {
        const uint64_t key = edge_key(corners, i, false);
        assert_true(cir_map_put(&counts, key, (CirMapValue){count_of(&counts, key) + 1}));
    }

    uint32_t open = 0;
    for (uint32_t i = 0; i < corners->count; i++) {
        open += count_of(&counts, edge_key(corners, i, false)) !=
                count_of(&counts, edge_key(corners, i, true));
    }
    cir_map_free(&counts);
    return open;
}

// Frees the corners.
static Measures measure(CirHeap *heap, CirCorners *corners)
{
    Measures measures = {corners->count / 3, count_open_edges(heap, corners),
                         .least_height = INFINITY};
    for (uint32_t i = 0; i < corners->count; i += 3) {
        const CirPoint start = cir_point(corners->items[i]);
        const CirPoint first = cir_point_sub(cir_point(corners->items[i + 1]), start);
        const CirPoint second = cir_point_sub(cir_point(corners->items[i + 2]), start);
        const CirPoint across = cir_point_cross(first, second);
        measures.area += cir_point_length(across) / 2;
        measures.volume += cir_point_dot(across, start) / 6;

        const double longest = fmax(fmax(cir_point_length(first), cir_point_length(second)),
                                    cir_point_length(cir_point_sub(first, second)));
        measures.least_height = fmin(measures.least_height, cir_point_length(across) / longest);
    }
    CIR_ARRAY_FREE(heap, *corners);
    return measures;
}

Measures measure_surfaces(CirHeap *heap, const CirMapSurface *surfaces, uint32_t count)
{
    CirCorners corners = {0};
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < surfaces[i].index_count; j++) {
            assert_true(surfaces[i].indices[j] < surfaces[i].vertex_count);
            *CIR_ARRAY_PUSH(heap, corners) = surfaces[i].vertices[surfaces[i].indices[j]].position;
        }
    }
    return measure(heap, &corners);
}

Measures measure_skin(const CirMapImport *map, uint32_t contents)
{
    const CirMapModel *world = &map->models[0];
    CirCorners corners = {0};
    assert_true(
        cir_map_solids_skin(map->job, world->solids, world->solid_count, contents, &corners));
    return measure(map->job->heap, &corners);
}

const CirBspLeaf *leaf_at(const CirMapImport *map, CirPoint point)
{
    uint32_t child = map->node_count > 0 ? 0 : CIR_BSP_LEAF;
    while ((child & CIR_BSP_LEAF) == 0) {
        const CirVec4 plane = map->nodes[child].plane;
        const double along = plane.x * point.x + plane.y * point.y + plane.z * point.z;
        child = along >= plane.w ? map->nodes[child].front : map->nodes[child].back;
    }
    return &map->leaves[child & ~CIR_BSP_LEAF];
}

double random_between(CirRandom *random, double low, double high)
{
    return low + (high - low) * (double)(cir_random_next(random) >> 11) * 0x1p-53;
}
