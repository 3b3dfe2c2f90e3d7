#include "compile/render/unused.h"

#include "asset/roots.h"
#include "base/name.h"

#include <string.h>

typedef struct Survey {
    CirCompileJob *job;
    const CirRenderConfig *config;
    const CirGraph *const *graphs;
    bool *is_useful; // CIR_GRAPH_MAX_PASSES for each graph.
} Survey;

static bool *usefulness(const Survey *survey, uint32_t graph)
{
    return &survey->is_useful[(size_t)graph * CIR_GRAPH_MAX_PASSES];
}

static bool is_in_own_file(CirPlace place)
{
    return place.line < CIR_CONFIG_LINES_IN_FILE;
}

static bool is_same_place(CirPlace left, CirPlace right)
{
    return left.line == right.line && left.column == right.column;
}

// Passes

static bool feeds(const CirGraph *graph, const CirGraphPass *pass, uint32_t resource,
                  const CirGraphPass *later)
{
    bool is_used = false;
    for (uint32_t i = 0; i < later->use_count; i++) {
        is_used |= later->uses[i].resource == resource;
    }
    return is_used && cir_graph_switches_can_be(graph, pass->needs_on | later->needs_on,
                                                pass->needs_off | later->needs_off);
}

static bool is_result_used(const CirGraph *graph, uint32_t pass, uint32_t resource,
                           const bool *is_useful)
{
    bool is_used = resource == CIR_GRAPH_BACK_BUFFER || graph->resources[resource].is_kept;
    for (uint32_t i = pass + 1; !is_used && i < graph->pass_count; i++) {
        is_used = is_useful[i] && feeds(graph, graph->passes[pass], resource, graph->passes[i]);
    }
    return is_used;
}

// As a schedule does, but for all settings at once. Passes are compared only in pairs, so one may
// be thought useful that is not, but never the reverse.
static void find_useful_passes(const CirGraph *graph, bool *is_useful)
{
    for (uint32_t i = graph->pass_count; i > 0; i--) {
        const CirGraphPass *pass = graph->passes[i - 1];
        bool writes = false;
        bool is_used = false;
        for (uint32_t j = 0; j < pass->use_count; j++) {
            if (cir_graph_use_writes(&pass->uses[j])) {
                writes = true;
                is_used |= is_result_used(graph, i - 1, pass->uses[j].resource, is_useful);
            }
        }
        is_useful[i - 1] = is_used || !writes;
    }
}

// What was typed once may be several passes, in one viewport or in many.
static bool is_ever_useful(const Survey *survey, const CirGraphPass *pass)
{
    for (uint32_t i = 0; i < survey->config->viewports.count; i++) {
        const CirGraph *graph = survey->graphs[i];
        for (uint32_t j = 0; j < graph->pass_count; j++) {
            const CirGraphPass *twin = graph->passes[j];
            if (usefulness(survey, i)[j] && is_same_place(twin->place, pass->place) &&
                is_same_place(twin->layer->name.place, pass->layer->name.place)) {
                return true;
            }
        }
    }
    return false;
}

// A game that leaves some of a built-in pipeline idle has made no slip.
static bool is_authors(const Survey *survey, CirPlace place)
{
    const char *path = cir_config_position(survey->config, place).path;
    return is_in_own_file(place) || strncmp(path, CIR_CORE_PREFIX, strlen(CIR_CORE_PREFIX)) != 0;
}

// Where the pass should go: before the last layer that uses its result to some end.
static const CirLayer *last_user(const CirGraph *graph, const bool *is_useful, uint32_t pass,
                                 uint32_t resource)
{
    for (uint32_t i = pass; i > 0; i--) {
        const CirGraphPass *earlier = graph->passes[i - 1];
        const bool is_apart = is_useful[i - 1] && earlier->layer != graph->passes[pass]->layer;
        for (uint32_t j = 0; is_apart && j < earlier->use_count; j++) {
            if (earlier->uses[j].resource == resource && !cir_graph_use_writes(&earlier->uses[j])) {
                return earlier->layer;
            }
        }
    }
    return NULL;
}

static void warn_of_pass(const Survey *survey, uint32_t viewport, uint32_t index, CirPlace place)
{
    const CirGraph *graph = survey->graphs[viewport];
    const CirGraphPass *pass = graph->passes[index];
    const CirGraphUse *result = pass->uses;
    while (!cir_graph_use_writes(result)) {
        result++;
    }

    const CirLayer *user = last_user(graph, usefulness(survey, viewport), index, result->resource);
    const CirPath advice = user == NULL ? cir_path_format("read it in a later pass, or remove this")
                                        : cir_path_format("put the layer \"%s\" before \"%s\"",
                                                          cir_name_text(pass->layer->name.name),
                                                          cir_name_text(user->name.name));
    cir_warn(survey->job->diagnostics, CIR_ERROR_VALUE, cir_config_position(survey->config, place),
             "the pass \"%s\" never runs, because nothing after it uses \"%s\"; %s",
             cir_graph_pass_title(pass), cir_graph_resource_name(graph, result->resource),
             advice.text);
}

// Only of the last in each layer, since those before it are mostly idle for its sake.
static void warn_of_passes(const Survey *survey, uint32_t viewport)
{
    const CirGraph *graph = survey->graphs[viewport];
    const CirLayer *warned = NULL;
    for (uint32_t i = graph->pass_count; i > 0; i--) {
        const CirGraphPass *pass = graph->passes[i - 1];
        const CirPlace place =
            is_authors(survey, pass->place) ? pass->place : pass->layer->name.place;
        if (pass->layer != warned && is_authors(survey, place) && !is_ever_useful(survey, pass)) {
            warn_of_pass(survey, viewport, i - 1, place);
            warned = pass->layer;
        }
    }
}

static bool shares_earlier_layers(const Survey *survey, uint32_t viewport)
{
    bool found = false;
    for (uint32_t i = 0; i < viewport; i++) {
        found |= survey->graphs[i]->layers == survey->graphs[viewport]->layers;
    }
    return found;
}

// Names. Only those of the config's own file count, since others may share what it extends.

static bool is_generator_named(const CirRenderConfig *config, CirName name)
{
    bool found = false;
    for (uint32_t i = 0; i < config->layer_configs.count; i++) {
        const CirLayerConfig *layers = &CIR_ITEMS(config->layer_configs)[i];
        for (uint32_t j = 0; j < layers->layers.count; j++) {
            found |= CIR_ITEMS(layers->layers)[j].resource_generator.name == name;
        }
    }
    return found;
}

static void warn_of_generators(CirCompileJob *job, const CirRenderConfig *config)
{
    for (uint32_t i = 0; i < config->resource_generators.count; i++) {
        const CirWord key = CIR_ITEMS(config->resource_generators)[i].key;
        const char *name = cir_name_text(key.name);
        if (is_in_own_file(key.place) && !is_generator_named(config, key.name)) {
            cir_warn(job->diagnostics, CIR_ERROR_VALUE, cir_config_position(config, key.place),
                     "no layer runs the generator \"%s\"; add the layer { name = \"%s\" "
                     "resource_generator = \"%s\" }, by \"edits\" if the layers are inherited",
                     name, name, name);
        }
    }
}

static void warn_of_layer_configs(CirCompileJob *job, const CirRenderConfig *config)
{
    for (uint32_t i = 0; i < config->layer_configs.count; i++) {
        const CirWord key = CIR_ITEMS(config->layer_configs)[i].key;
        bool is_named = false;
        for (uint32_t j = 0; j < config->viewports.count; j++) {
            is_named |= CIR_ITEMS(config->viewports)[j].body.layer_config.name == key.name;
        }

        if (is_in_own_file(key.place) && !is_named) {
            cir_warn(job->diagnostics, CIR_ERROR_VALUE, cir_config_position(config, key.place),
                     "no viewport draws these layers; give one layer_config = \"%s\"",
                     cir_name_text(key.name));
        }
    }
}

bool cir_config_warn_of_unused(CirCompileJob *job, const CirRenderConfig *config,
                               const CirGraph *const *graphs)
{
    // A part is for others to use.
    const uint32_t count = config->viewports.count;
    if (count == 0) {
        return true;
    }

    const Survey survey = {job, config, graphs,
                           CIR_ARENA_NEW(job->arena, bool, (size_t)count *CIR_GRAPH_MAX_PASSES)};
    if (survey.is_useful == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    for (uint32_t i = 0; i < count; i++) {
        find_useful_passes(graphs[i], usefulness(&survey, i));
    }

    for (uint32_t i = 0; i < count; i++) {
        if (!shares_earlier_layers(&survey, i)) {
            warn_of_passes(&survey, i);
        }
    }
    warn_of_generators(job, config);
    warn_of_layer_configs(job, config);
    return true;
}
