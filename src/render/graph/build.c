// Flattens a viewport's layers, generators and branches into one list of passes.
#include "render/graph/builder.h"

#include "base/name.h"
#include "base/path.h"
#include "base/suggest.h"

#include <string.h>

#define FIND_BY_KEY(builder, list, word, what)                                                     \
    ((__typeof__((list).item_type))find_by_key(builder, &(list).span, sizeof *(list).item_type,    \
                                               word, what))

// Serves any keyed list, since each item of one starts with its key.
static const void *find_by_key(CirGraphBuilder *builder, const CirSpan *list, size_t item_size,
                               const CirWord *word, const char *what)
{
    CirSuggestion suggestion = {.typed = cir_name_text(word->name)};
    for (uint32_t i = 0; i < list->count; i++) {
        const CirWord *key = (const CirWord *)((const char *)cir_span_items(list) + i * item_size);
        if (key->name == word->name) {
            return key;
        }
        cir_suggestion_offer(&suggestion, cir_name_text(key->name));
    }

    cir_builder_fail(builder, CIR_ERROR_UNKNOWN, word->place, "unknown %s \"%s\"%s", what,
                     suggestion.typed, cir_suggestion_hint(&suggestion));
    return NULL;
}

// Leaves out the optional inputs whose resources are switched off. NULL if memory runs out.
static const CirPassInputList *present_inputs(CirGraphBuilder *builder, const CirPassInputList *all)
{
    CirPassInputList *present = CIR_ARENA_NEW(builder->desc->arena, CirPassInputList, 1);
    CirPassInput *items = CIR_ARENA_NEW(builder->desc->arena, CirPassInput, all->count);
    if (present == NULL || items == NULL) {
        return NULL;
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        const CirInputSource *source = &CIR_ITEMS(*all)[i].source;
        if (!source->optional || !cir_graph_is_switched_off(builder, source->resource.name)) {
            items[count++] = CIR_ITEMS(*all)[i];
        }
    }
    CIR_SET_ITEMS(*present, items, count);
    return present;
}

CirGraphPass *cir_graph_add_pass(CirGraphBuilder *builder, const CirGraphPass *desc)
{
    CirGraph *graph = builder->graph;
    if (graph->pass_count == CIR_GRAPH_MAX_PASSES) {
        cir_builder_fail(builder, CIR_ERROR_LIMIT, desc->place,
                         "a viewport can have at most %d passes", CIR_GRAPH_MAX_PASSES);
        return NULL;
    }
    CirGraphPass *pass = cir_arena_copy(builder->desc->arena, desc, sizeof *desc);
    const CirPassInputList *inputs = present_inputs(builder, desc->inputs);
    if (pass == NULL || inputs == NULL) {
        cir_report_memory(builder->desc->diagnostics);
        return NULL;
    }

    pass->inputs = inputs;
    pass->layer = builder->layer;
    pass->needs_on = builder->needs_on;
    pass->needs_off = builder->needs_off;
    pass->needed_features = cir_graph_needed_features(graph, pass->needs_on, pass->needs_off);
    graph->passes[graph->pass_count++] = pass;

    for (uint32_t i = 0; i < pass->inputs->count; i++) {
        const CirPassInput *input = &CIR_ITEMS(*pass->inputs)[i];
        const uint32_t use = pass->use_count;
        if (input->source.resource.name != 0) {
            cir_graph_use(builder, pass, CIR_GRAPH_READ, &input->source.resource, input->key.name);
        }
        if (use < pass->use_count) {
            pass->uses[use].reads_stencil = input->source.stencil;
        }
    }
    return pass;
}

static void add_mesh_pass(CirGraphBuilder *builder, const CirLayer *layer)
{
    const CirGraphPass desc = {
        .kind = CIR_PASS_MESHES,
        .name = layer->name.name,
        .place = layer->name.place,
        .inputs = &layer->inputs,
        .parameters = &layer->parameters,
    };
    CirGraphPass *pass = cir_graph_add_pass(builder, &desc);
    cir_graph_use_layer_targets(builder, pass, layer);
}

// With no type, the layer's own drawing.
static void declare(CirGraphBuilder *builder, const CirModifierType *type, const void *modifier)
{
    if (type == NULL) {
        add_mesh_pass(builder, builder->layer);
    } else {
        cir_graph_declare_modifier(builder, type, modifier);
    }
}

static void ignore(void *context, const CirError *error)
{
    (void)context;
    (void)error;
}

// Declares on trial, to learn whether some switch decides which resources the step gets.
static CirSwitches find_open_switch(const CirGraphBuilder *builder, const CirModifierType *type,
                                    const void *modifier)
{
    CirGraph *graph = builder->graph;
    CirSwitches of_resources = 0;
    for (uint32_t i = 0; i < graph->resource_count; i++) {
        of_resources |= graph->resources[i].needs_on | graph->resources[i].needs_off;
    }
    if ((of_resources & ~(builder->needs_on | builder->needs_off)) == 0) {
        return 0;
    }

    CirSwitches open_switch = 0;
    CirDiagnostics quiet = {ignore};
    CirGraphDesc desc = *builder->desc;
    desc.diagnostics = &quiet;
    CirGraphBuilder trial = *builder;
    trial.desc = &desc;
    trial.open_switch = &open_switch;

    const uint32_t pass_count = graph->pass_count;
    declare(&trial, type, modifier);
    graph->pass_count = pass_count;
    return open_switch;
}

// A step is added once for each set of resources that it can get, so every pass has fixed formats
// and sample counts, and its pipelines can be built at load.
static void add_step(CirGraphBuilder *builder, const CirModifierType *type, const void *modifier)
{
    const bool may_split = builder->open_switch == NULL && type != &cir_branch_modifier &&
                           builder->graph->pass_count < CIR_GRAPH_MAX_PASSES;
    const CirSwitches bit = may_split ? find_open_switch(builder, type, modifier) : 0;
    if (bit == 0) {
        declare(builder, type, modifier);
        return;
    }

    for (uint32_t is_on = 0; is_on < 2; is_on++) {
        CirGraphBuilder side = *builder;
        *(is_on ? &side.needs_on : &side.needs_off) |= bit;
        if (cir_graph_switches_can_be(side.graph, side.needs_on, side.needs_off)) {
            add_step(&side, type, modifier);
        }
    }
}

static void add_modifiers(CirGraphBuilder *builder, const CirModifierList *modifiers)
{
    const CirRegistry *registry = builder->desc->registry;
    for (uint32_t i = 0; i < modifiers->count; i++) {
        const CirVariant *modifier = &CIR_ITEMS(*modifiers)[i];
        for (uint32_t j = 0; cir_registry_modifier(registry, j) != NULL; j++) {
            const CirModifierType *type = cir_registry_modifier(registry, j);
            if (cir_name_hash(type->type->name) == modifier->tag) {
                add_step(builder, type, cir_span_items(&modifier->value));
            }
        }
    }
}

void cir_graph_add_branch(CirGraphBuilder *builder, const CirConditionList *conditions,
                          const CirModifierList *modifiers)
{
    CirGraphBuilder inside = *builder;
    if (cir_graph_require(&inside, conditions)) {
        add_modifiers(&inside, modifiers);
    }
}

static void add_layer(const CirGraphBuilder *outer, const CirLayer *layer)
{
    CirGraphBuilder builder = *outer;
    builder.layer = layer;
    if (!cir_graph_require(&builder, &layer->conditions)) {
        return;
    }

    if (layer->resource_generator.name != 0) {
        const CirGenerator *generator =
            FIND_BY_KEY(&builder, builder.graph->config->resource_generators,
                        &layer->resource_generator, "resource_generator");
        if (generator != NULL) {
            add_modifiers(&builder, &generator->body.modifiers);
        }
    }
    if (cir_layer_draws_meshes(layer)) {
        add_step(&builder, NULL, NULL);
    }
}

static void add_layers(CirGraphBuilder *builder)
{
    CirGraph *graph = builder->graph;
    const CirLayerConfig *config = FIND_BY_KEY(builder, graph->config->layer_configs,
                                               &graph->viewport->body.layer_config, "layer_config");
    graph->layers = config;
    for (uint32_t i = 0; config != NULL && i < config->layers.count; i++) {
        const CirLayer *layer = &CIR_ITEMS(config->layers)[i];
        add_layer(builder, layer);
        cir_graph_paint_shown(builder, layer->name.name);
    }

    cir_graph_paint_shown(builder, 0);
    cir_graph_present_shown(builder);
}

const char *cir_graph_pass_title(const CirGraphPass *pass)
{
    if (pass->name != 0) {
        return cir_name_text(pass->name);
    }

    const CirName shader = pass->programs[pass->kind == CIR_PASS_RASTER ? 1 : 0];
    if (shader == 0) {
        return pass->type;
    }

    // Defines may hold slashes of their own.
    const char *path = cir_name_text(shader);
    const char *start = path + strcspn(path, "?");
    while (start > path && start[-1] != '/') {
        start--;
    }
    return start;
}

static void label_pass(CirGraphPass *pass)
{
    CirPath label = cir_path_format("%.200s", cir_graph_pass_title(pass));
    const char *separator = " > ";
    for (uint32_t i = 0; i < pass->use_count; i++) {
        if (cir_graph_access_writes(pass->uses[i].access)) {
            const char *target = cir_name_text(pass->uses[i].word);
            label = cir_path_format("%s%s%.50s", label.text, separator, target);
            separator = ", ";
        }
    }
    pass->label = cir_name(label.text);
}

const CirGraph *cir_graph_build(const CirGraphDesc *desc, const CirViewport *viewport)
{
    CirGraph *graph = CIR_ARENA_NEW(desc->arena, CirGraph, 1);
    if (graph == NULL) {
        cir_report_memory(desc->diagnostics);
        return NULL;
    }
    graph->path = desc->path;
    graph->config = desc->config;
    graph->viewport = viewport;

    const uint32_t earlier_errors = desc->diagnostics->error_count;
    CirGraphBuilder builder = {.desc = desc, .graph = graph};
    cir_graph_add_resources(&builder);
    add_layers(&builder);

    // A name that was not found leaves a gap, which the later checks would only report again.
    const bool names_are_known = desc->diagnostics->error_count == earlier_errors;
    for (uint32_t i = 0; names_are_known && i < graph->pass_count; i++) {
        cir_graph_check_pass(&builder, graph->passes[i]);
    }
    if (desc->diagnostics->error_count == earlier_errors) {
        cir_graph_check_order(&builder);
    }
    if (desc->diagnostics->error_count != earlier_errors) {
        return NULL;
    }

    cir_graph_measure_resources(graph);
    for (uint32_t i = 0; i < graph->pass_count; i++) {
        label_pass(graph->passes[i]);
    }
    return graph;
}
