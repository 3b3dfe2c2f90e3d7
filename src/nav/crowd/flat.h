// nav/crowd/flat.h: vectors on the ground, whose `y` is the world's Z.
#pragma once

#include "cirrate/types.h"

#include <math.h>

static inline CirVec2 cir_flat(CirVec3 vector)
{
    return (CirVec2){{vector.x, vector.z}};
}

static inline CirVec3 cir_flat_lift(CirVec2 flat, float height)
{
    return (CirVec3){{flat.x, height, flat.y}};
}

static inline CirVec2 cir_flat_between(CirVec2 from, CirVec2 to)
{
    return (CirVec2){{to.x - from.x, to.y - from.y}};
}

static inline CirVec2 cir_flat_scale(CirVec2 flat, float factor)
{
    return (CirVec2){{flat.x * factor, flat.y * factor}};
}

static inline CirVec2 cir_flat_add_scaled(CirVec2 flat, CirVec2 added, float factor)
{
    return (CirVec2){{flat.x + added.x * factor, flat.y + added.y * factor}};
}

static inline float cir_flat_dot(CirVec2 left, CirVec2 right)
{
    return left.x * right.x + left.y * right.y;
}

static inline float cir_flat_length(CirVec2 flat)
{
    return sqrtf(cir_flat_dot(flat, flat));
}

static inline CirVec2 cir_flat_limit(CirVec2 flat, float most)
{
    const float length = cir_flat_length(flat);
    return length > most ? cir_flat_scale(flat, most / length) : flat;
}

// Between two points in the world, whatever their heights.
static inline float cir_flat_distance(CirVec3 from, CirVec3 to)
{
    return cir_flat_length(cir_flat_between(cir_flat(from), cir_flat(to)));
}
