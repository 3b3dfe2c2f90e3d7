// physics/frame.h: arithmetic on poses that have no scale.
#pragma once

#include "base/math.h"
#include "physics/bullet/shim.h"

#include <cglm/struct.h>

#define CIR_FRAME_IDENTITY ((CirFrame){.rotation = {{0, 0, 0, 1}}})

// Unlike cglm's, these neither normalise nor depend on the processor's vector instructions.
static inline CirVec3 cir_turn(CirQuat rotation, CirVec3 vector)
{
    const CirVec3 axis = {{rotation.x, rotation.y, rotation.z}};
    const CirVec3 twice = glms_vec3_scale(glms_vec3_cross(axis, vector), 2);
    const CirVec3 partly = glms_vec3_add(vector, glms_vec3_scale(twice, rotation.w));
    return glms_vec3_add(partly, glms_vec3_cross(axis, twice));
}

static inline CirQuat cir_turn_inverse(CirQuat rotation)
{
    return (CirQuat){{-rotation.x, -rotation.y, -rotation.z, rotation.w}};
}

// The rotation that applies `inner`, then `outer`.
static inline CirQuat cir_turn_both(CirQuat outer, CirQuat inner)
{
    return (CirQuat){{
        outer.w * inner.x + outer.x * inner.w + outer.y * inner.z - outer.z * inner.y,
        outer.w * inner.y - outer.x * inner.z + outer.y * inner.w + outer.z * inner.x,
        outer.w * inner.z + outer.x * inner.y - outer.y * inner.x + outer.z * inner.w,
        outer.w * inner.w - outer.x * inner.x - outer.y * inner.y - outer.z * inner.z,
    }};
}

// The spin that takes one rotation to another in a second, the short way round.
static inline CirVec3 cir_turn_between(CirQuat from, CirQuat to)
{
    const CirQuat turn = cir_turn_both(to, cir_turn_inverse(from));
    const CirVec3 axis = {{turn.x, turn.y, turn.z}};
    const float sine = glms_vec3_norm(axis);
    if (sine < 1e-7f) {
        return glms_vec3_zero();
    }
    return glms_vec3_scale(axis, copysignf(2 * atan2f(sine, fabsf(turn.w)) / sine, turn.w));
}

static inline CirVec3 cir_frame_point(const CirFrame *frame, CirVec3 point)
{
    return glms_vec3_add(frame->position, cir_turn(frame->rotation, point));
}

static inline CirFrame cir_frame_multiply(const CirFrame *outer, const CirFrame *inner)
{
    return (CirFrame){cir_frame_point(outer, inner->position),
                      cir_turn_both(outer->rotation, inner->rotation)};
}

static inline CirFrame cir_frame_inverse(const CirFrame *frame)
{
    const CirQuat back = cir_turn_inverse(frame->rotation);
    return (CirFrame){glms_vec3_negate(cir_turn(back, frame->position)), back};
}
