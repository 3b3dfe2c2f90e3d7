// Finds the leaves that points and polygons are in.
#include "compile/map/brushes/tree.h"

static CirPlaneSides sides_to_take(const CirTreeNode *node, CirWinding winding, CirPoint facing,
                                   bool *is_cut)
{
    const CirPlaneSides sides = cir_winding_sides(winding, &node->plane, CIR_ON_PLANE);
    *is_cut = sides == CIR_SIDES_BOTH;
    if (sides != CIR_SIDES_ON) {
        return sides;
    }
    if (cir_point_dot(facing, facing) == 0) {
        return CIR_SIDES_BOTH;
    }
    return cir_point_dot(facing, cir_plane_normal(&node->plane)) >= 0 ? CIR_SIDES_FRONT
                                                                      : CIR_SIDES_BACK;
}

void cir_tree_descend(CirWorkspace *work, const CirTree *tree, uint32_t child, CirWinding winding,
                      CirPoint facing, CirLeafPieces *pieces)
{
    while ((child & CIR_BSP_LEAF) == 0 && winding.count > 0) {
        const CirTreeNode *node = &tree->nodes.items[child];
        bool is_cut = false;
        const CirPlaneSides sides = sides_to_take(node, winding, facing, &is_cut);

        CirWinding front = winding;
        if (is_cut) {
            front = cir_winding_part(work, winding, &node->plane, CIR_SIDES_FRONT);
            winding = cir_winding_part(work, winding, &node->plane, CIR_SIDES_BACK);
        }
        if (sides == CIR_SIDES_BOTH) {
            cir_tree_descend(work, tree, node->front, front, facing, pieces);
        }
        child = sides == CIR_SIDES_FRONT ? node->front : node->back;
    }

    if (winding.count > 0) {
        CIR_WORK_ADD(work, *pieces, (CirLeafPiece){child & ~CIR_BSP_LEAF, winding});
    }
}

uint32_t cir_tree_find_leaf(const CirTree *tree, CirPoint point)
{
    uint32_t child = 0;
    while ((child & CIR_BSP_LEAF) == 0) {
        const CirTreeNode *node = &tree->nodes.items[child];
        child = cir_plane_height(&node->plane, point) >= 0 ? node->front : node->back;
    }
    return child & ~CIR_BSP_LEAF;
}
