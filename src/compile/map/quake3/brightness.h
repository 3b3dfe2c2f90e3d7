// compile/map/quake3/brightness.h: what Quake 3's bytes of light mean in linear light.
//
// The game multiplies a texel by its light as both are shown, without decoding either. That
// *factor* is 1 for a byte of 64, and stops at 2.
#pragma once

#include "cirrate/types.h"

#define CIR_QUAKE3_LARGEST_FACTOR 2.0f

// A colour that is too bright keeps its hue.
CirVec3 cir_quake3_factor(const uint8_t bytes[3]);

// The light that has the same effect.
CirVec3 cir_quake3_light(CirVec3 factor);

// The light of the largest factor.
float cir_quake3_brightest_light(void);
