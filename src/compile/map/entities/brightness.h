// compile/map/entities/brightness.h: what the values of the formats' lights mean in linear light.
#pragma once

#include <math.h>

// The value that shows a texture as it is painted.
#define CIR_FULL_VALUE 256.0f

// Quake 3's lightmaps are shown this many times as bright.
#define CIR_QUAKE_3_GAIN 4.0f

// What a `light` of 1 puts in one of those at 1 map unit.
#define CIR_QUAKE_3_LAMP 7500.0f

static inline float cir_map_radiance(float value)
{
    // Less than a screen's 2.2, since dim lights that overlap add up to more there than here.
    const float gamma = 1.7f;
    return powf(fmaxf(value, 0) / CIR_FULL_VALUE, gamma);
}
