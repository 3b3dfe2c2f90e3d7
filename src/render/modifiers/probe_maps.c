// Captures the reflection probes that matter to a view, and lists them for its shaders.
#include "base/name.h"
#include "render/baked/bakes.h"
#include "render/surroundings/capture.h"
#include "render/surroundings/steps.h"

#include <cglm/struct.h>

enum {
    STEPS_PASS,
    UPLOAD_PASS,
    SUN_PASS,
    FACE_PASS,
    PASS_COUNT,
};

typedef struct ProbeMaps {
    CirMapSteps steps;
    CirWord probes;
    CirName layer;
    CirWord faces;
    CirWord depth;
    CirPassInputList inputs;
    CirWord lights;
    CirName caster_layer;
    CirWord sun_depth;
    CirWord budget;
    float far;
} ProbeMaps;

static const CirField fields[] = {
    CIR_MAP_STEP_FIELDS(ProbeMaps),
    {CIR_FIELD(ProbeMaps, probes, &cir_type_word), .required = true,
     .doc = "A texel buffer of R32G32B32A32F to fill with the view's probes: 4,096 bytes."},
    {CIR_FIELD(ProbeMaps, layer, &cir_type_name), .required = true,
     .doc = "The layer that a shader's passes name in order to be seen by probes."},
    {CIR_FIELD(ProbeMaps, faces, &cir_type_word), .required = true,
     .doc = "An array like `maps`, whose layers each take two rows of three faces."},
    {CIR_FIELD(ProbeMaps, depth, &cir_type_word), .required = true,
     .doc = "A depth target of that size."},
    {CIR_FIELD(ProbeMaps, inputs, &cir_type_pass_inputs),
     .doc = "What materials can read in that layer, by its name in GLSL."},
    {CIR_FIELD(ProbeMaps, lights, &cir_type_word), .required = true,
     .doc = "A texel buffer of R32G32B32A32F to fill with the lights of captures: 65,536 bytes."},
    {CIR_FIELD(ProbeMaps, caster_layer, &cir_type_name), .required = true,
     .doc = "The layer that a shader's passes name in order to cast shadows."},
    {CIR_FIELD(ProbeMaps, sun_depth, &cir_type_word), .required = true,
     .doc = "An array like `maps`, of depth, for the sun's shadow in each capture."},
    {CIR_FIELD(ProbeMaps, budget, &cir_type_word),
     .doc =
         "The setting for how many probes a view has. Without one, as many as there are layers."},
    {CIR_FIELD(ProbeMaps, far, &cir_type_float), .min = 1, .max = 1e6,
     .doc = "How many metres a probe sees."},
};

static const CirType type = {
    CIR_STRUCT("probe_maps", ProbeMaps, fields),
    .doc = "Gives a layer to each reflection probe that matters. When one is out of date, it draws "
           "its six faces and runs its modifiers on that layer.",
    .defaults = &(const ProbeMaps){.steps.steps_per_frame = 2, .far = 200},
};

// What a layer's capture began with, which lasts until it ends.
typedef struct Capture {
    CirSceneProbe probe;
    CirSubView sun_view;
    bool has_sun_shadow;
} Capture;

typedef struct State {
    CirLayerCache cache;
    Capture captures[CIR_MAX_CACHED_LAYERS];
    CirViewLights lights;
} State;

typedef struct ProbeList {
    CirVec4 count;
    CirProbeTexels probes[];
} ProbeList;

// Lights and meshes that move play no part, or a flickering torch would never let it rest.
static uint64_t signature_of(const CirViewCall *call, const CirSceneProbe *probe)
{
    if (probe->values.continuous) {
        return call->frame_number;
    }

    CirReflectionProbe values = probe->values;
    values.intensity = 0;
    values.priority = 0;

    const CirFrustum region = cir_capture_region(probe);
    const CirMeshFilter still = {.mobility = CIR_MOBILITY_STATIC};
    const uint64_t content[] = {
        cir_hash(&values, sizeof values),
        cir_hash(&probe->transform, sizeof probe->transform),
        cir_hash(&call->scene->sky, sizeof call->scene->sky),
        cir_sub_views_census(call->sub_views, &region, still).static_hash,
        call->device->content_version,
        call->device->bakes->arrival_count,
        (uint64_t)call->values->sky_version[0].x,
    };
    return cir_hash(content, sizeof content);
}

// Gives a bit for each layer.
static uint32_t choose_probes(const CirViewCall *call, CirViewProbes *probes)
{
    const ProbeMaps *own = call->modifier;
    CirLayerCache *cache = &((State *)call->state)->cache;
    const float asked =
        own->budget.name == 0 ? CIR_MAX_CACHED_LAYERS : cir_view_setting(call, own->budget.name).x;
    const uint32_t budget = (uint32_t)fminf(fmaxf(asked, 0), (float)cache->layer_count);
    const CirVec3 eye = glms_vec3(call->values->camera_position[0]);
    cir_probes_choose(probes, call->scene, call->frustum, eye, budget);

    uint32_t claimed = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < probes->count; i++) {
        CirViewProbe probe = probes->items[i];
        const CirEntity entity = probe.source->entity;
        probe.layer = cir_layer_cache_claim(cache, (uint64_t)entity.index << 32 | entity.generation,
                                            signature_of(call, probe.source), call->frame_number);
        if (probe.layer != CIR_NO_LAYER) {
            claimed |= 1u << probe.layer;
            probes->items[count++] = probe;
        }
    }
    probes->count = count;
    return claimed;
}

// True if it has drawn the sun's shadow.
static bool begin_capture(const CirViewCall *call, const CirViewProbe *probe)
{
    const ProbeMaps *own = call->modifier;
    Capture *capture = &((State *)call->state)->captures[probe->layer];
    *capture = (Capture){*probe->source};

    const CirViewLight *sun = cir_view_lights_sun(call->lights);
    if (sun != NULL && sun->wants_shadows) {
        const CirViewResource map = cir_view_resource(call, &own->sun_depth);
        capture->sun_view = cir_capture_sun_view(probe, glms_vec3_negate(sun->direction),
                                                 CIR_MIN(map.width, map.height));
        capture->has_sun_shadow =
            cir_sub_views_add(call->sub_views, call->first_pass + SUN_PASS, &capture->sun_view);
    }
    return capture->has_sun_shadow;
}

static void draw_faces(const CirViewCall *call, const CirLayerWork *work, uint32_t layer,
                       CirCaptureTexels *texels)
{
    const ProbeMaps *own = call->modifier;
    State *state = call->state;
    const Capture *capture = &state->captures[layer];
    const CirViewProbe probe = {&capture->probe, .layer = layer};
    *texels = cir_capture_texels(call, &state->lights, &probe,
                                 capture->has_sun_shadow ? &capture->sun_view : NULL);

    const CirViewResource faces = cir_view_resource(call, &own->faces);
    const uint32_t side = CIR_MIN(faces.width / 3, faces.height / 2);
    const uint32_t end = CIR_MIN(work->end[layer], CIR_CAPTURE_FACES);
    for (uint32_t face = work->first[layer]; face < end; face++) {
        const CirSubView view = cir_capture_face(&probe, face, side, own->far);
        cir_sub_views_add(call->sub_views, call->first_pass + FACE_PASS, &view);
    }
}

static void capture_probes(const CirViewCall *call, const CirViewProbes *probes,
                           const CirLayerWork *work)
{
    const ProbeMaps *own = call->modifier;
    const uint32_t layer_count = ((State *)call->state)->cache.layer_count;
    CirCaptureTexels *texels = NULL;
    bool draws_shadows = false;

    for (uint32_t i = 0; i < probes->count; i++) {
        const uint32_t layer = probes->items[i].layer;
        if (work->first[layer] >= CIR_MIN(work->end[layer], CIR_CAPTURE_FACES)) {
            continue;
        }

        if (work->first[layer] == 0) {
            draws_shadows |= begin_capture(call, &probes->items[i]);
        }
        if (texels == NULL) {
            texels = cir_view_upload(call, &own->lights, layer_count * sizeof *texels);
        }
        if (texels != NULL) {
            draw_faces(call, work, layer, &texels[layer]);
        }
    }

    if (!draws_shadows) {
        cir_view_skip(call, SUN_PASS);
    }
    if (texels == NULL) {
        cir_view_skip(call, FACE_PASS);
    }
}

static void list_probes(const CirViewCall *call, CirViewProbes *probes)
{
    const ProbeMaps *own = call->modifier;
    const CirLayerCache *cache = &((State *)call->state)->cache;
    const size_t size = sizeof(ProbeList) + probes->count * sizeof(CirProbeTexels);
    ProbeList *list = cir_view_upload(call, &own->probes, size);
    if (list == NULL) {
        return;
    }

    cir_probes_sort_by_priority(probes);
    uint32_t count = 0;
    for (uint32_t i = 0; i < probes->count; i++) {
        if (cache->layers[probes->items[i].layer].is_filled) {
            list->probes[count++] = cir_probe_texels(&probes->items[i]);
        }
    }
    list->count = (CirVec4){{(float)count}};
}

static void prepare(CirViewCall *call)
{
    const ProbeMaps *own = call->modifier;
    State *state = call->state;
    cir_map_steps_begin(call, &own->steps, &state->cache);

    // A list that nothing fills reads as zero, which is empty.
    CirViewProbes probes;
    const uint32_t claimed = choose_probes(call, &probes);
    if (claimed == 0) {
        cir_view_skip_all(call);
        return;
    }

    const CirLayerWork work = cir_map_steps_plan(call, &own->steps, &state->cache, claimed,
                                                 PASS_COUNT, CIR_CAPTURE_FACES);
    capture_probes(call, &probes, &work);
    list_probes(call, &probes);
}

static CirGraphPass *add_meshes(CirGraphBuilder *builder, const ProbeMaps *own, CirPassDesc desc,
                                CirGraphAccess access, const CirWord *target)
{
    desc.place = own->steps.place;
    CirGraphPass *pass = cir_graph_add_meshes(builder, &desc);
    cir_map_steps_use(builder, pass, &own->steps, access, target);
    return pass;
}

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    const ProbeMaps *own = modifier;
    cir_graph_expect_setting(builder, &own->budget);
    cir_map_steps_declare_first(builder, &own->steps);

    CirGraphPass *uploads =
        cir_graph_add_transfer(builder, &(CirPassDesc){.place = own->steps.place});
    cir_lights_use_buffer(builder, uploads, &own->probes, CIR_PIXEL_R32G32B32A32F,
                          sizeof(ProbeList) + CIR_MAX_CACHED_LAYERS * sizeof(CirProbeTexels));
    cir_lights_use_buffer(builder, uploads, &own->lights, CIR_PIXEL_R32G32B32A32F,
                          CIR_MAX_CACHED_LAYERS * sizeof(CirCaptureTexels));

    const CirPassDesc casters = {.name = own->caster_layer, .clamps_depth = true};
    add_meshes(builder, own, casters, CIR_GRAPH_DEPTH, &own->sun_depth);

    const CirPassDesc seen = {.name = own->layer, .inputs = &own->inputs};
    CirGraphPass *faces = add_meshes(builder, own, seen, CIR_GRAPH_COLOR, &own->faces);
    cir_graph_use(builder, faces, CIR_GRAPH_DEPTH, &own->depth, 0);

    cir_map_steps_declare(builder, &own->steps);
}

static void free_state(void *state, CirHeap *heap)
{
    cir_view_lights_free(&((State *)state)->lights, heap);
}

const CirModifierType cir_probe_maps_modifier = {
    .type = &type,
    .declare = declare,
    .prepare = prepare,
    .state_size = sizeof(State),
    .shares_state = true,
    .free_state = free_state,
};
