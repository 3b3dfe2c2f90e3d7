// render/view/camera.h: what a camera sees, and the values that follow from it.
#pragma once

#include "base/math.h"
#include "draw/scene.h"
#include "render/view/values.h"

#include <math.h>
#include <string.h>

typedef struct CirFrustum {
    CirVec4 planes[6]; // Each has its normal pointing inwards.
    CirVec4 depth;     // Dotted with a position and 1, gives its distance in front of the camera.
} CirFrustum;

// A matrix of CirViewValues.
static inline mat4s cir_rows_matrix(const CirVec4 rows[4])
{
    mat4s matrix;
    memcpy(&matrix, rows, sizeof matrix);
    return matrix;
}

static inline void cir_rows_set_matrix(CirVec4 rows[4], mat4s matrix)
{
    memcpy(rows, &matrix, sizeof matrix);
}

// Fills the values of the camera, the time and the sky, and gives the frustum. The rest become
// zero, which means no jitter, no shadows and a gradient for a sky, until a modifier says
// otherwise.
CirFrustum cir_camera_fill_values(CirViewValues *values, const CirScene *scene,
                                  const CirSceneCamera *camera, uint32_t width, uint32_t height);

// The frustum of a projection with depth from 0 to 1, times a view. Index its planes with GLM_NEAR
// and the like. Its `depth` is measured from the near plane.
CirFrustum cir_frustum_from_matrix(mat4s view_projection);

static inline float cir_plane_distance(CirVec4 plane, CirVec3 point)
{
    return plane.x * point.x + plane.y * point.y + plane.z * point.z + plane.w;
}

// A box along the world's axes.
typedef struct CirBox {
    CirVec3 center;
    CirVec3 half_size;
} CirBox;

static inline CirBox cir_box_around(const CirBounds *bounds, const CirAffine *transform)
{
    CirBox local;
    for (int axis = 0; axis < 3; axis++) {
        local.center.raw[axis] = (bounds->min.raw[axis] + bounds->max.raw[axis]) * 0.5f;
        local.half_size.raw[axis] = bounds->max.raw[axis] - local.center.raw[axis];
    }

    CirBox box = {.center = cir_affine_point(transform, local.center)};
    for (int axis = 0; axis < 3; axis++) {
        const CirVec4 row = transform->rows[axis];
        box.half_size.raw[axis] = fabsf(row.x) * local.half_size.x +
                                  fabsf(row.y) * local.half_size.y +
                                  fabsf(row.z) * local.half_size.z;
    }
    return box;
}

// False for a mesh whose transform is not finite, which is never drawn.
static inline bool cir_box_is_finite(const CirBox *box)
{
    return isfinite(box->center.x + box->center.y + box->center.z + box->half_size.x +
                    box->half_size.y + box->half_size.z);
}

// How far the box reaches from its middle, along the plane's normal.
static inline float cir_box_reach(const CirBox *box, CirVec4 plane)
{
    return fabsf(plane.x) * box->half_size.x + fabsf(plane.y) * box->half_size.y +
           fabsf(plane.z) * box->half_size.z;
}

static inline bool cir_frustum_holds(const CirFrustum *frustum, const CirBox *box)
{
    for (uint32_t i = 0; i < CIR_COUNT(frustum->planes); i++) {
        const CirVec4 plane = frustum->planes[i];
        if (!(cir_plane_distance(plane, box->center) >= cir_box_reach(box, plane))) {
            return false;
        }
    }
    return true;
}

// May be true of a box that lies just outside a corner.
static inline bool cir_frustum_touches(const CirFrustum *frustum, const CirBox *box)
{
    for (uint32_t i = 0; i < CIR_COUNT(frustum->planes); i++) {
        const CirVec4 plane = frustum->planes[i];
        if (cir_plane_distance(plane, box->center) < -cir_box_reach(box, plane)) {
            return false;
        }
    }
    return true;
}
