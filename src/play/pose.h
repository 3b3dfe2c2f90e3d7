// play/pose.h: poses as the controllers keep them.
#pragma once

#include "base/math.h"
#include "world/transforms.h"

#include <cglm/struct.h>

// A field of the rotation type is typed as angles, which would not give back the same bits. So a
// rotation that is to be compared is kept as four numbers.
static inline CirVec4 cir_quat_numbers(CirQuat rotation)
{
    return (CirVec4){{rotation.x, rotation.y, rotation.z, rotation.w}};
}

static inline CirQuat cir_quat_of(CirVec4 numbers)
{
    return (CirQuat){{numbers.x, numbers.y, numbers.z, numbers.w}};
}

// Gives an entity's rotation and matrix in the space of `top`, which is the entity or is above it.
// 0 is the world. They come from the poses between the two alone, so moving `top` changes no bit.
static inline CirQuat cir_relative_pose(const CirTransforms *transforms, uint32_t index,
                                        uint32_t top, CirAffine *matrix)
{
    *matrix = CIR_AFFINE_IDENTITY;
    CirQuat rotation = CIR_QUAT_IDENTITY;
    for (uint32_t at = index; at != top; at = transforms->links[at].parent) {
        const CirPose *pose = &transforms->poses[at];
        const CirAffine local = cir_affine_compose(pose->position, pose->rotation, pose->scale);
        *matrix = cir_affine_multiply(&local, matrix);
        rotation = glms_quat_mul(pose->rotation, rotation);
    }
    return rotation;
}
