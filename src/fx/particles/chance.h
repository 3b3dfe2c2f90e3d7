// fx/particles/chance.h: a particle's random numbers, which all follow from its seed.
//
// So nothing random is stored, and no result depends on the order of the work.
#pragma once

#include "base/math.h"

#include <math.h>

typedef struct CirChance {
    uint32_t state;
} CirChance;

// What numbers are drawn for. Each controller has its own, counted on from the last of these.
typedef enum CirChanceUse {
    CIR_CHANCE_LIFE,
    CIR_CHANCE_LOOK,
    CIR_CHANCE_CONTROLLERS,
} CirChanceUse;

// Wellons's "lowbias32": each bit of the result depends on every bit given.
static inline uint32_t cir_scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}

static inline CirChance cir_chance_for(uint32_t seed, uint32_t use)
{
    return (CirChance){seed + use * 0x632be5abu};
}

// From 0, and below 1.
static inline float cir_chance_share(CirChance *chance)
{
    chance->state += 0x9e3779b9u;
    return (float)(cir_scramble(chance->state) >> 8) * 0x1p-24f;
}

// Of length 1, and spread evenly over the cap of a sphere from +Z down to `lowest_z`.
static inline CirVec3 cir_chance_direction(CirChance *chance, float lowest_z)
{
    const float z = 1 - cir_chance_share(chance) * (1 - lowest_z);

    // Squaring a point of the unit disc, as a complex number, gives an angle with no sine.
    float real = 0;
    float imaginary = 0;
    float length_2 = 0;
    while (length_2 < 1e-6f || length_2 > 1) {
        real = 2 * cir_chance_share(chance) - 1;
        imaginary = cir_chance_share(chance);
        length_2 = real * real + imaginary * imaginary;
    }

    const float across = sqrtf(CIR_MAX(1 - z * z, 0)) / length_2;
    return (CirVec3){
        {(real * real - imaginary * imaginary) * across, 2 * real * imaginary * across, z}};
}

// Axes of length 1 at right angles, of which the last is `z` (Duff and others, 2017).
static inline CirAffine cir_axes_around(CirVec3 z)
{
    const float sign = copysignf(1, z.z);
    const float scale = -1 / (sign + z.z);
    const float skew = z.x * z.y * scale;
    return (CirAffine){{
        {{1 + sign * z.x * z.x * scale, skew, z.x, 0}},
        {{sign * skew, sign + z.y * z.y * scale, z.y, 0}},
        {{-sign * z.x, -z.y, z.z, 0}},
    }};
}
