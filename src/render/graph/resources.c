// A graph's targets and buffers: their names, their sizes, and how long they live.
#include "render/graph/builder.h"

#include "base/suggest.h"

#include <math.h>

enum {
    CUBE_FACES = 6
};

bool cir_graph_find_resource(CirGraphBuilder *builder, const CirWord *name, uint32_t *index)
{
    const CirGraph *graph = builder->graph;
    *index = cir_graph_choose_resource(builder, name->name);
    if (*index < graph->resource_count) {
        return true;
    }
    if (cir_graph_is_switched_off(builder, name->name)) {
        return cir_builder_fail(builder, CIR_ERROR_VALUE, name->place,
                                "\"%s\" exists only while its condition holds; give this the same "
                                "\"if\", or make the input \"optional\"",
                                cir_name_text(name->name));
    }

    CirSuggestion suggestion = {.typed = cir_name_text(name->name)};
    for (uint32_t i = 0; i < graph->resource_count; i++) {
        cir_suggestion_offer(&suggestion, cir_graph_resource_name(graph, i));
    }
    return cir_builder_fail(builder, CIR_ERROR_UNKNOWN, name->place, "unknown resource \"%s\"%s",
                            suggestion.typed, cir_suggestion_hint(&suggestion));
}

static void add_resource(CirGraphBuilder *builder, const CirFrameResource *desc, bool is_kept)
{
    CirGraph *graph = builder->graph;
    CirGraphBuilder own = *builder;
    if (!cir_graph_require(&own, &desc->conditions)) {
        return;
    }

    const uint32_t index = cir_graph_choose_resource(&own, desc->name.name);
    if (index < graph->resource_count) {
        cir_builder_fail(builder, CIR_ERROR_VALUE, desc->name.place,
                         "there is already a resource named \"%s\"; rename this one",
                         cir_name_text(desc->name.name));
    } else if (index == CIR_GRAPH_MAX_RESOURCES) {
        cir_builder_fail(builder, CIR_ERROR_LIMIT, desc->name.place,
                         "a viewport can have at most %d resources", CIR_GRAPH_MAX_RESOURCES);
    } else {
        graph->resources[graph->resource_count++] =
            (CirGraphResource){.desc = desc,
                               .needs_on = own.needs_on,
                               .needs_off = own.needs_off,
                               .is_kept = is_kept || desc->keep,
                               .is_shared = !is_kept && desc->keep};
    }
}

// Follows `depends_on` to the back buffer or to a fixed size, multiplying the scales on the way.
static void find_extent(CirGraphBuilder *builder, uint32_t index)
{
    CirGraph *graph = builder->graph;
    const CirFrameResource *own = graph->resources[index].desc;
    const CirFrameResource *desc = own;
    CirExtent extent = {own->w_scale, own->h_scale};

    for (uint32_t steps = 0; desc->depends_on.name != 0; steps++) {
        const uint32_t parent = cir_graph_choose_resource(builder, desc->depends_on.name);
        if (parent == graph->resource_count) {
            return;
        }
        if (steps == graph->resource_count || cir_graph_is_buffer(graph, parent)) {
            cir_builder_fail(builder, CIR_ERROR_VALUE, own->depends_on.place,
                             "\"%s\" has no size, because \"depends_on\" leads to %s",
                             cir_name_text(own->name.name),
                             cir_graph_is_buffer(graph, parent) ? "a buffer" : "a loop");
            return;
        }

        desc = graph->resources[parent].desc;
        extent.width *= desc->w_scale;
        extent.height *= desc->h_scale;
    }

    if (desc->width != 0) {
        extent = (CirExtent){ceilf(extent.width * (float)desc->width),
                             ceilf(extent.height * (float)desc->height), .is_fixed = true};
    }
    if (extent.is_fixed && CIR_MAX(extent.width, extent.height) > CIR_TEXTURE_MAX_SIDE) {
        cir_builder_fail(builder, CIR_ERROR_LIMIT, own->name.place,
                         "\"%s\" would be %.0fx%.0f, but a side can be at most %d",
                         cir_name_text(own->name.name), extent.width, extent.height,
                         CIR_TEXTURE_MAX_SIDE);
    }
    graph->resources[index].extent = extent;
}

static void count_parts(CirGraphBuilder *builder, CirGraphResource *resource)
{
    const CirFrameResource *desc = resource->desc;
    const char *name = cir_name_text(desc->name.name);
    const CirExtent extent = resource->extent;
    const uint32_t most_mips = extent.is_fixed
                                   ? cir_mip_count((uint32_t)extent.width, (uint32_t)extent.height)
                                   : cir_mip_count(CIR_TEXTURE_MAX_SIDE, 1);

    const bool has_all_mips = desc->mips.kind == CIR_LITERAL_WORD;
    resource->mip_count = has_all_mips ? most_mips : CIR_MAX((uint32_t)desc->mips.numbers.x, 1);
    resource->layer_count = desc->shape == CIR_TEXTURE_CUBE ? CUBE_FACES : CIR_MAX(desc->layers, 1);

    if (resource->mip_count > most_mips) {
        cir_builder_fail(builder, CIR_ERROR_LIMIT, desc->mips.place,
                         "\"%s\" is too small for more than %u \"mips\"", name, most_mips);
    } else if (resource->mip_count * resource->layer_count > CIR_GRAPH_MAX_PARTS) {
        cir_builder_fail(builder, CIR_ERROR_LIMIT, desc->name.place,
                         "the \"layers\" of \"%s\" times its \"mips\" can be at most %d", name,
                         CIR_GRAPH_MAX_PARTS);
    } else if (desc->shape == CIR_TEXTURE_CUBE &&
               (!extent.is_fixed || extent.width != extent.height)) {
        cir_builder_fail(builder, CIR_ERROR_VALUE, desc->name.place,
                         "\"%s\" is a cube, so it needs a \"width\" and an equal \"height\"", name);
    } else if (resource->is_shared && desc->type == CIR_FRAME_RENDER_TARGET && !extent.is_fixed) {
        cir_builder_fail(builder, CIR_ERROR_VALUE, desc->name.place,
                         "\"%s\" is kept for views of every size, so it needs a \"width\" and "
                         "\"height\"; or move it to a viewport's \"resources\"",
                         name);
    }
}

void cir_graph_add_resources(CirGraphBuilder *builder)
{
    CirGraph *graph = builder->graph;
    const CirFrameResource back_buffer = {
        .name = {cir_name(CIR_BACK_BUFFER)},
        .format = CIR_PIXEL_R8G8B8A8_SRGB,
        .w_scale = 1,
        .h_scale = 1,
        .hint_needs_clearing = true,
    };
    const CirFrameResource *kept =
        cir_arena_copy(builder->desc->arena, &back_buffer, sizeof back_buffer);
    if (kept == NULL) {
        cir_report_memory(builder->desc->diagnostics);
        return;
    }

    add_resource(builder, kept, false);
    for (uint32_t i = 0; i < graph->config->global_resources.count; i++) {
        add_resource(builder, &CIR_ITEMS(graph->config->global_resources)[i], false);
    }
    for (uint32_t i = 0; i < graph->viewport->body.resources.count; i++) {
        add_resource(builder, &CIR_ITEMS(graph->viewport->body.resources)[i], true);
    }

    for (uint32_t i = 0; i < graph->resource_count; i++) {
        const CirWord *depends_on = &graph->resources[i].desc->depends_on;
        uint32_t parent = 0;
        CirGraphBuilder own = *builder;
        own.needs_on = graph->resources[i].needs_on;
        own.needs_off = graph->resources[i].needs_off;
        if (depends_on->name == 0 || cir_graph_find_resource(&own, depends_on, &parent)) {
            find_extent(&own, i);
        }
        count_parts(builder, &graph->resources[i]);
    }
}

static uint32_t usage_of(const CirGraph *graph, const CirGraphPass *pass, const CirGraphUse *use)
{
    if (cir_graph_access_is_target(use->access)) {
        const bool blends = use->access == CIR_GRAPH_COLOR && pass->blend != CIR_SHADER_BLEND_NONE;
        return cir_graph_pixel_class(graph, use->resource) == CIR_PIXEL_CLASS_DEPTH
                   ? CIR_GPU_TEXTURE_DEPTH_TARGET
                   : CIR_GPU_TEXTURE_COLOR_TARGET | (blends ? CIR_GPU_TEXTURE_BLENDED : 0);
    }

    switch (use->access) {
    case CIR_GRAPH_READ:
        return CIR_GPU_TEXTURE_SAMPLED;
    case CIR_GRAPH_STORAGE:
        return CIR_GPU_TEXTURE_STORAGE;
    case CIR_GRAPH_MIPMAPS:
        return CIR_GPU_TEXTURE_BLITTED;
    default:
        return 0;
    }
}

// What a use and the one before it ask of each other.
static void measure_pair(CirGraph *graph, const CirGraphUse *use)
{
    CirGraphResource *first = &graph->resources[use[-1].resource];
    CirGraphResource *second = &graph->resources[use->resource];

    if (use->access == CIR_GRAPH_COPY_TARGET && !cir_graph_uses_are_alike(graph, use - 1, use)) {
        first->usage |= CIR_GPU_TEXTURE_BLITTED;
        second->usage |= CIR_GPU_TEXTURE_BLITTED;
    } else if (use->access == CIR_GRAPH_RESOLVE) {
        // It is attached from the start of the GPU pass, which earlier passes may share.
        second->first_pass = CIR_MIN(second->first_pass, first->first_pass);
    } else if (use->access == CIR_GRAPH_SWAP && use[-1].access == CIR_GRAPH_SWAP) {
        first->usage = second->usage |= first->usage;
        first->last_named_mip = CIR_MAX(first->last_named_mip, second->last_named_mip);
        second->last_named_mip = first->last_named_mip;
    }
}

void cir_graph_measure_resources(CirGraph *graph)
{
    bool is_born[CIR_GRAPH_MAX_RESOURCES] = {false};
    for (uint32_t i = 0; i < graph->pass_count; i++) {
        for (uint32_t j = 0; j < graph->passes[i]->use_count; j++) {
            const CirGraphUse *use = &graph->passes[i]->uses[j];
            CirGraphResource *resource = &graph->resources[use->resource];

            resource->first_pass = is_born[use->resource] ? resource->first_pass : i;
            resource->last_pass = i;
            is_born[use->resource] = true;
            resource->usage |= usage_of(graph, graph->passes[i], use);
            if (use->part.mip_count != 0) {
                const uint32_t last_mip = use->part.mip + use->part.mip_count - 1;
                resource->last_named_mip = CIR_MAX(resource->last_named_mip, last_mip);
            }
        }
    }

    // So that a history can be shown without being made again.
    for (uint32_t i = 0; i < graph->resource_count; i++) {
        graph->resources[i].usage |= graph->resources[i].is_kept ? CIR_GPU_TEXTURE_SAMPLED : 0;
    }

    // Twice, so that what a chain of swaps asks for reaches both its ends.
    for (uint32_t round = 0; round < 2 * graph->pass_count; round++) {
        const CirGraphPass *pass = graph->passes[round % graph->pass_count];
        for (uint32_t j = 1; j < pass->use_count; j++) {
            measure_pair(graph, &pass->uses[j]);
        }
    }
}
