#include "render/shadows/pose.h"

#include <cglm/struct.h>

// Past 60 degrees from the axis, one face spends most of its texels on the rim.
#define WIDEST_CONE_COSINE 0.499f

// With 16 bits of depth, this keeps a step under 1% of the range at its very end.
#define NEAR_OVER_RANGE (1.0f / 512)

void cir_shadow_axes(CirVec3 direction, CirVec3 axes[3])
{
    const bool is_upright = fabsf(direction.y) > 0.9999f;
    const CirVec3 up = is_upright ? (CirVec3){{0, 0, -1}} : (CirVec3){{0, 1, 0}};

    axes[0] = glms_vec3_normalize(glms_vec3_cross(direction, up));
    axes[1] = glms_vec3_cross(direction, axes[0]);
    axes[2] = direction;
}

bool cir_shadow_poses_face_alike(const CirShadowPose *a, const CirShadowPose *b)
{
    return glms_vec3_eqv(a->axes[0], b->axes[0]) && glms_vec3_eqv(a->axes[1], b->axes[1]) &&
           glms_vec3_eqv(a->axes[2], b->axes[2]);
}

bool cir_shadow_pose_equals(const CirShadowPose *a, const CirShadowPose *b)
{
    return a->shape == b->shape && a->light_sets == b->light_sets && a->reach == b->reach &&
           a->tangent == b->tangent && glms_vec3_eqv(a->origin, b->origin) &&
           cir_shadow_poses_face_alike(a, b);
}

CirShadowPose cir_shadow_pose_of_light(const CirViewLight *light)
{
    // A cube keeps to the world's axes, so turning its light does not redraw it.
    CirShadowPose pose = {
        .shape = CIR_SHADOW_CUBE,
        .light_sets = light->light_sets,
        .axes = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
        .origin = light->position,
        .reach = light->range,
        .tangent = 1,
    };

    const float cosine = light->outer_cosine;
    if (cosine >= WIDEST_CONE_COSINE) {
        pose.shape = CIR_SHADOW_CONE;
        pose.tangent = sqrtf(fmaxf(1 - cosine * cosine, 1e-6f)) / cosine;
        cir_shadow_axes(light->direction, pose.axes);
    }
    return pose;
}

float cir_shadow_focal_length(const CirShadowPose *pose, uint32_t size)
{
    return ((float)size / 2 - CIR_SHADOW_BORDER) / pose->tangent;
}

float cir_shadow_near(const CirShadowPose *pose)
{
    return pose->reach * NEAR_OVER_RANGE;
}

// Each of `planes` gives the distance along one of the face's axes.
static void planes_of_face(const CirShadowPose *pose, uint32_t face, CirVec4 planes[3])
{
    const bool is_cube = pose->shape == CIR_SHADOW_CUBE;
    const uint32_t forward = is_cube ? face / 2 : 2;

    for (uint32_t i = 0; i < 3; i++) {
        const bool is_turned = face % 2 == 1 && i != 1;
        const CirVec3 axis = glms_vec3_scale(pose->axes[(forward + 1 + i) % 3], is_turned ? -1 : 1);
        const float start =
            pose->shape == CIR_SHADOW_BOX ? pose->origin.raw[i] : glms_vec3_dot(axis, pose->origin);
        planes[i] = glms_vec4(axis, -start);
    }
}

CirShadowEye cir_shadow_eye(const CirShadowPose *pose, uint32_t face, uint32_t size)
{
    CirVec4 along[3];
    planes_of_face(pose, face, along);
    const CirAffine view = {{along[0], glms_vec4_negate(along[1]), glms_vec4_negate(along[2])}};
    const CirVec4 reach = {{0, 0, 0, pose->reach}};

    CirShadowEye eye = {.view = cir_affine_to_matrix(&view), .frustum.depth = along[2]};
    CirVec4 half_width = reach;
    if (pose->shape == CIR_SHADOW_BOX) {
        eye.projection.m00 = 1 / pose->reach;
        eye.projection.m22 = -0.5f / pose->reach;
        eye.projection.m32 = 0.5f;
        eye.projection.m33 = 1;
        eye.frustum.depth.w += pose->reach;
    } else {
        eye.projection.m00 = cir_shadow_focal_length(pose, size) / ((float)size / 2);
        eye.projection.m22 = -1;
        eye.projection.m32 = -cir_shadow_near(pose);
        eye.projection.m23 = -1;
        eye.frustum.planes[GLM_NEAR] = along[2];
        half_width = glms_vec4_divs(along[2], eye.projection.m00);
    }
    eye.projection.m11 = eye.projection.m00;

    eye.frustum.planes[GLM_LEFT] = glms_plane_normalize(glms_vec4_add(half_width, along[0]));
    eye.frustum.planes[GLM_RIGHT] = glms_plane_normalize(glms_vec4_sub(half_width, along[0]));
    eye.frustum.planes[GLM_TOP] = glms_plane_normalize(glms_vec4_add(half_width, along[1]));
    eye.frustum.planes[GLM_BOTTOM] = glms_plane_normalize(glms_vec4_sub(half_width, along[1]));
    eye.frustum.planes[GLM_FAR] = glms_vec4_sub(reach, along[2]);
    return eye;
}
