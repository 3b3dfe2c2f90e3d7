// A sealed map is divided twice. The first tree tells inside from outside. The second is split only
// along the faces that the inside sees, and so has far fewer leaves.
#include "compile/map/brushes/division.h"

#include "compile/map/brushes/csg.h"

// In map units: the room between the map and the outside, in which a leak's line ends.
#define MARGIN 64.0

static CirExtent find_frame(const CirMapImport *map, const CirPolyhedra *all, CirExtent extent)
{
    for (uint32_t i = 0; i < all->shapes.count; i++) {
        extent = cir_extent_join(extent, all->shapes.items[i].extent);
    }
    for (uint32_t i = 0; i < map->entity_count; i++) {
        CirPoint position;
        if (cir_flood_start(&map->entities[i], &position)) {
            extent = cir_extent_add(extent, position);
        }
    }

    for (int axis = 0; axis < 3; axis++) {
        extent.min.raw[axis] = CIR_MAX(extent.min.raw[axis], -CIR_MAP_REACH);
        extent.max.raw[axis] = CIR_MIN(extent.max.raw[axis], CIR_MAP_REACH);
    }
    return cir_extent_grow(extent, MARGIN);
}

static bool build_tree(CirWorkspace *work, const CirMapImport *map, const CirFaceList *dividers,
                       CirExtent frame, CirTree *tree)
{
    return cir_tree_partition(work, dividers, frame, map->settings.max_leaves, tree) &&
           cir_tree_find_portals(work, tree);
}

// No face passes through a leaf, so one point of it speaks for all.
static void find_solid_leaves(CirWorkspace *work, const CirPolyhedra *all, CirTree *tree)
{
    for (uint32_t i = 0; i < tree->leaves.count; i++) {
        CirTreeLeaf *leaf = &tree->leaves.items[i];
        if (leaf->kind == CIR_LEAF_OPEN &&
            cir_polyhedra_find(work, all, leaf->middle, cir_brush_is_structural) != NULL) {
            leaf->kind = CIR_LEAF_SOLID;
        }
    }
}

static bool is_open_at(const CirTree *tree, CirPoint point)
{
    return tree->leaves.items[cir_tree_find_leaf(tree, point)].kind == CIR_LEAF_OPEN;
}

// A film that runs out through a slit is partly inside. To fill it would blind all that it crosses.
static bool reaches_inside(const CirTree *filled, const CirTree *tree, const CirTreeLeaf *leaf)
{
    bool is_inside = is_open_at(filled, leaf->middle);
    for (uint32_t i = 0; !is_inside && leaf->thickness < 1 && i < leaf->portals.count; i++) {
        const CirPoint rim =
            cir_winding_middle(tree->portals.items[leaf->portals.items[i]].winding);
        is_inside =
            is_open_at(filled, cir_point_add_scaled(rim, cir_point_sub(leaf->middle, rim), 0.01));
    }
    return is_inside;
}

static void copy_filling(const CirTree *filled, CirTree *tree)
{
    for (uint32_t i = 0; i < tree->leaves.count; i++) {
        CirTreeLeaf *leaf = &tree->leaves.items[i];
        if (leaf->kind != CIR_LEAF_OPEN || !reaches_inside(filled, tree, leaf)) {
            leaf->kind = CIR_LEAF_SOLID;
        }
    }
}

bool cir_division_build(CirWorkspace *work, CirMapImport *map, const CirPolyhedra *all,
                        CirExtent extent, CirDivision *division)
{
    const CirCsgRules rules = cir_csg_divider_rules(map);
    CirFaceList dividers = cir_csg_faces(work, all, &rules);
    if (dividers.count == 0) {
        return !work->failed;
    }

    const CirExtent frame = find_frame(map, all, extent);
    if (!build_tree(work, map, &dividers, frame, &division->tree)) {
        division->tree = (CirTree){0};
        if (!work->failed) {
            cir_warn(map->job->diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(map->job->path),
                     "the map's structural brushes are too intricate to divide, so all of it is "
                     "always drawn; make those that hide little into detail");
        }
        return !work->failed;
    }

    find_solid_leaves(work, all, &division->tree);
    division->is_filled = cir_tree_fill_outside(work, map, &division->tree);

    CirTree simpler;
    if (division->is_filled && cir_division_place_faces(work, division, &dividers) != NULL &&
        build_tree(work, map, &dividers, frame, &simpler)) {
        copy_filling(&division->tree, &simpler);
        division->tree = simpler;
    }
    return !work->failed;
}
