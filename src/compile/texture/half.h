// compile/texture/half.h: IEEE 754 half-precision floats.
#pragma once

#include <stdint.h>
#include <string.h>

enum {
    CIR_HALF_ONE = 0x3c00,
    CIR_HALF_MAX = 0x7bff, // 65504
};

// Rounds to the nearest. What is too large becomes the largest half, and NaN becomes 0, since
// filtering would spread either over the picture.
static inline uint16_t cir_half_from_float(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    const uint32_t sign = bits >> 16 & 0x8000;
    const uint32_t magnitude = bits & 0x7fffffff;
    const float size = sign != 0 ? -value : value;

    if (magnitude > 0x7f800000) {
        return 0;
    }
    if (size >= 65504.0f) {
        return (uint16_t)(sign | CIR_HALF_MAX);
    }
    if (size < 0x1p-14f) {
        return (uint16_t)(sign | (uint32_t)(size * 0x1p24f + 0.5f));
    }

    // Moves the exponent's bias from 127 to 15, and drops 13 bits of the fraction.
    return (uint16_t)(sign | (magnitude - (112u << 23) + 0x1000) >> 13);
}

// Infinities and NaNs come out as numbers a little past the largest half.
static inline float cir_half_to_float(uint16_t half)
{
    const uint32_t magnitude = half & 0x7fffu;
    float size = (float)magnitude * 0x1p-24f;
    if (magnitude >= 0x400) {
        const uint32_t bits = (magnitude << 13) + (112u << 23);
        memcpy(&size, &bits, sizeof size);
    }
    return (half & 0x8000) != 0 ? -size : size;
}
