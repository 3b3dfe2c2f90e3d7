// The passes that put a target on screen: see render/shown.h.
//
// The target is painted into a picture of its own at the point of the frame that was asked for, and
// that picture replaces the back buffer's at the end. They are passes like any other, so whatever
// they read is neither culled nor overwritten by the next user of its memory.
#include "render/graph/builder.h"

#include "base/name.h"

#define SHADER "core/shaders/show.frag"
#define COPY_SHADER "core/shaders/copy.frag"

// No request can name it, since a space ends a name.
#define PICTURE "shown target"

typedef struct Parameter {
    const char *name;
    float value;
} Parameter;

// What a pass points to, in one block.
typedef struct Arguments {
    CirPassInputList inputs;
    CirPassInput input;
    CirLiteralList parameters;
    CirNamedLiteral literals[8];
} Arguments;

static void record(const CirPassCall *call)
{
    cir_pass_draw(call, 3, 1);
}

// `source` may be NULL. Gives NULL after an error.
static CirGraphPass *add_draw(CirGraphBuilder *builder, const char *shader,
                              const CirInputSource *source, const Parameter *parameters,
                              const char *output)
{
    Arguments *arguments = CIR_ARENA_NEW(builder->desc->arena, Arguments, 1);
    if (arguments == NULL) {
        cir_report_memory(builder->desc->diagnostics);
        return NULL;
    }

    if (source != NULL) {
        arguments->input = (CirPassInput){{cir_name("source")}, *source};
        CIR_SET_ITEMS(arguments->inputs, &arguments->input, 1);
    }
    uint32_t count = 0;
    for (; parameters != NULL && parameters[count].name != NULL; count++) {
        arguments->literals[count] = (CirNamedLiteral){
            {cir_name(parameters[count].name)},
            {CIR_LITERAL_NUMBERS, 1, {{parameters[count].value}}},
        };
    }
    CIR_SET_ITEMS(arguments->parameters, arguments->literals, count);

    const CirPassDesc desc = {
        .place = builder->graph->viewport->key.place,
        .shader = cir_name(shader),
        .inputs = &arguments->inputs,
        .parameters = &arguments->parameters,
        .record = record,
    };
    CirGraphPass *pass = cir_graph_add_draw(builder, &desc);
    cir_graph_use(builder, pass, CIR_GRAPH_COLOR, &(CirWord){cir_name(output)}, 0);
    return pass;
}

static const char *shader_for(const CirGraph *graph, uint32_t resource, bool is_stencil)
{
    const bool has_integers =
        is_stencil || cir_graph_pixel_class(graph, resource) == CIR_PIXEL_CLASS_INTEGER;
    if (cir_graph_samples(graph, resource) > 1) {
        return has_integers ? SHADER "?INTEGERS,SAMPLES" : SHADER "?SAMPLES";
    }
    return has_integers ? SHADER "?INTEGERS" : SHADER;
}

static bool has_one_channel(const CirGraph *graph, uint32_t resource)
{
    const CirPixelFormat format = graph->resources[resource].desc->format;
    return cir_graph_pixel_class(graph, resource) == CIR_PIXEL_CLASS_DEPTH ||
           format == CIR_PIXEL_R8 || format == CIR_PIXEL_R16F || format == CIR_PIXEL_R32F;
}

// Runs only while this resource is the one that has the name.
static void add_painting(const CirGraphBuilder *outer, uint32_t index)
{
    const CirShown *shown = outer->desc->shown;
    const CirGraph *graph = outer->graph;
    const CirGraphResource *resource = &graph->resources[index];
    CirGraphBuilder builder = *outer;
    builder.needs_on = resource->needs_on;
    builder.needs_off = resource->needs_off;

    const bool is_stencil = shown->channel == CIR_SHOWN_STENCIL;
    const bool is_depth = cir_graph_pixel_class(graph, index) == CIR_PIXEL_CLASS_DEPTH;
    const bool is_grey = is_stencil || has_one_channel(graph, index);
    const Parameter parameters[] = {
        {"shown_mip", (float)shown->mip},
        {"shown_channel", (float)(is_grey ? CIR_SHOWN_RED : shown->channel)},
        {"shown_low", shown->low},
        {"shown_high", shown->high},
        {"shown_is_depth", is_depth},
        {"shown_follows_view", !resource->extent.is_fixed},
        {0},
    };
    const CirInputSource source = {
        .resource = {shown->resource},
        .filter = CIR_FILTER_NEAREST,
        .optional = true,
        .stencil = is_stencil,
    };
    CirGraphPass *pass =
        add_draw(&builder, shader_for(graph, index, is_stencil), &source, parameters, PICTURE);

    // It takes every level, since naming one would stretch an image that is too small to have it.
    if (pass != NULL) {
        pass->uses[0].part = (CirGpuPart){.layer = shown->layer, .layer_count = 1};
    }
}

static bool add_picture(CirGraphBuilder *builder)
{
    CirGraph *graph = builder->graph;
    if (graph->resource_count == CIR_GRAPH_MAX_RESOURCES) {
        return cir_builder_fail(builder, CIR_ERROR_LIMIT, graph->viewport->key.place,
                                "showing a target takes one of the viewport's %d resources",
                                CIR_GRAPH_MAX_RESOURCES);
    }

    const CirFrameResource picture = {.name = {cir_name(PICTURE)},
                                      .format = CIR_PIXEL_R16G16B16A16F};
    const CirFrameResource *desc = cir_arena_copy(builder->desc->arena, &picture, sizeof picture);
    if (desc == NULL) {
        return cir_report_memory(builder->desc->diagnostics);
    }

    graph->shown_resource = graph->resource_count++;
    graph->resources[graph->shown_resource] =
        (CirGraphResource){.desc = desc, .extent = {1, 1}, .mip_count = 1, .layer_count = 1};
    return true;
}

// False if memory runs out.
static bool enter_layer(CirGraphBuilder *builder)
{
    const CirLayer layer = {.name = {cir_name("show")}};
    builder->layer = cir_arena_copy(builder->desc->arena, &layer, sizeof layer);
    return builder->layer != NULL || cir_report_memory(builder->desc->diagnostics);
}

void cir_graph_paint_shown(const CirGraphBuilder *outer, CirName after)
{
    const CirShown *shown = outer->desc->shown;
    const CirGraph *graph = outer->graph;
    CirGraphBuilder builder = *outer;
    if (shown == NULL || shown->resource == 0 || shown->after != after || !enter_layer(&builder)) {
        return;
    }

    bool has_ground = false;
    for (uint32_t i = 0; i < graph->resource_count; i++) {
        if (!cir_shown_fits(shown, graph, i, NULL) ||
            (graph->shown_resource == 0 && !add_picture(&builder))) {
            continue;
        }

        // Stripes are what is left to see while the target is switched off.
        if (!has_ground) {
            add_draw(&builder, SHADER "?ABSENT", NULL, NULL, PICTURE);
            has_ground = true;
        }
        add_painting(&builder, i);
    }
}

// A monitor within the world keeps its own picture, or it would alter the target that is shown.
static void prepare(CirViewCall *call)
{
    if (call->draws_to_texture) {
        cir_view_skip_all(call);
    }
}

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    (void)modifier;
    const CirInputSource source = {.resource = {cir_name(PICTURE)}};
    add_draw(builder, COPY_SHADER, &source, NULL, CIR_BACK_BUFFER);
}

void cir_graph_present_shown(const CirGraphBuilder *outer)
{
    static const CirType type = {.name = "show"};
    static const CirModifierType presenting = {&type, declare, prepare};

    CirGraphBuilder builder = *outer;
    if (builder.graph->shown_resource != 0 && enter_layer(&builder)) {
        cir_graph_declare_modifier(&builder, &presenting, NULL);
    }
}
