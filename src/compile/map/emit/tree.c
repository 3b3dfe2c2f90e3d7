// Takes a map's tree into the game's space, and emits it with what its visibility needs.
#include "base/name.h"
#include "compile/map/emit/steps.h"
#include "compile/map/visibility/compiler.h"

#include <cglm/struct.h>

enum {
    // Searches recurse. The trees of real maps are less than a tenth as deep.
    MAX_DEPTH = 2048
};

static CirBounds convert_bounds(const CirMapImport *map, CirBounds bounds)
{
    const CirVec3 first = cir_map_point(map, bounds.min);
    const CirVec3 second = cir_map_point(map, bounds.max);
    return (CirBounds){glms_vec3_minv(first, second), glms_vec3_maxv(first, second)};
}

typedef struct Walk {
    const CirMapImport *map;
    CirBspNode *nodes;
    uint32_t count;
    bool *is_visited;
} Walk;

// Lists the nodes below the root, parents first. A .bsp file also has those of its brush entities.
static bool copy_nodes(Walk *walk, uint32_t *child, uint32_t depth)
{
    const uint32_t source = *child;
    if ((source & CIR_BSP_LEAF) != 0) {
        return true;
    }
    if (walk->is_visited[source] || depth > MAX_DEPTH) {
        return false;
    }

    walk->is_visited[source] = true;
    *child = walk->count++;
    CirBspNode *node = &walk->nodes[*child];
    *node = walk->map->nodes[source];
    node->plane = glms_vec4(cir_map_direction(glms_vec3(node->plane)),
                            node->plane.w / walk->map->settings.units_per_metre);
    return copy_nodes(walk, &node->front, depth + 1) && copy_nodes(walk, &node->back, depth + 1);
}

static bool convert_nodes(const CirMapImport *map, CirBsp *bsp)
{
    CirCompileJob *job = map->job;
    Walk walk = {map, CIR_ARENA_NEW(job->arena, CirBspNode, map->node_count),
                 .is_visited = CIR_ARENA_NEW(job->arena, bool, map->node_count)};
    if (walk.nodes == NULL || walk.is_visited == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    uint32_t root = map->node_count > 0 ? 0 : CIR_BSP_LEAF;
    if (!copy_nodes(&walk, &root, 0)) {
        return cir_report(job->diagnostics, CIR_ERROR_FORMAT, CIR_IN_FILE(job->path),
                          "the map's tree is corrupt: it reaches a node twice, or is more than %d "
                          "deep",
                          MAX_DEPTH);
    }
    CIR_SET_ITEMS(bsp->nodes, walk.nodes, walk.count);
    return true;
}

// Leaves out the marks of what is not drawn.
static bool convert_leaves(const CirMapImport *map, const CirMapDrawing *world, CirBsp *bsp)
{
    CirArena *arena = map->job->arena;
    CirBspLeaf *leaves = CIR_ARENA_NEW(arena, CirBspLeaf, map->leaf_count);
    uint32_t *marks = CIR_ARENA_NEW(arena, uint32_t, map->mark_count);
    uint32_t *kept_before = CIR_ARENA_NEW(arena, uint32_t, (size_t)map->mark_count + 1);
    if (leaves == NULL || marks == NULL || kept_before == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < map->mark_count; i++) {
        marks[count] = world->places[map->marks[i]];
        count += marks[count] != CIR_BSP_NONE;
        kept_before[i + 1] = count;
    }

    for (uint32_t i = 0; i < map->leaf_count; i++) {
        const CirBspLeaf *leaf = &map->leaves[i];
        leaves[i] = (CirBspLeaf){convert_bounds(map, leaf->bounds), leaf->cluster, leaf->area};
        if (leaf->mark_count > 0) {
            leaves[i].first_mark = kept_before[leaf->first_mark];
            leaves[i].mark_count =
                kept_before[leaf->first_mark + leaf->mark_count] - leaves[i].first_mark;
        }
    }

    CIR_SET_ITEMS(bsp->leaves, leaves, map->leaf_count);
    CIR_SET_ITEMS(bsp->marks, marks, count);
    CIR_SET_ITEMS(bsp->surfaces, world->surfaces, world->surface_count);
    return true;
}

static bool convert_areas_and_leak(const CirMapImport *map, CirBsp *bsp)
{
    CirArena *arena = map->job->arena;
    CirBspAreaPortal *portals = CIR_ARENA_NEW(arena, CirBspAreaPortal, map->area_portal_count);
    CirVec3 *leak = CIR_ARENA_NEW(arena, CirVec3, map->leak_count);
    if (portals == NULL || leak == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    for (uint32_t i = 0; i < map->area_portal_count; i++) {
        portals[i] = map->area_portals[i];
        portals[i].bounds = convert_bounds(map, portals[i].bounds);
    }
    for (uint32_t i = 0; i < map->leak_count; i++) {
        leak[i] = cir_map_point(map, map->leak[i]);
    }

    bsp->area_count = map->area_count;
    CIR_SET_ITEMS(bsp->area_portals, portals, map->area_portal_count);
    CIR_SET_ITEMS(bsp->leak, leak, map->leak_count);
    return true;
}

static bool emit_own_visibility(const CirMapImport *map, CirBsp *bsp)
{
    const size_t size = (size_t)map->cluster_count * cir_visibility_row_size(map->cluster_count);
    CirVisibility visibility = {cir_hash(map->visibility_rows, size), map->cluster_count};
    CIR_SET_ITEMS(visibility.rows, map->visibility_rows, (uint32_t)size);

    bsp->cluster_stamp = visibility.cluster_stamp;
    bsp->visibility = cir_job_part_name(map->job, "visibility");
    return cir_job_emit_part(map->job, "visibility", &cir_visibility_resource, &visibility);
}

bool cir_map_emit_tree(CirMapImport *map, const CirMapDrawing *world, CirBsp *bsp)
{
    bsp->cluster_count = map->cluster_count;
    bsp->summary.portals = map->portal_count;
    if (!convert_nodes(map, bsp) || !convert_leaves(map, world, bsp) ||
        !convert_areas_and_leak(map, bsp)) {
        return false;
    }

    if (map->visibility_rows != NULL && !emit_own_visibility(map, bsp)) {
        return false;
    }
    if (map->portal_count > 0 && !cir_map_emit_portals(map, bsp)) {
        return false;
    }
    return cir_job_emit_part(map->job, "bsp", &cir_bsp_resource, bsp);
}
