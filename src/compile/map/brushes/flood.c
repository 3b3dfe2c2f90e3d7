// Tells a map's inside from its outside, or finds the leak that joins them.
#include "compile/map/brushes/tree.h"

// In map units. A slit that is narrower is an editor's rounding, and no leak.
#define LEAST_LEAK_WIDTH 0.125

// An entity that stands exactly on the floor is above it.
#define LIFT 0.0625

typedef enum Reach {
    UNREACHED,
    FROM_OUTSIDE,
    FROM_ENTITY,
} Reach;

typedef struct Flood {
    CirWorkspace *work;
    const CirTree *tree;
    Reach *reach; // For each leaf.
} Flood;

// The shortest way out that is known from the middle of a portal.
typedef struct Step {
    CirPoint point;
    double distance;
    uint32_t next; // The portal to go to. CIR_BSP_NONE at the outside.
    bool is_queued;
} Step;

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

// CIR_BSP_NONE if it is nowhere, or in a wall.
static uint32_t leaf_of_entity(const CirTree *tree, const CirMapEntity *entity, CirPoint *position)
{
    if (!cir_flood_start(entity, position)) {
        return CIR_BSP_NONE;
    }

    const uint32_t leaf = cir_tree_find_leaf(tree, cir_point_add(*position, (CirPoint){.z = LIFT}));
    return cir_leaf_is_passable(&tree->leaves.items[leaf]) ? leaf : CIR_BSP_NONE;
}

static bool is_way_through(const CirTree *tree, const CirTreePortal *portal, double least_width)
{
    return cir_leaf_is_passable(&tree->leaves.items[portal->front_leaf]) &&
           cir_leaf_is_passable(&tree->leaves.items[portal->back_leaf]) &&
           cir_winding_width(portal->winding) >= least_width;
}

static void spread(const Flood *flood, uint32_t start, Reach reach, double least_width)
{
    CirIndexList pending = {0};
    if (flood->reach[start] == UNREACHED) {
        flood->reach[start] = reach;
        CIR_WORK_ADD(flood->work, pending, start);
    }

    while (pending.count > 0) {
        const uint32_t leaf = pending.items[--pending.count];
        const CirIndexList portals = flood->tree->leaves.items[leaf].portals;
        for (uint32_t i = 0; i < portals.count; i++) {
            const CirTreePortal *portal = &flood->tree->portals.items[portals.items[i]];
            const uint32_t far = cir_portal_far_leaf(portal, leaf);
            if (flood->reach[far] == UNREACHED &&
                is_way_through(flood->tree, portal, least_width)) {
                flood->reach[far] = reach;
                CIR_WORK_ADD(flood->work, pending, far);
            }
        }
    }
}

// Offers the other portals of a leaf the way out through one of them.
static void relax(const Flood *flood, Step *steps, uint32_t through, uint32_t leaf,
                  CirIndexList *queue)
{
    const CirIndexList portals = flood->tree->leaves.items[leaf].portals;
    for (uint32_t i = 0; i < portals.count; i++) {
        Step *step = &steps[portals.items[i]];
        const double distance = steps[through].distance +
                                cir_point_length(cir_point_sub(step->point, steps[through].point));
        if (distance >= step->distance ||
            !is_way_through(flood->tree, &flood->tree->portals.items[portals.items[i]],
                            LEAST_LEAK_WIDTH)) {
            continue;
        }

        step->distance = distance;
        step->next = through;
        if (!step->is_queued) {
            step->is_queued = true;
            CIR_WORK_ADD(flood->work, *queue, portals.items[i]);
        }
    }
}

// A step for each portal, by the Bellman-Ford method with a queue.
static const Step *find_ways_out(const Flood *flood)
{
    const CirTree *tree = flood->tree;
    Step *steps = CIR_WORK_NEW(flood->work, Step, tree->portals.count);
    CirIndexList queue = {0};
    for (uint32_t i = 0; steps != NULL && i < tree->portals.count; i++) {
        const CirTreePortal *portal = &tree->portals.items[i];
        steps[i] = (Step){cir_winding_middle(portal->winding), INFINITY, CIR_BSP_NONE};
        if (tree->leaves.items[portal->front_leaf].kind == CIR_LEAF_OUTSIDE &&
            is_way_through(tree, portal, LEAST_LEAK_WIDTH)) {
            steps[i].distance = 0;
            CIR_WORK_ADD(flood->work, queue, i);
        }
    }

    for (uint32_t i = 0; i < queue.count; i++) {
        const uint32_t through = queue.items[i];
        steps[through].is_queued = false;
        relax(flood, steps, through, tree->portals.items[through].front_leaf, &queue);
        relax(flood, steps, through, tree->portals.items[through].back_leaf, &queue);
    }
    return steps;
}

// Starts from the entity that is nearest to the outside, since that leads soonest to the hole.
static void trace_leak(const Flood *flood, CirMapImport *map, const Step *steps)
{
    double least = INFINITY;
    uint32_t first_step = CIR_BSP_NONE;
    CirPoint start = {0};
    for (uint32_t i = 0; i < map->entity_count; i++) {
        CirPoint position;
        const uint32_t leaf = leaf_of_entity(flood->tree, &map->entities[i], &position);
        const CirIndexList portals =
            leaf == CIR_BSP_NONE ? (CirIndexList){0} : flood->tree->leaves.items[leaf].portals;

        for (uint32_t j = 0; j < portals.count; j++) {
            const Step *step = &steps[portals.items[j]];
            const double distance =
                step->distance + cir_point_length(cir_point_sub(step->point, position));
            if (distance < least) {
                least = distance;
                first_step = portals.items[j];
                start = position;
                map->leak_entity = i;
            }
        }
    }

    CIR_ARRAY(CirVec3) way = {0};
    CIR_WORK_ADD(flood->work, way, cir_point_round(start));
    for (uint32_t step = first_step; step != CIR_BSP_NONE; step = steps[step].next) {
        CIR_WORK_ADD(flood->work, way, cir_point_round(steps[step].point));
    }

    map->leak = cir_arena_copy(map->job->arena, way.items, way.count * sizeof *way.items);
    map->leak_count = way.count;
    flood->work->failed |= map->leak == NULL;
}

bool cir_tree_fill_outside(CirWorkspace *work, CirMapImport *map, CirTree *tree)
{
    const Flood flood = {work, tree, CIR_WORK_NEW(work, Reach, tree->leaves.count)};
    if (flood.reach == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < tree->leaves.count; i++) {
        if (tree->leaves.items[i].kind == CIR_LEAF_OUTSIDE) {
            spread(&flood, i, FROM_OUTSIDE, LEAST_LEAK_WIDTH);
        }
    }

    bool has_inside = false;
    for (uint32_t i = 0; i < map->entity_count; i++) {
        CirPoint position;
        const uint32_t leaf = leaf_of_entity(tree, &map->entities[i], &position);
        if (leaf == CIR_BSP_NONE) {
            continue;
        }

        if (flood.reach[leaf] == FROM_OUTSIDE) {
            const Step *steps = find_ways_out(&flood);
            if (steps != NULL) {
                trace_leak(&flood, map, steps);
            }
            return false;
        }

        // The inside takes in its slits, so that there are faces to be seen in them.
        spread(&flood, leaf, FROM_ENTITY, 0);
        has_inside = true;
    }

    for (uint32_t i = 0; has_inside && i < tree->leaves.count; i++) {
        if (flood.reach[i] != FROM_ENTITY) {
            tree->leaves.items[i].kind = CIR_LEAF_SOLID;
        }
    }
    return has_inside;
}
