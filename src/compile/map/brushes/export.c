// Copies a finished tree into the map. Each passable leaf is a cluster. All the others become the
// first leaf, and the nodes that lead to nothing else are dropped.
#include "compile/map/brushes/tree.h"

#define SOLID_CHILD (CIR_BSP_LEAF | 0)

typedef struct Exporter {
    CirMapImport *map;
    const CirTree *tree;
    uint32_t *clusters; // For each of the tree's leaves.
} Exporter;

static uint32_t add_leaf(Exporter *exporter, uint32_t index)
{
    CirMapImport *map = exporter->map;
    const CirTreeLeaf *leaf = &exporter->tree->leaves.items[index];
    if (!cir_leaf_is_passable(leaf)) {
        return SOLID_CHILD;
    }

    exporter->clusters[index] = map->cluster_count++;
    map->leaves[map->leaf_count] = (CirBspLeaf){
        .bounds = cir_extent_round(leaf->extent),
        .cluster = exporter->clusters[index],
        .area = leaf->area,
        .first_mark = map->mark_count,
        .mark_count = leaf->marks.count,
    };
    for (uint32_t i = 0; i < leaf->marks.count; i++) {
        map->marks[map->mark_count++] = leaf->marks.items[i];
    }
    return CIR_BSP_LEAF | map->leaf_count++;
}

// Depth first, so that clusters with near numbers are near in space.
static uint32_t add_subtree(Exporter *exporter, uint32_t child)
{
    if ((child & CIR_BSP_LEAF) != 0) {
        return add_leaf(exporter, child & ~CIR_BSP_LEAF);
    }

    CirMapImport *map = exporter->map;
    const CirTreeNode *node = &exporter->tree->nodes.items[child];
    const uint32_t index = map->node_count++;
    const uint32_t front = add_subtree(exporter, node->front);
    const uint32_t back = add_subtree(exporter, node->back);
    if (front == SOLID_CHILD && back == SOLID_CHILD) {
        map->node_count--;
        return SOLID_CHILD;
    }

    const CirVec3 normal = cir_point_round(cir_plane_normal(&node->plane));
    const CirVec4 plane = {{normal.x, normal.y, normal.z, (float)node->plane.distance}};
    map->nodes[index] = (CirBspNode){plane, front, back};
    return index;
}

static bool add_portal(Exporter *exporter, const CirTreePortal *portal)
{
    CirMapImport *map = exporter->map;
    const CirTree *tree = exporter->tree;
    if (!cir_leaf_is_passable(&tree->leaves.items[portal->front_leaf]) ||
        !cir_leaf_is_passable(&tree->leaves.items[portal->back_leaf])) {
        return true;
    }

    CirVec3 *points = CIR_ARENA_NEW(map->job->arena, CirVec3, portal->winding.count);
    if (points == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < portal->winding.count; i++) {
        points[i] = cir_point_round(portal->winding.points[i]);
    }

    map->portals[map->portal_count++] = (CirMapPortal){
        .points = points,
        .point_count = portal->winding.count,
        .plane = tree->nodes.items[portal->node].plane,
        .front_cluster = exporter->clusters[portal->front_leaf],
        .back_cluster = exporter->clusters[portal->back_leaf],
    };
    return true;
}

bool cir_tree_export(CirWorkspace *work, CirMapImport *map, const CirTree *tree)
{
    size_t mark_count = 0;
    for (uint32_t i = 0; i < tree->leaves.count; i++) {
        mark_count += tree->leaves.items[i].marks.count;
    }

    CirArena *arena = map->job->arena;
    Exporter exporter = {map, tree, CIR_WORK_NEW(work, uint32_t, tree->leaves.count)};
    map->nodes = CIR_ARENA_NEW(arena, CirBspNode, tree->nodes.count);
    map->leaves = CIR_ARENA_NEW(arena, CirBspLeaf, tree->leaves.count + 1);
    map->marks = CIR_ARENA_NEW(arena, uint32_t, mark_count);
    map->portals = CIR_ARENA_NEW(arena, CirMapPortal, tree->portals.count);
    if (work->failed || map->nodes == NULL || map->leaves == NULL || map->marks == NULL ||
        map->portals == NULL) {
        return false;
    }

    map->leaves[map->leaf_count++] = (CirBspLeaf){.cluster = CIR_BSP_NONE, .area = CIR_BSP_NONE};
    if (tree->nodes.count == 0) {
        return true;
    }

    // The frame is needed only while the outside is there.
    const CirTreeNode *frame = &tree->nodes.items[CIR_FRAME_NODES - 1];
    const bool has_outside =
        cir_leaf_is_passable(&tree->leaves.items[frame->front & ~CIR_BSP_LEAF]);
    add_subtree(&exporter, has_outside ? 0 : frame->back);

    for (uint32_t i = 0; i < tree->portals.count; i++) {
        if (!add_portal(&exporter, &tree->portals.items[i])) {
            return false;
        }
    }
    return true;
}
