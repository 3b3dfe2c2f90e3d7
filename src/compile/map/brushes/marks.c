#include "compile/map/brushes/csg.h"
#include "compile/map/brushes/division.h"
#include "compile/map/brushes/mesh.h"

typedef struct Placing {
    const CirTree *tree;
    const CirFace *faces;
    CirIndexList *leaves; // For each face.
} Placing;

static void add_leaves(const CirTree *tree, CirWinding winding, CirPoint facing,
                       CirIndexList *leaves, CirWorkspace *kept, CirWorkspace *passing)
{
    CirLeafPieces pieces = {0};
    if (tree->nodes.count > 0) {
        cir_tree_descend(passing, tree, 0, winding, facing, &pieces);
    }

    for (uint32_t i = 0; i < pieces.count; i++) {
        if (cir_leaf_is_passable(&tree->leaves.items[pieces.items[i].leaf])) {
            CIR_WORK_ADD(kept, *leaves, pieces.items[i].leaf);
        }
    }
}

static CirWinding lift(CirWorkspace *work, const CirFace *face, double height)
{
    CirPoint *points = CIR_WORK_NEW(work, CirPoint, face->winding.count);
    if (points == NULL) {
        return (CirWinding){0};
    }

    for (uint32_t i = 0; i < face->winding.count; i++) {
        points[i] =
            cir_point_add_scaled(face->winding.points[i], cir_plane_normal(&face->plane), height);
    }
    return (CirWinding){points, face->winding.count};
}

static void place_face(void *context, uint32_t index, CirWorkspace *kept, CirWorkspace *passing)
{
    const Placing *placing = context;
    const CirFace *face = &placing->faces[index];
    CirIndexList *leaves = &placing->leaves[index];

    // Only a structural face is sure to be seen from its front alone.
    const CirPoint facing =
        cir_brush_is_structural(face->brush) ? cir_plane_normal(&face->plane) : (CirPoint){0};
    add_leaves(placing->tree, face->winding, facing, leaves, kept, passing);

    // Welding may move it out of a leaf that is as thin as a film, and into the next.
    if (leaves->count > 0) {
        const CirWinding lifted = lift(passing, face, CIR_WELD_DISTANCE);
        add_leaves(placing->tree, lifted, facing, leaves, kept, passing);
    }
}

CirIndexList *cir_division_place_faces(CirWorkspace *work, const CirDivision *division,
                                       CirFaceList *faces)
{
    Placing placing = {&division->tree, faces->items,
                       CIR_WORK_NEW(work, CirIndexList, faces->count)};
    if (!cir_work_each(work, faces->count, 512, place_face, &placing)) {
        return NULL;
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < faces->count; i++) {
        if (!division->is_filled || placing.leaves[i].count > 0) {
            faces->items[count] = faces->items[i];
            placing.leaves[count++] = placing.leaves[i];
        }
    }
    faces->count = count;
    return placing.leaves;
}

CirIndexList cir_division_place_surface(CirWorkspace *work, const CirDivision *division,
                                        const CirMapSurface *surface)
{
    CirIndexList leaves = {0};
    for (uint32_t i = 0; i < surface->index_count; i += 3) {
        CirPoint corners[3];
        for (uint32_t j = 0; j < 3; j++) {
            corners[j] = cir_point(surface->vertices[surface->indices[i + j]].position);
        }
        add_leaves(&division->tree, (CirWinding){corners, 3}, (CirPoint){0}, &leaves, work, work);
    }
    return leaves;
}

void cir_division_mark(CirWorkspace *work, CirDivision *division, const CirIndexList *leaves,
                       uint32_t surface)
{
    for (uint32_t i = 0; i < leaves->count; i++) {
        CirIndexList *marks = &division->tree.leaves.items[leaves->items[i]].marks;
        if (marks->count == 0 || marks->items[marks->count - 1] != surface) {
            CIR_WORK_ADD(work, *marks, surface);
        }
    }
}
