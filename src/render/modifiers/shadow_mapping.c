// Draws what render/shadows has planned, in three passes: static casters into the cache, copies
// from there into the atlas, and the rest on top.
#include "render/modifier.h"
#include "render/shadows/shadows.h"
#include "render/shadows/values.h"
#include "render/view/plan.h"

#include <math.h>
#include <string.h>

enum {
    STATIC_PASS,
    COPY_PASS,
    ATLAS_PASS,
    PASS_COUNT,
};

typedef struct ShadowMapping {
    CirPlace place;
    CirName layer;
    CirWord atlas;
    CirWord cache;
    CirLiteralList parameters;

    // The names of settings.
    CirWord distance;
    CirWord cascades;
    CirWord sun_size;
    CirWord lights;
    CirWord light_size;
    CirWord budget;
    CirWord filter;
    CirWord bias;
    CirWord sun_enabled;
} ShadowMapping;

#define SETTING(member, text)                                                                      \
    {                                                                                              \
        CIR_FIELD(ShadowMapping, member, &cir_type_word), .doc = text                              \
    }

static const CirField fields[] = {
    {CIR_FIELD(ShadowMapping, place, &cir_type_place)},
    {CIR_FIELD(ShadowMapping, layer, &cir_type_name), .required = true,
     .doc = "The layer that a shader's passes name in order to cast shadows."},
    {CIR_FIELD(ShadowMapping, atlas, &cir_type_word), .required = true,
     .doc = "A depth target with `keep = true`, which takes the maps."},
    {CIR_FIELD(ShadowMapping, cache, &cir_type_word), .required = true,
     .doc = "Another like it, for static casters."},
    {CIR_FIELD(ShadowMapping, parameters, &cir_type_literal_list),
     .doc = "Values for the casters' uniforms and constants, by name."},
    SETTING(sun_enabled, "The setting that turns the sun's shadow on. Without one, it is on."),
    SETTING(distance, "The setting for how far the sun's shadow reaches. Without one, 80 metres."),
    SETTING(cascades, "The setting for how many cascades the sun has. Without one, 4."),
    SETTING(sun_size, "The setting for a cascade's size. Without one, it follows the view's."),
    SETTING(lights, "The setting for how many other lights have shadows. Without one, 8."),
    SETTING(light_size, "The setting for the largest size of their maps. Without one, 1024."),
    SETTING(budget, "The setting for how many casters a view redraws. Without one, 4096."),
    SETTING(filter, "The setting for the filter's width, from 0 to 3. Without one, 2."),
    SETTING(bias, "The setting that scales the bias. Without one, 1."),
};

static const CirType type = {
    CIR_STRUCT("shadow_mapping", ShadowMapping, fields),
    .doc = "Keeps shadow maps up to date for the lights that matter most. It goes before whatever "
           "uploads the lights.",
};

typedef struct State {
    CirShadows shadows;
    CirGpuArea copies[CIR_SHADOW_MAX_REFRESHES * CIR_SHADOW_MAX_FACES];
    uint32_t copy_count;
    bool has_work[PASS_COUNT];
} State;

static float number(const CirViewCall *call, const CirWord *setting, float otherwise, float most)
{
    const float value = setting->name == 0 ? otherwise : cir_view_setting(call, setting->name).x;
    return fminf(fmaxf(value, 0), most);
}

static CirShadowOptions read_options(const CirViewCall *call)
{
    const ShadowMapping *own = call->modifier;
    const bool has_sun = number(call, &own->sun_enabled, 1, 1) > 0;
    const float distance = number(call, &own->distance, 80, 1e6f);
    const float sun_size = number(call, &own->sun_size, 0, CIR_ATLAS_MAX_SIDE);

    return (CirShadowOptions){
        .distance = distance < 1e-3f ? 0 : distance,
        .cascade_count = has_sun ? (uint32_t)number(call, &own->cascades, 4, CIR_MAX_CASCADES) : 0,
        .sun_size = sun_size > 0 ? cir_tile_size_for(sun_size) : 0,
        .light_count = (uint32_t)number(call, &own->lights, 8, CIR_MAX_SHADOWED_LIGHTS),
        .light_size = cir_tile_size_for(number(call, &own->light_size, 1024, CIR_ATLAS_MAX_SIDE)),
        .budget = (uint32_t)number(call, &own->budget, 4096, 1e9f),
    };
}

// What was drawn is gone if either target has been made anew.
static void forget_what_is_lost(const CirViewCall *call, CirViewResource atlas)
{
    const ShadowMapping *own = call->modifier;
    CirShadowStore *store = &((State *)call->state)->shadows.store;

    if (!atlas.has_contents) {
        cir_shadow_store_reset(store, atlas.width, atlas.height);
    } else if (!cir_view_resource(call, &own->cache).has_contents) {
        cir_shadow_store_drop_cache(store);
    }
}

static void add_sub_view(const CirViewCall *call, uint32_t pass, const CirShadow *shadow,
                         uint32_t face, CirMobility mobility)
{
    State *state = call->state;
    const CirTile tile = shadow->faces[face].tile;
    const CirShadowEye eye = cir_shadow_eye(&shadow->pose, face, tile.size);
    const CirSubView view = {
        .view = eye.view,
        .projection = eye.projection,
        .frustum = eye.frustum,
        .filter = cir_shadow_casters(&shadow->pose, mobility),
        .area = {tile.x, tile.y, tile.size, tile.size},
        .clears = mobility != CIR_MOBILITY_DYNAMIC,
    };
    state->has_work[pass] |= cir_sub_views_add(call->sub_views, call->first_pass + pass, &view);
}

static void take_steps(const CirViewCall *call, const CirRefresh *refresh)
{
    State *state = call->state;
    const CirShadow *shadow = refresh->shadow;

    for (uint32_t face = 0; face < shadow->face_count; face++) {
        const CirFaceSteps steps = refresh->steps[face];
        if (steps.draws_static) {
            add_sub_view(call, STATIC_PASS, shadow, face, CIR_MOBILITY_STATIC);
        }
        if (steps.copies) {
            state->copies[state->copy_count++] = refresh->copies[face];
            state->has_work[COPY_PASS] = true;
        }
        if (steps.draws_dynamic || steps.draws_all) {
            add_sub_view(call, ATLAS_PASS, shadow, face,
                         steps.draws_all ? CIR_MOBILITY_ANY : CIR_MOBILITY_DYNAMIC);
        }
    }

    call->device->shadow_counts.redrawn += refresh->face_count;
    call->device->shadow_counts.casters += refresh->caster_count;
}

static void prepare(CirViewCall *call)
{
    const ShadowMapping *own = call->modifier;
    State *state = call->state;
    if (call->values->shadow_light_count[0].x == 0) {
        cir_view_skip_all(call);
        return;
    }

    const CirViewResource atlas = cir_view_resource(call, &own->atlas);
    const CirShadowOptions options = read_options(call);
    forget_what_is_lost(call, atlas);
    cir_shadows_plan(&state->shadows, call, &options);

    const float taps = 1 + floorf(number(call, &own->filter, 2, CIR_SHADOW_MAX_TAPS - 1));
    const CirVec2 atlas_size = {{(float)atlas.width, (float)atlas.height}};
    cir_shadow_fill_sampling(call->values, atlas_size, taps, number(call, &own->bias, 1, 4));

    state->copy_count = 0;
    memset(state->has_work, 0, sizeof state->has_work);
    for (uint32_t i = 0; i < state->shadows.refresh_count; i++) {
        const CirRefresh *refresh = &state->shadows.refreshes[i];
        call->device->shadow_counts.maps += refresh->shadow->face_count;
        if (refresh->is_granted) {
            take_steps(call, refresh);
        }
    }

    for (uint32_t pass = 0; pass < PASS_COUNT; pass++) {
        if (!state->has_work[pass]) {
            cir_view_skip(call, pass);
        }
    }
}

static void record_copies(const CirPassCall *call)
{
    const State *state = call->state;
    for (uint32_t i = 0; i < state->copy_count; i++) {
        const CirGpuRegion cache = {call->uses[0].texture, .area = state->copies[i]};
        const CirGpuRegion atlas = {call->uses[1].texture, .area = state->copies[i]};
        cir_gpu_copy_texture(call->commands, cache, atlas);
    }
}

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    const ShadowMapping *own = modifier;
    const CirWord *settings[] = {&own->sun_enabled, &own->distance, &own->cascades,
                                 &own->sun_size,    &own->lights,   &own->light_size,
                                 &own->budget,      &own->filter,   &own->bias};
    for (uint32_t i = 0; i < CIR_COUNT(settings); i++) {
        cir_graph_expect_setting(builder, settings[i]);
    }

    const CirPassDesc casters = {
        .name = own->layer,
        .place = own->place,
        .parameters = &own->parameters,
        .clamps_depth = true,
    };
    cir_graph_use(builder, cir_graph_add_meshes(builder, &casters), CIR_GRAPH_DEPTH, &own->cache,
                  0);

    CirGraphPass *copy = cir_graph_add_transfer(
        builder, &(CirPassDesc){.place = own->place, .record = record_copies});
    cir_graph_use(builder, copy, CIR_GRAPH_COPY_SOURCE, &own->cache, 0);
    cir_graph_use(builder, copy, CIR_GRAPH_COPY_TARGET, &own->atlas, 0);
    cir_graph_expect_shared_twins(builder, copy);

    cir_graph_use(builder, cir_graph_add_meshes(builder, &casters), CIR_GRAPH_DEPTH, &own->atlas,
                  0);
}

const CirModifierType cir_shadow_mapping_modifier = {
    &type, declare, prepare, .state_size = sizeof(State), .shares_state = true,
};
