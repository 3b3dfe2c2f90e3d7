// Editors round what they write, so faces that were drawn flush are often a hair apart. Here the
// largest face lends its plane to all that it reaches through touching brushes and that nearly lie
// on it. After that, geometry can be taken at its word.
#include "compile/map/brushes/polyhedron.h"

#include <stdlib.h>
#include <string.h>

// About a degree.
#define PARALLEL_COSINE 0.9998

enum {
    // Keeps a heap of brushes in one place from costing the square of their number.
    MAX_NEIGHBORS = 512
};

typedef struct FaceId {
    uint32_t shape;
    uint32_t face;
    double area;
} FaceId;

// What becomes of one shape.
typedef struct Draft {
    CirIndexList neighbors;
    CirFace *faces; // With their new planes.
    bool *is_settled;
    bool has_moved;
} Draft;

typedef struct Snapper {
    CirWorkspace *work;
    CirPolyhedra *all;
    Draft *drafts;
    CirIndexList reached; // Shapes whose neighbours are yet to be offered the plane.
} Snapper;

static void build_tree(CirWorkspace *work, CirPolyhedra *all)
{
    CirExtent *extents = CIR_WORK_NEW(work, CirExtent, all->shapes.count);
    for (uint32_t i = 0; extents != NULL && i < all->shapes.count; i++) {
        extents[i] = all->shapes.items[i].extent;
    }
    all->tree = cir_extent_tree(work, extents, all->shapes.count);
}

static void begin_draft(void *context, uint32_t index, CirWorkspace *kept, CirWorkspace *passing)
{
    const Snapper *snapper = context;
    const CirPolyhedron *shape = &snapper->all->shapes.items[index];
    Draft *draft = &snapper->drafts[index];

    CirIndexList found = {0};
    cir_extent_tree_find(&snapper->all->tree, cir_extent_grow(shape->extent, CIR_SNAP_DISTANCE),
                         passing, &found);
    for (uint32_t i = 0; i < found.count && i < MAX_NEIGHBORS; i++) {
        if (found.items[i] != index) {
            CIR_WORK_ADD(kept, draft->neighbors, found.items[i]);
        }
    }

    draft->is_settled = CIR_WORK_NEW(kept, bool, shape->face_count);
    draft->faces = CIR_WORK_NEW(kept, CirFace, shape->face_count);
    if (draft->faces != NULL) {
        memcpy(draft->faces, shape->faces, shape->face_count * sizeof *draft->faces);
    }
}

static int compare_largest_first(const void *left_item, const void *right_item)
{
    const FaceId *left = left_item;
    const FaceId *right = right_item;
    if (left->area != right->area) {
        return left->area > right->area ? -1 : 1;
    }
    if (left->shape != right->shape) {
        return left->shape < right->shape ? -1 : 1;
    }
    return (left->face > right->face) - (left->face < right->face);
}

static bool nearly_lies_on(const CirFace *face, const CirMapPlane *plane)
{
    return fabs(cir_planes_cosine(&face->plane, plane)) > PARALLEL_COSINE &&
           cir_winding_sides(face->winding, plane, CIR_SNAP_DISTANCE) == CIR_SIDES_ON;
}

// The plane of the editor's grid that the face nearly lies on, or else its own.
static CirMapPlane tidy_plane(const CirFace *face)
{
    for (int axis = 0; axis < 3; axis++) {
        CirMapPlane plane = {.distance = round(face->winding.points[0].raw[axis])};
        plane.normal[axis] = 1;
        if (nearly_lies_on(face, &plane)) {
            return plane;
        }
    }
    return face->plane;
}

static void settle(Snapper *snapper, uint32_t shape, uint32_t index, const CirMapPlane *plane)
{
    Draft *draft = &snapper->drafts[shape];
    CirFace *face = &draft->faces[index];
    draft->is_settled[index] = true;
    draft->has_moved |= cir_winding_sides(face->winding, plane, CIR_ON_PLANE / 100) != CIR_SIDES_ON;
    face->plane = cir_planes_cosine(&face->plane, plane) > 0 ? *plane : cir_plane_flip(plane);
    CIR_WORK_ADD(snapper->work, snapper->reached, shape);
}

static void offer_plane(Snapper *snapper, uint32_t shape, const CirMapPlane *plane)
{
    const Draft *draft = &snapper->drafts[shape];
    for (uint32_t i = 0; i < snapper->all->shapes.items[shape].face_count; i++) {
        if (!draft->is_settled[i] && nearly_lies_on(&draft->faces[i], plane)) {
            settle(snapper, shape, i, plane);
        }
    }
}

static void spread_plane(Snapper *snapper, FaceId leader)
{
    const CirMapPlane plane = tidy_plane(&snapper->drafts[leader.shape].faces[leader.face]);
    settle(snapper, leader.shape, leader.face, &plane);

    while (snapper->reached.count > 0) {
        const Draft *draft = &snapper->drafts[snapper->reached.items[--snapper->reached.count]];
        for (uint32_t i = 0; i < draft->neighbors.count; i++) {
            offer_plane(snapper, draft->neighbors.items[i], &plane);
        }
    }
}

// A brush so thin that snapping would flatten it stays as it was.
static void finish_draft(void *context, uint32_t index, CirWorkspace *kept, CirWorkspace *passing)
{
    const Snapper *snapper = context;
    const Draft *draft = &snapper->drafts[index];
    CirPolyhedron shape = snapper->all->shapes.items[index];
    shape.faces = draft->faces;
    if (!draft->has_moved || cir_polyhedron_close(&shape, kept, passing) == CIR_SHAPE_SOUND) {
        snapper->all->shapes.items[index] = shape;
    }
}

bool cir_polyhedra_snap(CirWorkspace *work, CirPolyhedra *all)
{
    build_tree(work, all);
    Snapper snapper = {work, all, CIR_WORK_NEW(work, Draft, all->shapes.count)};
    if (!cir_work_each(work, all->shapes.count, 256, begin_draft, &snapper)) {
        return false;
    }

    CIR_ARRAY(FaceId) order = {0};
    for (uint32_t i = 0; i < all->shapes.count; i++) {
        const CirPolyhedron *shape = &all->shapes.items[i];
        for (uint32_t j = 0; j < shape->face_count; j++) {
            CIR_WORK_ADD(work, order, (FaceId){i, j, cir_winding_area(shape->faces[j].winding)});
        }
    }
    if (order.count > 0) {
        qsort(order.items, order.count, sizeof *order.items, compare_largest_first);
    }

    for (uint32_t i = 0; i < order.count; i++) {
        const FaceId id = order.items[i];
        if (!snapper.drafts[id.shape].is_settled[id.face]) {
            spread_plane(&snapper, id);
        }
    }

    cir_work_each(work, all->shapes.count, 256, finish_draft, &snapper);
    build_tree(work, all);
    return !work->failed;
}
