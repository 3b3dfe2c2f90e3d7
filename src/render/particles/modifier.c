// The `particles` modifier: one pass, which binds the view's particles itself.
#include "render/modifier.h"

#include "base/name.h"
#include "render/baked/bakes.h"
#include "render/device/technique.h"
#include "render/particles/order.h"

#include <cglm/struct.h>

#define VERTEX_PROGRAM "core/shaders/particles/particles.vert"
#define FRAGMENT_PROGRAM "core/shaders/particles/particles.frag"

enum {
    VERTICES_IN_A_QUAD = 6,
    TEXELS_IN_A_PARTICLE = sizeof(CirSceneParticle) / sizeof(CirVec4),
};

typedef enum Binding {
    BINDING_PARTICLES,
    BINDING_STYLES,
    BINDING_ORDER,
    BINDING_TEXTURE,
} Binding;

static const char *const binding_names[] = {
    [BINDING_PARTICLES] = "particle_texels",
    [BINDING_STYLES] = "particle_styles",
    [BINDING_ORDER] = "particle_order",
    [BINDING_TEXTURE] = "particle_texture",
    NULL,
};

typedef struct ParticlePass {
    CirPlace place;
    CirName name;
    CirWord output;
    CirWord depth_stencil_target;
    CirName shader;
    CirPassInputList inputs;
    CirLiteralList parameters;
} ParticlePass;

// A batch, as particles.vert reads it.
typedef struct Style {
    float form;
    float sprite; // Below 0: it has a texture.
    float additive;
    float lit;
    CirVec2 pivot;
    CirVec2 frames;
    CirVec4 baked_light; // With how far that takes the place of the sky's.
    float soft;
    float unused[3];
} Style;

typedef struct Prepared {
    CirParticleOrder order;
    CirGpuRange buffers[BINDING_TEXTURE];
    const CirDevice *device;
    CirGpuSampler sampler;
    CirGpuTexture missing;
} Prepared;

static const CirField fields[] = {
    {CIR_FIELD(ParticlePass, place, &cir_type_place)},
    {CIR_FIELD(ParticlePass, name, &cir_type_name), .doc = "Times it apart from its layer."},
    {CIR_FIELD(ParticlePass, output, &cir_type_word), .required = true,
     .doc = "The target to draw over."},
    {CIR_FIELD(ParticlePass, depth_stencil_target, &cir_type_word), .required = true,
     .doc = "The scene's depth, which hides them. As the input `depth`, it also softens them."},
    {CIR_FIELD(ParticlePass, shader, CIR_RESOURCE_OF(&cir_program_resource)),
     .doc = "A `.frag` file in place of `" FRAGMENT_PROGRAM "`."},
    {CIR_FIELD(ParticlePass, inputs, &cir_type_pass_inputs),
     .doc = "What else the shaders read, by the name in GLSL."},
    {CIR_FIELD(ParticlePass, parameters, &cir_type_literal_list),
     .doc = "Values for their uniforms and constants, by name."},
};

static const CirType type = {
    CIR_STRUCT("particles", ParticlePass, fields),
    .doc = "Draws the billboards, sparks and ribbons of effects, farthest first.",
};

// Gives CIR_GPU_MAX_SLOTS if the shaders do not read it.
static uint32_t slot_of(const CirLinkage *link, Binding binding)
{
    const CirName name = cir_name_hash(binding_names[binding]);
    for (uint32_t i = 0; i < link->slot_count; i++) {
        if (link->slots[i].declaration.name == name && link->slots[i].resource == CIR_LINK_ABSENT) {
            return i;
        }
    }
    return CIR_GPU_MAX_SLOTS;
}

static void bind_texture(const CirPassCall *call, uint32_t slot, CirName name)
{
    const Prepared *prepared = call->state;
    const CirDeviceTexture *image = cir_map_pointer(&prepared->device->textures, name);
    const bool fits = image != NULL && image->shape == CIR_TEXTURE_2D;
    cir_gpu_bind_texture(call->commands, slot, fits ? image->texture : prepared->missing,
                         prepared->sampler);
}

static void record(const CirPassCall *call)
{
    const Prepared *prepared = call->state;
    const CirLinkage *link = call->technique->link;
    if (prepared == NULL || prepared->order.quad_count == 0) {
        return;
    }

    for (Binding binding = 0; binding < BINDING_TEXTURE; binding++) {
        const uint32_t slot = slot_of(link, binding);
        if (slot < CIR_GPU_MAX_SLOTS && link->slots[slot].kind == CIR_GPU_SLOT_TEXEL_BUFFER) {
            const bool is_whole = binding == BINDING_ORDER;
            cir_gpu_bind_texel_buffer(call->commands, slot, prepared->buffers[binding],
                                      is_whole ? CIR_PIXEL_R32UI : CIR_PIXEL_R32G32B32A32F);
        }
    }

    const uint32_t slot = slot_of(link, BINDING_TEXTURE);
    const bool reads_texture =
        slot < CIR_GPU_MAX_SLOTS && link->slots[slot].kind == CIR_GPU_SLOT_TEXTURE;
    cir_gpu_set_cull(call->commands, CIR_GPU_CULL_NONE, false);
    for (uint32_t i = 0; i < prepared->order.draws.count; i++) {
        const CirParticleDraw *draw = &prepared->order.draws.items[i];
        if (reads_texture && draw->texture != 0) {
            bind_texture(call, slot, draw->texture);
        }
        cir_gpu_draw(call->commands, &(CirGpuDraw){.count = draw->count * VERTICES_IN_A_QUAD,
                                                   .first = draw->first * VERTICES_IN_A_QUAD});
    }
}

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    const ParticlePass *own = modifier;
    const CirPassDesc desc = {
        .name = own->name,
        .place = own->place,
        .shader = own->shader != 0 ? own->shader : cir_name(FRAGMENT_PROGRAM),
        .vertex_shader = cir_name(VERTEX_PROGRAM),
        .inputs = &own->inputs,
        .parameters = &own->parameters,
        .blend = CIR_SHADER_BLEND_PREMULTIPLIED,
        .depth_test = CIR_COMPARE_LESS_EQUAL,
        .record = record,
    };
    CirGraphPass *pass = cir_graph_add_draw(builder, &desc);
    cir_graph_use(builder, pass, CIR_GRAPH_COLOR, &own->output, 0);
    cir_graph_use(builder, pass, CIR_GRAPH_DEPTH_TEST, &own->depth_stencil_target, 0);
    if (pass != NULL) {
        pass->own_bindings = binding_names;
    }
}

// What a mesh that filled the batch's box would get, on all of its sides together.
static CirVec4 baked_light_of(const CirViewCall *call, const CirParticleBatch *batch)
{
    CirVec4 mean = {{0}};
    if (!batch->is_lit || call->scene->bakes.count == 0) {
        return mean;
    }

    const CirSceneMesh mesh = {.transform = CIR_AFFINE_IDENTITY, .slot = UINT32_MAX};
    const CirModel model = {.bounds = batch->bounds};
    const CirBakedInstance light =
        cir_bakes_light_mesh(call->device->bakes, call->scene, &mesh, &model);
    for (uint32_t i = 0; i < CIR_COUNT(light.sides); i++) {
        mean = glms_vec4_muladds(light.sides[i], 1.0f / CIR_COUNT(light.sides), mean);
    }
    return mean;
}

static Style style_of(const CirViewCall *call, const CirParticleBatch *batch)
{
    return (Style){
        .form = (float)batch->form,
        .sprite = batch->texture != 0 ? -1 : (float)batch->sprite,
        .additive = batch->additive,
        .lit = batch->is_lit,
        .pivot = batch->pivot,
        .frames = {{(float)batch->columns, (float)batch->rows}},
        .baked_light = baked_light_of(call, batch),
        .soft = batch->soft,
    };
}

// Styles and particles keep the scene's numbering, with gaps for those out of view.
static bool upload(const CirViewCall *call, Prepared *prepared)
{
    const CirSceneParticles *all = &call->scene->particles;
    const CirParticleOrder *order = &prepared->order;
    const uint32_t last = order->seen.items[order->seen.count - 1];
    const size_t particle_count = all->batches.items[last].first + all->batches.items[last].count;
    const size_t sizes[] = {
        [BINDING_PARTICLES] = particle_count * sizeof(CirSceneParticle),
        [BINDING_STYLES] = (last + 1) * sizeof(Style),
        [BINDING_ORDER] = order->quad_count * sizeof(uint32_t),
    };

    void *memory[CIR_COUNT(sizes)];
    for (uint32_t i = 0; i < CIR_COUNT(sizes); i++) {
        const CirGpuTransient transient = cir_gpu_transient(call->device->gpu, sizes[i]);
        if (transient.memory == NULL) {
            return false;
        }
        memory[i] = transient.memory;
        prepared->buffers[i] = transient.range;
    }

    Style *styles = memory[BINDING_STYLES];
    CirSceneParticle *particles = memory[BINDING_PARTICLES];
    for (uint32_t i = 0; i < order->seen.count; i++) {
        const CirParticleBatch *batch = &all->batches.items[order->seen.items[i]];
        styles[order->seen.items[i]] = style_of(call, batch);
        memcpy(&particles[batch->first], &all->items.items[batch->first],
               batch->count * sizeof *particles);
    }

    uint32_t *indices = memory[BINDING_ORDER];
    for (uint32_t i = 0; i < order->quad_count; i++) {
        indices[i] = order->quads[i].index;
    }
    return true;
}

static bool prepare_textures(CirDevice *device, Prepared *prepared)
{
    static const CirSamplerDesc sampler = {CIR_FILTER_LINEAR, CIR_MIP_FILTER_LINEAR, CIR_WRAP_CLAMP,
                                           CIR_WRAP_CLAMP};
    CirError error;
    prepared->device = device;
    prepared->missing = cir_device_stand_in(device, CIR_TEXTURE_2D, CIR_STAND_IN_MISSING);
    prepared->sampler = cir_gpu_sampler(device->gpu, &sampler, &error);
    if (prepared->sampler.generation == 0) {
        return cir_device_report(device, CIR_NOWHERE, &error);
    }
    return prepared->missing.generation != 0;
}

static bool prepare_quads(const CirViewCall *call, Prepared *prepared)
{
    CirDevice *device = call->device;
    const uint32_t limit = cir_gpu_info(device->gpu)->max_texel_count / TEXELS_IN_A_PARTICLE;
    if (!cir_particle_order_make(&prepared->order, call->heap, &call->scene->particles,
                                 call->frustum, limit)) {
        return cir_report_memory(&device->diagnostics);
    }
    return prepared->order.quad_count > 0 && prepare_textures(device, prepared) &&
           (upload(call, prepared) || cir_report_memory(&device->diagnostics));
}

static void prepare(CirViewCall *call)
{
    Prepared *prepared = call->state;
    if (!prepare_quads(call, prepared)) {
        prepared->order.quad_count = 0;
        cir_view_skip_all(call);
    }
}

static void free_state(void *state, CirHeap *heap)
{
    Prepared *prepared = state;
    cir_particle_order_free(&prepared->order, heap);
}

// A view is recorded before the next is prepared, so all share one state.
const CirModifierType cir_particles_modifier = {
    .type = &type,
    .declare = declare,
    .prepare = prepare,
    .state_size = sizeof(Prepared),
    .shares_state = true,
    .free_state = free_state,
};
