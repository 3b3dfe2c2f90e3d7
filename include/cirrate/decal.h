// cirrate/decal.h: pictures that lie on surfaces, such as footprints and bullet holes.
//
//     if (cir_query_ray(context, muzzle, target, NULL, &hit)) {
//         cir_decal_add(context, hit.position, hit.normal, &(CirDecalOptions){.lifetime = 20});
//     }
//
// A decal lands on the meshes of colliders in the `decals` group. The component is state, as a mesh
// is. What a game adds is presentation: it is not saved or hashed, and a tick cannot read it.
#pragma once

#include "cirrate/component.h"

// It lies in its entity's XY plane, and is seen from +Z.
typedef struct CirDecal {
    CirName material;
    CirVec4 tint;
    CirVec2 size;  // Width and height, in metres.
    float depth;   // How far it reaches in front of its plane and behind. 0: half its longer side.
    int32_t order; // A higher one covers a lower.
    bool mirrored;
    uint8_t reserved[7];
} CirDecal;

// clang-format off
#define CIR_DECAL_DEFAULTS {.tint = {{1, 1, 1, 1}}, .size = {{1, 1}}}
// clang-format on

extern const CirComponentType cir_decal_component;

// Zero is the default of each, and NULL of all. The first five are as a CirDecal's.
typedef struct CirDecalOptions {
    CirName material; // 0: a bullet hole.
    CirVec4 tint;     // Zero: white.
    CirVec2 size;     // Zero: 20 cm square.
    float depth;
    int32_t order;
    bool mirrored;
    CirVec3 up;     // Where the top of the picture points. Zero: upwards, or on a floor to -Z.
    float lifetime; // In seconds. 0: until the budget needs its place.
    float fade;     // The seconds at the end of that in which it fades. 0: a quarter of them.
    CIR_LIST(CirEntity) ignore; // It lands on none of these, nor on what is below them.
} CirDecalOptions;

extern const CirType cir_type_decal_options;
#define CIR_API_TYPE_DECAL_OPTIONS                                                                 \
    (const CirDecalOptions *, cir_type_decal_options, scalar.record, PLAIN)

// clang-format off
#define CIR_DECAL_API(API)                                                                         \
    API(decal, add, CUE, VOID, "Leaves a mark on the surfaces at a point of the current world.",   \
        (VEC3, position, "Of its middle, such as a hit's."),                                       \
        (VEC3, normal, "Out of the surface."),                                                     \
        (DECAL_OPTIONS, options, "Such as `material`, `size` and `lifetime`.", .optional = true))  \
    API(decal, clear, EFFECT, VOID, "Removes all that `decal.add` has left, in every world.")
// clang-format on

CIR_DECAL_API(CIR_API_DECLARE)
