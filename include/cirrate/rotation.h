// cirrate/rotation.h: makes rotations, with the same bits on every machine. Angles are in radians.
#pragma once

#include "cirrate/api.h"

// clang-format off
#define CIR_ROTATION_API(API)                                                                      \
    API(rotation, from_angles, PURE, ROTATION,                                                     \
        "Rolls, then pitches, then yaws, as `rotation` in a level does.",                          \
        (FLOAT, pitch, "About X, in radians.", .optional = true),                                  \
        (FLOAT, yaw, "About Y, in radians.", .optional = true),                                    \
        (FLOAT, roll, "About Z, in radians.", .optional = true))                                   \
    API(rotation, from_axis, PURE, ROTATION, "Turns about an axis, by the right-hand rule.",       \
        (VEC3, axis, "Of any length but 0."),                                                      \
        (FLOAT, angle, "In radians."))                                                             \
    API(rotation, looking, PURE, ROTATION, "Gives the rotation that points -Z in a direction.",    \
        (VEC3, direction, "Of any length. Zero gives no rotation."),                               \
        (VEC3, up, "Where the Y axis leans. Default: the world's Y.", .optional = true))           \
    API(rotation, angles, PURE, VEC3, "Gives a rotation's pitch, yaw and roll, in radians.",       \
        (ROTATION, rotation, "The rotation."))                                                     \
    API(rotation, inverse, PURE, ROTATION, "Gives the rotation that undoes another.",              \
        (ROTATION, rotation, "The rotation."))                                                     \
    API(rotation, combine, PURE, ROTATION, "Gives one rotation followed by another.",              \
        (ROTATION, first, "Such as an entity's."),                                                 \
        (ROTATION, second, "About the same fixed axes. In Lua, this is `second * first`."))        \
    API(rotation, apply, PURE, VEC3, "Turns a vector. In Lua, this is `rotation * offset`.",       \
        (ROTATION, rotation, "The rotation."),                                                     \
        (VEC3, offset, "The vector."))                                                             \
    API(rotation, slerp, PURE, ROTATION, "Blends two rotations the short way, at an even rate.",   \
        (ROTATION, from, "The result at 0."),                                                      \
        (ROTATION, to, "The result at 1."),                                                        \
        (FLOAT, fraction, "How far."))
// clang-format on

CIR_ROTATION_API(CIR_API_DECLARE)
