// compile/map/textures/material.h: makes the materials of every kind of map, from a plain look.
//
//     const CirMapLook look = {.image = cir_name("textures/bars.png"), .alpha =
//     CIR_MAP_ALPHA_MASK}; cir_map_emit_material(map, "bars", &look, &map->materials[i]);
#pragma once

#include "asset/material.h"
#include "compile/map/import.h"
#include "compile/texture/image.h"

typedef enum CirMapAlpha {
    CIR_MAP_ALPHA_OPAQUE,
    CIR_MAP_ALPHA_MASK,
    CIR_MAP_ALPHA_BLEND,
} CirMapAlpha;

// Zero is a matte white surface. Images are names of textures, and 0 is none.
typedef struct CirMapLook {
    CirName image;
    CirName normal_image;
    CirName glow_image; // Multiplies `glow`.
    CirVec3 glow;       // Linear.
    CirVec4 tint;       // Linear, with the opacity last. All zero: white.
    CirVec2 uv_scale;   // Of all three images. Zero: 1.
    CirMapAlpha alpha;
    float alpha_cutoff; // 0: a half.
    bool is_clamped;
    bool is_double_sided;
    bool is_unlit;
    bool is_sky;
    bool is_missing; // A grey grid stands in for the image.

    // For what the above cannot say. These win over a parameter or a slot of the same name.
    CirName shader; // 0: the standard one.
    const CirNamedLiteral *parameters;
    uint32_t parameter_count;
    const CirMaterialTexture *textures;
    uint32_t texture_count;
} CirMapLook;

// Emits the part "material/KEY", where the key is any text that is unique in the map. Sets the
// `resource`, `is_sky`, `is_see_through` and `is_unlit` of `material`, and leaves the rest.
bool cir_map_emit_material(CirMapImport *map, const char *key, const CirMapLook *look,
                           CirMapMaterial *material);

// Emits an image file that is in memory as the part "texture/KEY". One that cannot be decoded is a
// warning, and gives the name 0.
bool cir_map_emit_texture(CirMapImport *map, const char *key, CirSource file, CirTextureUsage usage,
                          CirName *texture);

// The same for an image that is decoded, with pixels that cir_image_allocate took from `arena`.
bool cir_map_emit_image(CirMapImport *map, const char *key, CirArena *arena, CirImage image,
                        CirTextureUsage usage, CirName *texture);

// The same for plain colours: rows from the top, of sRGB with alpha, a byte each.
bool cir_map_emit_pixels(CirMapImport *map, const char *key, const uint8_t *pixels, uint32_t width,
                         uint32_t height, CirName *texture);

// An image for a slot, scaled and sampled as the look's own are.
CirMaterialTexture cir_map_look_slot(const CirMapImport *map, const CirMapLook *look,
                                     const char *slot, CirName texture);

// Parameters, for a look's list.
CirNamedLiteral cir_map_parameter_numbers(const char *key, const float *values, uint32_t count);
CirNamedLiteral cir_map_parameter_flag(const char *key, bool value);
CirNamedLiteral cir_map_parameter_word(const char *key, const char *value);
