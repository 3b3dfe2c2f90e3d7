// Finds the shortest ways out through openings that are wide enough to count, by the Bellman-Ford
// method with a queue.
#include "compile/map/brushes/tree.h"

enum {
    MAX_FILMS = 6 // Crossed in one step.
};

typedef struct Search {
    CirWorkspace *work;
    const CirTree *tree;
    CirWayOut *ways; // These three have one for each portal.
    bool *is_wide;
    bool *is_queued;
    CirIndexList queue;
} Search;

// The part of a window that lies squarely opposite a portal.
static CirWinding narrow(const Search *search, CirWinding window, const CirTreePortal *portal)
{
    const CirPoint normal = cir_plane_normal(&search->tree->nodes.items[portal->node].plane);
    for (uint32_t i = 0; i < portal->winding.count; i++) {
        const CirPoint start = portal->winding.points[i];
        const CirPoint end = portal->winding.points[(i + 1) % portal->winding.count];
        const CirPoint out = cir_point_unit(cir_point_cross(cir_point_sub(end, start), normal));
        const CirMapPlane edge = {{out.x, out.y, out.z}, cir_point_dot(out, start)};
        window = cir_winding_part(search->work, window, &edge, CIR_SIDES_BACK);
    }
    return window;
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

static void offer(Search *search, uint32_t portal, uint32_t through)
{
    const CirWayOut *known = &search->ways[portal];
    const CirWayOut *offered = &search->ways[through];
    const double step = cir_point_length(cir_point_sub(known->point, offered->point));
    if (offered->distance + step < known->distance) {
        improve(search, portal, offered->distance + step, through);
    }
}

// A leaf as thin as a film may lie across an opening, or run through a slit. So a stack of them is
// crossed only from one side straight to the other, by what is left of the `window`.
static void cross_film(Search *search, uint32_t through, uint32_t entry, uint32_t film,
                       CirWinding window, uint32_t depth)
{
    const CirTree *tree = search->tree;
    const CirIndexList portals = tree->leaves.items[film].portals;
    for (uint32_t i = 0; i < portals.count; i++) {
        const uint32_t index = portals.items[i];
        if (index == entry || !search->is_wide[index]) {
            continue;
        }

        const CirWinding left = narrow(search, window, &tree->portals.items[index]);
        if (cir_winding_width(left) < CIR_LEAST_LEAK_WIDTH) {
            continue;
        }

        const uint32_t far = cir_portal_far_leaf(&tree->portals.items[index], film);
        if (tree->leaves.items[far].thickness < CIR_LEAST_LEAK_WIDTH && depth < MAX_FILMS) {
            cross_film(search, through, index, far, left, depth + 1);
        } else {
            offer(search, index, through);
        }
    }
}

// Offers the other portals of a leaf the way out through one of them.
static void cross_leaf(Search *search, uint32_t through, uint32_t index)
{
    const CirTreeLeaf *leaf = &search->tree->leaves.items[index];
    if (leaf->thickness < CIR_LEAST_LEAK_WIDTH) {
        cross_film(search, through, through, index, search->tree->portals.items[through].winding,
                   1);
        return;
    }

    for (uint32_t i = 0; i < leaf->portals.count; i++) {
        if (search->is_wide[leaf->portals.items[i]]) {
            offer(search, leaf->portals.items[i], through);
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
        cross_leaf(&search, through, tree->portals.items[through].front_leaf);
        cross_leaf(&search, through, tree->portals.items[through].back_leaf);
    }
    return work->failed ? NULL : search.ways;
}
