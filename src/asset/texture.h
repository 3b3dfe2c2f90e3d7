// asset/texture.h: a compiled image with its mip levels, laid out as the GPU wants it.
//
// The option in a texture's name says what its texels mean: `wood.png` is colour, `wood.png?data`
// is numbers and `wood.png?normal` is a normal map.
#pragma once

#include "base/pixel_format.h"
#include "cirrate/module.h"

enum {
    CIR_TEXTURE_MAX_SIDE = 16384,
    CIR_TEXTURE_MAX_LAYERS = 2048,
};

typedef enum CirTextureUsage {
    CIR_TEXTURE_USAGE_COLOR, // sRGB, with alpha as coverage.
    CIR_TEXTURE_USAGE_DATA,  // Linear, with four independent channels.

    // Linear. A compressed one has only X and Y, so a shader should always work out Z from those.
    CIR_TEXTURE_USAGE_NORMAL,
} CirTextureUsage;

// The images of a .procedural file.
typedef enum CirTexturePart {
    CIR_TEXTURE_PART_NONE,
    CIR_TEXTURE_PART_COLOR,
    CIR_TEXTURE_PART_DATA, // Occlusion, roughness and metal, as glTF packs them.
    CIR_TEXTURE_PART_NORMAL,
    CIR_TEXTURE_PART_HEIGHT,
    CIR_TEXTURE_PART_COUNT,
} CirTexturePart;

typedef struct CirTexture {
    CirPixelFormat format;
    CirTextureShape shape;
    CirTextureUsage usage;
    uint32_t width;
    uint32_t height;
    uint32_t layer_count; // At least 1; 6 for a cube.
    uint32_t mip_count;   // At least 1.
    CirSamplerDesc sampler;

    // A procedural texture has these in place of pixels: see asset/recipe.h.
    CirTexturePart part;
    CirName recipe;

    CIR_LIST(uint8_t) pixels; // In the order that base/pixel_format.h gives.
} CirTexture;

// How textures are sampled unless something says otherwise: smoothly, repeating.
#define CIR_TEXTURE_SAMPLER_FIELDS                                                                 \
    .wrap_u = CIR_WRAP_REPEAT, .wrap_v = CIR_WRAP_REPEAT, .anisotropy = 8

extern const CirResourceType cir_texture_resource;
extern const CirType cir_type_texture_usage;
extern const CirType cir_type_texture_part;

// What follows the path in the name of a texture with this usage: "", "?data" or "?normal".
const char *cir_texture_usage_suffix(CirTextureUsage usage);

// The same for a part of a .procedural file, which may also be "?height".
const char *cir_texture_part_suffix(CirTexturePart part);
