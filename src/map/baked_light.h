// map/baked_light.h: light that was traced ahead of time: a lightmap, and a grid of probes.
//
// It is `LEVEL?light`, or the part `NAME.bsp|light` of a map that brings its own. A value is the
// radiance that a white matte surface would have there: its irradiance over pi. Each is packed in
// 32 bits as RGB9E5. Positions are in the level's space.
#pragma once

#include "cirrate/component.h"

enum {
    CIR_LIGHTMAP_MAX_SIDE = 4096,
    CIR_PROBE_SIDES = 6, // Facing +X, -X, +Y, -Y, +Z and -Z.
};

// Where one mesh is in the lightmap: at its second UVs times `rect.xy`, plus `rect.zw`. It is
// matched by what it is and where it starts, so it outlasts edits to the rest of the level.
typedef struct CirBakedMesh {
    uint64_t layout_stamp; // Its model's.
    CirVec3 position;      // Of its entity.
    uint32_t entity;       // The index of that in the level.
    CirVec4 rect;
} CirBakedMesh;

// What the lights of one style add to a box of the lightmap, at full strength.
typedef struct CirBakedPatch {
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
    uint32_t first_texel; // In its style's `texels`.
} CirBakedPatch;

typedef struct CirBakedStyle {
    CirName name; // The `style` of its lights.
    CIR_LIST(CirBakedPatch) patches;
    CIR_LIST(uint32_t) texels;
    CIR_LIST(uint32_t) probes;      // The indices of those that it reaches,
    CIR_LIST(uint32_t) probe_sides; // and what it adds to each side of each.
} CirBakedStyle;

// X varies fastest, then Y. A probe inside a wall has the light of its neighbours, and is marked.
typedef struct CirProbeGrid {
    CirVec3 origin; // The first probe.
    CirVec3 spacing;
    uint32_t size_x;
    uint32_t size_y;
    uint32_t size_z;
    CIR_LIST(uint32_t) sides;
    CIR_LIST(uint8_t) is_buried;
} CirProbeGrid;

typedef struct CirBakedLight {
    uint32_t width;
    uint32_t height;
    CIR_LIST(uint32_t) texels;     // The lights that have no style, the sky, and their bounces.
    CIR_LIST(CirBakedMesh) meshes; // With none, any model of the same map fills the lightmap.
    CIR_LIST(CirBakedStyle) styles;
    CirProbeGrid grid;
    CirAffine anchor; // Where the entity with the `baked_light` is in the level. Zero: its origin.
} CirBakedLight;

typedef enum CirBakeQuality {
    CIR_BAKE_PREVIEW,
    CIR_BAKE_LOW,
    CIR_BAKE_NORMAL,
    CIR_BAKE_HIGH,
} CirBakeQuality;

// The component `baked_light`. Its entity stands for the level: see docs/baked_light.md.
typedef struct CirBakeSettings {
    CirName light;    // A CirBakedLight. Lazy: only drawing loads it.
    uint32_t quality; // CirBakeQuality
    uint32_t bounces;
    float texel_density; // Texels to the metre.
    float probe_spacing;
    float occlusion;
    float occlusion_distance;
    CirVec3 minimum_light;
    float least_albedo;
    CirVec3 sky_above; // If either is not black, they light the bake in place of the sky.
    CirVec3 sky_below;
} CirBakeSettings;

// clang-format off
#define CIR_BAKE_SETTINGS_DEFAULTS                                                                 \
    {.quality = CIR_BAKE_NORMAL, .bounces = 3, .texel_density = 4, .probe_spacing = 2,             \
     .occlusion = 0.5f, .occlusion_distance = 1}
// clang-format on

extern const CirResourceType cir_baked_light_resource;
extern const CirComponentType cir_baked_light_component;
extern const CirModule cir_baked_light_module;

// Rounds to the nearest. What is negative or not a number becomes 0, and the most is 65408.
uint32_t cir_rgb9e5_pack(CirVec3 color);
CirVec3 cir_rgb9e5_unpack(uint32_t packed);
