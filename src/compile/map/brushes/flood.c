// Tells a map's inside from its outside, or traces the leak that joins them.
#include "compile/map/brushes/tree.h"

// In map units. An entity that stands exactly on the floor is above it.
#define LIFT 0.0625

typedef struct Flood {
    CirWorkspace *work;
    const CirTree *tree;
    const CirWayOut *ways;
    bool *is_inside; // For each leaf.
} Flood;

// How a point gets to the outside.
typedef struct Escape {
    CirPoint start;
    uint32_t portal; // CIR_BSP_NONE: it does not.
    double distance;
} Escape;

bool cir_flood_start(const CirMapEntity *entity, CirPoint *position)
{
    CirVec3 origin;
    if (entity->model != CIR_BSP_NONE || !cir_map_entity_vector(entity, "origin", &origin)) {
        return false;
    }

    *position = cir_point(origin);
    return fabs(position->x) < CIR_MAP_REACH && fabs(position->y) < CIR_MAP_REACH &&
           fabs(position->z) < CIR_MAP_REACH;
}

// A film is never the outside's, since the same one may also lie across a room.
static bool is_roomy(const CirTreeLeaf *leaf)
{
    return cir_leaf_is_passable(leaf) && leaf->thickness >= CIR_LEAST_LEAK_WIDTH;
}

static Escape find_escape(const Flood *flood, const CirTreeLeaf *leaf, CirPoint start)
{
    Escape escape = {start, CIR_BSP_NONE, INFINITY};
    for (uint32_t i = 0; is_roomy(leaf) && i < leaf->portals.count; i++) {
        const CirWayOut *way = &flood->ways[leaf->portals.items[i]];
        const double distance = way->distance + cir_point_length(cir_point_sub(way->point, start));
        if (distance < escape.distance) {
            escape = (Escape){start, leaf->portals.items[i], distance};
        }
    }
    return escape;
}

// The inside takes in its slits, so that there are faces to be seen in them.
static void spread_inside(const Flood *flood, uint32_t start)
{
    CirIndexList pending = {0};
    CIR_WORK_ADD(flood->work, pending, start);

    while (pending.count > 0) {
        const uint32_t index = pending.items[--pending.count];
        const CirTreeLeaf *leaf = &flood->tree->leaves.items[index];
        if (flood->is_inside[index] || leaf->kind != CIR_LEAF_OPEN ||
            find_escape(flood, leaf, leaf->middle).portal != CIR_BSP_NONE) {
            continue;
        }

        flood->is_inside[index] = true;
        for (uint32_t i = 0; i < leaf->portals.count; i++) {
            const CirTreePortal *portal = &flood->tree->portals.items[leaf->portals.items[i]];
            CIR_WORK_ADD(flood->work, pending, cir_portal_far_leaf(portal, index));
        }
    }
}

static void trace_leak(const Flood *flood, Escape escape, CirMapImport *map)
{
    CIR_ARRAY(CirVec3) line = {0};
    CIR_WORK_ADD(flood->work, line, cir_point_round(escape.start));
    for (uint32_t way = escape.portal; way != CIR_BSP_NONE; way = flood->ways[way].next) {
        CIR_WORK_ADD(flood->work, line, cir_point_round(flood->ways[way].point));
    }

    map->leak = cir_arena_copy(map->job->arena, line.items, line.count * sizeof *line.items);
    map->leak_count = line.count;
    flood->work->failed |= map->leak == NULL;
}

bool cir_tree_fill_outside(CirWorkspace *work, CirMapImport *map, CirTree *tree)
{
    const Flood flood = {work, tree, cir_tree_find_ways_out(work, tree),
                         CIR_WORK_NEW(work, bool, tree->leaves.count)};
    if (work->failed) {
        return false;
    }

    // A leak is traced from the entity nearest to the outside, which leads soonest to the hole.
    Escape shortest = {.portal = CIR_BSP_NONE, .distance = INFINITY};
    bool has_inside = false;
    for (uint32_t i = 0; i < map->entity_count; i++) {
        CirPoint position;
        if (!cir_flood_start(&map->entities[i], &position)) {
            continue;
        }

        const uint32_t leaf =
            cir_tree_find_leaf(tree, cir_point_add(position, (CirPoint){.z = LIFT}));
        const Escape escape = find_escape(&flood, &tree->leaves.items[leaf], position);
        if (escape.distance < shortest.distance) {
            shortest = escape;
            map->leak_entity = i;
        } else if (is_roomy(&tree->leaves.items[leaf])) {
            spread_inside(&flood, leaf);
            has_inside = true;
        }
    }

    if (shortest.portal != CIR_BSP_NONE) {
        trace_leak(&flood, shortest, map);
        return false;
    }

    for (uint32_t i = 0; has_inside && i < tree->leaves.count; i++) {
        if (!flood.is_inside[i]) {
            tree->leaves.items[i].kind = CIR_LEAF_SOLID;
        }
    }
    return has_inside;
}
