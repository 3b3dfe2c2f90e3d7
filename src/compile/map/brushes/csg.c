#include "compile/map/brushes/csg.h"

#include <stdlib.h>

typedef struct Piece {
    CirWinding winding;
    CirExtent extent;
} Piece;

typedef CIR_ARRAY(Piece) PieceList;

// A brush that hides part of a face, and those of its planes that cross the face.
typedef struct Cutter {
    CIR_ARRAY(const CirMapPlane *) planes;
    CirExtent extent; // Of the hidden part.
    double area;
    uint32_t shape;
} Cutter;

typedef struct Csg {
    const CirPolyhedra *all;
    const CirCsgRules *rules;
    CirFaceList *results; // For each shape.
} Csg;

// False if the other brush hides nothing of the face.
static bool find_cutter(const Csg *csg, CirOverlap overlap, CirWorkspace *work, Cutter *cutter)
{
    const CirFace *face = overlap.face;
    for (uint32_t i = 0; i < overlap.other->face_count; i++) {
        const CirFace *other = &overlap.other->faces[i];
        const CirPlaneSides sides = cir_winding_sides(face->winding, &other->plane, CIR_ON_PLANE);
        if (sides == CIR_SIDES_FRONT) {
            return false;
        }
        if (sides == CIR_SIDES_BOTH) {
            CIR_WORK_ADD(work, cutter->planes, &other->plane);
        } else if (sides == CIR_SIDES_ON && cir_planes_cosine(&face->plane, &other->plane) > 0) {
            overlap.flush = other;
        }
    }
    if (!csg->rules->hides(csg->rules->map, &overlap)) {
        return false;
    }

    CirWinding hidden = face->winding;
    for (uint32_t i = 0; i < cutter->planes.count; i++) {
        hidden = cir_winding_part(work, hidden, cutter->planes.items[i], CIR_SIDES_BACK);
    }
    cutter->extent = cir_extent_grow(cir_winding_extent(hidden), CIR_ON_PLANE);
    cutter->area = cir_winding_area(hidden);
    return hidden.count > 0;
}

static int compare_largest_first(const void *left_item, const void *right_item)
{
    const Cutter *left = left_item;
    const Cutter *right = right_item;
    if (left->area != right->area) {
        return left->area > right->area ? -1 : 1;
    }
    return (left->shape > right->shape) - (left->shape < right->shape);
}

static void add_piece(CirWorkspace *work, PieceList *pieces, CirWinding winding)
{
    if (winding.count > 0) {
        CIR_WORK_ADD(work, *pieces, (Piece){winding, cir_winding_extent(winding)});
    }
}

// Adds what is left of a piece outside the cutter. A piece that it misses is not split.
static void subtract(CirWorkspace *work, const Piece *piece, const Cutter *cutter, PieceList *left)
{
    const uint32_t count_before = left->count;
    CirWinding inside = {0};
    if (cir_extents_overlap(&piece->extent, &cutter->extent)) {
        inside = piece->winding;
    }

    for (uint32_t i = 0; i < cutter->planes.count && inside.count > 0; i++) {
        const CirMapPlane *plane = cutter->planes.items[i];
        add_piece(work, left, cir_winding_part(work, inside, plane, CIR_SIDES_FRONT));
        inside = cir_winding_part(work, inside, plane, CIR_SIDES_BACK);
    }

    if (inside.count == 0) {
        left->count = count_before;
        CIR_WORK_ADD(work, *left, *piece);
    }
}

static PieceList cut_face(const Csg *csg, uint32_t shape, const CirFace *face, CirWorkspace *work)
{
    CirIndexList near = {0};
    const CirExtent extent = cir_extent_grow(cir_winding_extent(face->winding), CIR_ON_PLANE);
    cir_extent_tree_find(&csg->all->tree, extent, work, &near);

    CIR_ARRAY(Cutter) cutters = {0};
    for (uint32_t i = 0; i < near.count; i++) {
        Cutter cutter = {.shape = near.items[i]};
        const CirOverlap overlap = {face, &csg->all->shapes.items[cutter.shape],
                                    .other_is_later = cutter.shape > shape};
        if (cutter.shape != shape && find_cutter(csg, overlap, work, &cutter)) {
            if (cutter.planes.count == 0) {
                return (PieceList){0};
            }
            CIR_WORK_ADD(work, cutters, cutter);
        }
    }

    // Small cuts made early would run on across the whole face.
    if (cutters.count > 1) {
        qsort(cutters.items, cutters.count, sizeof *cutters.items, compare_largest_first);
    }

    PieceList pieces = {0};
    PieceList spare = {0};
    add_piece(work, &pieces, face->winding);
    for (uint32_t i = 0; i < cutters.count; i++) {
        PieceList left = spare;
        left.count = 0;
        for (uint32_t j = 0; j < pieces.count; j++) {
            subtract(work, &pieces.items[j], &cutters.items[i], &left);
        }
        spare = pieces;
        pieces = left;
    }
    return pieces;
}

static void cut_shape(void *context, uint32_t index, CirWorkspace *kept, CirWorkspace *passing)
{
    const Csg *csg = context;
    const CirPolyhedron *shape = &csg->all->shapes.items[index];

    for (uint32_t i = 0; i < shape->face_count; i++) {
        CirFace face = shape->faces[i];
        if (csg->rules->wants != NULL && !csg->rules->wants(csg->rules->map, &face)) {
            continue;
        }

        const PieceList pieces = cut_face(csg, index, &shape->faces[i], passing);
        for (uint32_t j = 0; j < pieces.count; j++) {
            face.winding = cir_winding_copy(kept, pieces.items[j].winding);
            CIR_WORK_ADD(kept, csg->results[index], face);
        }
    }
}

CirFaceList cir_csg_faces(CirWorkspace *work, const CirPolyhedra *all, const CirCsgRules *rules)
{
    CirFaceList faces = {0};
    Csg csg = {all, rules, CIR_WORK_NEW(work, CirFaceList, all->shapes.count)};
    if (!cir_work_each(work, all->shapes.count, 64, cut_shape, &csg)) {
        return faces;
    }

    for (uint32_t i = 0; i < all->shapes.count; i++) {
        for (uint32_t j = 0; j < csg.results[i].count; j++) {
            CIR_WORK_ADD(work, faces, csg.results[i].items[j]);
        }
    }
    return faces;
}
