// anim/limbs/geometry.h: turns, and joints' matrices, which may be scaled, sheared and mirrored.
#pragma once

#include "anim/pose.h"
#include "physics/frame.h"

static inline CirVec3 cir_affine_origin(const CirAffine *affine)
{
    return cir_affine_column(affine, 3);
}

static inline void cir_affine_set_origin(CirAffine *affine, CirVec3 origin)
{
    for (int row = 0; row < 3; row++) {
        affine->rows[row].w = origin.raw[row];
    }
}

// What is left of `vector` square to `axis`, which has length 1.
static inline CirVec3 cir_vec3_across(CirVec3 vector, CirVec3 axis)
{
    return glms_vec3_sub(vector, glms_vec3_scale(axis, glms_vec3_dot(vector, axis)));
}

// `vector` with length 1, or `fallback` if it is zero.
CirVec3 cir_direction_or(CirVec3 vector, CirVec3 fallback);

// Some direction square to `axis`, which has length 1.
CirVec3 cir_direction_across(CirVec3 axis);

// The rotation about `spin` by its length in radians.
CirQuat cir_turn_by(CirVec3 spin);

// `share` of a rotation, the short way round.
CirQuat cir_turn_share(CirQuat rotation, float share);

// The least rotation that makes one vector point as another does. None if either is zero.
CirQuat cir_turn_onto(CirVec3 from, CirVec3 to);

// The radians of a rotation that are about `axis`, from -pi to pi.
float cir_turn_twist(CirQuat rotation, CirVec3 axis);

// As cir_affine_decompose gives it, so a mirror is left out.
CirQuat cir_affine_rotation(const CirAffine *affine);

// The mean length of its axes.
float cir_affine_size(const CirAffine *affine);

// Transforms an axis of rotation, which a mirror reverses, and gives it length 1.
CirVec3 cir_affine_axis(const CirAffine *affine, CirVec3 axis);

// The inverse of `outer`, times `affine`.
CirAffine cir_affine_within(const CirAffine *outer, const CirAffine *affine);

// Whether `joint` is `top` or lies below it.
bool cir_skeleton_is_within(const CirSkeleton *skeleton, uint32_t joint, uint32_t top);
