// Runs a list of passes whenever a world's sky changes, and tells shaders which layer is that
// sky's.
#include "base/name.h"
#include "render/surroundings/steps.h"
#include "render/view/lights.h"

#include <cglm/struct.h>
#include <float.h>

#define MAX_SCALE 1e20f

// As in core/shaders/sky.glsl.
typedef enum SkyKind {
    SKY_GRADIENT,
    SKY_ATMOSPHERE,
    SKY_PANORAMA,
    SKY_CUBE,
} SkyKind;

typedef struct SkyMaps {
    CirMapSteps steps;
} SkyMaps;

static const CirField fields[] = {CIR_MAP_STEP_FIELDS(SkyMaps)};

static const CirType type = {
    CIR_STRUCT("sky_maps", SkyMaps, fields),
    .doc = "Gives a layer to each world whose sky has a `texture` or an `atmosphere`, and runs its "
           "modifiers on that layer when the sky changes.",
    .defaults = &(const SkyMaps){.steps.steps_per_frame = 3},
};

// A layer's `look` is a hash of all that it is made from, but for the sun.
typedef struct State {
    CirLayerCache cache;
    uint64_t started_looks[CIR_MAX_CACHED_LAYERS];
    uint64_t finished_looks[CIR_MAX_CACHED_LAYERS];
} State;

// An image that is missing or still loading leaves the sky as it would be without one.
static SkyKind kind_of(const CirViewCall *call)
{
    const CirSky *sky = &call->scene->sky;
    const CirDeviceTexture *image = cir_map_pointer(&call->device->textures, sky->texture);
    if (image != NULL && image->shape != CIR_TEXTURE_ARRAY) {
        return image->shape == CIR_TEXTURE_CUBE ? SKY_CUBE : SKY_PANORAMA;
    }
    if (image != NULL) {
        cir_report(&call->device->diagnostics, CIR_ERROR_TYPE,
                   CIR_IN_FILE(cir_name_text(sky->texture)),
                   "this is an array of images, but a sky needs a panorama or a cube map");
    }
    return sky->atmosphere ? SKY_ATMOSPHERE : SKY_GRADIENT;
}

// The maps are neither turned nor scaled, and an atmosphere's are of a white sun towards -Z. So
// those can change in every frame for nothing.
static void fill_values(CirViewValues *values, const CirSky *sky, SkyKind kind)
{
    const CirVec4 to_sun = values->sun_direction[0];
    const bool is_air = kind == SKY_ATMOSPHERE;
    const float yaw = is_air ? atan2f(-to_sun.x, -to_sun.z) : sky->rotation * CIR_DEGREES;
    const CirVec3 light = is_air ? glms_vec3(values->sun_color[0]) : glms_vec3_one();
    const CirVec3 scale = glms_vec3_clamp(glms_vec3_scale(light, sky->intensity), 0, MAX_SCALE);

    values->sky_kind[0].x = (float)kind;
    values->sky_turn[0] = (CirVec4){{cosf(yaw), sinf(yaw)}};
    values->sky_scale[0] = glms_vec4(scale, 0);
    values->sky_albedo[0] = glms_vec4(glms_vec3_clamp(sky->ground, 0, 1), 0);
    values->sky_haze[0].x = sky->haze;
    values->sky_sun_size[0].x = sky->sun_size * CIR_DEGREES;
}

static uint64_t look_of(const CirViewCall *call)
{
    const CirSky *sky = &call->scene->sky;
    const uint64_t content[] = {sky->texture, call->device->content_version};
    const float air[] = {sky->haze, sky->ground.x, sky->ground.y, sky->ground.z};
    return cir_hash_more(cir_hash(content, sizeof content), air, sizeof air);
}

static uint64_t signature_of(const CirViewCall *call, SkyKind kind)
{
    // A sun that only circles has a height that differs by rounding.
    const float height = roundf(call->values->sun_direction[0].y * 16384);
    const uint64_t look = look_of(call);
    return kind == SKY_ATMOSPHERE ? cir_hash_more(look, &height, sizeof height) : look;
}

// It changes only once the maps have caught up, so that what is made from them can follow.
static float version_of(const CirViewCall *call, const CirLayerWork *work, uint32_t layer)
{
    State *state = call->state;
    if (cir_layer_work_at(work, 0) != 0) {
        state->started_looks[layer] = look_of(call);
    }
    if (state->cache.layers[layer].next_step == 0) {
        state->finished_looks[layer] = state->started_looks[layer];
    }
    return (float)(state->finished_looks[layer] % (1u << FLT_MANT_DIG));
}

static void prepare(CirViewCall *call)
{
    const SkyMaps *own = call->modifier;
    CirLayerCache *cache = &((State *)call->state)->cache;
    const SkyKind kind = kind_of(call);
    cir_map_steps_begin(call, &own->steps, cache);

    // One kind of map cannot stand in for another while that is made, so each has its own key.
    const uint64_t key = (uint64_t)call->scene->world_slot << 1 | (kind == SKY_ATMOSPHERE);
    const uint32_t layer =
        kind == SKY_GRADIENT
            ? CIR_NO_LAYER
            : cir_layer_cache_claim(cache, key, signature_of(call, kind), call->frame_number);
    if (layer == CIR_NO_LAYER) {
        cir_view_skip_all(call);
        return;
    }

    const CirLayerWork work = cir_map_steps_plan(call, &own->steps, cache, 1u << layer, 1, 0);
    if (cache->layers[layer].is_filled) {
        fill_values(call->values, &call->scene->sky, kind);
        call->values->sky_layer[0].x = (float)layer;
        call->values->sky_version[0].x = version_of(call, &work, layer);
    }
}

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    const SkyMaps *own = modifier;
    cir_map_steps_declare_first(builder, &own->steps);
    cir_map_steps_declare(builder, &own->steps);
}

const CirModifierType cir_sky_maps_modifier = {
    &type, declare, prepare, .state_size = sizeof(State), .shares_state = true,
};
