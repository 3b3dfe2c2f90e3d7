// compile/light/scene.h: what is to be lit, as plain lists in one space.
#pragma once

#include "cirrate/draw.h"
#include "compile/texture/texels.h"
#include "map/baked_light.h"

enum {
    CIR_BAKE_SKY_SIDE = 16
};

// A small copy of a texture, in linear light. With no texels, it is white.
typedef struct CirBakeImage {
    const CirTexel *texels;
    uint32_t width;
    uint32_t height;
} CirBakeImage;

typedef enum CirBakeCover {
    CIR_COVER_OPAQUE,
    CIR_COVER_MASK,  // It is there only where its alpha reaches the cutoff.
    CIR_COVER_BLEND, // It stops the share of light that its alpha says.
    CIR_COVER_NONE,  // It stops no light.
    CIR_COVER_SKY,   // The sun and the sky shine in through it, whatever lies beyond.
} CirBakeCover;

typedef struct CirBakeMaterial {
    CirTexel color; // The share of light that it scatters, and its alpha.
    CirTexel emission;
    CirBakeImage color_image;
    CirBakeImage alpha_image; // The same texture, but sharp enough for a cut-out's shadow.
    CirBakeImage emission_image;
    CirBakeCover cover;
    float alpha_cutoff;
    bool is_double_sided;
    bool is_unlit;
} CirBakeMaterial;

typedef struct CirBakeMesh {
    CirBakedMesh identity;   // All but its `rect`.
    uint32_t lightmap_width; // As its model's. 0: it gets no lightmap.
    uint32_t lightmap_height;
    float texel_density; // The texels to the metre that it should have, if its layout has fewer.
    uint32_t light_sets;
    uint32_t mover; // Above 0, it stops light only on its way to meshes with the same number.
    bool casts_shadows;
} CirBakeMesh;

typedef struct CirBakeTriangle {
    CirVec3 corners[3]; // Counter-clockwise from the front.
    CirVec3 normals[3];
    CirVec2 uvs[3];
    CirVec2 light_uvs[3];
    uint32_t mesh;
    uint32_t material;
    CirVec4 tint; // Multiplies its material's colour.
} CirBakeTriangle;

typedef struct CirBakeLight {
    CirLight values; // Its mode is not CIR_LIGHT_DYNAMIC.
    CirVec3 position;
    CirVec3 direction; // The way that it shines, of unit length.
} CirBakeLight;

// Radiance, on the faces of a cube: see sky.h.
typedef struct CirBakeSky {
    CirTexel cells[6 * CIR_BAKE_SKY_SIDE * CIR_BAKE_SKY_SIDE];
} CirBakeSky;

// Every index is in range, every coordinate is finite, and every triangle has an area.
typedef struct CirBakeScene {
    const CirBakeTriangle *triangles;
    uint32_t triangle_count;
    const CirBakeMesh *meshes;
    uint32_t mesh_count;
    const CirBakeMaterial *materials;
    uint32_t material_count;
    const CirBakeLight *lights;
    uint32_t light_count;
    const CirBakeSky *sky; // NULL: black.
    CirAffine anchor;      // As a CirBakedLight's.
} CirBakeScene;
