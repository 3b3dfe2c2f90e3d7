// render/features.h: what scenes have needed so far, so that shaders can leave out the rest.
//
//     layout(constant_id = 49) const bool scene_has_sun_shadow = false;
//
// A software rasteriser runs both sides of a branch, so only a constant makes code free. A feature
// turns on when any world first has it, seen or not, which is nearly always as a level loads; the
// passes are then built again. It never turns off, and no setting plays a part, so neither moving
// the camera nor flipping a setting builds anything.
//
// A config can test one too: `if = "scene_has_probes"`. What needs it is not built until it is on.
#pragma once

#include "draw/scene.h"

#define CIR_SCENE_FEATURES(FEATURE)                                                                \
    FEATURE(SUN_SHADOW, scene_has_sun_shadow)                                                      \
    FEATURE(SKY_MAP, scene_has_sky_map)                                                            \
    FEATURE(BAKED_LIGHT, scene_has_baked_light)                                                    \
    FEATURE(MIXED_LIGHT, scene_has_mixed_light) /* Any live light, once some is baked. */          \
    FEATURE(PROBES, scene_has_probes)                                                              \
    FEATURE(PARTICLES, scene_has_particles)                                                        \
    FEATURE(LOCAL_SHADOWS, scene_has_local_shadows)                                                \
    FEATURE(LOCAL_LIGHTS, scene_has_local_lights) /* Any light but the sun. */

#define CIR_SCENE_FEATURE_ENUM(upper, lower) CIR_FEATURE_##upper,

typedef enum CirSceneFeature {
    CIR_SCENE_FEATURES(CIR_SCENE_FEATURE_ENUM) CIR_FEATURE_COUNT
} CirSceneFeature;

enum {
    CIR_ALL_FEATURES = (1 << CIR_FEATURE_COUNT) - 1
};

// A GPU skips the branches, so it has these from the start: a game's first lamp builds nothing.
enum {
    CIR_FEATURES_OF_LIGHTS = 1 << CIR_FEATURE_SUN_SHADOW | 1 << CIR_FEATURE_LOCAL_SHADOWS |
                             1 << CIR_FEATURE_LOCAL_LIGHTS | 1 << CIR_FEATURE_MIXED_LIGHT
};

// Bit N stands for the CirSceneFeature N. It looks at all of the scene's worlds.
// `known` are the features that are on already.
uint32_t cir_scene_features(const CirScene *scene, bool models_have_lights, uint32_t known);

// CIR_FEATURE_COUNT if no feature has this name.
CirSceneFeature cir_scene_feature_named(CirName name);
