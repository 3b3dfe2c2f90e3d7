// Shades with the far side of each volume, where it lies behind the scene. That side is still there
// when the camera is inside the volume, or the near plane cuts it.
#include "base/name.h"
#include "render/device/technique.h"
#include "render/lights/volumes.h"
#include "render/modifier.h"

#include <stdio.h>
#include <string.h>

#define VOLUME_PROGRAM "core/shaders/light_volume.vert"
#define VOLUME_BINDING "volume_lights"
#define SUN_DEFINE "LIGHT_VOLUME_SUN"

enum {
    UPLOAD_PASS,
    VOLUMES_PASS,
    SUN_PASS,
};

// The other bits of the stencil are left to the config.
enum {
    MARK_BIT = 0x80
};

typedef struct DeferredShading {
    CirPlace place;
    CirName name;
    CirName shader;
    CirPassInputList inputs;
    CirWordList outputs;
    CirLiteralList parameters;
    CirWord depth_stencil_target;
    CirWord lights;
    bool stencil;
    bool sun;
} DeferredShading;

static const CirField fields[] = {
    {CIR_FIELD(DeferredShading, place, &cir_type_place)},
    {CIR_FIELD(DeferredShading, name, &cir_type_name), .doc = "Times it apart from its layer."},
    {CIR_FIELD(DeferredShading, shader, CIR_RESOURCE_OF(&cir_program_resource)), .required = true,
     .doc = "A `.frag` file that includes light_volume.glsl, and gives what one light adds."},
    {CIR_FIELD(DeferredShading, inputs, &cir_type_pass_inputs),
     .doc = "What it reads, by the name in GLSL."},
    {CIR_FIELD(DeferredShading, outputs, &cir_type_word_list), .required = true,
     .doc = "The targets that it adds to, in the order of the fragment outputs."},
    {CIR_FIELD(DeferredShading, parameters, &cir_type_literal_list),
     .doc = "Values for its uniforms and constants, by name."},
    {CIR_FIELD(DeferredShading, depth_stencil_target, &cir_type_word), .required = true,
     .doc = "The scene's depth, which the volumes are tested against. It may be an input too."},
    {CIR_FIELD(DeferredShading, lights, &cir_type_word), .required = true,
     .doc = "A texel buffer of R32G32B32A32F for its own use, with 48 bytes for each light."},
    {CIR_FIELD(DeferredShading, stencil, &cir_type_bool),
     .doc = "Also skips the pixels in front of each volume. It needs D24S8, and uses bit 7."},
    {CIR_FIELD(DeferredShading, sun, &cir_type_bool),
     .doc = "False leaves the sun to another pass."},
};

static bool check(const void *value, CirError *error)
{
    const DeferredShading *own = value;
    return own->outputs.count > 0 ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"outputs\" is empty; name a target");
}

static const CirType type = {
    CIR_STRUCT("deferred_shading", DeferredShading, fields),
    .doc =
        "Runs a fragment shader once for each light, on the pixels that the light may reach. The "
        "setting `max_lights` is its budget.",
    .defaults = &(const DeferredShading){.sun = true},
    .check = check,
};

static void draw_group(const CirPassCall *call, const CirVolumeGroup *group, uint32_t pipeline,
                       CirGpuCull cull)
{
    // The first vertex tells light_volume.vert whether the group is known to lie within the view.
    const CirGpuDraw draw = {
        .count = CIR_VOLUME_VERTEX_COUNT,
        .first = group->is_marked ? CIR_VOLUME_VERTEX_COUNT : 0,
        .instance_count = group->count,
        .first_instance = group->first,
    };
    cir_gpu_bind_pipeline(call->commands, call->technique->pipelines[pipeline]);
    cir_gpu_set_cull(call->commands, cull, false);
    cir_gpu_draw(call->commands, &draw);
}

static void record_volumes(const CirPassCall *call)
{
    const CirVolumes *volumes = call->state;
    for (uint32_t i = 0; i < volumes->groups.count; i++) {
        const CirVolumeGroup *group = &volumes->groups.items[i];
        if (group->is_marked) {
            draw_group(call, group, CIR_MARKING_PIPELINE, CIR_GPU_CULL_BACK);
        }
        draw_group(call, group, 0, CIR_GPU_CULL_FRONT);
    }
}

static void record_sun(const CirPassCall *call)
{
    cir_pass_draw(call, 3, 1);
}

static CirGraphPass *add_draw(CirGraphBuilder *builder, const DeferredShading *own,
                              CirPassDesc desc)
{
    desc.name = own->name;
    desc.place = own->place;
    desc.inputs = &own->inputs;
    desc.parameters = &own->parameters;
    desc.blend = CIR_SHADER_BLEND_ADD;
    desc.depth_test = CIR_COMPARE_GREATER;

    CirGraphPass *pass = cir_graph_add_draw(builder, &desc);
    for (uint32_t i = 0; i < own->outputs.count; i++) {
        cir_graph_use(builder, pass, CIR_GRAPH_COLOR, &CIR_ITEMS(own->outputs)[i], 0);
    }
    cir_graph_use(builder, pass, CIR_GRAPH_DEPTH_TEST, &own->depth_stencil_target, 0);
    return pass;
}

static void declare_volumes(CirGraphBuilder *builder, const DeferredShading *own)
{
    // The near side marks the pixels that hide it. The far side skips those, and wipes their marks.
    static const CirStencil marking = {
        .test = CIR_COMPARE_ALWAYS, .depth_fail = CIR_STENCIL_INVERT, .write_mask = MARK_BIT};
    static const CirStencil shading = {.test = CIR_COMPARE_EQUAL,
                                       .fail = CIR_STENCIL_ZERO,
                                       .read_mask = MARK_BIT,
                                       .write_mask = MARK_BIT};
    const CirPassDesc desc = {
        .shader = own->shader,
        .vertex_shader = cir_name(VOLUME_PROGRAM),
        .stencil = own->stencil ? shading : (CirStencil){0},
        .record = record_volumes,
    };
    CirGraphPass *pass = add_draw(builder, own, desc);
    cir_graph_use(builder, pass, CIR_GRAPH_READ, &own->lights, cir_name(VOLUME_BINDING));
    if (pass != NULL && own->stencil) {
        pass->marking = &marking;
    }
}

// The sun gets a shader of its own, so that no other light carries the code for its cascades.
static void declare_sun(CirGraphBuilder *builder, const DeferredShading *own)
{
    const char *shader = cir_name_text(own->shader);
    char defined[1024];
    snprintf(defined, sizeof defined, "%s%c" SUN_DEFINE, shader, strchr(shader, '?') ? ',' : '?');
    add_draw(builder, own, (CirPassDesc){.shader = cir_name(defined), .record = record_sun});
}

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    const DeferredShading *own = modifier;
    CirGraphPass *upload = cir_graph_add_transfer(builder, &(CirPassDesc){.place = own->place});
    cir_lights_use_buffer(builder, upload, &own->lights, CIR_PIXEL_R32G32B32A32F,
                          sizeof(CirLightTexels));

    declare_volumes(builder, own);
    if (own->sun) {
        declare_sun(builder, own);
    }
}

static bool upload_lights(CirViewCall *call, const DeferredShading *own)
{
    CirVolumes *volumes = call->state;
    const CirChosenLights lights = cir_lights_choose(call, &own->lights);
    if (lights.count == 0) {
        return false;
    }
    if (!cir_volumes_group(volumes, call, &lights, own->stencil)) {
        return cir_report_memory(&call->device->diagnostics);
    }

    CirLightTexels *texels = cir_view_upload(call, &own->lights, lights.count * sizeof *texels);
    for (uint32_t i = 0; texels != NULL && i < lights.count; i++) {
        texels[i] = cir_chosen_light_texels(&lights, volumes->order[i].index);
    }
    return texels != NULL;
}

static void prepare(CirViewCall *call)
{
    const DeferredShading *own = call->modifier;
    if (!upload_lights(call, own)) {
        cir_view_skip(call, VOLUMES_PASS);
    }
    if (own->sun && cir_view_lights_sun(call->lights) == NULL) {
        cir_view_skip(call, SUN_PASS);
    }
}

static void free_state(void *state, CirHeap *heap)
{
    cir_volumes_free(state, heap);
}

const CirModifierType cir_deferred_shading_modifier = {
    .type = &type,
    .declare = declare,
    .prepare = prepare,
    .state_size = sizeof(CirVolumes),
    .free_state = free_state,
};
