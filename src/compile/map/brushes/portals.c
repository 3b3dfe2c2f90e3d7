// A node's plane, cut to the node's own cell, is all the boundary between its two halves. Sent down
// one half and then the other, it falls into the portals between their leaves.
#include "compile/map/brushes/tree.h"

typedef CIR_ARRAY(CirTreePortal) PortalList;

typedef struct Finder {
    const CirTree *tree;
    PortalList *found; // For each node.
} Finder;

static CirWinding cross_section(CirWorkspace *work, const CirTree *tree, uint32_t index)
{
    const CirTreeNode *nodes = tree->nodes.items;
    CirWinding winding = cir_winding_of_plane(work, &nodes[index].plane);
    for (uint32_t child = index; child != 0; child = nodes[child].parent) {
        const CirTreeNode *parent = &nodes[nodes[child].parent];
        const CirPlaneSides side = parent->front == child ? CIR_SIDES_FRONT : CIR_SIDES_BACK;
        winding = cir_winding_part(work, winding, &parent->plane, side);
    }
    return winding;
}

static void find_on_node(void *context, uint32_t index, CirWorkspace *kept, CirWorkspace *passing)
{
    const Finder *finder = context;
    const CirTree *tree = finder->tree;
    const CirTreeNode *node = &tree->nodes.items[index];
    const CirPoint forward = cir_plane_normal(&node->plane);
    const CirPoint backward = cir_point_scale(forward, -1);

    CirLeafPieces fronts = {0};
    CirLeafPieces backs = {0};
    cir_tree_descend(passing, tree, node->front, cross_section(passing, tree, index), forward,
                     &fronts);

    for (uint32_t i = 0; i < fronts.count; i++) {
        backs.count = 0;
        cir_tree_descend(passing, tree, node->back, fronts.items[i].winding, backward, &backs);
        for (uint32_t j = 0; j < backs.count; j++) {
            const CirTreePortal portal = {cir_winding_copy(kept, backs.items[j].winding), index,
                                          fronts.items[i].leaf, backs.items[j].leaf};
            CIR_WORK_ADD(kept, finder->found[index], portal);
        }
    }
}

static void measure_leaf(const CirTree *tree, CirTreeLeaf *leaf)
{
    // Weighing by area keeps a crowd of specks from pulling the middle to one corner.
    double total_area = 0;
    CirPoint sum = {0};
    for (uint32_t i = 0; i < leaf->portals.count; i++) {
        const CirWinding winding = tree->portals.items[leaf->portals.items[i]].winding;
        const double area = cir_winding_area(winding);
        total_area += area;
        sum = cir_point_add_scaled(sum, cir_winding_middle(winding), area);
        leaf->extent = cir_extent_join(leaf->extent, cir_winding_extent(winding));
    }

    if (total_area == 0) {
        leaf->kind = CIR_LEAF_SOLID;
        return;
    }
    leaf->middle = cir_point_scale(sum, 1 / total_area);

    // It is a pyramid on each portal.
    for (uint32_t i = 0; i < leaf->portals.count; i++) {
        const CirTreePortal *portal = &tree->portals.items[leaf->portals.items[i]];
        const double height =
            cir_plane_height(&tree->nodes.items[portal->node].plane, leaf->middle);
        leaf->thickness += 2 * cir_winding_area(portal->winding) * fabs(height) / 3 / total_area;
    }
}

bool cir_tree_find_portals(CirWorkspace *work, CirTree *tree)
{
    Finder finder = {tree, CIR_WORK_NEW(work, PortalList, tree->nodes.count)};
    if (!cir_work_each(work, tree->nodes.count, 128, find_on_node, &finder)) {
        return false;
    }

    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        for (uint32_t j = 0; j < finder.found[i].count; j++) {
            const CirTreePortal portal = finder.found[i].items[j];
            CIR_WORK_ADD(work, tree->leaves.items[portal.front_leaf].portals, tree->portals.count);
            CIR_WORK_ADD(work, tree->leaves.items[portal.back_leaf].portals, tree->portals.count);
            CIR_WORK_ADD(work, tree->portals, portal);
        }
    }

    for (uint32_t i = 0; i < tree->leaves.count && !work->failed; i++) {
        measure_leaf(tree, &tree->leaves.items[i]);
    }
    return !work->failed;
}
