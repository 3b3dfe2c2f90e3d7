// What makes a frame impossible: within one pass, and in the order of the passes.
#include "render/graph/builder.h"

#include <stdio.h>
#include <string.h>

enum {
    // Up to this many switches, every combination is tried. Past it, each is flipped alone, and
    // any other combination is checked when a game first picks it.
    SWITCHES_TRIED_TOGETHER = 10
};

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

CirSwitches cir_graph_initial_switches(const CirGraph *graph)
{
    CirSwitches switches = 0;
    for (uint32_t i = 0; i < graph->switch_count; i++) {
        const CirNamedLiteral *setting = &CIR_ITEMS(graph->config->settings)[graph->switches[i]];
        switches |= (CirSwitches)(setting->value.numbers.x != 0) << i;
    }
    return switches;
}

typedef struct Circumstance {
    char text[256];
} Circumstance;

// Such as ` when "bloom" is false`: the settings that differ from what the file gives them.
static Circumstance describe(const CirGraph *graph, CirSwitches switches)
{
    Circumstance result = {""};
    const CirSwitches flipped = switches ^ cir_graph_initial_switches(graph);
    for (uint32_t i = 0; i < graph->switch_count; i++) {
        if ((flipped >> i & 1) != 0) {
            const CirName name = CIR_ITEMS(graph->config->settings)[graph->switches[i]].key.name;
            const size_t used = strlen(result.text);
            snprintf(result.text + used, sizeof result.text - used, " %s \"%s\" is %s",
                     used == 0 ? "when" : "and", cir_name_text(name),
                     (switches >> i & 1) != 0 ? "true" : "false");
        }
    }
    return result;
}

static bool any_pass_writes(const CirGraph *graph, uint32_t resource)
{
    for (uint32_t i = 0; i < graph->pass_count; i++) {
        for (uint32_t j = 0; j < graph->passes[i]->use_count; j++) {
            const CirGraphUse *use = &graph->passes[i]->uses[j];
            if (use->resource == resource && cir_graph_access_writes(use->access)) {
                return true;
            }
        }
    }
    return false;
}

bool cir_graph_check_switches(const CirGraph *graph, CirSwitches switches,
                              CirDiagnostics *diagnostics)
{
    bool valid = true;
    bool is_written[CIR_GRAPH_MAX_RESOURCES] = {false};
    for (uint32_t i = 0; i < graph->pass_count; i++) {
        const CirGraphPass *pass = graph->passes[i];
        for (uint32_t j = 0; cir_graph_pass_is_on(pass, switches) && j < pass->use_count; j++) {
            const CirGraphUse *use = &pass->uses[j];

            // What a viewport keeps may be read as the last frame left it.
            const bool has_contents =
                is_written[use->resource] || cir_graph_access_writes(use->access) ||
                (graph->resources[use->resource].is_kept && any_pass_writes(graph, use->resource));
            if (!has_contents) {
                valid = cir_graph_fail(
                    diagnostics, graph, CIR_ERROR_VALUE, use->place,
                    "\"%s\" is read before any pass writes it%s; layers run in the order written",
                    cir_graph_resource_name(graph, use->resource), describe(graph, switches).text);
            }
            is_written[use->resource] = true;
        }
    }

    if (!is_written[CIR_GRAPH_BACK_BUFFER]) {
        return cir_graph_fail(diagnostics, graph, CIR_ERROR_VALUE, graph->viewport->key.place,
                              "no pass of the viewport \"%s\" draws to \"" CIR_BACK_BUFFER "\"%s",
                              cir_name_text(graph->viewport->key.name),
                              describe(graph, switches).text);
    }
    return valid;
}

void cir_graph_check_order(CirGraphBuilder *builder)
{
    const CirGraph *graph = builder->graph;
    const bool tries_all = graph->switch_count <= SWITCHES_TRIED_TOGETHER;
    const uint32_t try_count = tries_all ? 1u << graph->switch_count : graph->switch_count + 1;

    for (uint32_t i = 0; i < try_count; i++) {
        const CirSwitches flipped = tries_all || i == 0 ? i : (CirSwitches)1 << (i - 1);
        const CirSwitches switches = cir_graph_initial_switches(graph) ^ flipped;
        if (!cir_graph_check_switches(graph, switches, builder->desc->diagnostics)) {
            return;
        }
    }
}
