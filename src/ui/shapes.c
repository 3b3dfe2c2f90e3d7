#include "ui/shapes.h"

#include "base/math.h"

#include <cglm/struct.h>

// An arrow's head, as a share of its length. A long arrow's stops growing, at this many metres.
#define HEAD_SHARE 0.18f
#define LONGEST_HEAD 0.4f
#define HEAD_SPREAD 0.35f

static void add_line(CirShape *shape, CirVec3 from, CirVec3 to)
{
    shape->lines[shape->count][0] = from;
    shape->lines[shape->count][1] = to;
    shape->count++;
}

// Points spaced evenly around a circle.
static void fill_ring(CirVec3 *points, int count, CirVec3 center, float radius, CirVec3 normal)
{
    const CirVec3 up = {{0, 1, 0}};
    const CirVec3 axis = glms_vec3_norm2(normal) < 1e-12f ? up : glms_vec3_normalize(normal);
    const CirVec3 other = fabsf(axis.y) < 0.9f ? up : (CirVec3){{1, 0, 0}};
    const CirVec3 across = glms_vec3_normalize(glms_vec3_cross(axis, other));
    const CirVec3 along = glms_vec3_cross(axis, across);

    for (int i = 0; i < count; i++) {
        const float angle = 2 * CIR_PI * (float)i / (float)count;
        const CirVec3 spoke = glms_vec3_add(glms_vec3_scale(across, radius * cosf(angle)),
                                            glms_vec3_scale(along, radius * sinf(angle)));
        points[i] = glms_vec3_add(center, spoke);
    }
}

void cir_shape_add_circle(CirShape *shape, CirVec3 center, float radius, CirVec3 normal)
{
    CirVec3 ring[CIR_CIRCLE_SEGMENTS];
    fill_ring(ring, CIR_CIRCLE_SEGMENTS, center, radius, normal);
    for (int i = 0; i < CIR_CIRCLE_SEGMENTS; i++) {
        add_line(shape, ring[i], ring[(i + 1) % CIR_CIRCLE_SEGMENTS]);
    }
}

void cir_shape_add_arrow(CirShape *shape, CirVec3 from, CirVec3 to)
{
    const CirVec3 shaft = glms_vec3_sub(to, from);
    const float head = fminf(glms_vec3_norm(shaft) * HEAD_SHARE, LONGEST_HEAD);
    const CirVec3 neck = glms_vec3_sub(to, glms_vec3_scale_as(shaft, head));

    CirVec3 barbs[4];
    fill_ring(barbs, CIR_COUNT(barbs), neck, head * HEAD_SPREAD, shaft);
    add_line(shape, from, to);
    for (uint32_t i = 0; i < CIR_COUNT(barbs); i++) {
        add_line(shape, barbs[i], to);
        add_line(shape, barbs[i], barbs[(i + 1) % CIR_COUNT(barbs)]);
    }
}

// Bits 0, 1 and 2 of a corner's number pick its side in X, Y and Z.
static float side_of(int corner, int axis)
{
    return (corner >> axis & 1) != 0 ? 1.0f : -1.0f;
}

static void join_corners(CirShape *shape, const CirVec3 corners[8])
{
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 0; axis < 3; axis++) {
            if (side_of(corner, axis) < 0) {
                add_line(shape, corners[corner], corners[corner | 1 << axis]);
            }
        }
    }
}

void cir_shape_add_box(CirShape *shape, const CirAffine *transform)
{
    CirVec3 corners[8];
    for (int i = 0; i < 8; i++) {
        const CirVec3 corner = {{side_of(i, 0) / 2, side_of(i, 1) / 2, side_of(i, 2) / 2}};
        corners[i] = cir_affine_point(transform, corner);
    }
    join_corners(shape, corners);
}

void cir_shape_add_frustum(CirShape *shape, const CirAffine *transform, const CirCamera *camera,
                           float aspect)
{
    const float slope = tanf(camera->fov * CIR_DEGREES / 2);
    CirVec3 corners[8];
    for (int i = 0; i < 8; i++) {
        const float depth = side_of(i, 2) < 0 ? camera->near_distance : camera->far_distance;
        const float top =
            camera->orthographic_height > 0 ? camera->orthographic_height / 2 : depth * slope;
        const CirVec3 corner = {{side_of(i, 0) * top * aspect, side_of(i, 1) * top, -depth}};
        corners[i] = cir_affine_point(transform, corner);
    }
    join_corners(shape, corners);
}
