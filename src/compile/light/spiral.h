// compile/light/spiral.h: points that cover a disc, a hemisphere or a sphere evenly.
//
// Each is a golden angle round from the last, as a sunflower's seeds are.
#pragma once

#include "base/math.h"
#include "base/name.h"

#include <math.h>

typedef struct CirSpiral {
    CirVec2 heading;
    float outwards; // From 0 to 1 over all of the points.
    float stride;
} CirSpiral;

static inline CirSpiral cir_spiral(uint32_t count)
{
    return (CirSpiral){{{1, 0}}, 0.5f / (float)count, 1 / (float)count};
}

// The same, but turned and shifted in a way that follows from `seed`.
static inline CirSpiral cir_spiral_seeded(uint32_t count, uint64_t seed)
{
    const uint64_t bits = cir_hash(&seed, sizeof seed);
    const float angle = (float)(bits & 0xffff) * (2 * CIR_PI / 0x10000);
    const float shift = (float)(bits >> 48) / 0x10000;
    return (CirSpiral){{{cosf(angle), sinf(angle)}}, shift / (float)count, 1 / (float)count};
}

static inline void cir_spiral_advance(CirSpiral *spiral)
{
    const float cosine = -0.73736888f;
    const float sine = 0.67549029f;
    const CirVec2 heading = spiral->heading;
    spiral->heading.x = heading.x * cosine - heading.y * sine;
    spiral->heading.y = heading.x * sine + heading.y * cosine;
    spiral->outwards = CIR_MIN(spiral->outwards + spiral->stride, 0.9999f);
}

// X and Y are even over the unit disc. With Z, it is a direction that is as likely as its Z is
// large.
static inline CirVec3 cir_spiral_next_on_disc(CirSpiral *spiral)
{
    const float radius = sqrtf(spiral->outwards);
    const CirVec3 point = {
        {spiral->heading.x * radius, spiral->heading.y * radius, sqrtf(1 - spiral->outwards)}};
    cir_spiral_advance(spiral);
    return point;
}

static inline CirVec3 cir_spiral_next_on_sphere(CirSpiral *spiral)
{
    const float height = 1 - 2 * spiral->outwards;
    const float radius = sqrtf(1 - height * height);
    const CirVec3 point = {{spiral->heading.x * radius, height, spiral->heading.y * radius}};
    cir_spiral_advance(spiral);
    return point;
}
