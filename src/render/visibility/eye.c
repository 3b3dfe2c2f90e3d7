#include "render/visibility/eye.h"

#include <cglm/struct.h>

CirEye cir_eye_make(mat4s view, mat4s projection, const CirFrustum *frustum)
{
    const mat4s to_world = glms_mat4_inv(view);
    const mat4s to_view = glms_mat4_inv(projection);
    const bool has_perspective = projection.m23 != 0;
    CirEye eye = {
        .frustum = *frustum,
        .view_projection = glms_mat4_mul(projection, view),
        .position = to_world.col[has_perspective ? 3 : 2],
        .start = CIR_BOUNDS_EMPTY,
    };

    if (has_perspective) {
        eye.start = cir_bounds_add_point(eye.start, glms_vec3(eye.position));
    }

    const float edge = 1 + CIR_EYE_SLACK;
    for (int i = 0; i < 4; i++) {
        const CirVec4 corner = {{i & 1 ? edge : -edge, i & 2 ? edge : -edge, 0, 1}};
        const CirVec4 seen = glms_mat4_mulv(to_view, corner);
        const CirVec4 point = glms_mat4_mulv(to_world, glms_vec4_divs(seen, seen.w));
        eye.start = cir_bounds_add_point(eye.start, glms_vec3(point));
    }
    return eye;
}

static CirVec4 plane_within(CirVec4 plane, const CirAffine *to_world)
{
    CirVec4 within = {{0, 0, 0, plane.w}};
    for (int axis = 0; axis < 3; axis++) {
        within = glms_vec4_muladds(to_world->rows[axis], plane.raw[axis], within);
    }
    return within;
}

CirFrustum cir_frustum_within(const CirFrustum *frustum, const CirAffine *to_world)
{
    CirFrustum within = {.depth = plane_within(frustum->depth, to_world)};
    for (uint32_t i = 0; i < CIR_COUNT(within.planes); i++) {
        within.planes[i] = plane_within(frustum->planes[i], to_world);
    }
    return within;
}
