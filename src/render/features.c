#include "render/features.h"

#include "base/name.h"

#define FEATURE_NAME(upper, lower) #lower,

static uint32_t bit_if(bool condition, CirSceneFeature feature)
{
    return (uint32_t)condition << feature;
}

static uint32_t features_of_world(const CirScene *world)
{
    uint32_t features = bit_if(world->lights.count > 1, CIR_FEATURE_LOCAL_LIGHTS);
    features |= bit_if(world->sky.atmosphere || world->sky.texture != 0, CIR_FEATURE_SKY_MAP);
    features |= bit_if(world->particles.are_expected, CIR_FEATURE_PARTICLES);
    features |= bit_if(world->probes.count > 0, CIR_FEATURE_PROBES);
    features |= bit_if(world->bakes.count > 0, CIR_FEATURE_BAKED_LIGHT);
    for (uint32_t i = 0; i < world->lights.count; i++) {
        const CirLight *light = &world->lights.items[i].values;
        const bool is_local = light->type != CIR_LIGHT_DIRECTIONAL;
        features |= bit_if(is_local, CIR_FEATURE_LOCAL_LIGHTS);
        features |=
            bit_if(light->shadows, is_local ? CIR_FEATURE_LOCAL_SHADOWS : CIR_FEATURE_SUN_SHADOW);
    }
    return features;
}

uint32_t cir_scene_features(const CirScene *scene, bool models_have_lights, uint32_t known)
{
    uint32_t features =
        features_of_world(scene) | bit_if(models_have_lights, CIR_FEATURE_LOCAL_LIGHTS);
    bool has_lights = models_have_lights || scene->lights.count > 0;
    for (uint32_t i = 0; i < scene->other_count; i++) {
        features |= features_of_world(&scene->others.items[i]);
        has_lights |= scene->others.items[i].lights.count > 0;
    }

    const bool has_baked_light = ((features | known) >> CIR_FEATURE_BAKED_LIGHT & 1) != 0;
    return features | bit_if(has_lights && has_baked_light, CIR_FEATURE_MIXED_LIGHT);
}

CirSceneFeature cir_scene_feature_named(CirName name)
{
    static const char *const names[] = {CIR_SCENE_FEATURES(FEATURE_NAME)};

    CirSceneFeature feature = 0;
    while (feature < CIR_FEATURE_COUNT && cir_name_hash(names[feature]) != name) {
        feature++;
    }
    return feature;
}
