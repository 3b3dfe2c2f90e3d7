#include "compile/map/quake3/brightness.h"

#include <math.h>

// sRGB is no pure power, so the match can be exact for only one shade of texel: this usual one.
// In dim light a darker texel comes out a few levels too dark, and a paler one too bright.
#define USUAL_TEXEL 0.25f

static float decode(float shown)
{
    return shown <= 0.04045f ? shown / 12.92f : powf((shown + 0.055f) / 1.055f, 2.4f);
}

static float light_of(float factor)
{
    return decode(USUAL_TEXEL * factor) / decode(USUAL_TEXEL);
}

CirVec3 cir_quake3_factor(const uint8_t bytes[3])
{
    const uint8_t brightest = CIR_MAX(bytes[0], CIR_MAX(bytes[1], bytes[2]));
    const float scale = CIR_QUAKE3_LARGEST_FACTOR / fmaxf(brightest, 127.5f);
    return (CirVec3){{(float)bytes[0] * scale, (float)bytes[1] * scale, (float)bytes[2] * scale}};
}

CirVec3 cir_quake3_light(CirVec3 factor)
{
    return (CirVec3){{light_of(factor.x), light_of(factor.y), light_of(factor.z)}};
}

float cir_quake3_brightest_light(void)
{
    return light_of(CIR_QUAKE3_LARGEST_FACTOR);
}
