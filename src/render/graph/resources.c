// A graph's targets and buffers: their names, their sizes, and which can share memory.
#include "render/graph/builder.h"

#include "base/suggest.h"

#include <math.h>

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
        graph->resources[graph->resource_count++] = (CirGraphResource){.desc = desc,
                                                                       .needs_on = own.needs_on,
                                                                       .needs_off = own.needs_off,
                                                                       .is_kept = is_kept,
                                                                       .storage = index};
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
    }
}

static uint32_t usage_of(const CirGraphPass *pass, CirGraphAccess access)
{
    switch (access) {
    case CIR_GRAPH_READ:
        return CIR_GPU_TEXTURE_SAMPLED;
    case CIR_GRAPH_STORAGE:
        return CIR_GPU_TEXTURE_STORAGE;
    case CIR_GRAPH_COLOR:
        return CIR_GPU_TEXTURE_COLOR_TARGET |
               (pass->blend == CIR_SHADER_BLEND_NONE ? 0 : CIR_GPU_TEXTURE_BLENDED);
    default:
        return CIR_GPU_TEXTURE_DEPTH_TARGET;
    }
}

static bool can_share(const CirGraphResource *left, const CirGraphResource *right)
{
    return !left->is_kept && !right->is_kept && left->desc->format == right->desc->format &&
           left->desc->size == right->desc->size && cir_extents_equal(left->extent, right->extent);
}

// Lives are measured over the passes of every branch, so flipping a setting moves nothing.
void cir_graph_share_storage(CirGraph *graph)
{
    // For a resource, and then for all that share its storage: the pass after its last use.
    uint32_t free_from[CIR_GRAPH_MAX_RESOURCES] = {0};
    for (uint32_t i = 0; i < graph->pass_count; i++) {
        for (uint32_t j = 0; j < graph->passes[i]->use_count; j++) {
            free_from[graph->passes[i]->uses[j].resource] = i + 1;
        }
    }

    bool is_placed[CIR_GRAPH_MAX_RESOURCES] = {[CIR_GRAPH_BACK_BUFFER] = true};
    for (uint32_t i = 0; i < graph->pass_count; i++) {
        for (uint32_t j = 0; j < graph->passes[i]->use_count; j++) {
            const CirGraphUse *use = &graph->passes[i]->uses[j];
            CirGraphResource *resource = &graph->resources[use->resource];

            for (uint32_t k = 1; !is_placed[use->resource] && k < graph->resource_count; k++) {
                const bool is_free =
                    is_placed[k] && graph->resources[k].storage == k && free_from[k] <= i;
                if (is_free && can_share(resource, &graph->resources[k])) {
                    resource->storage = k;
                    free_from[k] = free_from[use->resource];
                    break;
                }
            }
            is_placed[use->resource] = true;
            graph->resources[resource->storage].usage |= usage_of(graph->passes[i], use->access);
        }
    }
}
