// What makes one pass impossible.
#include "render/graph/builder.h"

static const char *fault_of_use(const CirGraph *graph, const CirGraphPass *pass,
                                const CirGraphUse *use)
{
    const CirPixelClass pixel_class = cir_graph_pixel_class(graph, use->resource);
    const bool is_depth = pixel_class == CIR_PIXEL_CLASS_DEPTH;
    const bool is_srgb =
        cir_pixel_format_info(graph->resources[use->resource].desc->format)->is_srgb;

    if (use->resource == CIR_GRAPH_BACK_BUFFER && !cir_graph_access_is_target(use->access)) {
        return "can only be drawn to; use a render target in between";
    }
    if (cir_graph_is_buffer(graph, use->resource)) {
        return cir_graph_access_is_target(use->access) ? "is a buffer, so it cannot be drawn to"
                                                       : NULL;
    }

    switch (use->access) {
    case CIR_GRAPH_COLOR:
        if (pixel_class == CIR_PIXEL_CLASS_INTEGER && pass->blend != CIR_SHADER_BLEND_NONE) {
            return "has an integer format, which cannot be blended";
        }
        return is_depth ? "has a depth format, so it can only be a \"depth_stencil_target\"" : NULL;
    case CIR_GRAPH_DEPTH:
    case CIR_GRAPH_DEPTH_TEST:
        return is_depth ? NULL : "is a depth target here, so it needs a format such as \"D32F\"";
    case CIR_GRAPH_STORAGE:
        return is_depth || is_srgb ? "has a depth or sRGB format, which compute cannot write"
                                   : NULL;
    default:
        return NULL;
    }
}

static void check_pair(CirGraphBuilder *builder, const CirGraphUse *earlier, const CirGraphUse *use)
{
    const CirGraph *graph = builder->graph;
    const char *name = cir_graph_resource_name(graph, use->resource);
    const bool earlier_reads = earlier->access == CIR_GRAPH_READ;

    if (earlier->resource != use->resource || use->access == CIR_GRAPH_READ) {
        return;
    }
    if (earlier_reads) {
        cir_builder_fail(builder, CIR_ERROR_VALUE, earlier->place,
                         "this pass samples \"%s\", which is its own target; write to another "
                         "resource",
                         name);
    } else {
        cir_builder_fail(builder, CIR_ERROR_VALUE, use->place,
                         "this pass writes \"%s\" twice; name it once", name);
    }
}

static void check_targets(CirGraphBuilder *builder, const CirGraphPass *pass)
{
    const CirGraph *graph = builder->graph;
    const CirGraphUse *first = NULL;
    uint32_t color_count = 0;

    for (uint32_t i = 0; i < pass->use_count; i++) {
        const CirGraphUse *use = &pass->uses[i];
        if (!cir_graph_access_is_target(use->access)) {
            continue;
        }
        first = first == NULL ? use : first;
        color_count += use->access == CIR_GRAPH_COLOR;

        if (!cir_extents_equal(graph->resources[first->resource].extent,
                               graph->resources[use->resource].extent)) {
            cir_builder_fail(builder, CIR_ERROR_VALUE, use->place,
                             "\"%s\" and \"%s\" are drawn to together, so they need the same size",
                             cir_graph_resource_name(graph, first->resource),
                             cir_graph_resource_name(graph, use->resource));
        }
    }

    if (color_count > CIR_GPU_MAX_COLOR_TARGETS) {
        cir_builder_fail(builder, CIR_ERROR_LIMIT, pass->place,
                         "a pass can have at most %d colour targets, not %u",
                         CIR_GPU_MAX_COLOR_TARGETS, color_count);
    }
}

void cir_graph_check_pass(CirGraphBuilder *builder, const CirGraphPass *pass)
{
    for (uint32_t i = 0; i < pass->use_count; i++) {
        const CirGraphUse *use = &pass->uses[i];
        const char *fault = fault_of_use(builder->graph, pass, use);
        if (fault != NULL) {
            cir_builder_fail(builder, CIR_ERROR_VALUE, use->place, "\"%s\" %s",
                             cir_graph_resource_name(builder->graph, use->resource), fault);
        }

        // Inputs come first among the uses, so a read is always the earlier of a pair.
        for (uint32_t j = 0; j < i; j++) {
            check_pair(builder, &pass->uses[j], use);
        }
    }
    check_targets(builder, pass);
}
