// What makes a frame impossible: the order of its passes.
#include "render/graph/builder.h"

#include <stdio.h>
#include <string.h>

enum {
    // Up to this many switches, every combination is tried. Past it, each is flipped alone, and
    // any other combination is checked when a game first picks it.
    SWITCHES_TRIED_TOGETHER = 10
};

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
