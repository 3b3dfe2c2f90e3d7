// What makes a frame impossible: the order of its passes.
#include "render/graph/builder.h"

#include <stdio.h>
#include <string.h>

enum {
    // Up to this many, every combination of the subjects' cases is tried. Past it, each subject is
    // changed alone, and any other combination is checked when a game first picks it.
    MOST_COMBINATIONS = 1024
};

typedef struct Circumstance {
    char text[256];
} Circumstance;

static Circumstance describe_value(const CirSubject *subject, float value)
{
    Circumstance result;
    const CirSetting *setting = subject->setting == NULL ? NULL : &subject->setting->setting;
    if (setting != NULL && setting->choices.count > 0) {
        const CirName choice = CIR_ITEMS(setting->choices)[(uint32_t)value];
        snprintf(result.text, sizeof result.text, "\"%s\"", cir_name_text(choice));
    } else if (subject->is_whole && subject->max == 1) {
        snprintf(result.text, sizeof result.text, "%s", value != 0 ? "true" : "false");
    } else {
        snprintf(result.text, sizeof result.text, "%g", value);
    }
    return result;
}

// Such as ` when "bloom" is false`: the subjects that differ from what the file gives them.
static Circumstance describe(const CirGraph *graph, CirSwitches switches)
{
    Circumstance result = {""};
    for (uint32_t i = 0; i < graph->subject_count; i++) {
        const CirSubject *subject = &graph->subjects[i];
        float cases[CIR_SUBJECT_MAX_CASES];
        const uint32_t count = cir_subject_cases(graph, i, cases);

        for (uint32_t j = 1; j < count; j++) {
            if (cir_subject_switches(graph, i, cases[j]) == (switches & subject->switches)) {
                const size_t used = strlen(result.text);
                snprintf(result.text + used, sizeof result.text - used, " %s \"%s\" is %.80s",
                         used == 0 ? "when" : "and", cir_name_text(subject->name),
                         describe_value(subject, cases[j]).text);
            }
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

static bool is_optional(const CirGraphPass *pass, const CirGraphUse *use)
{
    bool found = false;
    for (uint32_t i = 0; i < pass->inputs->count; i++) {
        const CirPassInput *input = &CIR_ITEMS(*pass->inputs)[i];
        found |= input->key.name == use->binding && input->source.optional;
    }
    return found;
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
            if (!has_contents && is_optional(pass, use)) {
                continue;
            }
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

static uint32_t count_combinations(const CirGraph *graph)
{
    uint32_t count = 1;
    for (uint32_t i = 0; i < graph->subject_count && count <= MOST_COMBINATIONS; i++) {
        float cases[CIR_SUBJECT_MAX_CASES];
        count *= cir_subject_cases(graph, i, cases);
    }
    return count;
}

// Changes each subject from `first` on, and if `combines`, the later ones along with it.
static bool check_changes(const CirGraphBuilder *builder, CirSwitches switches, uint32_t first,
                          bool combines)
{
    const CirGraph *graph = builder->graph;
    for (uint32_t i = first; i < graph->subject_count; i++) {
        float cases[CIR_SUBJECT_MAX_CASES];
        const uint32_t count = cir_subject_cases(graph, i, cases);

        for (uint32_t j = 1; j < count; j++) {
            const CirSwitches changed = (switches & ~graph->subjects[i].switches) |
                                        cir_subject_switches(graph, i, cases[j]);
            if (!cir_graph_check_switches(graph, changed, builder->desc->diagnostics) ||
                (combines && !check_changes(builder, changed, i + 1, true))) {
                return false;
            }
        }
    }
    return true;
}

void cir_graph_check_order(CirGraphBuilder *builder)
{
    const CirGraph *graph = builder->graph;
    const CirSwitches initial = cir_graph_initial_switches(graph);

    // A game that is starting need not repeat the compiler's search.
    if (cir_graph_check_switches(graph, initial, builder->desc->diagnostics) &&
        builder->desc->gpu == NULL) {
        check_changes(builder, initial, 0, count_combinations(graph) <= MOST_COMBINATIONS);
    }
}
