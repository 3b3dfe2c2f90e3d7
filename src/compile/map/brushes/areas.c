// Areas are the parts of a map that are joined only through area-portal brushes.
#include "compile/map/brushes/tree.h"

// Leaves that are joined, and are all in area-portal brushes or all outside them.
typedef struct Region {
    CirIndexList leaves;
    const CirMapBrush *brush; // One of those that it is in, or NULL.
} Region;

typedef struct Areas {
    CirWorkspace *work;
    CirMapImport *map;
    CirTree *tree;
    const CirMapBrush **brushes; // For each leaf, the area portal that it is in, or NULL.
    bool *is_gathered;
    CIR_ARRAY(CirBspAreaPortal) portals;
} Areas;

static bool is_area_portal(const CirMapBrush *brush)
{
    return (brush->contents & CIR_CONTENTS_AREA_PORTAL) != 0;
}

static Region gather(Areas *areas, uint32_t start)
{
    const CirTree *tree = areas->tree;
    Region region = {.brush = areas->brushes[start]};
    areas->is_gathered[start] = true;
    CIR_WORK_ADD(areas->work, region.leaves, start);

    for (uint32_t i = 0; i < region.leaves.count; i++) {
        const uint32_t leaf = region.leaves.items[i];
        const CirIndexList portals = tree->leaves.items[leaf].portals;
        for (uint32_t j = 0; j < portals.count; j++) {
            const uint32_t far = cir_portal_far_leaf(&tree->portals.items[portals.items[j]], leaf);
            if (!areas->is_gathered[far] && cir_leaf_is_passable(&tree->leaves.items[far]) &&
                (areas->brushes[far] == NULL) == (region.brush == NULL)) {
                areas->is_gathered[far] = true;
                CIR_WORK_ADD(areas->work, region.leaves, far);
            }
        }
    }
    return region;
}

static void set_area(CirTree *tree, const Region *region, uint32_t area)
{
    for (uint32_t i = 0; i < region->leaves.count; i++) {
        tree->leaves.items[region->leaves.items[i]].area = area;
    }
}

static void add_once(CirWorkspace *work, CirIndexList *list, uint32_t item)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i] == item) {
            return;
        }
    }
    CIR_WORK_ADD(work, *list, item);
}

// The areas that a doorway touches.
static CirIndexList find_sides(Areas *areas, const Region *doorway)
{
    const CirTree *tree = areas->tree;
    CirIndexList sides = {0};
    for (uint32_t i = 0; i < doorway->leaves.count; i++) {
        const uint32_t leaf = doorway->leaves.items[i];
        const CirIndexList portals = tree->leaves.items[leaf].portals;
        for (uint32_t j = 0; j < portals.count; j++) {
            const uint32_t far = cir_portal_far_leaf(&tree->portals.items[portals.items[j]], leaf);
            if (tree->leaves.items[far].area != CIR_BSP_NONE) {
                add_once(areas->work, &sides, tree->leaves.items[far].area);
            }
        }
    }
    return sides;
}

// Its own leaves stay in no area, since a door that is thinner leaves some in sight of each side.
static void add_doorway(Areas *areas, const Region *doorway)
{
    const CirTreeLeaf *leaves = areas->tree->leaves.items;
    const CirIndexList sides = find_sides(areas, doorway);

    // While there is a leak, that is the likely cause, and the one thing to report.
    if (sides.count < 2) {
        CirCompileJob *job = areas->map->job;
        if (areas->map->leak_count == 0) {
            cir_warn(
                job->diagnostics, CIR_ERROR_VALUE, (CirPosition){job->path, doorway->brush->place},
                "this area portal does not divide two areas, so it hides nothing; make it fill "
                "its doorway, and put one in every other way between the two sides");
        }
        return;
    }

    CirExtent extent = CIR_EXTENT_EMPTY;
    for (uint32_t i = 0; i < doorway->leaves.count; i++) {
        extent = cir_extent_join(extent, leaves[doorway->leaves.items[i]].extent);
    }
    for (uint32_t i = 1; i < sides.count; i++) {
        const CirBspAreaPortal portal = {cir_extent_round(extent), sides.items[0], sides.items[i]};
        CIR_WORK_ADD(areas->work, areas->portals, portal);
    }
}

void cir_tree_find_areas(CirWorkspace *work, CirMapImport *map, const CirPolyhedra *all,
                         CirTree *tree)
{
    Areas areas = {work, map, tree, CIR_WORK_NEW(work, const CirMapBrush *, tree->leaves.count),
                   CIR_WORK_NEW(work, bool, tree->leaves.count)};
    if (work->failed) {
        return;
    }

    for (uint32_t i = 0; i < tree->leaves.count; i++) {
        const CirTreeLeaf *leaf = &tree->leaves.items[i];
        if (leaf->kind == CIR_LEAF_OPEN) {
            const CirPolyhedron *shape =
                cir_polyhedra_find(work, all, leaf->middle, is_area_portal);
            areas.brushes[i] = shape == NULL ? NULL : shape->brush;
        }
    }

    CIR_ARRAY(Region) doorways = {0};
    for (uint32_t i = 0; i < tree->leaves.count; i++) {
        if (areas.is_gathered[i] || !cir_leaf_is_passable(&tree->leaves.items[i])) {
            continue;
        }

        const Region region = gather(&areas, i);
        if (region.brush == NULL) {
            set_area(tree, &region, map->area_count++);
        } else {
            CIR_WORK_ADD(work, doorways, region);
        }
    }
    for (uint32_t i = 0; i < doorways.count; i++) {
        add_doorway(&areas, &doorways.items[i]);
    }

    map->area_portal_count = areas.portals.count;
    map->area_portals = cir_arena_copy(map->job->arena, areas.portals.items,
                                       areas.portals.count * sizeof *areas.portals.items);
    work->failed |= map->area_portals == NULL;
}
