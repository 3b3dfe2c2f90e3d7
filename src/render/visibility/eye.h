// render/visibility/eye.h: where a view looks from, as visibility needs to know it.
#pragma once

#include "render/view/camera.h"

// A share of the picture's half-size, on each side. It covers a shift of part of a pixel.
#define CIR_EYE_SLACK 0.02f

typedef struct CirEye {
    CirFrustum frustum;
    mat4s view_projection;
    CirVec4 position; // With w = 1; or, without perspective, the direction to it with w = 0.

    // Around the eye and the picture on the near plane. Rays start on that, which may be in another
    // room than the camera is, or in a wall.
    CirBounds start;
} CirEye;

CirEye cir_eye_make(mat4s view, mat4s projection, const CirFrustum *frustum);

// The same frustum, for points in another space than the world's.
CirFrustum cir_frustum_within(const CirFrustum *frustum, const CirAffine *to_world);

// With some metres to spare on each side.
static inline CirBox cir_box_of_bounds(const CirBounds *bounds, float spare)
{
    CirBox box;
    for (int axis = 0; axis < 3; axis++) {
        box.center.raw[axis] = (bounds->min.raw[axis] + bounds->max.raw[axis]) * 0.5f;
        box.half_size.raw[axis] = bounds->max.raw[axis] - box.center.raw[axis] + spare;
    }
    return box;
}

static inline CirBounds cir_bounds_of_box(const CirBox *box)
{
    CirBounds bounds;
    for (int axis = 0; axis < 3; axis++) {
        bounds.min.raw[axis] = box->center.raw[axis] - box->half_size.raw[axis];
        bounds.max.raw[axis] = box->center.raw[axis] + box->half_size.raw[axis];
    }
    return bounds;
}
