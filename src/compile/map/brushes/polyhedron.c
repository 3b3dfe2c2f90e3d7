#include "compile/map/brushes/polyhedron.h"

typedef struct Closing {
    CirPolyhedron *shapes;
    CirShapeFault *faults;
} Closing;

static bool is_usable(const CirMapPlane *plane)
{
    return fabs(cir_planes_cosine(plane, plane) - 1) < 0.01 && isfinite(plane->distance);
}

static CirWinding find_winding(const CirPolyhedron *shape, uint32_t index, CirWorkspace *work)
{
    const CirMapPlane *plane = &shape->faces[index].plane;
    if (!is_usable(plane) || fabs(plane->distance) > 2 * CIR_MAP_REACH) {
        return (CirWinding){0};
    }

    // Planes that are nearly its own go last, to be compared over the face and not the whole world.
    CirWinding winding = cir_winding_of_plane(work, plane);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < shape->face_count && winding.count > 0; i++) {
            const CirMapPlane *other = &shape->faces[i].plane;
            const bool is_alike = cir_planes_cosine(plane, other) > 0.999999;
            if (i == index || is_alike != (pass == 1) || !is_usable(other)) {
                continue;
            }

            const bool is_repeat =
                is_alike && cir_winding_sides(winding, other, CIR_ON_PLANE) == CIR_SIDES_ON;
            if (!is_repeat || i < index) {
                winding = cir_winding_part(work, winding, other, CIR_SIDES_BACK);
            }
        }
    }
    return winding;
}

static bool is_flat(const CirPolyhedron *shape)
{
    for (uint32_t i = 0; i < shape->face_count; i++) {
        bool has_depth = false;
        for (uint32_t j = 0; j < shape->face_count && !has_depth; j++) {
            has_depth = cir_winding_sides(shape->faces[j].winding, &shape->faces[i].plane,
                                          CIR_SNAP_DISTANCE) != CIR_SIDES_ON;
        }
        if (!has_depth) {
            return true;
        }
    }
    return shape->face_count < 4;
}

CirShapeFault cir_polyhedron_close(CirPolyhedron *shape, CirWorkspace *kept, CirWorkspace *passing)
{
    if (shape->face_count > CIR_MAX_BRUSH_SIDES) {
        return CIR_SHAPE_TOO_MANY_SIDES;
    }
    for (uint32_t i = 0; i < shape->face_count; i++) {
        shape->faces[i].winding = cir_winding_copy(kept, find_winding(shape, i, passing));
        cir_arena_reset(&passing->arena);
    }

    uint32_t count = 0;
    shape->extent = CIR_EXTENT_EMPTY;
    for (uint32_t i = 0; i < shape->face_count; i++) {
        const CirFace face = shape->faces[i];
        if (face.winding.count > 0) {
            shape->extent = cir_extent_join(shape->extent, cir_winding_extent(face.winding));
            shape->faces[count++] = face;
        }
    }
    shape->face_count = count;

    for (int axis = 0; axis < 3; axis++) {
        if (shape->extent.min.raw[axis] < -CIR_MAP_REACH ||
            shape->extent.max.raw[axis] > CIR_MAP_REACH) {
            return CIR_SHAPE_OPEN;
        }
    }
    return is_flat(shape) ? CIR_SHAPE_FLAT : CIR_SHAPE_SOUND;
}

static bool contains(const CirPolyhedron *shape, CirPoint point)
{
    for (uint32_t i = 0; i < shape->face_count; i++) {
        if (cir_plane_height(&shape->faces[i].plane, point) > CIR_ON_PLANE / 4) {
            return false;
        }
    }
    return true;
}

const CirPolyhedron *cir_polyhedra_find(CirWorkspace *work, const CirPolyhedra *all, CirPoint point,
                                        bool (*counts)(const CirMapBrush *brush))
{
    CirIndexList near = {0};
    cir_extent_tree_find(&all->tree, cir_extent_grow((CirExtent){point, point}, CIR_ON_PLANE), work,
                         &near);

    for (uint32_t i = 0; i < near.count; i++) {
        const CirPolyhedron *shape = &all->shapes.items[near.items[i]];
        if (counts(shape->brush) && contains(shape, point)) {
            return shape;
        }
    }
    return NULL;
}

static void close_shape(void *context, uint32_t index, CirWorkspace *kept, CirWorkspace *passing)
{
    const Closing *closing = context;
    closing->faults[index] = cir_polyhedron_close(&closing->shapes[index], kept, passing);
}

const CirShapeFault *cir_polyhedra_close(CirWorkspace *work, CirPolyhedra *all)
{
    Closing closing = {all->shapes.items, CIR_WORK_NEW(work, CirShapeFault, all->shapes.count)};
    if (!cir_work_each(work, all->shapes.count, 128, close_shape, &closing)) {
        return NULL;
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < all->shapes.count; i++) {
        if (closing.faults[i] == CIR_SHAPE_SOUND) {
            all->shapes.items[count++] = all->shapes.items[i];
        }
    }
    all->shapes.count = count;
    return closing.faults;
}
