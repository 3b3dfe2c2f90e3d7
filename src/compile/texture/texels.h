// compile/texture/texels.h: converts texels to and from a form in which they may be averaged.
//
// That is linear light for colours, weighted by alpha so that what cannot be seen does not bleed
// into what can, and vectors for normals.
#pragma once

#include "asset/texture.h"

enum {
    CIR_SRGB_STEPS = 16384 // Of linear light. Five of them span the darkest sRGB code.
};

// Red, green, blue and alpha, on which arithmetic works at once.
typedef float CirTexel __attribute__((vector_size(4 * sizeof(float))));

typedef struct CirTexelCodec CirTexelCodec;

struct CirTexelCodec {
    void (*load)(const CirTexelCodec *codec, const uint8_t *texels, size_t count, CirTexel *values);
    void (*store)(const CirTexelCodec *codec, const CirTexel *values, size_t count,
                  uint8_t *texels);
    uint32_t texel_size;
    uint32_t channel_count;
    bool is_half;
    CirTextureUsage usage;
    float srgb_to_linear[256];
    uint8_t linear_to_srgb[CIR_SRGB_STEPS + 1];
};

// False for a format that cannot be converted, such as a compressed one.
bool cir_texel_codec_init(CirTexelCodec *codec, CirPixelFormat format, CirTextureUsage usage);
