#include "anim/limbs/geometry.h"

#include "asset/model.h"
#include "world/orientation.h"

CirVec3 cir_direction_or(CirVec3 vector, CirVec3 fallback)
{
    return cir_direction_normalize(&vector) ? vector : fallback;
}

CirVec3 cir_direction_across(CirVec3 axis)
{
    const CirVec3 helper = fabsf(axis.z) < 0.7f ? GLMS_ZUP : GLMS_YUP;
    return glms_vec3_normalize(cir_vec3_across(helper, axis));
}

CirQuat cir_turn_by(CirVec3 spin)
{
    const float angle = glms_vec3_norm(spin);
    if (angle < 1e-7f) {
        return CIR_QUAT_IDENTITY;
    }

    const CirVec3 axis = glms_vec3_scale(spin, sinf(angle / 2) / angle);
    return (CirQuat){{axis.x, axis.y, axis.z, cosf(angle / 2)}};
}

CirQuat cir_turn_share(CirQuat rotation, float share)
{
    return cir_turn_by(glms_vec3_scale(cir_turn_between(CIR_QUAT_IDENTITY, rotation), share));
}

CirQuat cir_turn_onto(CirVec3 from, CirVec3 to)
{
    if (!cir_direction_normalize(&from) || !cir_direction_normalize(&to)) {
        return CIR_QUAT_IDENTITY;
    }

    const CirVec3 normal = glms_vec3_cross(from, to);
    const float sine = glms_vec3_norm(normal);
    const CirVec3 axis = sine > 1e-6f ? glms_vec3_divs(normal, sine) : cir_direction_across(from);
    return cir_turn_by(glms_vec3_scale(axis, atan2f(sine, glms_vec3_dot(from, to))));
}

float cir_turn_twist(CirQuat rotation, CirVec3 axis)
{
    const float along = glms_vec3_dot((CirVec3){{rotation.x, rotation.y, rotation.z}}, axis);
    return 2 * atan2f(rotation.w < 0 ? -along : along, fabsf(rotation.w));
}

CirQuat cir_affine_rotation(const CirAffine *affine)
{
    CirJointPose pose;
    cir_affine_decompose(affine, &pose.position, &pose.rotation, &pose.scale);
    return pose.rotation;
}

float cir_affine_size(const CirAffine *affine)
{
    float sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        sum += glms_vec3_norm(cir_affine_column(affine, axis));
    }
    return sum / 3;
}

CirVec3 cir_affine_axis(const CirAffine *affine, CirVec3 axis)
{
    const CirVec3 direction = cir_direction_or(cir_affine_direction(affine, axis), GLMS_YUP);
    return cir_affine_determinant(affine) < 0 ? glms_vec3_negate(direction) : direction;
}

CirAffine cir_affine_within(const CirAffine *outer, const CirAffine *affine)
{
    const CirAffine inverse = cir_affine_inverse(outer);
    return cir_affine_multiply(&inverse, affine);
}

bool cir_skeleton_is_within(const CirSkeleton *skeleton, uint32_t joint, uint32_t top)
{
    while (joint > top && joint != CIR_MODEL_NONE) {
        joint = CIR_ITEMS(skeleton->joints)[joint].parent;
    }
    return joint == top;
}
