// Finds the shortest ways out through openings that are wide enough to count, by the Bellman-Ford
// method with a queue.
#include "compile/map/brushes/tree.h"

typedef struct Search {
    CirWorkspace *work;
    const CirTree *tree;
    CirWayOut *ways; // These three have one for each portal.
    bool *is_wide;
    bool *is_queued;
    CirIndexList queue;
} Search;

// A leaf as thin as a film may lie across an opening, or run through a slit. So it is crossed only
// from one side straight to the other.
static bool can_cross(const Search *search, const CirTreeLeaf *leaf, uint32_t from, uint32_t to)
{
    if (leaf->thickness >= CIR_LEAST_LEAK_WIDTH) {
        return true;
    }

    const CirTreePortal *entry = &search->tree->portals.items[from];
    const CirPoint normal = cir_plane_normal(&search->tree->nodes.items[entry->node].plane);
    CirWinding opposite = search->tree->portals.items[to].winding;
    for (uint32_t i = 0; i < entry->winding.count; i++) {
        const CirPoint start = entry->winding.points[i];
        const CirPoint end = entry->winding.points[(i + 1) % entry->winding.count];
        const CirPoint out = cir_point_unit(cir_point_cross(cir_point_sub(end, start), normal));
        const CirMapPlane edge = {{out.x, out.y, out.z}, cir_point_dot(out, start)};
        opposite = cir_winding_part(search->work, opposite, &edge, CIR_SIDES_BACK);
    }
    return cir_winding_width(opposite) >= CIR_LEAST_LEAK_WIDTH;
}

static void improve(Search *search, uint32_t portal, double distance, uint32_t next)
{
    search->ways[portal].distance = distance;
    search->ways[portal].next = next;
    if (!search->is_queued[portal]) {
        search->is_queued[portal] = true;
        CIR_WORK_ADD(search->work, search->queue, portal);
    }
}

// Offers the other portals of a leaf the way out through one of them.
static void offer(Search *search, uint32_t through, uint32_t leaf_index)
{
    const CirTreeLeaf *leaf = &search->tree->leaves.items[leaf_index];
    const CirWayOut offered = search->ways[through];

    for (uint32_t i = 0; i < leaf->portals.count; i++) {
        const uint32_t portal = leaf->portals.items[i];
        const CirWayOut *known = &search->ways[portal];
        if (!search->is_wide[portal] || known->distance <= offered.distance) {
            continue;
        }

        const double step = cir_point_length(cir_point_sub(known->point, offered.point));
        if (offered.distance + step < known->distance && can_cross(search, leaf, portal, through)) {
            improve(search, portal, offered.distance + step, through);
        }
    }
}

const CirWayOut *cir_tree_find_ways_out(CirWorkspace *work, const CirTree *tree)
{
    const uint32_t count = tree->portals.count;
    Search search = {work, tree, CIR_WORK_NEW(work, CirWayOut, count),
                     CIR_WORK_NEW(work, bool, count), CIR_WORK_NEW(work, bool, count)};
    if (work->failed) {
        return NULL;
    }

    for (uint32_t i = 0; i < count; i++) {
        const CirTreePortal *portal = &tree->portals.items[i];
        const CirTreeLeaf *front = &tree->leaves.items[portal->front_leaf];
        const CirTreeLeaf *back = &tree->leaves.items[portal->back_leaf];
        search.ways[i] = (CirWayOut){cir_winding_middle(portal->winding), INFINITY, CIR_BSP_NONE};
        search.is_wide[i] = cir_leaf_is_passable(front) && cir_leaf_is_passable(back) &&
                            cir_winding_width(portal->winding) >= CIR_LEAST_LEAK_WIDTH;
        if (search.is_wide[i] && front->kind == CIR_LEAF_OUTSIDE) {
            improve(&search, i, 0, CIR_BSP_NONE);
        }
    }

    for (uint32_t i = 0; i < search.queue.count; i++) {
        const uint32_t through = search.queue.items[i];
        search.is_queued[through] = false;
        offer(&search, through, tree->portals.items[through].front_leaf);
        offer(&search, through, tree->portals.items[through].back_leaf);
    }
    return work->failed ? NULL : search.ways;
}
