// Turns an IBSP file's nodes, leaves and visible sets into the map's.
#include <string.h>

#include "base/math.h"
#include "compile/map/quake3/steps.h"
#include "compile/texture/image.h"

static uint32_t index_or_none(int32_t index)
{
    return index < 0 ? CIR_BSP_NONE : (uint32_t)index;
}

static uint32_t child_of(int32_t child)
{
    return child < 0 ? CIR_BSP_LEAF | (uint32_t)(-1 - child) : (uint32_t)child;
}

static CirVec3 corner_of(const int32_t numbers[3])
{
    return (CirVec3){{(float)numbers[0], (float)numbers[1], (float)numbers[2]}};
}

static void convert_nodes(const CirIbsp *bsp, CirMapImport *map)
{
    map->node_count = bsp->nodes.count;
    for (uint32_t i = 0; i < bsp->nodes.count; i++) {
        const CirIbspNode *node = &bsp->nodes.items[i];
        const CirIbspPlane *plane = &bsp->planes.items[node->plane];
        map->nodes[i] = (CirBspNode){
            .plane = {{plane->normal[0], plane->normal[1], plane->normal[2], plane->distance}},
            .front = child_of(node->children[0]),
            .back = child_of(node->children[1]),
        };
    }
}

static void convert_leaves(const CirIbsp *bsp, CirMapImport *map)
{
    const CirIbspRange world = bsp->models.items[0].faces;
    map->leaf_count = bsp->leaves.count;

    for (uint32_t i = 0; i < bsp->leaves.count; i++) {
        const CirIbspLeaf *given = &bsp->leaves.items[i];
        CirBspLeaf *leaf = &map->leaves[i];
        *leaf = (CirBspLeaf){
            .bounds = {corner_of(given->min), corner_of(given->max)},
            .cluster = index_or_none(given->cluster),
            .area = given->cluster < 0 ? CIR_BSP_NONE : index_or_none(given->area),
            .first_mark = map->mark_count,
        };

        // CIR_BSP_NONE wraps to 0 here.
        map->cluster_count = CIR_MAX(map->cluster_count, leaf->cluster + 1);
        map->area_count = CIR_MAX(map->area_count, leaf->area + 1);

        for (uint32_t k = 0; k < given->marks.count; k++) {
            const uint32_t surface = bsp->marks.items[given->marks.first + k] - world.first;
            if (surface < world.count) {
                map->marks[map->mark_count++] = surface;
                leaf->mark_count++;
            }
        }
    }
}

static bool convert_visibility(const CirIbsp *bsp, CirMapImport *map)
{
    const uint8_t *given = bsp->visibility.items;
    map->summary.vis_clusters = bsp->visibility.count == 0 ? 0 : cir_little_endian(given, 4);
    if (map->summary.vis_clusters == 0) {
        return true;
    }

    const size_t given_size = cir_little_endian(given + 4, 4);
    const size_t size = cir_visibility_row_size(map->cluster_count);
    uint8_t *rows = CIR_ARENA_NEW(map->job->arena, uint8_t, size * map->cluster_count);
    if (rows == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    for (uint32_t i = 0; i < map->cluster_count; i++) {
        memcpy(rows + i * size, given + 8 + i * given_size, (map->cluster_count + 7) / 8);
    }
    map->visibility_rows = rows;
    return true;
}

// A map compiler gives each brush a side for each face of its box.
static CirBounds bounds_of(const CirIbsp *bsp, const CirIbspBrush *brush)
{
    CirBounds bounds = {0};
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        const uint32_t index = bsp->sides.items[brush->sides.first + i].plane;
        const CirIbspPlane *plane = &bsp->planes.items[index];
        for (uint32_t axis = 0; axis < 3; axis++) {
            if (plane->normal[axis] == 1) {
                bounds.max.raw[axis] = plane->distance;
            } else if (plane->normal[axis] == -1) {
                bounds.min.raw[axis] = -plane->distance;
            }
        }
    }
    return bounds;
}

static bool touch(CirBounds first, CirBounds second)
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (first.min.raw[axis] > second.max.raw[axis] ||
            second.min.raw[axis] > first.max.raw[axis]) {
            return false;
        }
    }
    return true;
}

// The file lists no portals, only the brushes that made them. A leaf's box may reach past a wall,
// and so give a portal too many, which only shows more while the door is open.
static bool add_portals(CirMapImport *map, CirBounds bounds, uint32_t capacity)
{
    bool is_touched[CIR_IBSP_MAX_AREAS] = {0};
    for (uint32_t i = 0; i < map->leaf_count; i++) {
        const CirBspLeaf *leaf = &map->leaves[i];
        if (leaf->area != CIR_BSP_NONE && touch(leaf->bounds, bounds)) {
            is_touched[leaf->area] = true;
        }
    }

    uint32_t first = CIR_BSP_NONE;
    for (uint32_t area = 0; area < map->area_count; area++) {
        if (is_touched[area] && first == CIR_BSP_NONE) {
            first = area;
        } else if (is_touched[area] && map->area_portal_count == capacity) {
            return false;
        } else if (is_touched[area]) {
            map->area_portals[map->area_portal_count++] = (CirBspAreaPortal){bounds, first, area};
        }
    }
    return true;
}

static bool find_area_portals(const CirIbsp *bsp, CirMapImport *map)
{
    const uint32_t capacity = 8 * map->area_count;
    map->area_portals = CIR_ARENA_NEW(map->job->arena, CirBspAreaPortal, capacity);
    if (map->area_portals == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    for (uint32_t i = 0; i < bsp->brushes.count && map->area_count > 1; i++) {
        const CirIbspBrush *brush = &bsp->brushes.items[i];
        if ((bsp->textures.items[brush->texture].contents & CIR_IBSP_AREA_PORTAL) != 0 &&
            !add_portals(map, bounds_of(bsp, brush), capacity)) {
            return cir_report(map->job->diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(map->job->path),
                              "it has more than %u area portals for its %u areas", capacity,
                              map->area_count);
        }
    }
    return true;
}

bool cir_ibsp_convert_tree(const CirIbspImport *import)
{
    const CirIbsp *bsp = &import->bsp;
    CirMapImport *map = import->map;
    CirArena *arena = map->job->arena;

    size_t mark_count = 0;
    for (uint32_t i = 0; i < bsp->leaves.count; i++) {
        mark_count += bsp->leaves.items[i].marks.count;
    }

    map->nodes = CIR_ARENA_NEW(arena, CirBspNode, bsp->nodes.count);
    map->leaves = CIR_ARENA_NEW(arena, CirBspLeaf, bsp->leaves.count);
    map->marks = CIR_ARENA_NEW(arena, uint32_t, mark_count);
    if (map->nodes == NULL || map->leaves == NULL || map->marks == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    convert_nodes(bsp, map);
    convert_leaves(bsp, map);
    return convert_visibility(bsp, map) && find_area_portals(bsp, map);
}
